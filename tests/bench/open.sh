#!/bin/bash
# From a file of attempts to the first screen, beside DuckDB building the same histograms and totals.
# shellcheck source=tests/bench/lib.sh
. "$(dirname "$0")/lib.sh"
need_shared
TRIALS=${TRIALS:-3}

# The least of several timings, each printed by the command.
fastest() {
    local trial
    for ((trial = 0; trial < TRIALS; trial++)); do "$@"; done | sort -g | head -n 1
}

first_screen() { "$BUILD/tests/bench/first_screen" levelscope "$1"; }

duckdb_seconds() {
    measure duckdb -c "
        SET threads = $(nproc);
        CREATE TEMP TABLE raw AS FROM read_csv('$1', types = {'player': 'VARCHAR'});
        CREATE TEMP TABLE histograms AS
            SELECT level, move_limit, outcome, moves_used, count(*) FROM raw
            WHERE boosters = 0 AND outcome <> 'quit' GROUP BY ALL;
        CREATE TEMP TABLE totals AS
            SELECT player, level, count(*), count(*) FILTER (outcome = 'win') FROM raw GROUP BY ALL;"
    echo "$WALL"
}

# compare NAME FILE: sets SECONDS_TAKEN.
compare() {
    local peer=
    SECONDS_TAKEN=$(fastest first_screen "$2")
    if have_peer duckdb; then
        peer="DuckDB $(fastest duckdb_seconds "$2") s"
    fi
    figure "$1: to the first screen" "$SECONDS_TAKEN s" "$peer"
}

bytes_an_attempt() {
    measure levelscope levels --format csv "$2"
    figure "$1: peak memory" "$(calculate %.1f "$PEAK * 1e6 / ($(wc -l <"$2") - 1)") bytes an attempt"
}

# open_both LABEL LARGE TEN_TIMES
open_both() {
    compare "large$1" "$2"
    local once=$SECONDS_TAKEN
    compare "ten times large$1" "$3"
    figure "ten times large$1: time against large" "$(calculate %.1f "$SECONDS_TAKEN / $once") times"
    bytes_an_attempt "ten times large$1" "$3"
}

# Real exports are in order of time, which scatters each player's rows over the whole file.
by_time() {
    local sorted=$1/attempts-by-time.csv
    if [[ ! -s $sorted ]]; then
        { head -n 1 "$1/attempts.csv" && tail -n +2 "$1/attempts.csv" |
            LC_ALL=C sort -s -t, -k8,8 -S 25% -T "$1"; } >"$sorted.part"
        mv "$sorted.part" "$sorted"
    fi
    echo "$sorted"
}

large=$(reference_game large)
large10=$(reference_game large10)
open_both "" "$large/attempts.csv" "$large10/attempts.csv"
open_both ", by time" "$(by_time "$large")" "$(by_time "$large10")"
