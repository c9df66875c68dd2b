#!/bin/bash
# What compare says of two groups.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# group NAME PLAYERS LIMIT LEAVER BUYER BOOSTER BOOSTERS: everyone wins level 1 and fails level 2
# once. Every LEAVERth player stops there, every BUYERth buys moves, and every BOOSTERth uses
# BOOSTERS.
group() {
    awk -v g="$1" -v n="$2" -v limit="$3" -v leaver="$4" -v buyer="$5" -v booster="$6" -v boosters="$7" '
    BEGIN {
        for (i = 1; i <= n; i++) {
            print g i ",1,win,20,0,0,2026-01-01 10:00," g
            print g i ",2,fail," limit "," (i % booster ? 0 : boosters) "," (i % buyer ? 0 : 5) ",2026-01-01 11:00," g
            if (i % leaver) print g i ",2,win," limit ",0,0,2026-01-01 12:00," g
        } }'
}

write_test() {
    {
        echo player,level,outcome,move_limit,boosters,extra_moves,time,group
        group a 400 24 20 7 5 2
        group b "$1" 20 10 3 4 1
        echo 'a1,3,win,20,0,0,2026-02-20 10:00,a'
    } >game.csv
}

# SciPy: Welch's t.interval for the means, and for churn Newcombe's sum of the Wilson intervals that
# binomtest gives.
test_churn_purchases_and_boosters_agree_with_scipy() {
    write_test 380
    run 0 levelscope compare --by group --format csv game.csv
    local column value
    while read -r column value; do
        near "$(cell out 2 "$column")" "$value" 0.000002
    done <<'END'
churn_before 0.05
churn_after 0.1
churn_low 0.0190863
churn_high 0.0819946
purchases_low 0.1399144
purchases_high 0.2382435
boosters_low -0.2254665
boosters_high -0.0745335
END
    run 0 levelscope compare --by group --section behaviour --format csv game.csv
    grep -q '^2,purchases,.*,more$' out || fail "$(cat out)"
}

test_the_levels_that_differ_come_first_and_a_range_narrows_them() {
    write_test 380
    run 0 levelscope compare --by group --format csv game.csv
    equal "$(cut -d, -f1 out | xargs)" 'level 2 1'
    run 0 levelscope compare --by group --range 1..1 --format csv game.csv
    equal "$(cut -d, -f1 out | xargs)" 'level 1'
}

test_an_uneven_split_is_a_warning_unless_it_was_meant() {
    write_test 380
    run 0 levelscope compare --by group game.csv
    lacks err 'than chance allows'
    write_test 200
    run 0 levelscope compare --by group game.csv
    contains err 'Group a has 400 players and group b has 200. That is further from a split of 50:50'
    run 0 levelscope compare --by group --intended-split 2:1 game.csv
    lacks err 'than chance allows'
}

run_tests
