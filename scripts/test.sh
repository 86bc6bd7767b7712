#!/usr/bin/env bash
# Builds Regio and runs every test. Arguments go to pytest, which runs the tests through QGIS.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

require_packages "${TEST_PACKAGES[@]}"
CMAKE_OPTIONS+=(-DREGIO_TESTS="${REGIO_CORE_TESTS:-ON}")
build
cd "$ROOT"
if [[ ${REGIO_CORE_TESTS:-ON} == ON ]]; then core_tests "$BUILD/tests/core_tests"; fi
REGIO_BUILD=$BUILD "$PYTHON" -m pytest -n "$(nproc)" "$@"
