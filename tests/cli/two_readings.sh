#!/bin/bash
# A file that can be read in two ways is read rightly or asked about, and each hint in the question
# leads to its answer.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# reads LEVEL "WINS of ATTEMPTS" ARGUMENT...
reads() {
    run 0 levelscope levels --format csv "${@:3}"
    equal "$(cell out "$1" wins) of $(cell out "$1" attempts)" "$2"
}

# asks HINT ARGUMENT...
asks() {
    run 1 levelscope levels "${@:2}"
    contains err "$1"
}

lines() { printf '%s\n' "$@"; }

test_a_stray_quote_takes_no_rows_along() {
    for separator in $'\t' ',' ';'; do
        lines level,note,won '4,"almost,0' 4,fine,1 4,fine,0 '4,on a 10",0' 4,,1 | tr , "$separator" >a.csv
        asks "a.csv:2: a quote opens here and takes in the next 3 lines" a.csv
        contains err "--quotes none"
        reads 4 "2 of 5" --quotes none a.csv
        reads 4 "1 of 2" --quotes double a.csv
    done
    lines level,won,note '4,0,"almost' 4,1 4,1 '4,0,a 10"' | tr , '\t' >a.csv
    asks "--quotes none" a.csv
    lines 'level, won, note' '4, 0,"almost' '4, 1, a 10"' >a.csv
    asks "--quotes none" a.csv
    lines level,won,note '4,0,"almost' '"4",1,fine' >a.csv
    asks "--quotes none" a.csv
    reads 4 "1 of 2" --quotes none a.csv
}

test_prose_may_span_lines() {
    lines level,won,note '4,0,"Too hard,' 'slow, dull, and long"' '4,1,"a' '' 'b"' >a.csv
    reads 4 "1 of 2" a.csv
    lines note,level,won '"Too' 'hard",4,0' >a.csv
    reads 4 "0 of 1" a.csv
}

test_a_row_of_totals_spoils_no_short_table() {
    lines level,won,count 4,1,3 4,0,5 Total,,8 >a.csv
    reads 4 "3 of 8" a.csv
}

test_backslash_escapes() {
    for note in '"a \"b\" c"' '"ends \""' '"a\",b"' '"c:\\ \"x\"\\"'; do
        { lines level,note,won "4,$note,1" && yes '4,"plain",0' | head -n 40; } >a.csv
        asks "--quotes backslash" a.csv
        reads 4 "1 of 41" --quotes backslash a.csv
    done
    lines level,path,won '4,"c:\",1' >a.csv
    reads 4 "1 of 1" a.csv
}

# versioned OLD NEW [LEVELS THAT CHANGE]: five levels, won on the first days and failed on the last.
versioned() {
    awk -v old="$1" -v new="$2" -v changed="${3:-5}" 'BEGIN {
        print "player,level,won,move_limit,version,time"
        for (level = 1; level <= 5; level++)
            for (day = 10; day < 30; day++)
                for (p = 0; p < 5; p++)
                    print "p" day p "," level "," (day < 15) ",20," \
                        (day < 15 || level > changed ? old : new) ",2026-03-" day
    }'
}

test_the_version_of_the_app_is_asked_about() {
    for versions in "1.9.2 1.10.0" "v2.3 v2.4" "4107 4233" "7 8" "a1b2c3d f9e8d7c"; do
        # shellcheck disable=SC2086 # two words
        versioned $versions >a.csv
        asks "Is it the app's or the level's?" a.csv
        reads 3 "25 of 100" --column version= a.csv
        reads 3 "0 of 75" --column version=version a.csv
    done
    levelscope init a.csv >levelscope.yaml || true
    asks "Is it the app's or the level's?"
}

test_a_build_is_asked_about_on_few_levels() {
    versioned 41 42 | grep -v ',[2-5],[01],20,' >a.csv
    asks "Is it the app's or the level's?" a.csv
    versioned 7 8 | grep -v ',[3-5],[01],20,' >a.csv
    asks "Is it the app's or the level's?" a.csv
}

test_the_version_of_a_level_is_not() {
    versioned 1 2 2 >a.csv
    reads 2 "0 of 75" a.csv
    versioned 1.9.2 1.10.0 | sed 's/,20,1.10/,22,1.10/' >a.csv
    reads 2 "0 of 75" a.csv
    versioned 1.9.2 1.10.0 | sed 1s/version/level_version/ >a.csv
    reads 2 "0 of 75" a.csv
}

test_moves_may_be_left_or_allowed() {
    { echo level,won,move_count,max_moves && lines 1,1,{2,4,4,6},25 1,0,0,25{,,}; } >a.csv
    asks "'move_count' looks like moves left" a.csv
    run 1 levelscope sql a.csv
    contains err "looks like moves left"
    run 0 levelscope levels --format csv --select all --column moves_left=move_count a.csv
    near "$(cell out 1 moves_left)" 4 0
    run 0 levelscope levels --format csv --select all --column moves_used=move_count a.csv
    near "$(cell out 1 moves_left)" 21 0
    lines level,won,moves,count 1,{0,1},25,30 2,{0,1},18,30 >a.csv
    asks "--column move_limit=moves" a.csv
    reads 2 "30 of 60" --column move_limit=moves a.csv
    equal "$(cell out 2 move_limit)" 18
}

test_the_wins_alone_may_show_what_moves_are() {
    lines 'level,won,Move Count,max_moves' 1,1,{2,4,6},25 1,0,,25 >a.csv
    asks "--column moves_left='Move Count'" a.csv
    lines level,won,moves 1,1,{0,2,4,6} >a.csv
    asks "looks like moves left" a.csv
    lines level,won,moves,moves_left 1,1,20,{2,4} 1,0,20,0 >a.csv
    asks "--column move_limit=moves" a.csv
    reads 1 "2 of 3" --column move_limit=moves a.csv
    lines level,won,moves,max_moves 1,1,{12,14,16},25 1,0,,25 >a.csv
    reads 1 "3 of 4" a.csv
}

test_a_share_may_be_a_percentage() {
    for spelling in 'moves_left 10% 30%' 'moves_left_pct 10 30' 'moves_left_share 0.1 0.3'; do
        read -r name small large <<<"$spelling"
        lines "level,won,move_limit,$name" "1,1,20,$small" "1,1,20,$large" 1,0,20,0 >a.csv
        reads 1 "2 of 3" --strict --select all a.csv
        near "$(cell out 1 moves_left)" 4 0
    done
}

test_time_may_be_the_time_played() {
    lines player,level,won,time {a,b,c,d},1,{0\,95.5,1\,61} >a.csv
    asks "--column seconds=time" a.csv
    reads 1 "4 of 8" --column seconds=time a.csv
    reads 1 "4 of 4" --column time=time a.csv
    lines player,level,won,time {a,b,c,d},1,{1\,2,0\,1} >a.csv
    reads 1 "4 of 8" a.csv
}

test_the_day_and_the_clock_may_be_apart() {
    lines player,level,won,date,time a,1,0,2026-03-02,10:00 'a,1,1,2026-03-02,9:05:00 AM' \
        b,1,0,2026-03-01,23:59:59 b,1,1,2026-03-02,00:00:01 >a.csv
    reads 1 "2 of 3" --strict a.csv
    reads 1 "0 of 1" --until 2026-03-01 a.csv
}

test_a_count_is_not_overlooked() {
    for name in event_count 'Total events' occurrences; do
        lines "level,event_name,users,$name" 1,level_start,9,50 1,level_complete,8,10 1,level_fail,5,40 >a.csv
        reads 1 "10 of 50" a.csv
    done
    for name in n total f0_ attempt_count; do
        lines "level,won,$name" 1,1,10 1,0,40 >a.csv
        asks "--column count=$name" a.csv
        reads 1 "10 of 50" --column count=$name a.csv
        reads 1 "1 of 2" --column count= a.csv
    done
}

test_totals_go_by_many_names() {
    for names in starts,completed,failed plays,won,lost attempts,n_success,n_fail tries,sum_wins,x; do
        lines "player,level,$names" ann,1,7,3,4 bo,1,2,0,2 >a.csv
        reads 1 "3 of 9" a.csv
    done
    lines player,level,attempts,fails,quits ann,1,7,3,1 bo,1,2,2, >a.csv
    reads 1 "3 of 9" a.csv
    lines player,level,attempts,won ann,1,1,0 ann,1,2,1 >a.csv
    asks "Which is a row?" a.csv
    reads 1 "1 of 2" --column attempt=attempts a.csv
    reads 1 "2 of 3" --column count=attempts a.csv
    reads 1 "1 of 3" --column outcome= --column wins=won a.csv
    lines player,level,attempts,result ann,1,5,win bo,1,2,fail >a.csv
    reads 1 "1 of 7" --column outcome= --column wins=result a.csv
}

test_an_empty_column_gives_way() {
    lines level,success,event_name 1,,level_complete 1,,level_fail >a.csv
    reads 1 "1 of 2" a.csv
    lines level,won,attempts,count,level 1,1,,,1 1,0,,,1 >a.csv
    reads 1 "1 of 2" a.csv
    { echo level,won,count && yes 1,1, | head -n 300000 && echo 1,0,7; } >a.csv
    asks "a.csv:300002: 'count' has its first value here" a.csv
    reads 1 "300000 of 300001" --column count= a.csv
}

test_players_with_no_id_are_not_one_player() {
    for id in None undefined 00000000-0000-0000-0000-000000000000 -; do
        lines player,level,won "$id",1,{1,0,1,0} >a.csv
        reads 1 "2 of 4" a.csv
    done
}

test_unseen_characters_and_near_twins() {
    lines level,won 12,1 $'12\u00a0,0' $'\u200b12,0' $'\u200e12,0' ១២,1 1-12,1 11-2,1 >a.csv
    reads 12 "2 of 5" a.csv
    lacks err "two levels"
    for twins in "12 012" "12 Lvl_12" "12 '12" "Pond pond" "森1 森１"; do
        read -r one other <<<"$twins"
        lines level,won "$one,1" "$other,0" >a.csv
        run 0 levelscope levels a.csv
        contains err "count as two levels"
    done
}

test_a_list_of_objects_counts_its_amounts() {
    lines '{"level":1,"won":1,"boosters":[{"id":7,"name":"toss","count":0}]}' \
        '{"level":1,"won":0,"boosters":[{"name":"toss","count":1}]}' \
        '{"level":1,"won":0,"boosters":[{"name":"toss"}]}' >a.jsonl
    reads 1 "1 of 1" a.jsonl
    echo '{"level":{"id":1},"won":1}' >>a.jsonl
    run 1 levelscope levels a.jsonl
}

test_any_two_totals_give_the_third() {
    lines player,level,tries,completions ann,1,7,3 bo,1,2,0 >a.csv
    reads 1 "3 of 9" a.csv
    lines player,level,attempts,losses ann,1,7,4 bo,1,2,2 >a.csv
    reads 1 "3 of 9" a.csv
    lines player,level,clears,failures ann,1,3,4 bo,1,0,2 >a.csv
    reads 1 "3 of 9" a.csv
    lines player,level,attempts,wins,fails ann,1,5,3,4 >a.csv
    asks "more wins and fails than attempts" a.csv
    lines player,level,attempts,rounds_won ann,1,7,3 >a.csv
    asks "'rounds_won' may say how the attempts ended" a.csv
    reads 1 "1 of 7" --column wins= a.csv
    reads 1 "3 of 7" --column wins=rounds_won a.csv
}

test_rows_with_no_attempts_are_passed_over() {
    lines player,level,attempts ann,1,3 bo,1,0 cy,1, >a.csv
    reads 1 "1 of 3" --strict a.csv
    lines player,level,attempts,wins ann,1,3,2 bo,1,0, cy,1,0,0 >a.csv
    reads 1 "2 of 3" --strict a.csv
    lines player,level,attempts,wins ann,1,3,2 bo,1,-,- >a.csv
    reads 1 "2 of 3" --strict a.csv
    lines level,outcome,count 1,win,2 1,quit, 1,fail,1 >a.csv
    reads 1 "2 of 3" --strict a.csv
}

test_an_empty_value_is_one_to_match() {
    lines level,won,mode 1,1,saga 1,0, 1,0,NULL 1,1,event >a.csv
    reads 1 "1 of 3" --where mode=,saga a.csv
    reads 1 "1 of 1" --where 'mode!=saga,' a.csv
}

test_columns_that_say_the_same() {
    lines puzzle_id,level_name,level_number,won,result x9,Pond,2,1,win x9,Pond,2,0,fail a1,Hill,10,0,lose >a.csv
    reads 2 "1 of 2" a.csv
    lines level,won,player,user_id,user_pseudo_id,move_limit,max_moves 1,1,,u1,a,,20 1,0,,,b,,20 >a.csv
    reads 1 "1 of 2" a.csv
    equal "$(cell out 1 players) $(cell out 1 move_limit)" "2 20"
    lines level_name,level_id,moves Pond,1,31 >levels.csv
    lines level,won 1,1 >a.csv
    reads 1 "1 of 1" --levels levels.csv a.csv
    equal "$(cell out 1 move_limit)" 31
    lines level,won Pond,1 >a.csv
    reads Pond "1 of 1" --levels levels.csv a.csv
    contains err "--level-key NAME"
    reads Pond "1 of 1" --levels levels.csv --level-key level_name a.csv
    equal "$(cell out Pond move_limit)" 31
}

test_each_file_may_have_names_of_its_own() {
    lines who,level,won ann,1,1 >a.csv
    lines Board,Turns 1,25 >levels.csv
    lines Account,Country ann,NO >players.csv
    lines Map,won,moves_used 1,1,9 >bots.csv
    local flags=(--column player=who --column move_limit=Turns --levels levels.csv)
    asks "--level-key NAME" "${flags[@]}" a.csv
    flags+=(--level-key Board --players players.csv)
    asks "--column player=NAME" "${flags[@]}" a.csv
    flags+=(--column player=Account --bots bots.csv)
    asks "--column level=NAME" "${flags[@]}" a.csv
    reads 1 "1 of 1" "${flags[@]}" --column level=Map --cohort country:NO a.csv
    equal "$(cell out 1 move_limit)" 25
    asks "'Mode', which is not among the columns" "${flags[@]}" --column level=Map --column group=Mode a.csv
}

test_columns_that_differ_are_asked_about_however_late() {
    lines level_id,level_name,won 1,Pond,1 1,Hill,0 >a.csv
    asks "--column level=NAME" a.csv
    reads Hill "0 of 1" --column level=level_name a.csv
    { echo level_id,level_name,won && yes 1,Pond,1 | head -n 200000 && yes 2,Lake,1 |
        head -n 200000 && echo 1,Hill,0; } >a.csv
    asks "could be the level column" a.csv
    { echo level,won,booster,power_ups && yes 1,1,0, | head -n 200000 && echo 1,1,,2; } >a.csv
    asks "a.csv:200002: both 'booster' and 'power_ups'" a.csv
}

test_digits_of_other_scripts() {
    lines level,won,moves_used,move_limit 34,1,9,20 ３４,０,２０,２０ 'Level　３４,ＷＩＮ,٧,20' ۳۴,1,9,20 森１,1,9,20 >a.csv
    reads 34 "3 of 4" --strict a.csv
    equal "$(cell out 森１ wins)" 1
    lines '{"level": 34, "won": 1}' '{"level": "\uff13\uff14", "won": 0}' >a.jsonl
    reads 34 "1 of 2" a.jsonl
}

test_a_failed_formula_is_no_id() {
    { lines level,won,version '#REF!,1,' '#WERT!,1,' 'Err:502,1,' '1,1,#NAME?' '#7,1,' &&
        yes 1,0, | head -n 60; } >a.csv
    reads 1 "1 of 61" a.csv
    equal "$(cut -d, -f1 out | sort | xargs)" "#7 1 level"
    contains err "3 rows: level is missing, first at a.csv:2 (#REF!)"
}

test_times_keep_their_zones() {
    for late in 20260302T000000Z 20260301T1900-05 20260302000000 '2026-03-01 19:00 EST' \
        '2026-03-02 09:00:00 GMT+9' '2026-03-02T01:00+01:00[Europe/Oslo]' \
        '"Mon, 02 Mar 2026 00:00:00 GMT"' 'Sun Mar 01 2026 19:00:00 GMT-0500 (Eastern Time)' \
        '"March 1, 2026 at 4:00:00 PM UTC-8"' '2026.03.02 00:00' 2026年3月2日; do
        lines level,won,time 1,1,20260301T235959Z "1,0,$late" '1,1,2026-03-02 08:59 JST' >a.csv
        reads 1 "0 of 1" --since 2026-03-02 a.csv
    done
    lines level,won,time '1,1,Sun Mar 01 15:59:00 PST 2026' '1,0,Sun Mar 01 16:00:00 PST 2026' >a.csv
    reads 1 "0 of 1" --time-format '%a %b %d %T %Z %Y' --since 2026-03-02 a.csv
    lines level,won,time '1,0,01.03.2026 23:00 IST' >a.csv
    asks "a zone of unknown offset, first at a.csv:2 (01.03.2026 23:00 IST)" \
        --time-format '%d.%m.%Y %H:%M %Z' a.csv
    reads 1 "0 of 1" --time-format '%d.%m.%Y %H:%M IST' a.csv
}

test_a_parameter_is_found_by_its_type() {
    event() { echo "{\"event_params\":[{\"key\":\"level\",\"value\":$1},{\"key\":\"won\",\"value\":$2}]}"; }
    {
        event '{"set_timestamp_micros":5,"string_value":null,"int_value":8}' '{"int_value":1}'
        event '{"int_value":0,"string_value":"8"}' '{"stamp":1,"string_value":"","int_value":0}'
        event '{"doubleValue":8.0}' 0
    } >a.jsonl
    reads 8 "1 of 3" a.jsonl
    event '1},{"key":"level","value":2' 1 >a.jsonl
    asks "a key has two values" a.jsonl
}

test_boosters_before_and_during_play_are_both_aid() {
    lines player,level,won,pre_game_boosters,InGameBoosters a,1,1,0,0 b,1,1,rocket,0 c,1,1,,2 d,1,0,, >a.csv
    reads 1 "1 of 2" a.csv
    levelscope import --into game.lvs a.csv
    reads 1 "2 of 2" --aid with game.lvs
}

test_every_file_of_playtests_is_read() {
    lines level,won,moves_used,move_limit 1,1,9,20 >a.csv
    lines level,won,moves_used 1,1,7 >first.csv
    lines level,won,moves_used 1,1,8 1,1,9 >second.csv
    run 0 levelscope check --format csv --section files --bots first.csv --bots second.csv a.csv
    equal "$(cell out first.csv rows) $(cell out second.csv rows)" "1 2"
    levelscope init --bots first.csv --bots second.csv a.csv >levelscope.yaml
    run 0 levelscope check --format csv --section files
    equal "$(cell out "$(pwd -P)/second.csv" rows)" 2
}

test_case_does_not_follow_the_locale() {
    need localedef
    localedef -i tr_TR -f UTF-8 "$PWD/tr_TR.UTF-8" || skip "there is no Turkish locale"
    lines LEVEL,RESULT,MOVE_LİMİT,TIME 1,FINISH,20,2026-03-01 1,FAIL,20,2026-03-01 >a.csv
    run 0 env LOCPATH="$PWD" LC_ALL=tr_TR.UTF-8 levelscope levels --format csv --outcome win=finish \
        --decimal POINT --select LEVEL,MOVE_LIMIT,WINS --sort WINS --filter 'WINS>0' a.csv
    equal "$(tail -n 1 out)" 1,20,1
}

run_tests
