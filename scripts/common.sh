# shellcheck shell=bash
# Shared by the scripts: installs what is missing, builds, and runs qgis_process.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD=${REGIO_BUILD:-$ROOT/build}

# With REGIO_PREFIX, QGIS and the tools come from that folder, not from Debian's packages.
PREFIX=${REGIO_PREFIX:-/usr}
# shellcheck disable=SC2034
PYTHON=$PREFIX/bin/python3

CONDA_QGIS=${REGIO_CONDA_QGIS:-3.44}
# shellcheck disable=SC2034
CONDA_QGIS_PREFIX=${REGIO_CONDA_PREFIX:-${XDG_CACHE_HOME:-$HOME/.cache}/regio/qgis-$CONDA_QGIS}

CORE_PACKAGES=(ccache cmake g++ make ninja-build libboost-dev libeigen3-dev libgeos-dev
  libspectra-dev libtbb-dev)

QGIS_PACKAGES=(qgis python3-qgis libqgis-dev qtbase5-dev libqt5svg5-dev libgdal-dev)
# shellcheck disable=SC2034
TEST_PACKAGES=(libgtest-dev libgmock-dev python3-pytest python3-pytest-xdist python3-gdal git xvfb
  python3-numpy python3-sklearn xauth fonts-dejavu-core postgresql-postgis)

require_packages() {
  local package missing=() as_root=()
  if [[ $PREFIX != /usr ]] || ! command -v dpkg-query >/dev/null; then return; fi
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} == 0)); then return; fi
  echo "Installing missing system packages: ${missing[*]}"
  if ((EUID != 0)); then as_root=(sudo); fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Warnings stop only CI: a newer compiler must not keep a user from building.
CMAKE_OPTIONS=(-DCMAKE_PREFIX_PATH="$PREFIX" -DREGIO_WERROR="${REGIO_WERROR:-OFF}" -DREGIO_BUNDLE_TBB=ON)
# Arguments go to cmake --build.
# shellcheck disable=SC2120
build() {
  require_packages "${CORE_PACKAGES[@]}" "${QGIS_PACKAGES[@]}"
  local generator=()
  if [[ ! -f $BUILD/CMakeCache.txt ]]; then generator=(-G Ninja); fi
  cmake -S "$ROOT" -B "$BUILD" "${generator[@]}" --log-level=WARNING "${CMAKE_OPTIONS[@]}"
  cmake --build "$BUILD" --parallel "$(nproc)" "$@"
}

# Runs the given command for the core tests, in enough shards to keep every core busy.
core_tests() {
  local shards=$((4 * $(nproc)))
  seq 0 $((shards - 1)) | GTEST_TOTAL_SHARDS=$shards \
    xargs -P "$(nproc)" -I {} env GTEST_SHARD_INDEX={} "$@" --gtest_brief=1
}

# Debian's wrapper passes a flag that QGIS 3.22 rejects.
qgis_process() {
  local program=$PREFIX/bin/qgis_process
  if [[ -x $program.bin ]]; then program=$program.bin; fi
  QT_QPA_PLATFORM=offscreen "$program" "$@"
}
