#!/bin/bash
# check says how files were understood, and init writes that down as a config.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

export_of() {
    echo 'User ID,board,result,moves,max_moves,timestamp,app_version'
    awk "BEGIN { for (i = 0; i < 200; i++) {
        result = i % 4 ? \"win\" : \"lose\"; moves = i % 4 ? 10 + i % 11 : 20; $1
        printf \"p%d,1,%s,%d,20,%d,1.2\\n\", i, result, moves, 1768000000 + i } }"
}

test_check_gives_each_column_its_role() {
    export_of 'if (i == 7) moves = -1' >a.csv
    run 0 levelscope check --format csv --column level=board a.csv
    equal "$(cell out 'User ID' role) $(cell out max_moves role)" "player move_limit"
    equal "$(cell out app_version role)" ""
    run 0 levelscope check --format csv --section set_aside --column level=board a.csv
    equal "$(cell out 'moves_used is negative' first)" a.csv:9
    run 0 levelscope check --column level=board a.csv
    contains out "Without boosters"
    lacks out "spike"
}

test_check_reports_on_files_that_are_refused() {
    export_of 'if (i % 2) result = "timeout"' >a.csv
    run 1 levelscope check --column level=board a.csv
    contains out "outcome 'timeout' is unknown"
    contains err "--outcome"
}

test_check_finds_what_looks_wrong() {
    echo 'columns: {level: board}' >levelscope.yaml
    export_of 'if (i % 4 == 1) moves = 20' >a.csv
    run 0 levelscope check --format json a.csv
    contains out "Wins spike at the limit on 1 level"
    export_of 'result = "win"' >a.csv
    run 0 levelscope check --format json --section findings a.csv
    contains out "Only wins are logged"
    run 0 levelscope check --format json --column move_limit= a.csv
    contains out "Every attempt is a win"
    { export_of && export_of; } >a.csv
    run 0 levelscope check --format json a.csv
    contains out "duplicates, all counted: 200 rows"
    export_of | sed 's/^p1,/1.23457E+18,/' >a.csv
    printf 'level,move_limit\n2,20\n' >levels.csv
    run 0 levelscope check --format json --levels levels.csv a.csv
    contains out "rounded by a spreadsheet"
    contains out "The levels table lacks 1 level"
}

test_init_writes_a_config_that_replaces_the_flags() {
    export_of 'if (i % 8 == 0) result = "gave up: #1"' >"my: data.csv"
    local flags=(--column level=board --column time= --outcome "quit=gave up: #1" --where 'moves!=10')
    run 0 levelscope levels --format csv "${flags[@]}" "my: data.csv"
    mv out expected
    mkdir elsewhere
    levelscope init "${flags[@]}" "my: data.csv" >elsewhere/levelscope.yaml
    cd elsewhere
    contains levelscope.yaml 'player: "User ID"'
    run 0 levelscope levels --format csv
    same ../expected out
}

test_a_simulated_game_opens_as_a_folder_and_by_a_new_config() {
    levelscope simulate --out game --player-count 20 --level-count 5
    levelscope init --bots game/bots.csv --levels game/levels.csv game >levelscope.yaml
    run 0 levelscope check --format csv --section files
    equal "$(cut -d, -f3 out | xargs)" "shape attempts counted rows"
}

test_init_says_what_is_left_to_do() {
    export_of 'if (i % 2) result = "timeout"' >a.csv
    levelscope init a.csv >levelscope.yaml
    contains levelscope.yaml "no level column"
    sed -i 's/# level: NAME/level: board/' levelscope.yaml
    run 0 levelscope init
    contains out "win, fail or quit: [timeout]"
    run 1 levelscope init absent.csv
}

run_tests
