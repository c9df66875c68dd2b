#!/usr/bin/env bash
# Runs the commands of levelscope-workflows(7), in order, and checks what the page says of them.
. "$(dirname "$0")/../lib.sh"

# said PART: the output of the command that holds PART.
said() {
    local script
    script=$(grep -lF -- "$1" "$LOG"/*.sh | head -n 1)
    [[ $script ]] || fail "the page has no command with '$1'"
    echo "${script%.sh}.out"
}

has_line() { grep -qE -- "$2" "$1" || fail "no line '$2' in: $(cat "$1")"; }

test_every_example() {
    local line number=0
    LOG=$PWD/log
    mkdir "$LOG"
    # shellcheck disable=SC2162 # a backslash continues the line, as in the page
    while read line; do
        [[ $line == '$ '* ]] || continue
        number=$((number + 1))
        echo "${line#$ }" >"$LOG/$((100 + number)).sh"
        eval "${line#$ }" </dev/null >"$LOG/$((100 + number)).out" || fail "failed: $line"
    done < <(sed 's/\\e$/\\/' "$TOP/man/levelscope-workflows.7")
    ((number > 20)) || fail "only $number commands were found"

    has_line "$(said problems)" '^ *113 +spike'
    has_line "$(said problems)" '^ *17 +too hard'
    has_line "$(said problems)" '^ *38 +churn'
    has_line "$(said --filter)" '^ *113 '
    has_line "$(said 'plan --level 17')" '^ *17 +23 +2[5-8] +71\.0%'
    has_line "$(said 'journey --total')" '^kept +[0-9.]+ +[0-9.]+ +\+[12]\.'
    has_line "$(said 'journey --total')" '^purchases +[0-9.]+ +[0-9.]+ +[-+]?0\.'
    has_line "$(said 'journey --range')" 'Level 38 loses most'
    has_line "$(said --keep-players)" 'keeps players'
    has_line "$(said '--range 131..150')" '^ *143 .*out of reach'
    has_line "$(said '--pattern')" '^ *237 +26 +2[2-5] +40\.0% .*from bots'
    has_line "$(said '--swap')" '^ *113 +200 '
    has_line "$(said '--by plan')" '^ *30 +24 +21 .* as forecast'
    has_line "$(said '--by plan')" '^ *30 +purchases '
    has_line "$(said 'compare --level 30')" ': harder, '
    has_line "$(said '--section test')" '^ *48 '
    equal "$(awk '$NF == "easier" { print NR, $1 }' "$(said '--by group')" | xargs)" '3 95 4 100'
    has_line "$(said '--by group')" '^ *95 +churn .* unclear'
    has_line "$(said '--by source')" '^ads .*weaker'
    has_line "$(said 'apply next-build')" '^\+17,2[5-8],'
    has_line next-build/levels.csv '^17,2[5-8],'
    contains changes.csv 'level,move_limit,new_limit'
    contains episode.html '<svg'
    contains samples.csv ',B'
    same "$(said problems)" "$(said 'problems game.lvs')"
}

run_tests
