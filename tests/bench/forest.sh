#!/bin/bash
# The forest beside scikit-learn's on the simulated game "pairs": players who reach level 200, every
# tenth of them seen for 30 levels and tested after level 150. Both get the same examples and
# features, trees, rows a tree, smallest leaf and threads. Ours cuts each feature into 256 bins.
# TREES shortens the run.
# shellcheck source=tests/bench/lib.sh
. "$(dirname "$0")/lib.sh"
need_shared
TREES=${TREES:-150}
declare -A got

collect() {
    local name value
    "$@" >"$SCRATCH/figures"
    while read -r name value; do got[$name]=$value; done <"$SCRATCH/figures"
}

# Players are split in the order of their ids, so numbering them makes that the file's order.
game=$(reference_game pairs)
awk -F, -v OFS=, 'NR > 1 { if (!($1 in number)) number[$1] = ++count; $1 = number[$1] } 1' \
    "$game/pairs.csv" >"$SCRATCH/pairs.csv"
collect "$BUILD/tests/bench/forest" "$SCRATCH/pairs.csv" "$game/levels.csv" "$TREES" "$SCRATCH"
figure "training pairs, features" "${got[pairs]}, ${got[width]}"
figure "examples kept, rows a tree, smallest leaf" "${got[examples]}, ${got[rows]}, ${got[leaf]}"
figure "baseline: test RMSE, MAE" "${got[baseline.rmse]}, ${got[baseline.mae]}"
figure "forest: test RMSE, MAE" "${got[forest.rmse]}, ${got[forest.mae]}"
have_python_peer sklearn || exit 0

collect "$PYTHON" "$TOP/tests/bench/forest.py" "$SCRATCH" "${got[width]}" "$TREES" "${got[rows]}" \
    "${got[leaf]}" "${got[threads]}"
peer="scikit-learn ${got[peer.version]}"
figure "forest: test RMSE" "${got[forest.rmse]}" "$peer ${got[peer.rmse]}"
figure "forest: importance of the player's attempts" "${got[importance]}" "$peer ${got[peer.importance]}"
figure "forest: growing $TREES trees on ${got[threads]} threads" "${got[forest.seconds]} s" \
    "$peer ${got[peer.seconds]} s"
