#!/usr/bin/env bash
# The journey command and plan --keep-players, on a game whose leavers can be counted with awk.
. "$(dirname "$0")/../lib.sh"

# Plans more moves for the three hardest levels.
ease() { run 0 levelscope plan --level 4 --level 8 --level 12 --limit 23 --save "$@"; }

is_below() { awk -v a="$1" -v b="$2" 'BEGIN { exit !(a != "" && b != "" && a < b) }' || fail "'$1' is not below '$2'"; }

test_the_funnel_is_that_of_the_players_who_had_time() {
    leaving_game 0.02
    run 0 levelscope journey game.csv --format csv
    equal "$(head -n 1 out | cut -d, -f 1-8)" level,move_limit,new_limit,reached,passed,attempts,purchases,boosters
    local kept purchases
    read -r kept purchases < <(awk -F, 'NR > 1 && $1 < 2000 { kept += $2 == 20 && $3 == "win"; bought += $7 > 0 }
        END { print kept / 2000, bought / 2000 }' game.csv)
    near "$(cell out 1 reached)" 1 0
    near "$(cell out 20 passed)" "$kept" 0.02
    near "$(awk -F, '{ sum += $7 } END { print sum }' out)" "$purchases" 0.1
    equal "$(cell out 10 stands_out)" "many leave"
    run 0 levelscope journey game.csv
    contains out "Level 10 loses most"
    run 0 levelscope problems game.csv --format csv --select level,players_lost
    equal "$(sed -n '2s/,.*//p' out)" 10
}

test_totals_add_up_the_levels_and_price_them() {
    leaving_game 0.02
    ease game.csv
    run 0 levelscope journey game.csv --range 3..15 --format csv
    mv out levels
    equal "$(cell levels 8 new_limit)" 23
    run 0 levelscope journey game.csv --range 3..15 --total --format csv --purchase-price 2 --booster-price 0.5
    equal "$(head -n 1 out)" measure,today,planned,change,low,high,basis
    equal "$(cell out kept basis)" "differences between levels"
    near "$(cell out kept planned)" "$(cell levels 15 passed)" 1e-5
    near "$(cell out attempts planned)" "$(awk -F, '{ sum += $6 } END { print sum }' levels)" 1e-3
    near "$(cell out revenue today)" "$(awk "BEGIN { print 2 * $(cell out purchases today) + $(cell out boosters today) / 2 }")" 1e-4
    is_below 0 "$(cell out kept low)"
    is_below "$(cell out kept change)" "$(cell out kept high)"
    is_below "$(cell out purchases high)" 0
}

test_where_failing_loses_nobody_nothing_is_promised() {
    leaving_game 0
    ease game.csv
    run 0 levelscope journey game.csv --total --format csv
    near "$(cell out kept change)" 0 0
    contains out "no link from failing to leaving"
    run 0 levelscope plan game.csv --keep-players
    contains out "does not show that more players leave"
}

test_a_missing_column_is_named_and_the_rest_is_given() {
    leaving_game 0.02
    ease game.csv
    local role
    for role in player time; do
        run 0 levelscope journey game.csv --column $role= --total --format csv
        equal "$(cell out kept change),$(cell out kept basis)" ",no $role column"
        is_below "$(cell out attempts high)" 0
        is_below "$(cell out purchases high)" 0
    done
    run 0 levelscope journey game.csv --column boosters= --total --format csv
    equal "$(cell out boosters change),$(cell out boosters basis)" ",no boosters column"
}

test_a_summary_gives_its_own_funnel() {
    printf 'level,players,attempts,wins\n1,1000,1100,950\n2,900,1500,800\n3,750,900,700\n' >summary.csv
    run 0 levelscope journey summary.csv --format csv
    near "$(cell out 2 reached)" 0.9 0.005
    near "$(cell out 3 reached)" 0.75 0.005
    run 0 levelscope journey summary.csv
    contains out "those still playing count as lost"
}

test_the_best_changes_keep_within_their_bounds() {
    leaving_game 0.02
    run 0 levelscope plan game.csv --keep-players --changes 4 --max-change 2 --max-purchase-loss 5% --save --format csv
    equal "$(sed 1d out | wc -l)" 4
    equal "$(cell out 10 new_limit)" 22
    awk -F, 'NR > 1 && ($3 < 18 || $3 > 22) { exit 1 }' out || fail "a limit moved too far: $(cat out)"
    run 0 levelscope journey game.csv --total --format csv
    is_below 0 "$(cell out kept low)"
    is_below -0.0501 "$(cell out purchases change)"
}

test_levels_are_not_called_usual_where_nothing_can_be_compared() {
    printf 'level,outcome,count\n1,win,60\n1,fail,40\n2,win,30\n2,fail,70\n' >counts.csv
    run 0 levelscope journey counts.csv
    contains out "no leavers, purchases or boosters to compare"
}

test_a_plan_file_that_is_not_there_is_an_error() {
    leaving_game 0.02
    run 1 levelscope journey game.csv --plan none.yaml
    contains err none.yaml
}

run_tests
