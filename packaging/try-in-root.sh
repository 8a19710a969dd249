#!/bin/sh
# Usage: try-in-root.sh deb|archive|source ROOT
# Tries what users get in a bare Debian root, which this changes. Make one, as root, with
#   debootstrap --variant=minbase bookworm ROOT
#   deb      installs build/tiltlab_*.deb, and sweeps, plots and replays as an ordinary user
#   archive  unpacks the archive for clusters, and sweeps as an ordinary user
#   source   clones the project, and runs both of the README's commands and an installation that is then moved
# Each ends by checking a study of build/tiltlab's, hash by hash.
set -eu
project=$(cd "$(dirname "$0")/.." && pwd)
way=$1
root=$(realpath "$2")

inRoot() { chroot "$root" env -i PATH=/usr/sbin:/usr/bin:/bin HOME=/root DEBIAN_FRONTEND=noninteractive sh -euc "$1"; }
asUser() { chroot --userspec=1000:1000 "$root" env -i PATH=/usr/bin:/bin HOME=/home/user sh -euc "cd; $1"; }

mount -t proc proc "$root/proc"
trap 'umount "$root/proc"' EXIT
inRoot 'id user >/dev/null 2>&1 || useradd --create-home --uid 1000 user; rm -rf /home/user/*'
"$project/build/tiltlab" sweep navigators --repeats 1 -o "$root/home/user/desktop.tiltlab" --quiet

case $way in
deb)
    cp "$project"/build/tiltlab_*.deb "$root/tmp"
    inRoot 'apt-get install -y -qq --no-install-recommends /tmp/tiltlab_*.deb xvfb xauth >/dev/null'
    tiltlab=tiltlab
    asUser 'tiltlab sweep tactics-danger --repeats 10 -o s.tiltlab --quiet
        tiltlab plot s.tiltlab --kind line -o s.pdf
        xvfb-run tiltlab replay desktop.tiltlab 1 -o run.png
        xvfb-run sh -c "timeout 5 tiltlab replay s.tiltlab 1; test \$? = 124"'
    ;;
archive)
    cp "$project"/build-headless/tiltlab-*.tar.gz "$root/home/user"
    tiltlab='"any folder"/tiltlab-*/bin/tiltlab'
    asUser "mkdir 'any folder'; tar -xf tiltlab-*.tar.gz -C 'any folder'
        $tiltlab sweep tactics-danger --repeats 10 -o s.tiltlab --quiet"
    ;;
source)
    rm -rf "$root/srv/tiltlab.git" "$root/opt/moved"
    git clone --quiet --bare "$project" "$root/srv/tiltlab.git"
    tiltlab=/opt/moved/bin/tiltlab
    inRoot 'apt-get install -y -qq --no-install-recommends git >/dev/null
        cd; rm -rf tiltlab; git clone --quiet file:///srv/tiltlab.git; cd tiltlab
        ./run.sh --version
        ./test.sh
        cmake --install build --prefix /opt/first >/dev/null; mv /opt/first /opt/moved'
    ;;
esac
asUser "$tiltlab verify desktop.tiltlab"
