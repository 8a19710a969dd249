#!/bin/sh
# Writes docs/reference.md from what build/tiltlab lists.
set -eu
cd "$(dirname "$0")/.."

{
    cat <<'END'
# Reference

Every parameter and metric, as `tiltlab list` gives them; `tests/make-reference.sh` writes this page. Teams 3 and 4
have the parameters of team 2, and a stage's own unit types have metrics like the built-in ones.

END
    build/tiltlab list parameters --format markdown
    echo
    build/tiltlab list metrics --format markdown
} >docs/reference.md
