#!/bin/bash
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

test_the_files_open_and_agree_with_the_truth() {
    run 0 levelscope simulate --out game --level-count 12 --player-count 1500
    run 0 levelscope levels --config game/levelscope.yaml --format csv --strict
    local level truth
    for level in 1 6 10 12; do
        truth=$(awk -F, -v level="$level" '$1 == level && $3 == 0 { print $4 }' game/truth.csv)
        near "$(cell out "$level" completion_rate)" "$truth" 0.035
    done
    contains game/levelscope.yaml 'simulated: true'
    equal "$(wc -l <game/players.csv)" 1501
}

test_planted_problems_are_found() {
    run 0 levelscope simulate --out game --level-count 40 --player-count 800 --plant problems
    run 0 levelscope problems --config game/levelscope.yaml --format csv --select level,problem
    equal "$(cut -d, -f1 game/planted.csv | sed -n 2p)" 13
    # A run is reported at its first level.
    awk -F, '$2 != kind { print } { kind = $2 }' game/planted.csv | sort >planted
    sort out >found
    same planted found
}

test_it_replaces_its_own_files_and_no_others() {
    run 0 levelscope simulate --out game --level-count 2 --player-count 3
    cp game/attempts.csv first
    run 0 levelscope simulate --out game --level-count 2 --player-count 3 --threads 1
    same first game/attempts.csv
    mkdir studio
    echo precious >studio/levels.csv
    run 1 levelscope simulate --out studio
    contains err 'studio/levels.csv is not from an earlier simulation'
    equal "$(ls studio) $(cat studio/levels.csv)" 'levels.csv precious'
}

test_bad_usage() {
    run 2 levelscope simulate
    contains err '--out DIR'
    run 2 levelscope simulate --out game --plant weeds
    contains err 'demo, none or problems'
    run 1 levelscope simulate --out no/such/folder
}

run_tests
