#!/usr/bin/env bash
# Runs the README's two commands on a bare Debian, builds the .deb there, and runs the main job from
# it in a second bare system that has no checkout. It needs root, and tests the last commit.
# Usage: scripts/test-debian.sh bookworm|trixie|sid
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

suite=${1:?Name a suite: bookworm, trixie or sid}
require_packages debootstrap git
systems=$(mktemp -d -p /var/tmp regio-XXXXXX)
trap 'rm -rf --one-file-system "$systems"' EXIT
chmod 755 "$systems"

# The mounts vanish with their namespace.
inside() {
  # shellcheck disable=SC2016
  unshare --mount sh -ec 'mount -t proc proc "$0/proc"; mount --rbind /dev "$0/dev"
    exec chroot "$0" env -i HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin bash -ec "$1"' "$systems/$1" "$2"
}

debootstrap --variant=minbase "$suite" "$systems/builder" >/dev/null
# The new systems reach the mirror as this one does.
cp /etc/hosts /etc/resolv.conf "$systems/builder/etc/"
apt-config dump Acquire::http Acquire::Check-Valid-Until >"$systems/builder/etc/apt/apt.conf"
printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin "$systems/builder/usr/sbin/policy-rc.d"
cp -a "$systems/builder" "$systems/user"
git clone -q "$ROOT" "$systems/builder/regio"
if [[ -d $ROOT/../shared ]]; then cp -RL "$ROOT/../shared" "$systems/builder/"; fi

inside builder 'cd /regio; scripts/demo.sh; scripts/test.sh; scripts/package.sh deb'
mkdir -p "$ROOT/dist"
cp "$systems"/builder/regio/dist/*.deb "$systems/user/tmp/"
cp "$systems"/builder/regio/dist/*.deb "$ROOT/dist/"

# shellcheck disable=SC2016
inside user 'cd /tmp; apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends ./*.deb >/dev/null
  export QT_QPA_PLATFORM=offscreen
  program=$(command -v qgis_process.bin || command -v qgis_process)
  $program plugins enable regio >/dev/null
  $program run regio:simulatecountry -- OUTPUT=zones.gpkg FLOWS_OUTPUT=flows.gpkg >/dev/null
  $program run regio:traveltowork -- INPUT=zones.gpkg ID_FIELD=id FLOWS=flows.gpkg OUTPUT=areas.gpkg'
echo "Regio builds, passes its tests and runs from its package on Debian $suite."
