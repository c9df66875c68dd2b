#!/bin/bash
# The commands of the player models: factors, predict, evaluate, cohorts and bands.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

MODELS=(baseline forest fm fm-features fm-logit)
QUICK=(--sweeps 40 --trees 10)

# 120 players on 20 levels. Odd players need three times the attempts; p2 never wins level 20.
write_game() {
    awk 'BEGIN {
        print "player,level,attempts,wins"
        for (p = 1; p <= 120; p++) for (l = 1; l <= 20; l++)
            printf "p%d,%d,%d,%d\n", p, l, (1 + (p * 7 + l * l * p) % 11 % 2 + l % 3) * (p % 2 ? 3 : 1), p != 2 || l != 20
    }' >game.csv
}

below() { awk -v a="$1" -v b="$2" 'BEGIN { exit !(a != "" && a + 0 < b + 0) }' || fail "'$1' is not below '$2'"; }

test_factors_lists_levels_and_players() {
    write_game
    run 0 levelscope factors --format csv "${QUICK[@]}" game.csv
    equal "$(head -n 1 out | cut -d, -f1-5)" level,observed,w,v1,v2
    equal "$(cell out 20 observed)" 119
    contains err "speaks only of those who won"
    contains err "1 of 2,400"
    run 0 levelscope factors --of players --factors 3 --format csv "${QUICK[@]}" game.csv
    equal "$(head -n 1 out | cut -d, -f1-6)" player,observed,w,v1,v2,v3
    below "$(cell out p1 percentile)" 0.5
    below 0.5 "$(cell out p4 percentile)"
    run 0 levelscope factors --model fm-logit "${QUICK[@]}" game.csv
    lacks err "those who won"
}

test_factors_explains_and_looks_up() {
    write_game
    run 0 levelscope factors --section all "${QUICK[@]}" game.csv
    contains out "w is how hard a level is"
    contains out "v1 against spread of attempts"
    run 0 levelscope factors --level 2 --format csv "${QUICK[@]}" game.csv
    equal "$(($(sed -n 2p out | cut -d, -f1) % 3))" 2
    run 0 levelscope factors --player p2 --section ahead --format csv "${QUICK[@]}" game.csv
    equal "$(cut -d, -f1 out | xargs)" "level 20"
    run 1 levelscope factors --player nobody game.csv
    contains err "nobody"
    run 1 levelscope factors --level 99 game.csv
    contains err "no level '99'"
}

test_factors_sets_a_level_beside_those_around_it() {
    write_game
    run 0 levelscope factors --level 11 --width 200 game.csv
    contains out "Level 11 is harder than the levels around it"
}

# 400 players start over 40 days, and play a level every three hours. Every fourth buys moves, and
# every fifth stops after 5 levels.
test_active_players_get_their_chances() {
    awk 'BEGIN {
        print "player,level,outcome,extra_moves,time"
        for (p = 1; p <= 400; p++) for (l = 1; l <= (p % 5 ? 30 : 5) && (t = p * 8640 + l * 10800) < 3456000; l++) {
            if ((p + l) % 3 == 0) printf "p%d,%d,fail,%d,%d\n", p, l, p % 4 ? 0 : 5, 1767225600 + t - 60
            printf "p%d,%d,win,0,%d\n", p, l, 1767225600 + t
        }
    }' >game.csv
    run 0 levelscope factors --of players --ahead 5 --format csv "${QUICK[@]}" game.csv
    equal "$(cell out p1 leaves)$(cell out p5 leaves)" ""
    below "$(cell out p381 leaves)" 0.1
    below 0.9 "$(cell out p375 leaves)"
    below "$(cell out p381 buys)" 0.1
    below 0.3 "$(cell out p384 buys)"
    run 0 levelscope factors --player p384 --ahead 5 "${QUICK[@]}" game.csv
    contains out "within 5 levels"
    run 0 levelscope evaluate --model baseline --ahead 5 --section prospects --format csv game.csv
    equal "$(cell out buying beats_rate)" 1
}

test_predict_answers_every_row_in_order() {
    write_game
    printf 'level,crates\n21,3\n' >levels.csv
    printf 'player,level\np1,5\nghost,5\np4,5\np3,99\np5,21\np1,5\n' >pairs.csv
    for model in "${MODELS[@]}"; do
        run 0 levelscope predict --pairs pairs.csv --levels levels.csv --model "$model" \
            --format csv "${QUICK[@]}" game.csv
        equal "$(head -n 1 out | cut -d, -f1-5)" player,level,attempts,low,high
        equal "$(cut -d, -f1,2 out)" "$(cat pairs.csv)"
        equal "$(cell out ghost note)/$(cell out p3 note)/$(cell out p5 note)/$(cell out p4 note)" \
            "unknown player/unknown level/new level/"
        awk -F, 'NR > 1 && !($4 >= 1 && $3 >= 1 && $5 >= $3) { exit 1 }' out || fail "$(cat out)"
        [[ $model == baseline ]] || below "$(cell out p4 attempts)" "$(cell out p1 attempts | head -n 1)"
    done
    contains err "The player is unknown in 1 row"
    stuck=$(cell out p3 stuck)
    run 0 levelscope predict --pairs pairs.csv --stuck 2 --format csv "${QUICK[@]}" game.csv
    below "$stuck" "$(cell out p3 stuck)"
    run 2 levelscope predict game.csv
    contains err "--pairs"
}

test_history_folds_in_a_player_as_training_would() {
    write_game
    sed -n '1p; s/^p1,/twin,/p; s/^p4,/p3,/p' game.csv >history.csv
    echo twin,77,30,1 >>history.csv
    printf 'player,level\np1,5\ntwin,5\np3,5\np4,5\n' >pairs.csv
    run 0 levelscope predict --pairs pairs.csv --history history.csv --format csv "${QUICK[@]}" game.csv
    equal "$(cell out twin attempts) $(cell out twin observed)" "$(cell out p1 attempts) 20"
    equal "$(cell out p3 attempts)" "$(cell out p4 attempts)"
    contains err "1 level that the game lacks"
}

test_evaluate_gives_the_same_on_any_threads() {
    write_game
    run 0 levelscope evaluate --threads 1 --max-factors 2 --format csv "${QUICK[@]}" game.csv
    mv out one
    contains one "rmse,rmse_low,rmse_high,mae,mae_low,mae_high,deviance,deviance_low,deviance_high,log_loss"
    equal "$(cell one forest observed | xargs)" "1 2 4 8 12"
    run 0 levelscope evaluate --threads 3 --max-factors 2 --format csv "${QUICK[@]}" game.csv
    same one out
    run 0 levelscope evaluate --model fm --section summary --format csv "${QUICK[@]}" game.csv
    equal "$(cut -d, -f1,2 out | xargs)" "model,beats_baseline baseline, fm,1"
    run 0 levelscope evaluate --model fm --observe 12 --section levels --format csv "${QUICK[@]}" game.csv
    equal "$(cell out fm level | xargs)" "13 14 15 16 17 18 19 20"
    below "$(cell out fm mae_change | head -n 1)" 0
}

test_cohorts_and_bands() {
    write_game
    seq 120 | awk 'BEGIN { print "player,source" } { print "p" $1 "," ($1 % 2 ? "ads" : "=organic") }' >players.csv
    run 0 levelscope cohorts --by source --players players.csv --format csv "${QUICK[@]}" game.csv
    equal "$(cell out ads players) $(cell out ads skill)" "60 weaker"
    run 1 levelscope cohorts --by week "${QUICK[@]}" game.csv
    contains err "time column"
    run 0 levelscope bands --groups 2 --arms 2 --format csv "${QUICK[@]}" game.csv
    equal "$(cell out p1 band) $(cell out p4 band) $(grep -c ',A$' out)" "1 2 60"
    run 0 levelscope bands --groups 2 --section summary --format csv "${QUICK[@]}" game.csv
    equal "$(cell out 'band 2' players)" 60
}

test_tiny_games_get_an_answer_or_a_message() {
    printf 'player,level\na,1\nb,2\n' >pairs.csv
    for rows in 'a,1,3,1' 'a,1,3,1 a,2,1,1 a,3,2,1' 'a,1,2,1 b,1,2,1 c,1,2,1'; do
        tr ' ' '\n' <<<"player,level,attempts,wins $rows" >game.csv
        for command in "factors --section all" "factors --player a" cohorts "bands --arms 2" \
            "predict --pairs pairs.csv --model "{forest,fm-features,fm-logit}; do
            read -ra words <<<"$command"
            run 0 levelscope "${words[@]}" "${QUICK[@]}" game.csv
            ! grep -qiwE 'nan|inf' out || fail "$command: $(cat out)"
        done
        run 1 levelscope evaluate game.csv
        contains err "too little data"
    done
}

test_real_games_are_evaluated() {
    need_shared
    run 0 levelscope evaluate --max-factors 0 "${QUICK[@]}" --width 200 "$SHARED/data/candy-crush.csv"
    contains out "random order"
    contains out "judge it by its surprise"
    run 0 levelscope evaluate --max-factors 0 "${QUICK[@]}" --outcome fail=restarted \
        --outcome fail=surrendered --section summary --format csv "$SHARED/data/rush-hour.csv"
    below "$(cell out fm-logit log_loss)" "$(cell out baseline log_loss)"
}

# write_limits FIRST_DAY LIMIT: 40 players pass levels 1 and 2, and nobody passes level 3.
write_limits() {
    awk -v day="$1" -v limit="$2" 'BEGIN {
        print "player,level,outcome,move_limit,time"
        for (p = 0; p < 40; p++)
            for (level = 1; level <= 3; level++)
                for (left = p % 3; left >= 0; left--)
                    print day "p" p "," level "," (!left && level < 3) "," (level == 2 ? limit : 20) "," \
                        1767225600 + 86400 * day + ++row
    }'
}

test_a_level_that_nobody_has_won_is_not_called_easy() {
    write_limits 1 20 >game.csv
    printf 'player,level\nx,3\n' >asked.csv
    local model
    for model in baseline fm fm-logit; do
        run 0 levelscope predict game.csv --pairs asked.csv --model "$model" --format csv
        near "$(cell out x attempts)" 25 5
    done
    run 0 levelscope factors game.csv --format csv
    equal "$(cell out 3 w),$(cell out 3 note)" ',never won'
}

test_a_new_limit_in_the_history_is_a_new_version() {
    write_limits 1 20 >game.csv
    write_limits 9 24 >newer.csv
    printf 'player,level\n1p1,1\n1p2,2\n' >asked.csv
    run 0 levelscope predict game.csv --pairs asked.csv --history newer.csv --format csv
    equal "$(cell out 1p1 note),$(cell out 1p2 note)" ',new version'
}

test_a_group_that_stopped_long_ago_has_no_active_players() {
    awk 'BEGIN {
        print "player,level,outcome,time,group"
        for (player = 1; player <= 80; player++)
            for (level = 1; level <= 3 + player % 6; level++)
                for (left = player * level % 3; left >= 0; left--)
                    printf "p%d,%d,%s,2026-0%d-01 1%d:0%d:00,%s\n", player, level, left ? "fail" : "win",
                        player <= 40 ? 1 : 3, level, 3 - left, player <= 40 ? "old" : "new"
    }' >groups.csv
    run 0 levelscope cohorts --by month --group old --sweeps 4 --format csv groups.csv
    equal "$(cell out 2026-01 active)" 0
}

run_tests
