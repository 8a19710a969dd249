#!/bin/sh
# Installs what is missing, builds everything, and runs the tests. Arguments go to ctest, as in -R study.
set -eu
cd "$(dirname "$0")"

packaging/install-packages.sh build test
npm ci --prefix web --no-audit --no-fund --loglevel error
cmake --preset default -DTILTLAB_TESTS=ON -DTILTLAB_PYTHON=ON --log-level=WARNING
cmake --build --preset default --parallel "$(nproc)"
/usr/bin/python3 -c 'import gymnasium' 2>/dev/null ||
    trap 'echo "The tests python/learning/* are skipped for want of Gymnasium; .ci/python takes it from conda-forge."' EXIT
ctest --preset default --parallel "$(nproc)" "$@"
