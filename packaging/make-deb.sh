#!/bin/sh
# Builds build/tiltlab_*.deb, for the version of Debian that this runs on.
set -eu
cd "$(dirname "$0")/.."
umask 022

packaging/install-packages.sh build deb
./run.sh --version
cd build
cpack
