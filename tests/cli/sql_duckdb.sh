#!/bin/bash
# The warehouse queries on DuckDB give the numbers that reading the file gives.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/warehouse/lib.sh
. "$TOP/tests/warehouse/lib.sh"

run_query() {
    duckdb -init /dev/null -bail -csv -nullvalue '' \
        -cmd "SET TimeZone = 'Asia/Tokyo'; SET threads = 1" warehouse.db
}

load_table() {
    local source="read_json('$2')"
    [[ $2 == *.jsonl ]] || source="read_csv('$2', header = true, delim = ',', quote = '\"',
        escape = '\"', all_varchar = ('$3' = 'text'))"
    run_query <<<"CREATE OR REPLACE TABLE \"$1\" AS FROM $source"
}

test_awkward_habits() {
    need duckdb
    all_same_as_raw duckdb
}

test_the_same_attempts_are_unaided() {
    need duckdb
    every_ending >raw.csv
    load_table attempts raw.csv text
    same_unaided duckdb
}

# SEEDS="$(seq 100)" tries more.
test_generated_tables() {
    need duckdb
    for seed in ${SEEDS:-1 2 3 4 5 6}; do
        echo "seed $seed"
        file=$(random_table "$seed")
        load_table attempts "$file" text
        same_on_random_table duckdb "$file"
        same_predictions duckdb "$file"
    done
}

test_replays_cheats_and_in_house_players() {
    need duckdb
    file=$(random_table 3)
    load_table attempts "$file" text
    reduce duckdb "$file"
    levelscope levels counted.csv totals.csv >first_clears 2>err
    contains err "The warehouse set aside 1 player whose wins are impossibly quick"
    printf 'player,staff\np3,yes\np4,no\n' >players.csv
    for flags in --count-replays --count-cheats "--in-house p1,p2 --players players.csv"; do
        # shellcheck disable=SC2086 # several words
        same_on_random_table duckdb "$file" $flags
        levelscope levels counted.csv totals.csv >other
        ! cmp -s first_clears other || fail "$flags changes nothing"
    done
}

test_boosters_in_a_map_or_a_list() {
    need duckdb
    for values in "MAP {'a': 0}), (MAP {'a': 0, 'b': 2}" "[]), (['锤子']" "{'a': 0}), ({'a': 1}"; do
        run_query <<<"CREATE OR REPLACE TABLE attempts AS
            SELECT 1 AS level, true AS won, boosters FROM (VALUES ($values), (NULL)) AS v(boosters)"
        levelscope sql --dialect duckdb --header level,won,boosters | run_query >counted.csv
        run 0 levelscope levels --format csv counted.csv
        equal "$(cell out 1 attempts)" 2
    done
}

test_times_as_the_sample_writes_them() {
    need duckdb
    same_times duckdb
}

test_a_time_format_is_followed() {
    need duckdb
    printf '%s\n' player,level,won,time 'a,1,0,1/2/2026 9:05' 'a,1,1,01/12/2026 23:30' >raw.csv
    load_table attempts raw.csv text
    reduce duckdb --time-format '%d/%m/%Y %H:%M' raw.csv
    equal "$(cell totals.csv a time)" 1769936700.0
    same_levels raw.csv attempts,wins --time-format '%d/%m/%Y %H:%M' --since 2026-12-01
}

test_rows_that_the_warehouse_cannot_read_are_told_of() {
    need duckdb
    { echo player,level,won,time && seq -f 'p%g,1,1,2026-02-28' 30 && echo q,1,0,2026-02-30; } >raw.csv
    load_table attempts raw.csv text
    reduce duckdb raw.csv
    run 0 levelscope levels counted.csv totals.csv
    contains err "The warehouse set aside 3.2% of its rows"
    echo 'r,1,0,soon' >>raw.csv
    load_table attempts raw.csv text
    reduce duckdb raw.csv
    run 1 levelscope levels counted.csv totals.csv
    contains err "--section set_aside"
}

run_tests
