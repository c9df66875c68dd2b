#!/usr/bin/env bash
# Every threaded path gives the same output on any number of threads. CI also runs this file under
# ThreadSanitizer.
. "$(dirname "$0")/../lib.sh"

levelscope simulate --out "$SCRATCH/game" --level-count 40 --player-count 1200 --threads 3 2>/dev/null
CONFIG=$SCRATCH/game/levelscope.yaml

alike() {
    run 0 levelscope "$@" --config "$CONFIG" --format json --threads 1
    mv out one
    run 0 levelscope "$@" --config "$CONFIG" --format json --threads 3
    same one out
    (($(wc -c <out) > 100)) || fail "$* gave almost nothing"
}

test_simulate() {
    run 0 levelscope simulate --out . --level-count 40 --player-count 1200 --threads 1
    cmp attempts.csv "$SCRATCH/game/attempts.csv"
}

test_move_model() {
    alike levels --select all
    alike whatif --delta=-3,3
    alike backtest
    alike diagnose --fit paper
}

test_tuning() {
    alike problems
    alike compare --by group
}

test_player_models() {
    local model
    (echo player,level && sed -n '2~997p' "$SCRATCH/game/attempts.csv" | cut -d, -f 1,2) >pairs.csv
    for model in baseline forest fm fm-features fm-logit; do
        alike predict --pairs pairs.csv --model "$model" --sweeps 12 --trees 4
    done
    alike factors --of players --sweeps 12
    alike cohorts --sweeps 12
    alike evaluate --sweeps 8 --trees 2 --max-factors 2 --observe 5
}

test_project() {
    run 0 levelscope import --into game.lvs --config "$CONFIG" --threads 3
    run 0 levelscope train game.lvs --sweeps 12 --threads 3
    alike levels --attempt 1 game.lvs
}

run_tests
