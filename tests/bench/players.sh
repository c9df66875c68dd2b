#!/bin/bash
# The factorization machines beside libFM on the simulated game "pairs", and fm-logit beside the
# level's win rate on Candy Crush. LIBFM_SWEEPS shortens libFM's runs; ours always have 200 sweeps.
# shellcheck source=tests/bench/lib.sh
. "$(dirname "$0")/lib.sh"
need_shared
LIBFM_SWEEPS=${LIBFM_SWEEPS:-200}
declare -A got

drive() {
    local name value
    "$BUILD/tests/bench/players" "$@" >"$SCRATCH/figures"
    while read -r name value; do got[$name]=$value; done <"$SCRATCH/figures"
}

# Of the players who reach level 200, every tenth is seen for 30 levels and tested after level 150.
split_pairs() {
    awk -F, -v train="$SCRATCH/train.csv" -v test="$SCRATCH/test.csv" '
        NR == FNR { if ($2 == 200) new[$1] = kept++ % 10 == 0; next }
        FNR == 1 { print >train; print >test }
        !($1 in new) { next }
        !new[$1] || $2 <= 30 { print >train; next }
        $2 > 150 { print >test }' "$1" "$1"
}

# run_libfm NAME OPTION...: sets RMSE, and SWEEP_MS from libFM's own clock, which leaves out loading.
run_libfm() {
    (cd "$SCRATCH" && libFM -task r -method mcmc -dim 0,1,2 -iter "$LIBFM_SWEEPS" -seed 1 \
        -train "$1.train" -test "$1.test" -rlog log "${@:2}" >said)
    RMSE=$(sed -n 's/.*Test=\([0-9.]*\).*/\1/p' "$SCRATCH/said" | tail -n 1)
    RMSE=$(calculate %.4f "$RMSE")
    SWEEP_MS=$(awk -F'\t' 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == "time_learn") at = i; next }
        { sum += $at } END { printf "%.0f", 1000 * sum / (NR - 1) }' "$SCRATCH/log")
}

game=$(reference_game pairs)
split_pairs "$game/pairs.csv"
drive split "$SCRATCH/train.csv" "$SCRATCH/test.csv" "$game/levels.csv" "$SCRATCH"
for model in baseline fm fm-features fm-logit; do
    figure "$model: test RMSE, MAE" "${got[$model.rmse]}, ${got[$model.mae]}"
    figure "$model: 90% intervals cover" "${got[$model.covered]}"
    figure "$model: foreseen to need over 10 attempts" "${got[$model.stuck]}" "observed ${got[stuck]}"
    [[ $model != baseline ]] || continue
    figure "$model: a sweep on ${got[threads]} threads" "${got[$model.sweep_ms]} ms"
    figure "$model: folding in a player of 500 levels" "${got[$model.fold_in_ms]} ms"
done
figure "fm-features: a sweep over fm's" \
    "$(calculate %.2f "${got[fm-features.sweep_ms]} / ${got[fm.sweep_ms]}") times"

if have_peer libFM; then
    run_libfm ids -meta ids.groups -init_stdev 1
    figure "fm: test RMSE" "${got[fm.rmse]}" "libFM $RMSE after $LIBFM_SWEEPS sweeps"
    figure "fm: a sweep" "${got[fm.sweep_ms]} ms" \
        "libFM $SWEEP_MS ms, $(calculate %.0f "$SWEEP_MS / ${got[fm.sweep_ms]}") times as long"
    run_libfm targets -relation players,levels -init_stdev 0.1
    figure "fm-features: test RMSE" "${got[fm-features.rmse]}" \
        "libFM $RMSE after $LIBFM_SWEEPS sweeps"
    figure "fm-features: a sweep" "${got[fm-features.sweep_ms]} ms" "libFM $SWEEP_MS ms"
fi

drive censored "$SHARED/data/candy-crush.csv"
figure "Candy Crush, fm-logit: held-out log loss an attempt" "${got[loss]}" \
    "level's win rate ${got[rate_loss]}"
figure "the same, with one chance for all of a pair's attempts" "${got[fixed_loss]}" \
    "level's win rate ${got[rate_loss]}"
