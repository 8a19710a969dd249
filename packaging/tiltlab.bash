# Completion for tiltlab. It asks the program, so that it knows every command, option and built-in name.

_tiltlab_names() {
    "$1" list "$2" --format csv 2>/dev/null | sed 1d | cut -d, -f1
}

_tiltlab() {
    local program=$1 word=$2 before=$3 command=${COMP_WORDS[1]} words=""
    if [[ $COMP_CWORD -eq 1 && $word != -* ]]; then
        words=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]\{1,\}\) .*/\1/p')
    elif [[ $word == -* ]]; then
        [[ $COMP_CWORD -eq 1 ]] && command=--help
        words=$("$program" "$command" --help 2>/dev/null | grep -oE '^  (-[a-z],)?--[a-z-]+' | grep -oE -e '--[a-z-]+')
    elif [[ $before == --agent ]]; then
        words=$(_tiltlab_names "$program" agents)
    elif [[ $before == --set ]]; then
        words=$(_tiltlab_names "$program" parameters | sed 's/$/=/')
        compopt -o nospace 2>/dev/null
    elif [[ $before == --* ]]; then
        words=$("$program" "$command" --help 2>/dev/null | awk -v option="$before" '$1 == option && $2 ~ /\|/ { print $2 }' | tr '|' ' ')
    elif [[ $before == run ]]; then
        words=$(_tiltlab_names "$program" stages)
    elif [[ $before == sweep || $before == submit ]]; then
        words=$(_tiltlab_names "$program" experiments)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -o bashdefault -F _tiltlab tiltlab
