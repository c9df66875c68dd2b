#!/bin/bash
# From problems to an exported plan.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

planned() { levelscope plan --export --format csv game.csv 2>/dev/null | cut -d, -f1,3 | tail -n +2 | xargs; }

# The keys that levelscope-keys(7) gives.
test_the_three_worst_levels_of_the_demo_in_nine_keys() {
    open_screen demo --sweeps 5
    press 5 a Enter a Enter a Enter E Enter
    shows "Exported to plan.csv"
    equal "$(wc -l <plan.csv)" 4
    contains plan.csv "level,move_limit,new_limit,target,completion_rate,low,high"
    shows "Changes: 3"
    shows_pattern "Planned: players kept \+[0-9]"
    press ']'
    shows_pattern "Over levels 1 to 234: players kept \+[0-9]"
}

test_keeping_players_plans_what_the_command_does() {
    open_screen demo --sweeps 5
    press 5
    shows "by players lost"
    press K
    enter speed=3
    shows "'speed' is not one of changes, max-change, max-purchase-loss"
    press C-u
    enter "changes=3 max-purchase-loss=1%"
    shows "Changes: 3"
    shows "keeps players"
    press ']'
    shows "An A/B test needs"
    levelscope simulate --out demo
    run 0 levelscope plan --config demo/levelscope.yaml --keep-players --changes 3 \
        --max-purchase-loss 1% --save
    equal "$(grep -E 'level:|new_limit' levelscope-plan.yaml)" "$(grep -E 'level:|new_limit' levelscope-demo-plan.yaml)"
    run 0 levelscope plan --config demo/levelscope.yaml --export --format csv
    contains out ',,,keeps players,'
    run 0 levelscope plan --config demo/levelscope.yaml --export --section journey --format csv
    shows "players kept $(cell out kept change | awk '{ printf "%+.1f%%", 100 * $1 }')"
}

test_the_groups_of_a_test_are_named() {
    open_screen demo --sweeps 5
    press :
    enter 95
    shows_pattern '^.? *95 +24 .*% +a '
    shows_pattern '^.? *95 +27 .*% +b '
    shows "Level 95 · group b"
}

test_meet_the_target_keep_undo_and_redo() {
    open_counted_game --target 0.4
    press t
    shows "20 → 18"
    press a
    enter "too easy, 難しく"
    shows "planned: 18"
    contains levelscope-plan.yaml "too easy, 難しく"
    equal "$(planned)" 1,18
    press u
    shows "0 changes"
    shows "Move limit  20  "
    equal "$(planned)" ""
    press U
    shows "planned: 18"
    press q
    ends_with 0
    open_screen game.csv
    shows "20 → 18"
    press d
    shows "Dropped level 1."
    equal "$(planned)" ""
}

test_a_range_leaves_alone_what_it_cannot_reach() {
    counted_game
    open_screen game.csv
    press 5 P
    shows "No level has a target"
    enter 150%
    shows "150%"
    press C-u
    enter 40%
    shows "too easy"
    shows "[target 40%]"
    press P
    enter "worst=none"
    shows "worst: 'none' is not a whole number"
    press C-u
    enter "1..8 max-change=2"
    shows "Left alone, out of reach: 8 (reaches"
    [[ $(planned) == "1,18 2,18 3,18 "*"5,18 6,18 7,18" ]] || fail "$(planned)"
    press u
    shows "Changes: 0"
}

test_the_worst_levels_and_a_note() {
    open_counted_game
    press 5 P
    enter worst=2
    shows "Added 2 changes"
    [[ $(planned) == 8,*" "11,* ]] || fail "$(planned)"
    press ] a
    enter "ask the artists"
    shows "ask the"
    press Enter
    shows "Level 8 "
}

test_two_designers_never_overwrite_each_other_silently() {
    open_counted_game
    run 0 levelscope plan --save --range 1..2 --target 0.4 game.csv
    press h a Enter
    shows_pattern 'Level 1: .* 18'
    press G h a Enter
    shows "3 changes"
    equal "$(planned)" "1,18 2,18 12,19"
}

test_a_stale_change_is_named_at_export() {
    counted_game
    run 0 levelscope plan --save --range 1 --target 0.4 game.csv
    sed -i '/^1,/s/,20,\([0-9]*\)$/,25,\1/; s/^1,fail,20/1,fail,25/' game.csv
    open_screen game.csv
    press E Enter
    shows "no longer fits"
}

test_a_plan_that_cannot_be_saved_is_not_lost_quietly() {
    mkdir plans
    open_counted_game --plan plans/plan.yaml
    rmdir plans
    press h a Enter
    shows "The plan is not saved"
    press q
    shows "again quits without it"
    mkdir plans
    press q
    ends_with 0
    contains plans/plan.yaml 19
}

test_a_damaged_plan_is_left_untouched() {
    echo 'changes: [' >levelscope-plan.yaml
    open_counted_game
    press h a Enter
    shows "levelscope-plan.yaml"
    equal "$(cat levelscope-plan.yaml)" 'changes: ['
}

run_tests
