#!/bin/sh
# Usage: install-packages.sh PURPOSE...
# Installs the packages that packages.txt lists for these purposes and that are missing, saying so first.
set -eu
list="$(dirname "$0")/packages.txt"

if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed. $list names what is needed." >&2
    exit 0
fi

# A package of one Debian may be provided by another package in the next.
present=$(dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Provides} \n' | grep '^installed ' | tr , ' ')
missing=""
for purpose in core "$@"; do
    packages=$(sed -n "s/^$purpose: //p" "$list")
    for package in $packages; do
        case $present in
        *" $package "*) ;;
        *) missing="$missing $package" ;;
        esac
    done
done
[ -n "$missing" ] || exit 0

echo "Installing with apt:$missing" >&2
as_root=""
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "That needs root, and sudo is missing. Run as root: apt-get install$missing" >&2
        exit 1
    fi
    as_root=sudo
fi
$as_root apt-get update -qq >&2
# shellcheck disable=SC2086 # one word for each package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2
