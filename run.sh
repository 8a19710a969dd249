#!/bin/sh
# Installs what is missing, builds build/tiltlab, and runs it with the given arguments.
set -eu
root=$(cd "$(dirname "$0")" && pwd)

if [ ! -x "$root/build/tiltlab" ]; then
    # The processor time of a whole build; docs/performance.md says how it is measured.
    seconds=1014
    echo "The first build takes about $((seconds / $(nproc) / 60 + 1)) min on these $(nproc) cores," \
        "and up to twice that on older ones. Later starts take a second." >&2
fi
"$root/packaging/install-packages.sh" build
# Standard output is the program's alone, so that its results can be piped.
(
    cd "$root"
    [ -f build/build.ninja ] || cmake --preset default -DTILTLAB_TESTS=OFF --log-level=WARNING
    cmake --build --preset default --target tiltlab --parallel "$(nproc)"
) >&2
exec "$root/build/tiltlab" "$@"
