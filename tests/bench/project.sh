#!/bin/bash
# A project file: import, open, slice again and train. GAME names a smaller reference game of totals.
# shellcheck source=tests/bench/lib.sh
. "$(dirname "$0")/lib.sh"
need_shared
GAME=${GAME:-paper}

megabytes() { calculate %.0f "$(wc -c <"$1") / 1e6"; }

# import_game NAME FILE: makes $project.
import_game() {
    local peer=
    project=$SCRATCH/$1.lvs
    if have_peer duckdb; then
        measure duckdb "$SCRATCH/peer.duckdb" -c "CREATE TABLE raw AS FROM read_csv('$2')"
        peer="DuckDB $WALL s, $PEAK MB, file of $(megabytes "$SCRATCH/peer.duckdb") MB"
        rm "$SCRATCH/peer.duckdb"
    fi
    measure levelscope import --into "$project" "$2" --levels "$(dirname "$2")/levels.csv"
    figure "$1: import" "$WALL s, $PEAK MB" "$peer"
    figure "$1: project file" "$(megabytes "$project") MB" "CSV $(megabytes "$2") MB"
    figure "$1: project to the first screen, median of 5" \
        "$(for _ in 1 2 3 4 5; do "$BUILD/tests/bench/first_screen" levelscope "$project"; done |
            sort -g | sed -n 3p) s"
}

large=$(reference_game large)/attempts.csv
read -r reading slicing < <("$BUILD/tests/bench/slice_time" "$large")
figure "large: read, then slice" "$reading s, $slicing s"
import_game large "$large"
measure levelscope levels --attempt 1 "$project"
figure "large: levels under another filter" "$WALL s, $PEAK MB"

import_game "$GAME" "$(reference_game "$GAME")/pairs.csv"
measure levelscope train --model fm --sweeps 1000 "$project"
figure "$GAME: train and store fm, 1,000 sweeps" "$WALL s, $PEAK MB"
measure levelscope train --model fm-logit "$project"
figure "$GAME: train and store fm-logit, 200 sweeps" "$WALL s, $PEAK MB"
measure levelscope factors --of levels "$project"
figure "$GAME: factors from the stored model" "$WALL s, $PEAK MB"
printf 'player,level,attempts\nnewcomer,1,2\n' >"$SCRATCH/night.csv"
measure levelscope import --into "$project" "$SCRATCH/night.csv"
figure "$GAME: a further, small import" "$WALL s, $PEAK MB"
