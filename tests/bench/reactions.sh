#!/usr/bin/env bash
# The forecast where players react to a limit, over five seeds of two simulated games. Errors are
# mean absolute errors, in points; coverage is of the 90% intervals.
# shellcheck source=tests/bench/lib.sh
source "$(dirname "$0")/lib.sh"

while IFS='|' read -r name delta ours deaf; do
    figure "second game, $name, at $delta: error; coverage" "$ours" "${deaf:+no reaction learnt $deaf}"
done < <("$BUILD/tests/bench/second_game")

need_shared

# live_games NAME SETTING...: IGNORED names a column to leave unread.
live_games() {
    local name=$1 seed game files=() delta ours rule
    shift
    for seed in ${SEEDS:-1 2 3 4 5}; do
        game=$(live_game "$seed" players=15000 "$@")
        levelscope whatif --delta=-5,0,5 --format csv ${IGNORED:+"--column=$IGNORED="} \
            "$game/attempts.csv" >"$SCRATCH/$seed.csv" 2>/dev/null
        files+=("$SCRATCH/$seed.csv" "$game/truth.csv")
    done
    while IFS='|' read -r delta ours rule; do
        figure "$name at $delta: error; coverage" "$ours" "$rule"
    done < <("$PYTHON" "$TOP/tests/bench/forecast.py" seeds "${files[@]}")
}

live_games "no reaction" changes=20
for setting in relax=0.3 dawdle=0.5 patch=0.1 dead=0.1 mercy=0.15; do
    live_games "$setting" changes=20 "$setting"
done
live_games "dawdle=0.5, no shipped change" dawdle=0.5
IGNORED=goal_left live_games "dawdle=0.5, neither shipped change nor goal_left" dawdle=0.5
