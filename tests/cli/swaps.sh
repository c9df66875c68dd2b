#!/bin/bash
# Levels that trade places, and first limits for new levels.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# write_game LIMIT...: levels from 1 on, whose wins need 11 to 40 moves, evenly.
write_game() {
    awk -v limits="$*" 'BEGIN {
        print "level,outcome,moves_used,move_limit,count"
        for (level = 1; level <= split(limits, limit); level++) {
            for (m = 11; m <= limit[level]; m++) print level ",win," m "," limit[level] ",1000"
            print level ",fail," limit[level] "," limit[level] "," 1000 * (40 - limit[level])
        } }' >game.csv
}

test_a_format_2_plan_is_read_and_written_back_unchanged() {
    write_game 24 20 22 22 18
    cp "$TOP/tests/fixtures/plan-format-2.yaml" plan.yaml
    run 0 levelscope plan --plan plan.yaml --export --section swaps --format csv game.csv
    equal "$(cell out 1 with) $(cell out 5 with) $(cell out 1 status)" '5 1 to ship'
    run 0 levelscope plan --plan plan.yaml --export --format csv game.csv
    contains err 'The plan swaps levels 1 and 5.'
    run 0 levelscope plan --plan plan.yaml --level 3 --limit 19 --save game.csv
    run 0 levelscope plan --plan plan.yaml --remove 3
    same "$TOP/tests/fixtures/plan-format-2.yaml" plan.yaml
}

test_a_plan_is_format_2_only_while_it_holds_a_swap() {
    write_game 24 20 22 22 18
    cp "$TOP/tests/fixtures/plan-format-1.yaml" plan.yaml
    run 0 levelscope plan --plan plan.yaml --swap 5,1 game.csv
    contains out 'do not allow for who reaches each place'
    same "$TOP/tests/fixtures/plan-format-1.yaml" plan.yaml
    run 0 levelscope plan --plan plan.yaml --swap 5,1 --save game.csv
    equal "$(head -n 1 plan.yaml)" 'levelscope_plan: 2'
    run 0 levelscope plan --plan plan.yaml --remove 5
    same "$TOP/tests/fixtures/plan-format-1.yaml" plan.yaml
}

test_a_swapped_level_gets_the_target_of_its_new_place() {
    write_game 25 19
    printf 'level,target\n1,0.5\n2,0.2\n' >levels.csv
    run 0 levelscope plan --levels levels.csv --swap 1,2 --level 1 --max-change 9 --format csv game.csv
    equal "$(cell out 1 new_limit)" 16
    near "$(cell out 1 target)" 0.2 0.0001
}

test_removing_a_swap_warns_of_a_change_that_was_planned_for_it() {
    write_game 25 19
    printf 'level,target\n1,0.5\n2,0.2\n' >levels.csv
    run 0 levelscope plan --levels levels.csv --swap 1,2 --level 1 --max-change 9 --save game.csv
    run 0 levelscope plan --remove 2
    contains err 'its change to 16 was planned for the place of level 2'
}

test_the_total_counts_the_level_that_will_stand_in_each_place() {
    write_game 25 22 16
    run 0 levelscope plan --swap 1,3 --save game.csv
    run 0 levelscope plan --export --range 1..2 --section effect --format csv game.csv
    near "$(cell out 2 attempts)" 4.5 0.001
    near "$(cell out 2 planned_attempts)" 7.5 0.001
}

test_a_swap_has_shipped_once_the_order_or_the_limits_show_it() {
    write_game 24 20 18
    run 0 levelscope plan --swap 1,3 --save game.csv
    printf 'level,order\n3,1\n2,2\n1,3\n' >levels.csv
    run 0 levelscope plan --levels levels.csv --export --section swaps --format csv game.csv
    equal "$(cell out 1 status)" shipped
    write_game 18 20 24
    run 0 levelscope plan --export --section swaps --format csv game.csv
    equal "$(cell out 1 status)" shipped
}

test_bad_swaps_are_refused() {
    write_game 24 20 22 22 18
    local text message
    while IFS='|' read -r text message; do
        run 2 levelscope plan --swap "$text" --save game.csv
        contains err "$message"
    done <<'END'
1|--swap takes two levels
1,1|cannot swap with itself
1,9|there is no level '9'
1,2,2,3|level 2 can be in only one swap
END
    [[ ! -s levelscope-plan.yaml ]] || fail "a refused swap was saved"
    while IFS='|' read -r text message; do
        sed "$text" "$TOP/tests/fixtures/plan-format-2.yaml" | tee before >plan.yaml
        run 1 levelscope plan --plan plan.yaml --target 0.5 --save game.csv
        contains err "$message"
        same before plan.yaml
    done <<'END'
s/plan: 2/plan: 1/|a plan with swaps needs 'levelscope_plan: 2'
/with: /d|plan.yaml:7: a swap needs a level, and another
$a- {level: 5, with: 3}|plan.yaml:14: level 5 is swapped twice
END
}

# The last level is unreleased. It gets a placeholder of 12, of 40, and none.
test_a_first_limit_comes_from_bots_whatever_the_placeholder() {
    levelscope simulate --out . --level-count 40 --player-count 300
    local level limit
    level=$(tail -n 1 levels.csv | cut -d, -f1)
    for limit in 12 40 ''; do
        sed -i -E "s/^$level,[0-9]*,/$level,$limit,/" levels.csv
        run 0 levelscope plan --level "$level" --target 50% --format csv
        equal "$(cell out "$level" reason)" 'from bots'
        near "$(cell out "$level" completion_rate)" 0.5 0.06
        cut -d, -f3-7 out >>proposals
    done
    equal "$(sort -u proposals | wc -l)" 2
}

run_tests
