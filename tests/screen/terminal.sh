#!/bin/bash
# Locales, colours, sizes, job control and SSH. unit/tui/terminal has signals and TERM.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

is_ascii() { ! LC_ALL=C grep -n '[^ -~]' screen || fail "not ASCII"; }

test_without_a_terminal_it_points_to_the_commands() {
    counted_game
    run 2 levelscope game.csv
    contains err "levelscope levels"
    equal "$(cat out)" ""
}

test_bad_themes_and_keys_are_refused() {
    counted_game
    run 2 levelscope game.csv --theme neon
    contains err "no theme 'neon'"
    echo 'keys: {serach: x}' >levelscope.yaml
    run 2 levelscope game.csv
    contains err "the nearest is 'search'"
    echo 'colours: {fit: mauve}' >levelscope.yaml
    run 2 levelscope game.csv
    contains err "'mauve' is no colour"
}

test_ascii_in_the_c_locale_in_a_missing_one_and_on_request() {
    counted_game
    local start view
    for start in "LC_ALL=C levelscope" "LC_ALL=xx_YY.UTF-8 levelscope" "levelscope --ascii"; do
        # shellcheck disable=SC2086
        open_terminal $start game.csv --levels levels.csv
        shows "search"
        press g h
        shows "50.0% -> 45.0%"
        is_ascii
        for view in 2 3 4 5 6; do
            press "$view"
            shows "[$view "
            is_ascii
        done
    done
}

# chart_has PATTERN COMMAND...: the histogram's line is drawn with these characters.
chart_has() {
    open_terminal "${@:2}" demo --sweeps 5
    shows "search"
    press Enter l
    shows "gained"
    sed -n '4,/└\|0+-/p' screen >chart
    grep -qP "$1" chart || fail "no $1 in: $(cat screen)"
}

test_lines_are_braille_or_else_blocks_or_else_ascii() {
    local braille='[\x{2801}-\x{28ff}]{6}'
    chart_has "$braille" levelscope
    contains chart "████"
    chart_has '╭─*╯|─╯' levelscope --blocks
    ! grep -qP '[\x{2800}-\x{28ff}]' screen || fail "Braille with --blocks"
    chart_has '┌─*┘|─┘' TERM=linux levelscope
    ! grep -qP '[\x{2800}-\x{28ff}╭▁▂▃▅▆▇]' screen || fail "more than the console's font has"
    chart_has '[-_"/]{4}' levelscope --ascii
    contains chart "####"
    is_ascii
}

test_a_command_colours_its_chart_only_on_a_terminal() {
    counted_game
    open_terminal TERM=tmux-256color sh -c 'levelscope show --level 1 --height 10 game.csv; read -r'
    shows "fitted curve"
    tmux capture-pane -p -e >screen
    contains screen '48;5;'
    run 0 env TERM=tmux-256color levelscope show --level 1 game.csv
    lacks out $'\e'
}

test_a_decimal_comma_locale_changes_no_number() {
    need localedef
    localedef -i de_DE -f UTF-8 "$PWD/de_DE.UTF-8" || skip "no locale sources"
    local german=(LOCPATH="$PWD" LC_ALL=de_DE.UTF-8)
    equal "$(env "${german[@]}" printf %.1f 1)" 1,0
    counted_game
    open_terminal "${german[@]}" levelscope game.csv --target 0.4
    shows "search"
    press g t e Enter
    shows "50.0% → 40.0%"
    shows "Exported"
    run 0 levelscope levels game.csv --format csv
    same out levels-moves.csv
}

test_wide_combining_and_control_characters_keep_columns_aligned() {
    local id
    echo level,outcome,moves_used,move_limit,count >game.csv
    for id in plain 難しい $'cafe\xcc\x81' $'x\e[31my'; do
        printf '%s\n' "$id,win,9,10,40" "$id,fail,10,10,60" >>game.csv
    done
    open_screen game.csv
    grep -E '40.0% +│' screen | sed 's/│.*//' >rows
    equal "$(wc -l <rows)" 4
    equal "$(while IFS= read -r id; do wc -L <<<"$id"; done <rows | sort -u | wc -l)" 1
    press /
    enter 難
    shows "Level 難しい"
}

# Prints the kinds of colour on the screen, with the slider moved: 8 or 256. Only bars may have
# a background.
colours() {
    open_terminal "$@" game.csv
    shows "search"
    press l
    shows "gained"
    tmux capture-pane -p -e >screen
    sed 's/[34]8;5;[0-9]*//g' screen >rest
    {
        grep -qE $'\e''\[([0-9]*;)*3[0-7]m' rest && echo 8
        grep -qF '38;5;' screen && echo 256
        tail -n 5 screen | sed 's/38;5;[0-9]*//g' | grep -qE $'\e''\[([0-9]*;)*4[0-8][m;]' && echo background
        true
    } | xargs >colours
}

test_colours_follow_the_terminal_the_theme_and_no_color() {
    counted_game
    local setting
    for setting in "256:TERM=tmux-256color levelscope" "8:TERM=screen levelscope" \
        ":TERM=vt100 levelscope" ":TERM=tmux-256color NO_COLOR=1 levelscope" \
        "256:TERM=tmux-256color NO_COLOR=1 levelscope --theme light" \
        "8:TERM=tmux-256color levelscope --theme basic"; do
        # shellcheck disable=SC2086
        colours ${setting#*:}
        equal "$(cat colours)" "${setting%%:*}"
    done
    echo 'colours: {fit: 201}' >levelscope.yaml
    colours TERM=tmux-256color levelscope
    contains screen '38;5;201'
}

test_any_size_in_every_view_in_a_prompt_and_during_training() {
    run 0 levelscope simulate --out . --player-count 100 --level-count 20
    open_screen attempts.csv --levels levels.csv --sweeps 100000 --factors 32
    local keys size
    for keys in 1 2 3 4 5 6 '?' 'Escape 1 s' 'q /'; do
        # shellcheck disable=SC2086
        press $keys
        for size in 1x1 400x120 3x40 40x10; do resize $size; done
        resize 39x9
        shows "too small"
        resize 80x24
        shows "2 Curve"
    done
    enter 12
    shows "Level 12 "
    resize 160x48
    shows_pattern '^.{150}'
    press q
    ends_with 0
}

test_suspend_and_resume() {
    counted_game
    open_terminal PS1='ready> ' HISTFILE=/dev/null bash --norc
    shows "ready>"
    enter "stty -g >before; levelscope game.csv"
    shows "search"
    press h
    shows "20 → 19"
    press C-z
    shows "Stopped"
    equal "$(pane alternate_on) $(pane cursor_flag)" "0 1"
    resize 100x30
    enter fg
    shows "20 → 19"
    press Left
    shows "20 → 18"
    equal "$(wc -l <screen) $(pane cursor_flag)" "30 0"
    press q
    shows "ready>"
    enter "stty -g >after; echo checked \$?"
    shows "checked 0"
    same before after
}

gone() { [[ ! -e /proc/$1/exe ]]; }

# A server of the test's own, on loopback, with throwaway keys.
start_sshd() {
    local sshd=/usr/sbin/sshd
    need ssh ssh-keygen "$sshd"
    ssh-keygen -q -t ed25519 -N '' -f host
    ssh-keygen -q -t ed25519 -N '' -f user
    printf '%s\n' "ListenAddress 127.0.0.1" "HostKey $PWD/host" "AuthorizedKeysFile $PWD/user.pub" \
        "PidFile none" "StrictModes no" "PermitUserRC no" "AuthenticationMethods publickey" >sshd_config
    ((EUID != 0)) || mkdir -p /run/sshd # root's sshd needs it, and only its service would make it
    "$sshd" -t -f sshd_config || skip "sshd cannot run here"
    until grep -qs "Server listening" sshd.log; do
        PORT=$((20000 + RANDOM % 10000))
        "$sshd" -d -e -f sshd_config -p "$PORT" 2>sshd.log &
        SERVER=$!
        eventually grep -qE "Server listening|Cannot bind" sshd.log
    done
}

test_a_dropped_ssh_connection_ends_it_with_the_plan_saved() {
    counted_game
    start_sshd
    open_terminal ssh -t -F /dev/null -p "$PORT" -i user -o IdentitiesOnly=yes -o BatchMode=yes \
        -o IdentityAgent=none \
        -o StrictHostKeyChecking=no -o UserKnownHostsFile=known_hosts 127.0.0.1 \
        "cd $PWD && echo \$\$ >pid && exec env XDG_CONFIG_HOME=. $BUILD/levelscope game.csv"
    trap 'close_terminal; kill "$SERVER" 2>/dev/null || true' EXIT
    shows_pattern "search|denied|not available"
    ! grep -qE "denied|not available" screen || skip "this account cannot log in"
    press g h a Enter
    shows "Planned level 1."
    kill -KILL "$(pane pane_pid)"
    eventually gone "$(cat pid)"
    contains levelscope-plan.yaml 19
}

run_tests
