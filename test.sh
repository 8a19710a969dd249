#!/bin/sh
# Installs what is missing, builds everything, and runs the tests. Arguments go to ctest, as in -R study.
set -eu
cd "$(dirname "$0")"

packaging/install-packages.sh build test
npm ci --prefix web --no-audit --no-fund --loglevel error
cmake --preset default -DTILTLAB_TESTS=ON --log-level=WARNING
cmake --build --preset default --parallel "$(nproc)"
ctest --preset default --parallel "$(nproc)" "$@"
