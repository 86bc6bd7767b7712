#!/usr/bin/env bash
# Tests for systems that are not at hand. Usage: scripts/test-portable.sh windows|aarch64|qt6
#   windows  the core's tests under Wine, built by MinGW, and its regions beside this system's
#   aarch64  the same under qemu
#   qt6      compiles the plugin's sources with Qt 6 and the headers of scripts/test-conda.sh
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
cd "$ROOT"

# Arguments: CMake's name for the system, the compiler's prefix, the programs' suffix, the emulator.
test_core() {
  require_packages googletest libgtest-dev libgmock-dev
  local folder=$BUILD/$2
  cmake -S tests/portable -B "$folder" -G Ninja --log-level=WARNING -DCMAKE_SYSTEM_NAME="$1" \
    -DCMAKE_C_COMPILER="${2/++/cc}" -DCMAKE_CXX_COMPILER="$2"
  cmake --build "$folder" --parallel "$(nproc)"
  CMAKE_OPTIONS+=(-DREGIO_TESTS=ON)
  build --target partitions
  diff --strip-trailing-cr <("$BUILD/tests/partitions" || echo failed) <("$4" "$folder/partitions$3")
  echo "The regions are the same."
  core_tests "$4" "$folder/core_tests$3"
}

case ${1:-} in
  windows)
    require_packages "${CORE_PACKAGES[@]}" g++-mingw-w64-x86-64-posix wine wine64
    export WINEPREFIX=$BUILD/wine WINEDEBUG=-all
    test_core Windows x86_64-w64-mingw32-g++-posix .exe wine
    ;;
  aarch64)
    require_packages "${CORE_PACKAGES[@]}" g++-aarch64-linux-gnu qemu-user
    test_core Linux aarch64-linux-gnu-g++ "" qemu-aarch64
    ;;
  qt6)
    require_packages "${CORE_PACKAGES[@]}" "${QGIS_PACKAGES[@]}" qt6-base-dev qt6-svg-dev qt6-5compat-dev
    # QGIS 3.44 can be built with either Qt, but no such build is packaged, so nothing is linked.
    cmake -S . -B "$BUILD/qt6" -G Ninja --log-level=WARNING -DREGIO_QT=6 -DCMAKE_BUILD_TYPE=None \
      -DQGIS_INCLUDE_DIR="$CONDA_QGIS_PREFIX/include/qgis"
    ninja -C "$BUILD/qt6" -t targets all | grep -oE '^(io|algorithms|provider|desktop)/.*\.o\b' |
      xargs ninja -C "$BUILD/qt6" -k 0
    ;;
  *) sed -n '2,5s/^# //p' "$0" >&2 && exit 2 ;;
esac
