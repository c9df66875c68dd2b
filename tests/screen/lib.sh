# shellcheck shell=bash
# What every test of the screen sources: the real program in tmux, on a private socket. Nothing
# sleeps for a fixed time; a test waits for the text that it expects.

# shellcheck source=../lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"
PATIENCE=${PATIENCE:-60} # seconds, enough for a sanitizer on a busy machine
unset TMUX NO_COLOR

tmux() { command tmux -u -f /dev/null -S "$SCRATCH/tmux-$SESSION" "$@"; }

# open_terminal COMMAND...: runs it in a terminal of $SIZE (80x24), closed when the test ends.
open_terminal() {
    type -P tmux >/dev/null || skip "tmux is not installed"
    local size=${SIZE:-80x24}
    [[ -z ${SESSION:-} ]] || close_terminal
    SESSION=$RANDOM$RANDOM
    trap close_terminal EXIT
    tmux start-server \; set -g status off \; set -g remain-on-exit on \; set -s escape-time 0 \; \
        new-session -d -x "${size%x*}" -y "${size#*x}" env "$@"
}

close_terminal() { tmux kill-server 2>/dev/null || true; }

# open_screen ARGUMENT...: starts levelscope and waits for the list of levels, with the cursor on
# the first. With AS_OPENED set, the cursor is left where the screen puts it.
open_screen() {
    rm -f status
    # shellcheck disable=SC2016
    open_terminal sh -c 'levelscope "$@"; echo $? >status' sh "$@"
    [[ -n ${AS_OPENED:-} ]] || press g
    shows "search"
}

# press KEY...: by tmux's names, such as Right, Enter, C-z or q.
press() {
    local key
    for key; do tmux send-keys -- "$key"; done
}

# enter TEXT: types it, then Enter.
enter() {
    tmux send-keys -l -- "$1"
    press Enter
}

resize() { tmux resize-window -x "${1%x*}" -y "${1#*x}"; }

capture() { tmux capture-pane -p >screen; }

# eventually COMMAND...: repeats it until it succeeds.
eventually() {
    local deadline=$((SECONDS + PATIENCE))
    until "$@"; do
        ((SECONDS < deadline)) || fail "never true: $*"$'\n'"$(cat screen 2>/dev/null)"
        sleep 0.02
    done
}

on_screen() { capture && grep -q "$@" screen; }
off_screen() { capture && ! grep -q "$@" screen; }

# These wait for text, an extended regular expression, or the absence of text; ./screen then holds
# what they saw.
shows() { eventually on_screen -F -- "$1"; }
shows_pattern() { eventually on_screen -E -- "$1"; }
hides() { eventually off_screen -F -- "$1"; }

pane() { tmux display-message -p "#{$1}"; }

# Waits for the program that open_screen started to end with this status.
ends_with() {
    eventually test -s status
    equal "$(cat status)" "$1"
}

# Writes game.csv and levels.csv, small enough to check by hand. Each of levels 1 to 12 has a limit
# of 20, a target of 50%, and 25 wins on every move from 11 to 20. Levels 4, 8 and 11 have 450, 550
# and 500 failures, and the others 250.
counted_game() {
    local level moves
    local -A failures=([4]=450 [8]=550 [11]=500)
    echo level,outcome,moves_used,move_limit,count >game.csv
    echo level,target,label >levels.csv
    for level in {1..12}; do
        for moves in {11..20}; do echo "$level,win,$moves,20,25"; done >>game.csv
        echo "$level,fail,20,20,${failures[$level]:-250}" >>game.csv
        echo "$level,0.5,${failures[$level]:+hard}" >>levels.csv
    done
}

open_counted_game() {
    counted_game
    open_screen game.csv --levels levels.csv "$@"
}
