#!/bin/bash
# levels, show, whatif, backtest and diagnose.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# Level 2 wins 600 of 1,000 attempts, 400 of them within 18 moves.
counted() {
    cat <<'END'
level,won,moves_used,move_limit,count
2,1,14,20,30
2,1,15,20,60
2,1,16,20,90
2,1,17,20,110
2,1,18,20,110
2,1,19,20,105
2,1,20,20,95
2,0,20,20,400
10,0,15,15,40
11,1,9,15,1
12,1,15,15,70
12,0,15,15,5
END
}

has_no_nan() { ! grep -iwE -- '-?(nan|inf)' out || fail "a NaN reached the user"; }

test_levels_has_the_columns_that_scripts_rely_on() {
    counted >a.csv
    run 0 levelscope levels --format csv a.csv
    equal "$(head -n 1 out)" \
        level,version,move_limit,players,attempts,wins,completion_rate,attempts_per_win,nb_n,nb_p,nb_shift,scale,ks,status
    equal "$(cut -d, -f1 out | xargs)" "level 2 10 11 12"
    equal "$(cell out 2 completion_rate) $(cell out 10 status)" "0.6 too little data"
    equal "$(cell out 10 attempts_per_win)$(cell out 10 nb_n)$(cell out 2 players)" ""
}

test_every_command_gives_a_doubtful_forecast_the_same_state() {
    local state="doubtful. Wins bunch at the limit, and may move with it."
    piled_game >a.csv
    run 0 levelscope whatif --delta=-2,1 --format csv a.csv
    equal "$(head -n 1 out)" level,move_limit,new_limit,delta,completion_rate,low,high,basis,trust,trust_reason
    equal "$(cut -d, -f9 out | sort -u | xargs)" "doubtful trust"
    contains err "$state"
    run 0 levelscope whatif --delta=1 a.csv
    contains out "$state"
    run 0 levelscope show --level 3 --limit 21 --width 200 a.csv
    contains out "$state"
    run 0 levelscope plan --level 3 --limit 21 --width 200 a.csv
    contains out "$state"
    run 0 levelscope plan --level 3 --limit 21 --format csv a.csv
    contains err "$state"
    run 0 levelscope backtest a.csv --width 200
    contains out "$state"
    run 0 levelscope whatif --delta=0 --format csv a.csv
    lacks err doubtful
}

test_levels_lists_only_those_asked_for() {
    counted >a.csv
    run 0 levelscope levels --format csv --range 11..12 a.csv
    equal "$(cut -d, -f1,5 out | xargs)" "level,attempts 11,1 12,75"
    run 0 levelscope levels --format csv --level 10 a.csv
    equal "$(cut -d, -f1,5 out | xargs)" "level,attempts 10,40"
    run 2 levelscope levels --level 3 a.csv
    contains err "no level '3'"
}

test_levels_filters_on_targets_labels_and_attributes() {
    counted >a.csv
    printf '%s\n' level,label,target,ice 2,hard,0.5,3 12,hard,0.9,0 >levels.csv
    run 0 levelscope levels --format csv --levels levels.csv --filter 'label=hard ice>0' \
        --select level,target_gap,ice a.csv
    equal "$(tail -n +2 out)" 2,0.1,3
}

test_whatif_counts_below_the_limit_and_extrapolates_above() {
    counted >a.csv
    run 0 levelscope whatif --format csv --level 2 --delta=-2,0,2,-20 a.csv
    equal "$(head -n 1 out)" level,move_limit,new_limit,delta,completion_rate,low,high,basis,trust,trust_reason
    equal "$(cell out 2 completion_rate | head -n 2 | xargs)" "0.4 0.6"
    near "$(cell out 2 completion_rate | sed -n 3p)" 0.75 0.03
    equal "$(cell out 2 basis | paste -sd/)" "from wins (pooled)/observed/extrapolated (pooled)/no forecast"
    run 0 levelscope whatif --format csv --level 2 --limit 60 a.csv
    contains out "too far"
}

test_early_failures_are_pointed_out() {
    counted | sed 's/^2,0,20,/2,0,0,/' >a.csv
    run 0 levelscope whatif --format csv --level 2 --delta 3 a.csv
    equal "$(cell out 2 completion_rate)" 0.6
    contains err "such as 2, nearly all failures end short"
    run 0 levelscope show --level 2 a.csv
    contains out "100% of the failures end short"
}

test_wrong_requests_are_explained() {
    counted >a.csv
    run 2 levelscope whatif a.csv
    contains err "either --delta"
    run 2 levelscope whatif --limit 5 --delta 1 a.csv
    run 2 levelscope whatif --delta x a.csv
    run 2 levelscope show a.csv
    run 2 levelscope show --level 3 a.csv
    contains err "no level '3'"
    run 1 levelscope whatif --by-skill --delta 1 a.csv
    contains err "player column"
    cut -d, -f1,2,5 a.csv >b.csv
    for command in "whatif --limit 9" backtest diagnose; do
        # shellcheck disable=SC2086 # several words
        run 1 levelscope $command b.csv
        contains err "moves_used"
    done
    run 0 levelscope show --level 2 b.csv
    contains out "60.0%"
}

test_show_shades_what_is_gained_or_lost() {
    counted >a.csv
    run 0 levelscope show --level 2 --limit 23 a.csv
    contains out "▒ gained"
    contains out "⠤⠤⠤ fitted curve"
    contains out "not checked on a shipped change"
    run 0 levelscope show --ascii --level 2 --limit 18 a.csv
    contains out "lost"
    contains out "40.0%"
    ! LC_ALL=C grep '[^ -~]' out || fail "not ASCII"
}

test_odd_levels_never_show_nan() {
    local level fit format
    counted >a.csv
    for fit in censored paper; do
        for format in table csv json; do
            {
                for level in 10 11 12; do
                    levelscope show --fit $fit --format $format --level $level --limit 10000 a.csv
                done
                levelscope levels --fit $fit --format $format --select all a.csv
                levelscope whatif --fit $fit --format $format --delta=-14,9000 --select all a.csv
                levelscope diagnose --fit $fit --format $format a.csv
                levelscope backtest --format $format --hide 1,500 a.csv
            } >out
            has_no_nan
        done
    done
}

test_seconds_stand_in_for_moves() {
    counted | awk -F, -v OFS=, 'NR == 1 { $3 = "seconds"; $4 = "time_limit" } NR > 1 { $3 *= 9; $4 *= 9 } 1' >a.csv
    run 0 levelscope show --level 2 --limit 162 a.csv
    contains out "seconds"
    contains out "40.0%"
}

# Every other level's wins lie in two humps, and there a third of the attempts have a booster.
test_the_diagnosis_links_boosters_to_bad_fits() {
    awk 'BEGIN {
        print "level,outcome,moves_used,move_limit,boosters,count"
        for (level = 1; level <= 24; level++) {
            mass = 0.4 ^ 10
            for (moves = 1; moves <= 20; moves++) {
                mass *= (9 + moves) * 0.6 / moves
                print level ",win," moves ",20,0," 1 + int(5000 * mass) + (level % 2 && moves == 5) * 900
            }
            print level ",fail,20,20,0,950"
            print level ",win,9,20,1," (level % 2 ? 3000 : 200) + 10 * level
        }
    }' >game.csv
    run 0 levelscope diagnose --section boosters game.csv
    contains out "players use more help"
    run 0 levelscope diagnose --section boosters --format csv game.csv
    near "$(cell out 12 aided_on_bad)" 0.346 0.01
    near "$(cell out 12 aided_on_good)" 0.062 0.01
}

test_a_simulated_game_gets_every_part() {
    local section
    run 0 levelscope simulate --out game --level-count 40 --player-count 300
    cd game
    run 0 levelscope backtest --format csv --hide 3
    equal "$(cut -d, -f1,2 out | xargs)" "hidden,method 3,forecast 3,paper 3,rule"
    cell out 3 error | awk 'NR == 1 { ours = $1 } NR > 1 && $1 < 2 * ours { exit 1 }' || fail "$(cat out)"
    run 0 levelscope diagnose --fit paper --format json
    for section in variance parameters distance completion examples change attributes boosters randomness deviations bots levels; do
        contains out "\"$section\""
    done
    run 0 levelscope show --level 20 --by-skill
    contains out "Weak players"
    contains out "bots' fit"
}

test_real_data_opens() {
    need_shared
    run 0 levelscope levels --format csv "$SHARED/data/wordle-counts.csv"
    equal "$(grep -c 'poor fit' out)" 8
    run 0 levelscope show --level 316 "$SHARED/data/wordle-counts.csv"
    contains out "bunched more tightly"
    run 0 levelscope whatif --format csv --level 9 --limit 10 "$SHARED/data/tower-of-london.csv"
    near "$(cell out 9 completion_rate)" 0.6981 0.0001
    run 2 levelscope whatif --delta 1 "$SHARED/data/tower-of-london.csv"
    contains err "--limit"
}

test_a_few_last_winners_do_not_speak_for_a_skill_group() {
    need_shared
    run 0 levelscope whatif "$SHARED/data/rush-hour.csv" --outcome fail=restarted \
        --outcome fail=surrendered --limit 30 --by-skill --filter skill=weak --format csv
    contains out 'no forecast'
    lacks out 'if nobody gave up'
    lacks out extrapolated
}

run_tests
