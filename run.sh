#!/bin/sh
# Installs what is missing, builds build/tiltlab, and runs it with the given arguments.
set -eu
root=$(cd "$(dirname "$0")" && pwd)

"$root/packaging/install-packages.sh" build
# Standard output is the program's alone, so that its results can be piped.
(
    cd "$root"
    [ -f build/build.ninja ] || cmake --preset default -DTILTLAB_TESTS=OFF --log-level=WARNING
    cmake --build --preset default --target tiltlab --parallel "$(nproc)"
) >&2
exec "$root/build/tiltlab" "$@"
