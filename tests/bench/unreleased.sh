#!/usr/bin/env bash
# Forecasts for levels that no player has met, against the truth of simulated games.
# shellcheck source=tests/bench/lib.sh
. "$(dirname "$0")/lib.sh"

# score FOLDER FIRST OPTION...: prints the error and whether the interval held, for each level from
# FIRST on and each limit within two moves of its own.
score() {
    local folder=$1 first=$2
    shift 2
    levelscope whatif --format csv --delta=-2,0,2 --range "$first.." --levels "$folder/levels.csv" \
        "$@" "$folder/attempts.csv" 2>/dev/null |
        awk -F, 'NR == FNR { truth[$1, $3] = $4; next }
            FNR > 1 { t = truth[$1, $4]; print ($5 > t ? $5 - t : t - $5), ($6 <= t && t <= $7) }' \
            "$folder/truth.csv" -
}

summarise() {
    figure "$1" "$(awk '{ error += $1; held += $2 }
        END { printf "%.2f points, %.0f%% held", 100 * error / NR, 100 * held / NR }')"
}

for seed in 1 2 3 4 5; do
    levelscope simulate --out "$SCRATCH/demo$seed" --seed "$seed"
    score "$SCRATCH/demo$seed" 235 --bots "$SCRATCH/demo$seed/bots.csv" >"$SCRATCH/bots$seed"
    score "$SCRATCH/demo$seed" 235 >"$SCRATCH/attributes$seed"
done
summarise "the demo, from bots" <"$SCRATCH/bots1"
cat "$SCRATCH"/bots? | summarise "five demos, from bots"
cat "$SCRATCH"/attributes? | summarise "five demos, from attributes"

need_shared
for seed in 1 2 3 4 5; do
    game=$(live_game "$seed" players=15000 fresh=50)
    score "$game" 151 --bots "$game/bots.csv" >"$SCRATCH/bots$seed"
    score "$game" 151 >"$SCRATCH/attributes$seed"
    summarise "live, seed $seed, from bots" <"$SCRATCH/bots$seed"
done
cat "$SCRATCH"/bots? | summarise "five live games, from bots"
cat "$SCRATCH"/attributes? | summarise "five live games, from attributes"
