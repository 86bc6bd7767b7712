#!/usr/bin/env bash
# Builds a package in dist/. Usage: scripts/package.sh [zip|deb|conda]
#   zip    for QGIS's "Install from ZIP"
#   deb    for the QGIS that apt has installed
#   conda  for conda-forge's QGIS; needs micromamba. REGIO_CONDA_QGIS picks the version
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
mkdir -p "$ROOT/dist"

case ${1:-zip} in
  zip)
    build
    cmake --build "$BUILD" --target zip
    mv -v "$BUILD"/regio-*.zip "$ROOT/dist/"
    ;;
  deb)
    require_packages dpkg-dev file
    rm -f "$BUILD"/plugin/regio/libtbb*
    CMAKE_OPTIONS+=(-DREGIO_BUNDLE_TBB=OFF)
    build
    (cd "$BUILD" && cpack)
    mv -v "$BUILD"/*.deb "$ROOT/dist/"
    CMAKE_OPTIONS+=(-DREGIO_BUNDLE_TBB=ON)
    build
    ;;
  conda)
    # conda-forge has no Spectra; Debian's is only headers.
    require_packages libspectra-dev
    tool=${XDG_CACHE_HOME:-$HOME/.cache}/regio/rattler-build
    if [[ ! -x $tool/bin/rattler-build ]]; then
      micromamba create -y -q -p "$tool" --override-channels -c conda-forge rattler-build
    fi
    REGIO_VERSION=$(sed -n 's/^version=//p' "$ROOT/metadata.txt") REGIO_SPECTRA=/usr/include/Spectra \
      "$tool/bin/rattler-build" build --recipe "$ROOT/packaging/recipe.yaml" -c conda-forge \
      --output-dir "$ROOT/dist/conda"
    ;;
  *) sed -n '2,5s/^# //p' "$0" >&2 && exit 2 ;;
esac
