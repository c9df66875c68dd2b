#!/usr/bin/env bash
# The move model: the forecast's error and coverage on simulated games and on real people, beside
# the rule of 2 points a move and the plain fits; convergence; the paper's fit against SciPy; and
# the time for 6,000 levels. Errors are mean absolute errors, in points; coverage is of the 90%
# intervals.
# shellcheck source=tests/bench/lib.sh
source "$(dirname "$0")/lib.sh"
need_shared

helper() { "$PYTHON" "$TOP/tests/bench/forecast.py" "$@"; }
scipy() { "$PYTHON" -B "$TOP/tests/bench/forecast_scipy.py" "$@"; }

# forecast DELTAS ARGUMENT...: our forecasts, and both kinds of fit.
forecast() {
    local deltas=$1 fit
    shift
    levelscope whatif --delta="$deltas" --format csv "$@" >"$SCRATCH/whatif.csv"
    for fit in censored paper; do
        levelscope levels --fit $fit --format csv "$@" >"$SCRATCH/$fit.csv"
    done
}

# score NAME TRUTH DELTA...
score() {
    local name=$1 truth=$2 delta ours peers
    shift 2
    for delta; do
        IFS='|' read -r ours peers < <(helper score "$SCRATCH" "$truth" "$delta")
        figure "$name at $delta: error; coverage" "$ours" "$peers"
    done
}

converged() {
    figure "$1: fits that converge (30 wins or more)" \
        "$(helper converged "$SCRATCH/censored.csv")" "paper's fit $(helper converged "$SCRATCH/paper.csv")"
}

simulated() {
    local game
    game=$(reference_game "$1")
    forecast -5,2,5 "$game/attempts.csv"
    score "$1" "$game/truth.csv" -5 +2 +5
    converged "$1"
    forecast 2,5 --levels "$game/levels.csv" "$game/attempts.csv"
    score "$1, levels table," "$game/truth.csv" +2 +5
}

# real NAME FILE CUT DELTA: CUT is a limit, or +N for N moves past each puzzle's optimum.
real() {
    helper cut "$SHARED/data/$2" "$3" "$SCRATCH/cut.csv" "$SCRATCH/truth.csv"
    forecast "$4" "$SCRATCH/cut.csv"
    score "$1" "$SCRATCH/truth.csv" "+$4"
    converged "$1"
}

demo() {
    local ours peers
    levelscope simulate --out "$SCRATCH/demo" >/dev/null
    forecast -3,0,2,5 --config "$SCRATCH/demo/levelscope.yaml"
    score demo "$SCRATCH/demo/truth.csv" -3 +2 +5
    converged demo
    IFS='|' read -r ours peers < <(helper score "$SCRATCH" "$SCRATCH/demo/truth.csv" 0 unreleased)
    figure "demo, unreleased levels from bots: error; coverage" "$ours" "$peers"
}

simulated large
simulated small
demo
real "Tower of London" tower-of-london.csv +3 3
real "Rush Hour wins" rush-hour.csv +6 3
real Wordle wordle-counts.csv 4 1
real "Wordle, last guess," wordle-counts.csv 5 1

helper game 6000 >"$SCRATCH/6000.csv"
measure levelscope whatif --delta=-5,5 --format csv "$SCRATCH/6000.csv"
ours="$WALL s"
measure levelscope levels --fit paper --format csv "$SCRATCH/6000.csv"
figure "6,000 levels read, fitted by the paper's method" "$WALL s"
if have_python_peer scipy; then
    levelscope levels --format csv "$SCRATCH/6000.csv" >"$SCRATCH/censored.csv"
    IFS='|' read -r agreement seconds < <(scipy censored "$SCRATCH/6000.csv" "$SCRATCH/censored.csv" 300)
    figure "6,000 levels read, fitted and forecast" "$ours" "SciPy's fits alone $seconds s (from 300)"
    figure "Censored fit: largest gap to SciPy's scale" "$agreement"

    helper count "$(reference_game large)/attempts.csv" >"$SCRATCH/large.csv"
    levelscope levels --fit paper --format csv "$SCRATCH/large.csv" >"$SCRATCH/paper.csv"
    figure "Paper's fit on large: largest gap to SciPy's" "$(scipy paper "$SCRATCH/large.csv" "$SCRATCH/paper.csv" 150)"
else
    figure "6,000 levels read, fitted and forecast" "$ours"
fi
