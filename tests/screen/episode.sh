#!/bin/bash
# An episode on one screen.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

planned() { levelscope plan --export --format csv game.csv 2>/dev/null | cut -d, -f1,3 | tail -n +2 | xargs; }

# The keys of "SET THE LIMITS OF A NEW EPISODE" in levelscope-workflows(7), one to a word.
page_keys() {
    sed -n '/^\.Sh SET THE LIMITS OF A NEW EPISODE/,/^\.El/s/^\.It Ic //p' "$TOP/man/levelscope-workflows.7" |
        tr ' ' '\n' | sed '/^Enter$/!s/./& /g' | xargs
}

test_from_the_demo_to_a_diff_in_25_keys_and_one_command() {
    local keys level pattern=(75 55 40)
    read -ra keys < <(page_keys)
    ((${#keys[@]} <= 25)) || fail "${#keys[@]} keys"
    AS_OPENED=1 open_screen demo --sweeps 5
    press "${keys[@]:0:${#keys[@]}-1}"
    shows "Planned 6 limits"
    shows_pattern 'Over levels 235 to 240: players kept'
    for level in {235..240}; do
        shows_pattern "^.? *$level .* ${pattern[(level - 235) % 3]}\\.0% .*planned, from bots"
        near "$(awk -v level="$level" '{ sub(/^>/, "") } $1 == level && /%/ { print $6 + 0 }' screen)" \
            "${pattern[(level - 235) % 3]}" 5
    done
    press "${keys[-1]}"
    ends_with 0
    run 0 levelscope apply
    equal "$(sed -nE 's/^\+.*"level": ([0-9]+).*/\1/p' out | xargs)" '235 236 237 238 239 240'
}

test_a_draft_goes_into_the_plan_as_one_step() {
    counted_game
    open_screen game.csv --levels levels.csv
    press 2 A
    enter 1..3
    shows "Episode 1 to 3 · as it is in the plan"
    press T
    enter 40,30%
    shows "3 limits proposed"
    press t
    enter 45%
    shows_pattern '^> +1 +20 +19 +45\.0%'
    press j Right
    shows_pattern '^> +2 +20 +17 +30\.0% +50\.0% +35\.0%'
    equal "$(planned)" ""
    press a
    shows "Planned 3 limits"
    equal "$(planned)" "1,19 2,17 3,18"
    press u
    shows "0 changes"
    press 0
    shows "as it is in the plan"
}

test_a_swap_moves_the_level_and_leaves_the_target() {
    counted_game
    open_screen game.csv --levels levels.csv
    press 2 A
    enter 3..5
    press t
    enter 30%
    press X
    enter 99
    shows "there is no level '99'"
    press C-u
    enter 8
    shows_pattern '^> +8 +20 .* 30\.0% +50\.0% .*swapped'
    contains levelscope-plan.yaml 'levelscope_plan: 2'
    press 5
    shows "The plan swaps levels 3 and 8."
    press 1 :
    enter 8
    shows_pattern "Swapped +[0-9.]+% in level 3's place"
    press 2 d
    shows "Dropped level 8"
    contains levelscope-plan.yaml 'levelscope_plan: 1'
}

test_leaving_says_what_was_not_planned() {
    counted_game
    open_screen game.csv --levels levels.csv
    press 2 A
    enter 1..2
    press T
    enter 40,30,20%
    shows "that is 3 targets for 2 levels"
    press C-u
    enter 40%
    press Escape
    shows "Left the episode without planning its 2 proposed limits."
    equal "$(planned)" ""
}

run_tests
