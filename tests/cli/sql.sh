#!/bin/bash
# The warehouse queries, run on a PostgreSQL server that the test starts on a private socket.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/warehouse/lib.sh
. "$TOP/tests/warehouse/lib.sh"

# The server refuses to run as root.
as_owner() {
    if ((EUID == 0)); then (cd / && runuser -u postgres -- "$@"); else "$@"; fi
}

stop_server() {
    as_owner "$BIN/pg_ctl" -D "$SERVER/data" -m immediate stop >/dev/null || true
    rm -rf "$SERVER"
}

start_server() {
    BIN=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
    [[ -x $BIN/initdb ]] || skip "PostgreSQL is not installed"
    PATH=$PATH:/usr/sbin:/sbin
    SERVER=$(mktemp -d /tmp/levelscope-postgres.XXXXXX) # a socket's path must be short
    trap stop_server EXIT
    ((EUID != 0)) || chown postgres "$SERVER"
    as_owner "$BIN/initdb" -D "$SERVER/data" -U tester -A trust -E UTF8 --no-locale --no-sync >/dev/null
    as_owner "$BIN/pg_ctl" -D "$SERVER/data" -l "$SERVER/log" -w start \
        -o "-p 5432 -k $SERVER -c listen_addresses= -c fsync=off -c jit=off -c timezone=Asia/Tokyo -c datestyle=SQL,DMY"
}

run_query() {
    "$BIN/psql" -X -q --csv -v ON_ERROR_STOP=1 -h "$SERVER" -p 5432 -U tester -d postgres "$@"
}

load_table() {
    local int=text time=text
    [[ $3 == text ]] || int=integer time=timestamp
    run_query -c "DROP TABLE IF EXISTS \"$1\"" -c "CREATE TABLE \"$1\" (\"User \"\"ID\"\"\" text,
        \"\`stage\`\" $int, event text, \"how it ended\" text, moves $int, max_moves $int,
        boosters $int, extra_moves $int, ts $time, attempt $int)"
    run_query -c "COPY \"$1\" FROM STDIN (FORMAT csv, HEADER)" <"$2"
}

test_reduced_rows_give_the_same_answers() {
    start_server
    all_same_as_raw postgres
}

# As text columns, or for JSON Lines as one column of jsonb.
load_any() {
    run_query -c "DROP TABLE IF EXISTS attempts"
    if [[ $1 == *.csv ]]; then
        run_query -c "CREATE TABLE attempts ($(head -n 1 "$1" | sed -E 's/[^,]+/"&" text/g'))"
        run_query -c "COPY attempts FROM STDIN (FORMAT csv, HEADER)" <"$1"
    else
        run_query -c "CREATE TABLE attempts ($(head -n 1 "$1" | cut -d: -f1 | cut -c 2-) jsonb)"
        sed -E 's/^[^:]*:(.*)}$/\1/; s/\\/&&/g' "$1" | run_query -c "COPY attempts FROM STDIN"
    fi
}

test_the_same_attempts_are_unaided() {
    start_server
    every_ending >raw.csv
    load_any raw.csv
    same_unaided postgres
}

test_times_as_the_sample_writes_them() {
    start_server
    load_table() { load_any "$2"; }
    same_times postgres
}

test_generated_tables() {
    start_server
    for seed in ${SEEDS:-7 8 9}; do
        echo "seed $seed"
        file=$(random_table "$seed")
        load_any "$file"
        same_on_random_table postgres "$file"
        same_predictions postgres "$file"
    done
}

test_the_loop_in_the_manual_stops_at_an_error() {
    start_server
    export PGHOST=$SERVER PGPORT=5432 PGUSER=tester PGDATABASE=postgres PATH=$BIN:$PATH
    sed -n '/^($/,/^)$/p' "$TOP/man/levelscope-formats.5" |
        sed 's/\\e$/\\/; s/^levelscope counted/levelscope levels --format csv counted/' >loop.sh
    printf 'player,level,won,attempt\nann,1,0,1\nann,1,1,2\n' >sample.csv
    run 3 bash loop.sh
    contains err '"game.attempts" does not exist'
    load_any sample.csv
    run_query -c "CREATE SCHEMA game; ALTER TABLE attempts SET SCHEMA game"
    run 0 bash loop.sh
    equal "$(cell out 1 attempts)" 2
}

test_moves_left_reveal_the_limit_in_the_warehouse_too() {
    start_server
    run_query -c "CREATE TABLE attempts (player bigint, level text, won boolean, moves int,
        moves_left int, time timestamptz);
        INSERT INTO attempts VALUES (1, 'a', false, 20, 0, '2026-01-01 10:00Z'),
        (1, 'a', true, 17, 3, '2026-01-01 11:00Z'), (2, 'a', true, 21, 4, '2026-01-09 23:30Z')"
    run_query -c "SET DateStyle = ISO" -c "SELECT * FROM attempts" >raw.csv
    for section in counted totals; do
        levelscope sql --header player,level,won,moves,moves_left,time --section $section |
            run_query >$section.csv
    done
    equal "$(cell totals.csv 2 move_limit) $(cell totals.csv 2 time)" "25 1768001400"
    levelscope sql --header level,player,won --column level=level+player --section counted |
        run_query >joined.csv
    equal "$(cell joined.csv a:2 count)" 1
    levelscope levels --format csv --all-versions raw.csv >expected
    run 0 levelscope levels --format csv --all-versions counted.csv totals.csv
    same expected out
}

test_names_and_values_stay_text() {
    local flags=(--table 'a.b"c`' --column 'level=x"`y' --outcome "win=it's\\")
    run 0 levelscope sql --dialect postgres "${flags[@]}"
    contains out 'FROM "a"."b""c`"'
    contains out "E'it''s\\\\'"
    contains err "assumed to have player, outcome"
    run 0 levelscope sql --dialect duckdb "${flags[@]}"
    contains out 'CAST("x""`y" AS'
    contains out "'it''s\\'"
    run 0 levelscope sql --dialect spark "${flags[@]}"
    # shellcheck disable=SC2016
    contains out 'FROM `a`.`b"c```'
    contains out "'it\\'s\\\\'"
    # shellcheck disable=SC2016
    run 2 levelscope sql --dialect spark --where 'a=${env:HOME}'
    run 2 levelscope sql --table $'a\033[2J'
}

test_what_cannot_be_reduced_is_refused() {
    run 2 levelscope sql --header player,level,attempts
    run 2 levelscope sql --section both
    run 1 levelscope sql --header level,won --section totals
    run 0 levelscope sql --header level,won
    equal "$(grep -c ';' out)" 1
}

run_tests
