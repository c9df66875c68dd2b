#!/bin/bash
# The same attempts, exported in many ways, give the same levels.
# shellcheck disable=SC2016 # awk programs are passed to functions
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

HEADER=player,level,outcome,moves_used,move_limit,boosters,time

# 120 rows without a header: three levels with a limit of 20.
rows() {
    awk 'BEGIN {
        for (i = 0; i < 120; i++)
            printf "p%d,%d,%s,%d,20,%d,2026-01-%02d 10:%02d:%02d\n", i / 3, 1 + i % 3 * 9,
                i % 5 ? "win" : "fail", i % 5 ? 8 + i * 7 % 13 : 20, i % 11 == 0, 13 + i / 10,
                i / 60, i % 60
    }'
}

plain() { echo "$HEADER" && rows; }

# The rows through an awk program.
rewrite() { rows | awk -F, -v OFS=, "$1"; }

# reads_alike ARGUMENT...
reads_alike() {
    plain >reference.csv
    levelscope levels --format csv reference.csv >expected 2>/dev/null
    equal "$(cell expected 10 attempts)" 37
    run 0 levelscope levels --format csv "$@"
    same expected out
    lacks err "Set aside"
}

test_separators() {
    for separator in $'\t' ';' '|'; do
        plain | tr , "$separator" >a.csv
        reads_alike a.csv
    done
    plain | tr , '^' >a.csv
    reads_alike --separator '^' a.csv
}

test_a_spreadsheets_habits() {
    {
        printf '\xef\xbb\xbfLevel report\nExported,today\n\n'
        echo 'Player,Level ,Outcome,Moves used,Move limit,Boosters,Time,'
        rewrite '{ $1 = "\"" $1 "\""; $2 = $2 ".0"; $4 = " " $4 ".0"; print $0 ","; if (NR == 5) print "" }'
        echo ',,,,,,,'
    } | sed 's/$/\r/' >a.csv
    reads_alike a.csv
    plain | tr '\n' '\r' >a.csv
    reads_alike a.csv
}

test_missing_values() {
    { echo "$HEADER" && rewrite 'BEGIN { split("NULL,NA,\\N,,(not set),<NA>", nulls) } !$6 { $6 = nulls[1 + NR % 6] } 1'; } >a.csv
    reads_alike a.csv
}

test_an_encoding() {
    plain | iconv -t UTF-16 >a.csv
    run 1 levelscope levels a.csv
    contains err "--encoding"
    reads_alike --encoding UTF-16 a.csv
    printf 'level,won\ncaf\xe9,1\n' >a.csv
    run 1 levelscope levels a.csv
    contains err "a.csv:2:"
    run 0 levelscope levels --format csv --encoding CP1252 a.csv
    equal "$(cell out café wins)" 1
    run 2 levelscope levels --encoding NONE-SUCH a.csv
}

test_gzip_and_standard_input() {
    { plain | head -n 50 | gzip && plain | tail -n +51 | gzip; } >a.gz
    reads_alike a.gz
    reads_alike - <a.gz
    plain | reads_alike -
}

test_a_folder_of_shards() {
    mkdir -p export/day=2
    plain | head -n 41 >export/part-1.csv
    { echo "$HEADER" && rows | tail -n +41; } | awk -F, -v OFS=, '{ t = $1; $1 = $4; $4 = t } 1' |
        gzip >export/day=2/part-2.csv.gz
    touch export/_SUCCESS export/part-3.csv
    echo checksum >export/.part-1.csv.crc
    printf 'level,move_limit\n1,20\n' >export/levels.csv
    reads_alike export
    contains err "levels.csv was not read: give it with --levels"
    reads_alike export export/part-1.csv export/_SUCCESS
    cp export/part-1.csv export/part-4.csv
    reads_alike export
    contains err "part-4.csv is a copy"
}

test_repeated_headers() {
    { plain | head -n 41 && printf '\xef\xbb\xbf%s\n' "$HEADER" && rows | tail -n +41; } >a.csv
    reads_alike a.csv
    echo level,player,outcome,moves_used,move_limit,boosters,time >>a.csv
    run 1 levelscope levels a.csv
    contains err "a.csv:123: a header with other columns"
}

test_redshift_shards_without_a_header() {
    mkdir unload
    rows | tr , '|' | split -l 50 -d - unload/0000_part_
    run 1 levelscope levels unload
    contains err "--header"
    echo "header: [$HEADER]" >levelscope.yaml
    reads_alike unload
}

test_firebase_events() {
    {
        echo user_pseudo_id,level_name,event_name,moves_left,move_limit,boosters,event_timestamp
        rewrite '{ $2 = "level_" $2; $3 = $3 == "win" ? "level_complete" : "level_fail"; $4 = 20 - $4
                   $7 = 1768000000 + NR "000000"; print; $3 = "ad_impression"; print }'
    } >a.csv
    run 1 levelscope levels a.csv
    contains err "outcome 'ad_impression' is unknown"
    reads_alike --where event_name=level_complete,level_fail a.csv
    reads_alike --where 'event_name!=ad_impression' a.csv
}

test_gameanalytics_progression() {
    {
        echo user_id,progression_1,progression_status,move_count,max_moves,boosters,client_ts
        rewrite '{ status = $3 == "win" ? "Complete" : "Fail"; $3 = "Start"; print
                   $3 = status; $6 = "magnet:" $6 "|toss:0"; $7 = $7 " UTC"; print }'
    } >a.csv
    reads_alike a.csv
}

test_a_level_spread_over_columns() {
    printf '%s\n' progression_status,progression_1,progression_2,progression_3 Complete,sea,1,NULL \
        Fail,sea,1.0, Complete,sky,1, Complete,tutorial,, >a.csv
    levelscope init a.csv >pinned.yaml
    run 0 levelscope levels --format csv --config pinned.yaml
    equal "$(cut -d, -f1,5 out | xargs)" "level,attempts sea:1,2 sky:1,1 tutorial,1"
    echo '{"world": 3, "stage": 12, "won": true}' >a.jsonl
    printf 'stage,world,move_limit\n12,3,25\n' >levels.csv
    run 0 levelscope levels --format csv --column level=world+stage --levels levels.csv a.jsonl
    equal "$(cell out 3:12 move_limit)" 25
}

test_a_spreadsheet_takes_levels_for_numbers() {
    { echo level,won,count && seq -f '"1,051",1,%g' 20 && echo 1.051E+03,0,90 && echo Total,20,300; } >a.csv
    run 0 levelscope levels --format csv a.csv
    equal "$(cut -d, -f1,5 out | xargs)" "level,attempts 1051,300"
    contains err "row of totals, first at a.csv:23"
}

test_the_share_of_the_limit_left() {
    { echo user_id,level_id,f_success,rest,f_help &&
        rewrite '{ print $1, $2, $3 == "win", (20 - $4) / 20, $6 }'; } | tr , '\t' >a.csv
    printf 'level,moves\n1,20\n10,20\nlevel_19,20\n' >levels.csv
    reads_alike --column moves_left_share=rest --levels levels.csv a.csv
    tr . , <a.csv >b.csv
    reads_alike --column moves_left=rest --levels levels.csv b.csv
}

test_shares_reveal_the_limit() {
    awk 'BEGIN {
        print "user_id\tlevel_id\tf_success\tf_reststep\ttime"
        for (i = 0; i < 400; i++) {
            limit = i < 200 ? 27 : 32
            printf "%d\t1\t%d\t%.4f\t%d\n", i, (i % 4 > 0), i % 4 ? i % 11 / limit : 0, 1770000000 + i * 3600
            printf "%d\t2\t1\t%.4f\t%d\n", i, i % 2 / 2, 1770000000 + i * 3600
        }
    }' >a.csv
    levelscope import --into game.lvs a.csv
    for data in a.csv game.lvs; do
        run 0 levelscope levels --format csv --all-versions --select all $data
        equal "$(cell out 1 move_limit | xargs)" "27 32"
        near "$(cell out 1 moves_left | tail -n 1)" 5 0.1
        equal "$(cell out 2 move_limit)/$(cell out 2 wins)" /400
        contains err "The move limits of 1 level were worked out"
        contains err "not known for 1 level"
    done
    printf 'level,move_limit\n1,30\n2,24\n' >levels.csv
    run 0 levelscope levels --format csv --select all --levels levels.csv a.csv
    equal "$(cell out 1 move_limit) $(cell out 2 move_limit)" "32 24"
    near "$(cell out 2 moves_left)" 6 0
}

test_json_lines() {
    rewrite '{ printf "{\"user\":{\"id\":184467440737095515%02d},\"won\":%s,\"play\":{\"stage\":\"%s\"},", substr($1, 2), $3 == "win" ? "true" : "false", $2
               printf "\"event_params\":[{\"key\":\"moves\",\"value\":{\"int_value\":\"%d\"}}],", $4
               printf "%s\"move_limit\":20.0}\n", $6 ? "\"boosters\":{\"magnet\":1}," : "" }' >a.json
    reads_alike --column level=play.stage a.json
}

test_a_json_key_that_starts_late_is_not_lost() {
    { yes '{"level":1,"won":true,"note":"nothing to say about this attempt"}' | head -n 30000 &&
        echo '{"level":1,"won":true,"boosters":1}'; } >a.jsonl
    run 1 levelscope levels a.jsonl
    contains err "a.jsonl:30001: 'boosters' first appears here"
    run 0 levelscope levels --format csv --column boosters=boosters a.jsonl
    equal "$(cell out 1 attempts)" 30000
}

test_thousands() {
    printf 'level,won,count\n1,1,"1,234"\n1,0,766\n' >a.csv
    run 0 levelscope levels --format csv a.csv
    equal "$(cell out 1 attempts)" 2000
    contains err "a.csv:2: '1,234' and its like were read as thousands"
    printf 'level,won,count\n1,1,1.234\n1,0,766\n' >a.csv
    run 1 levelscope levels a.csv
    contains err "a.csv:2: '1.234' may be thousands or a fraction"
    run 0 levelscope levels --format csv --decimal comma a.csv
    equal "$(cell out 1 attempts)" 2000
}

test_dates_that_could_be_swapped() {
    printf 'level,won,time\n1,1,13/02/2026\n1,0,01/02/2026\n' >a.csv
    run 1 levelscope levels a.csv
    contains err "a.csv:3: in '01/02/2026' the day and the month could be swapped"
    run 0 levelscope levels --format csv --time-format %d/%m/%Y --since 2026-02-02 a.csv
    equal "$(cell out 1 attempts)" 1
    printf 'level,won,time\n1,1,46053.5\n' >a.csv
    run 1 levelscope levels a.csv
    contains err "--time-format serial"
}

test_real_files() {
    need_shared
    run 0 levelscope levels --format csv "$SHARED/data/candy-crush.csv"
    contains err "124 rows: more wins than attempts"
    near "$(cell out 1 completion_rate)" 0.6029 0.00005
    near "$(cell out 15 completion_rate)" 0.0376 0.00005
    run 0 levelscope levels --format csv --where event_name=level_end "$SHARED/data/event-stream.csv.gz"
    equal "$(awk -F, 'NR > 1 { n++; a += $5; w += $6 } END { print n, a, w }' out)" "60 34711 20536"
    run 1 levelscope levels "$SHARED/data/rush-hour.csv"
    run 0 levelscope check --outcome fail=restarted --outcome fail=surrendered "$SHARED/data/rush-hour.csv"
    contains out 4,042
    run 0 levelscope check --column level=instance --column moves_used=human_length \
        "$SHARED/data/rush-hour-raw.csv"
    contains out 6,338
}

test_a_role_that_only_some_files_have_is_warned_of() {
    printf 'level,won,moves_used,move_limit,boosters\n1,1,9,20,1\n1,0,20,20,0\n' >a.csv
    printf 'level,won,moves_left,move_limit,helpers_spent\n1,1,3,20,1\n' >b.csv
    printf 'player,level,attempts\nann,1,3\n' >totals.csv
    run 0 levelscope levels a.csv b.csv totals.csv
    contains err 'b.csv has no boosters column, though a.csv has'
    equal "$(grep -c 'column, though' err)" 1
    run 0 levelscope levels --format csv --column boosters=helpers_spent a.csv b.csv
    equal "$(cell out 1 attempts)" 1
    lacks err 'column, though'
}

run_tests
