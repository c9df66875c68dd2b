#!/usr/bin/env bash
# The completions, in the real shells.
. "$(dirname "$0")/../lib.sh"

# The words as bash splits them.
bash_offers() {
    # shellcheck source=../../share/bash/levelscope
    . "$TOP/share/bash/levelscope"
    COMP_WORDS=(levelscope "$@") COMP_CWORD=$#
    _levelscope
    echo "${COMPREPLY[*]}"
}

fish_offers() {
    HOME=$PWD fish --no-config -c "source '$TOP/share/fish/levelscope.fish'; complete -C 'levelscope $1'" |
        cut -f 1 | xargs
}

# Types a line and a tab into an interactive zsh, and waits for what it should become.
# shellcheck disable=SC2016 # zsh expands them
zsh_completes() {
    HOME=$PWD timeout 60 zsh -f -c '
        zmodload zsh/zpty
        zpty shell zsh -f -i
        zpty -w shell "fpath=(${(q)1} \$fpath); autoload -U compinit; compinit -u -D; echo rea\dy"
        zpty -r shell seen "*ready*"
        zpty -w shell "levelscope $2$4echo got"
        zpty -r shell seen "*gotlevelscope $3*"
        zpty -d shell' zsh "$TOP/share/zsh" "$1" "$2" $'\t\001'
}

test_bash() {
    touch game.csv
    equal "$(bash_offers wh)" whatif
    equal "$(bash_offers whatif --del)" --delta
    equal "$(bash_offers levels --format '')" 'table csv json'
    equal "$(bash_offers levels --format = j)" json
    equal "$(bash_offers levels --format = csv ga)" game.csv
    equal "$(bash_offers levels --seed '')" ''
}

test_fish() {
    need fish
    touch game.csv
    equal "$(fish_offers wh)" whatif
    equal "$(fish_offers 'levels --fit p')" paper
    equal "$(fish_offers 'levels --format=j')" --format=json
    equal "$(fish_offers 'levels ga')" game.csv
}

test_zsh() {
    need zsh
    touch game.csv
    export EDITOR=emacs VISUAL=emacs
    zsh_completes wh whatif
    zsh_completes 'levels --fit p' 'levels --fit paper'
    zsh_completes 'levels ga' 'levels game.csv'
}

run_tests
