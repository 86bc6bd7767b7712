#!/usr/bin/env bash
# Builds, packages and tests Regio against conda-forge's QGIS. Needs micromamba on the PATH.
# Arguments go to pytest. REGIO_CONDA_QGIS picks the version; REGIO_CONDA_PREFIX the environment.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

version=$CONDA_QGIS prefix=$CONDA_QGIS_PREFIX
command -v micromamba >/dev/null || {
  echo "This needs micromamba on the PATH: https://mamba.readthedocs.io" >&2
  exit 1
}

# conda-forge has no Spectra; Debian's is only headers, and serves both.
require_packages libspectra-dev ccache xvfb xauth fonts-dejavu-core postgresql-postgis
if ! "$prefix/bin/python3" -c "import xdist" 2>/dev/null; then
  echo "Installing QGIS $version and a compiler from conda-forge into $prefix"
  micromamba create -y -q -p "$prefix" --override-channels -c conda-forge "qgis=$version" \
    cxx-compiler cmake ninja tbb-devel eigen libboost-headers gtest gmock pytest pytest-xdist
fi
mkdir -p "$prefix/include"
cp -R /usr/include/Spectra "$prefix/include/" --update

export REGIO_PREFIX=$prefix REGIO_BUILD=$ROOT/build-qgis-$version
micromamba run -p "$prefix" "$ROOT/scripts/test.sh" "$@"
micromamba run -p "$prefix" "$ROOT/scripts/package.sh"
