#!/bin/bash
# The demo's opening time, the problems found in simulated games, and the limits that plan picks.
# shellcheck source=tests/bench/lib.sh
. "$(dirname "$0")/lib.sh"
SEEDS=${SEEDS:-1 2 3 4 5}

figure "demo: to the first screen" "$("$BUILD/tests/bench/first_screen" levelscope demo) s" "target: 3 s"

# survey PLANT SEED [OPTION...]: leaves the game in $SCRATCH/game and its problems in found.csv.
survey() {
    levelscope simulate --out "$SCRATCH/game" --plant "$1" --seed "$2" "${@:3}"
    levelscope problems --config "$SCRATCH/game/levelscope.yaml" --format csv \
        --select level,last_level,problem >"$SCRATCH/found.csv" 2>/dev/null
}

# Prints each level that is flagged, with its problem.
flagged() { awk -F, 'NR > 1 { for (l = $1; l <= $2; l++) print l "," $3 }' "$SCRATCH/found.csv"; }

# A line for each problem planted: its kind, and whether it was found as that kind. A run is one
# problem, found if most of its levels are.
for seed in $SEEDS; do
    survey problems "$seed"
    flagged | awk -F, '
        NR == FNR { found[$0]; next }
        FNR == 1 { next }
        $2 != kind || $1 != last + 1 { kinds[++n] = kind = $2 }
        { last = $1; levels[n]++; hits[n] += $0 in found }
        END { for (i = 1; i <= n; i++) print kinds[i] "," (2 * hits[i] > levels[i]) }' \
        - "$SCRATCH/game/planted.csv"
done >"$SCRATCH/planted"
share() { awk -F, -v kind="$1" '$1 ~ kind { n++; k += $2 } END { printf "%.1f%% of %d", 100 * k / n, n }' "$2"; }
figure "problems: planted ones found, as their kind" "$(share . "$SCRATCH/planted")" "target: 90% or more"
cut -d, -f1 "$SCRATCH/planted" | sort -u | while read -r kind; do
    figure "  $kind" "$(share "$kind" "$SCRATCH/planted")"
done

# false_flags SEED [OPTION...]: a line for each level, and whether it was flagged with none planted.
false_flags() {
    survey none "$@"
    flagged | awk -F, 'FILENAME == "-" { found[$1]; next } FNR > 1 { print "level," ($1 in found) }' \
        - "$SCRATCH/game/levels.csv"
}
for seed in $SEEDS; do false_flags "$seed"; done >"$SCRATCH/clean"
figure "problems: levels flagged with none planted" "$(share . "$SCRATCH/clean")" "target: 1% or less"
false_flags 1 --level-count 2000 --player-count 300 >"$SCRATCH/clean"
figure "  in a long game with few players" "$(share . "$SCRATCH/clean")"

need_shared
large=$(reference_game large)
levelscope plan --target 0.5 --max-change 5 --format csv "$large/attempts.csv" >"$SCRATCH/plan.csv" 2>/dev/null

# best_limits PLAN: over the levels whose true rates within 5 moves span the target. With no PLAN,
# the limit is picked by the designers' rule of 2 points a move.
best_limits() {
    awk -F, -v rule=$(($# == 0)) '
        function abs(x) { return x < 0 ? -x : x }
        FNR == 1 { next }
        FILENAME !~ /truth/ { picked[$1] = $3 - $2; next }
        abs($3) <= 5 {
            rate[$1, $3] = $4
            if (!($1 in best) || abs($4 - 0.5) < abs(rate[$1, best[$1]] - 0.5)) best[$1] = $3
        }
        END {
            for (l in best) {
                if (rate[l, -5] > 0.5 || rate[l, 5] < 0.5) continue
                if (rule) picked[l] = sprintf("%.0f", (0.5 - rate[l, 0]) / 0.02) + 0
                if (abs(picked[l]) > 5) picked[l] = picked[l] < 0 ? -5 : 5
                n++; exact += picked[l] == best[l]; near += abs(picked[l] - best[l]) <= 1
            }
            printf "%.1f%% of %d (%.0f%% exact)", 100 * near / n, n, 100 * exact / n
        }' "$@" "$large/truth.csv"
}
figure "plan, large: the best limit or one next to it" "$(best_limits "$SCRATCH/plan.csv")" \
    "2 points a move: $(best_limits)"
