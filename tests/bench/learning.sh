#!/bin/bash
# The processor time of training, of evaluate and of factors, on one thread. EARLIER names another
# build of levelscope to run beside this one.
# shellcheck source=tests/bench/lib.sh
. "$(dirname "$0")/lib.sh"
need_shared
EARLIER=${EARLIER:-levelscope-release}

# cpu COMMAND...: prints its seconds.
cpu() {
    env time -f '%U + %S' -o "$SCRATCH/cpu" "$@" --threads 1 >/dev/null 2>&1
    calculate %.2f "$(cat "$SCRATCH/cpu")"
}

# sweep_ms PROGRAM MODEL SWEEPS: leaves out what a training of 2 sweeps takes.
sweep_ms() {
    local train=("$1" train "$SCRATCH/${1##*/}.lvs" --model "$2" --sweeps)
    calculate %.1f "($(cpu "${train[@]}" $(($3 + 2))) - $(cpu "${train[@]}" 2)) * 1000 / $3"
}

factors_seconds() { cpu "$1" factors --of levels "$SCRATCH/${1##*/}.lvs"; }
evaluate_seconds() { cpu "$1" evaluate "${@:2}"; }

# compare WHAT UNIT FUNCTION ARGUMENT...
compare() {
    local ours earlier peer=
    ours=$("$3" levelscope "${@:4}")
    if ((${#programs[@]} > 1)); then
        earlier=$("$3" "$EARLIER" "${@:4}")
        peer="$EARLIER $earlier $2, $(calculate %.1f "$earlier / $ours") times as long"
    fi
    figure "$1" "$ours $2" "$peer"
}

programs=(levelscope)
! have_peer "$EARLIER" || programs+=("$EARLIER")
pairs=$(reference_game pairs)
for program in "${programs[@]}"; do
    "$program" import --into "$SCRATCH/${program##*/}.lvs" "$pairs/pairs.csv" >/dev/null
done
compare "pairs: a sweep of fm" ms sweep_ms fm 500
compare "pairs: a sweep of fm-logit" ms sweep_ms fm-logit 100
for program in "${programs[@]}"; do
    "$program" train --model fm "$SCRATCH/${program##*/}.lvs" >/dev/null
done
compare "pairs: factors from the stored model" s factors_seconds

compare "Candy Crush: evaluate" s evaluate_seconds "$SHARED/data/candy-crush.csv"
levelscope simulate --out "$SCRATCH/demo" 2>/dev/null
compare "demo: evaluate" s evaluate_seconds "$SCRATCH/demo/attempts.csv" \
    --levels "$SCRATCH/demo/levels.csv" --players "$SCRATCH/demo/players.csv"
