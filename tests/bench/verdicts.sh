#!/bin/bash
# What compare says when who plays shifts, when it is run every day, and of a plan that has shipped.
# shellcheck source=tests/bench/lib.sh
. "$(dirname "$0")/lib.sh"
need_shared
SEEDS=${SEEDS:-1 2}
EVE=2026-03-13 # with any patch, all of a live game's changes ship on the next day

compare() { levelscope compare --format csv "$@" 2>/dev/null | tail -n +2; }

# shift_mix FILE SIGN: keeps the weaker half of those who start by the eve, and the stronger half of
# the rest; or with -1 the reverse. A player's results on levels 1 to 10, which never change, say
# which half they are in.
shift_mix() {
    awk -F, -v sign="$2" -v eve="$EVE" '
        FNR == 1 { if (NR > 1) print; next }
        NR == FNR {
            if (!($1 in late)) late[$1] = substr($NF, 1, 10) > eve
            if ($2 <= 10) { failures[$1] += $3 != "win"; all += $3 != "win" }
            next
        }
        !usual { usual = all / length(late) }
        (failures[$1] < usual) == (late[$1] == (sign > 0))' "$1" "$1"
}

# judge SHARE: reads compare's rows, of changes by at least that share of the limit. More moves truly
# make a level easier.
judge() {
    awk -F, -v share="$1" '($3 - $2) ^ 2 >= (share * $2) ^ 2 {
            n++; truth = $3 > $2 ? "easier" : "harder"; right += $10 == truth
            backwards += $10 != truth && $10 != "unclear"; raw += ($6 > 0) != ($3 > $2) }
        END { printf "%d of %d; %d|raw change backwards: %d\n", right, n, backwards, raw }'
}

# plan_on_the_eve FILE: the game's changes, forecast from the data before they shipped.
plan_on_the_eve() {
    printf 'levelscope_plan: 1\nchanges:\n'
    levelscope whatif --until "$EVE" --delta=-5,-4,-3,-2,2,3,4,5 --format csv "$1" 2>/dev/null | awk -F, '
        NR == FNR { shipped[$1] = $2; next }
        FNR > 1 && shipped[$1] == $3 {
            printf "- {level: %s, move_limit: %d, new_limit: %d, completion_rate: %s, low: %s, high: %s}\n",
                $1, $2, $3, $5, $6, $7 }' "${1%/*}/levels.csv" -
}

for seed in $SEEDS; do
    compare "$(live_game "$seed" players=15000 changes=20 patch=0.1)/attempts.csv" >>"$SCRATCH/patch"
    game=$(live_game "$seed" players=15000 changes=20 patch=1e-9)/attempts.csv
    for sign in 1 -1; do
        shift_mix "$game" "$sign" | compare - >>"$SCRATCH/mix"
    done

    plan_on_the_eve "$game" >"$SCRATCH/plan.yaml"
    compare --by plan --plan "$SCRATCH/plan.yaml" "$game" | sed 's/^[^,]*,/&completion,/' >>"$SCRATCH/scores"
    compare --by plan --plan "$SCRATCH/plan.yaml" --section journey "$game" >>"$SCRATCH/scores"
done
for shift in mix patch; do
    IFS='|' read -r ours raw < <(judge 0 <"$SCRATCH/$shift")
    figure "verdicts under a shift ($shift): right; backwards" "$ours" "$raw"
    IFS='|' read -r ours raw < <(judge 0.1 <"$SCRATCH/$shift")
    figure "  changes of a tenth of the limit or more" "$ours" "$raw"
done
for measure in completion leavers purchases boosters; do
    figure "shipped changes as forecast: $measure" "$(awk -F, -v measure="$measure" '
        $1 != "all" && $2 == measure && / forecast/ { n++; held += /,as forecast/ }
        END { printf "%.0f%% of %d", 100 * held / n, n }' "$SCRATCH/scores")" "should be about 90%"
done

# Each run deals the same players into two groups anew. A verdict on any level, of any measure, on
# any day counts against it.
game=$(live_game 1 players=2000 levels=12 days=21)
verdicts=0
for run in {1..30}; do
    awk -F, -v run="$run" 'BEGIN { srand(run) } NR == 1 { print $0 ",group"; next }
        !($1 in group) { group[$1] = rand() < 0.5 ? "a" : "b" } { print $0 "," group[$1] }' \
        "$game/attempts.csv" >"$SCRATCH/groups.csv"
    for day in {01..21}; do
        levelscope compare --by group --until "2026-01-$day" --format json "$SCRATCH/groups.csv" 2>/dev/null
    done >"$SCRATCH/looks"
    if grep -qE '"verdict": *"(easier|harder|more|less)"' "$SCRATCH/looks"; then ((++verdicts)); fi
done
figure "A/A runs with a verdict in 21 daily looks" "$verdicts of 30" "target: 3 or fewer"
