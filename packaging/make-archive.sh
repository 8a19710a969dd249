#!/bin/sh
# Builds the commands without Qt, and packs them with all their libraries as build-headless/tiltlab-*.tar.gz,
# which runs wherever it is unpacked.
set -eu
cd "$(dirname "$0")/.."

packaging/install-packages.sh build
cmake --preset headless --log-level=WARNING
cmake --build --preset headless --parallel "$(nproc)"
cd build-headless

name="$(./tiltlab --version | tr ' ' -)-linux-$(uname -m)"
rm -rf "$name"
mkdir -p "$name/bin" "$name/lib" "$name/licenses"
strip -o "$name/lib/tiltlab" tiltlab
cp ../LICENSE ../docs/cluster.md "$name"
for library in $(ldd tiltlab | grep -o '/[^ ]*'); do
    cp -L "$library" "$name/lib"
    for package in $(dpkg-query --search "*/${library##*/}" | cut -d: -f1); do
        cp "/usr/share/doc/$package/copyright" "$name/licenses/$package"
    done
done

# A C library works only with its own loader, so that starts the program.
cat >"$name/bin/tiltlab" <<'END'
#!/bin/sh
TILTLAB_LAUNCHER=$(readlink -f "$0")
export TILTLAB_LAUNCHER
lib="${TILTLAB_LAUNCHER%/*}/../lib"
unset LD_PRELOAD
exec "$lib"/ld-linux* --library-path '$ORIGIN' "$lib/tiltlab" "$@"
END
chmod +x "$name/bin/tiltlab"
tar --create --gzip --owner=0 --group=0 --file "$name.tar.gz" "$name"
echo "$PWD/$name.tar.gz"
