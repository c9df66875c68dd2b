#!/bin/bash
# Input that cannot be read gets a message with the place, the cause and the cure.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# refuses TEXT ARGUMENT...
refuses() {
    run 1 levelscope levels "${@:2}"
    contains err "$1"
    [[ ! -s out ]] || fail "there is output too"
}

good() { echo level,won,moves_used && yes 1,1,5 | head -n "$1"; }
repeat() { head -c "$2" /dev/zero | tr '\0' "$1"; }

test_nothing_to_read() {
    mkdir folder
    touch empty.csv
    good 0 >header.csv
    good 3 >a.csv
    refuses "absent.csv: No such file" absent.csv
    refuses "folder: no files" folder
    refuses "empty.csv: the file is empty" empty.csv
    refuses "standard input: the file is empty" - <empty.csv
    refuses "a header but no rows" header.csv
    refuses "none of its 3 rows is an attempt" --where level=2 a.csv
}

test_other_kinds_of_file() {
    printf 'PK\3\4rest' >a.zip
    refuses "unzip an archive" a.zip
    tar -czf a.tgz a.zip
    refuses "tar archive" a.tgz
    refuses "binary data" "$(command -v ls)"
    echo '[{"level": 1, "won": true}]' >a.json
    refuses "jq -c" a.json
    { good 500 && printf '1,1\0\0\n'; } >a.csv
    refuses "a.csv:502: a NUL byte" a.csv
}

test_truncated_and_damaged() {
    { good 100 && printf 1,1; } >a.csv
    refuses "a.csv:102: the file is truncated" a.csv
    { good 100 && echo '"1,1,5' && good 100; } >a.csv
    refuses "a.csv:102: a quote opens here" a.csv
    printf '{"level":1,"won":1}\n{"level":1,"wo' >a.jsonl
    refuses "a.jsonl:2: the file is truncated" a.jsonl
    good 100 | gzip >whole.gz
    head -c -4 whole.gz >a.gz
    refuses "a.gz: the gzip data is truncated" a.gz
    { head -c -8 whole.gz && printf '\0\0\0\0' && tail -c 4 whole.gz; } >a.gz
    refuses "checksum" a.gz
    { cat whole.gz && repeat x 300000; } >a.gz
    refuses "followed by something else" a.gz
}

test_columns() {
    printf 'who,board,won\na,1,1\n' >a.csv
    refuses "no level column among: who, board, won" a.csv
    contains err "--column level=NAME"
    run 0 levelscope levels --column level=board a.csv
    good 3 >a.csv
    refuses "'bord', which is not among the columns: level, won, moves_used" --column level=bord a.csv
    refuses "--where names 'event'" --where event=end a.csv
    refuses "--feature names 'age'" --feature age a.csv
    run 2 levelscope levels --column levle=level a.csv
    run 2 levelscope levels --outcome draw=1 a.csv
    run 2 levelscope levels --where level a.csv
}

test_attempts_beside_an_outcome() {
    printf 'player,level,attempts,won\na,1,3,1\nb,1,2,0\n' >a.csv
    refuses "Which is a row?" a.csv
    run 0 levelscope levels --format csv --column outcome= --column wins=won a.csv
    near "$(cell out 1 completion_rate)" 0.2 0
    run 0 levelscope levels --format csv --column count=attempts a.csv
    near "$(cell out 1 completion_rate)" 0.6 0
}

test_five_percent_may_be_set_aside() {
    { good 95 && printf '1,1,-2\n1,draw,5\n,1,5\n1,1,2.5\n1,1,10001\n'; } >a.csv
    run 0 levelscope levels --format csv a.csv
    equal "$(cell out 1 attempts)" 95
    contains err "1 row: moves_used is negative, first at a.csv:97 (-2)"
    contains err "outcome 'draw' is unknown, first at a.csv:98"
    contains err "moves_used is above 10,000"
    refuses "a.csv:97: moves_used is negative: -2" --strict a.csv
    echo 1,1,5,5 >>a.csv
    refuses "6 of 101 rows" a.csv
}

test_a_broken_shard_among_many_rows() {
    good 5000 >a.csv
    good 30 | sed 's/,5$/,five/' >b.csv
    refuses "b.csv: 30 of 30 rows" a.csv b.csv
}

test_limits() {
    { good 1 && yes | tr -d '\n'; } 2>/dev/null | refuses "standard input:3: the line is longer" -
    { yes | tr -d '\n'; } 2>/dev/null | refuses "the line is longer" -
    { good 1 && echo '"' && yes; } 2>/dev/null | refuses "standard input:3: a quote opens" -
    { printf level,won && repeat , 3000 && echo; } >a.csv
    refuses "more than 2000 columns" a.csv
    { good 1 && repeat x 1001 && echo ,1,5; } >a.csv
    refuses "a.csv:3: an id is longer" a.csv
    { printf '{"level":1,"won":1,"a":' && repeat '[' 100000 && echo; } >a.jsonl
    refuses "a.jsonl:1: the JSON is nested more than 32 deep" a.jsonl
    echo '{"level":1,"won":1,"player":18446744073709551616}' >a.jsonl
    refuses "over 64 bits" a.jsonl
    { echo level,won && seq -f %.0f,1 100001; } >a.csv
    refuses "more than 100,000 levels" a.csv
}

test_tables() {
    good 3 >a.csv
    printf 'level,move_limit\n1,20\n1.0,25\n' >levels.csv
    refuses "levels.csv:3: '1' is listed twice" --levels levels.csv a.csv
    printf 'level,move_limit\n1,many\n' >levels.csv
    refuses "levels.csv:2: move_limit is not a number" --levels levels.csv a.csv
    { echo level,colours && seq -f %g,5 9 && echo '10,#REF!'; } >attributes.csv
    run 0 levelscope levels --levels attributes.csv a.csv
    contains err "'colours' counts as a category, since '#REF!' is not a number"
    refuses "no player column among: level, move_limit" --players levels.csv a.csv
}

test_control_characters_stay_off_the_terminal() {
    printf 'level,won,\033[2Jx\n\033]0;a\007,1,1\n2,\033[31m,1\n' >a.csv
    for command in levels check init; do
        levelscope "$command" a.csv >all 2>&1 || true
        contains all "[31m"
        lacks all $'\033'
    done
}

run_tests
