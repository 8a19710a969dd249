#!/bin/sh
# Usage: make-manual.sh TILTLAB PAGE.gz
# Writes the manual page from the program's own help, so that the two cannot differ.
set -eu
tiltlab=$1

asIs() {
    echo .nf
    fold --spaces --width=150 | sed 's/\\/\\e/g; s/-/\\-/g; s/^/\\\&/'
    echo .fi
}

{
    cat <<END
.TH TILTLAB 1 "" "$("$tiltlab" --version)"
.SH NAME
tiltlab \\- a workbench for experiments on game agents
.SH SYNOPSIS
.B tiltlab
.RI [ FILE ...]
.br
.B tiltlab
.I COMMAND
.RI [ OPTION ...]
.SH DESCRIPTION
Without a command, Tiltlab opens its window, on the given studies, experiment or stages.
Only the window and 3D pictures need a display.
.SH COMMANDS
END
    for command in $("$tiltlab" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]\{1,\}\) .*/\1/p'); do
        echo ".SS $command"
        "$tiltlab" "$command" --help | asIs
    done
    cat <<END
.SH EXIT STATUS
0 when done, 1 for a failure or a hash that differs, 2 for bad input, and 130 when interrupted.
.SH SEE ALSO
The manual, which begins at README.md in share/doc/tiltlab.
END
} | gzip -9n >"$2"
