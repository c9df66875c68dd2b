#!/usr/bin/env bash
# What a plan does to players kept, attempts, purchases and boosters, against replaying the
# simulated game under that plan. PARTS and SEEDS choose less than everything.
# shellcheck source=tests/bench/lib.sh
source "$(dirname "$0")/lib.sh"
cd "$SCRATCH"

# replay PLAN SEED SETTING...: prints the file of the true journey under a CSV of level,new_limit.
replay() {
    local file
    file=$(live_game "${@:2}")/journey-$(cksum <"$1" | cut -d ' ' -f 1)${COHORT:+-$COHORT}.csv
    if [[ ! -s $file ]]; then
        live - "seed=$2" "${@:3}" "plan=$1" ${COHORT:+"cohort=$COHORT"} >"$file.part"
        mv "$file.part" "$file"
    fi
    echo "$file"
}

# true_changes PLAN SEED SETTING...: prints MEASURE,CHANGE for each of the four.
true_changes() {
    awk -F, 'FNR == 1 { run++; next }
        { sum[run, 4] = $4; for (i = 5; i <= 7; i++) sum[run, i] += $i }
        END { split("kept attempts purchases boosters", name, " ")
              for (i = 4; i <= 7; i++) print name[i - 3] "," sum[2, i] / sum[1, i] - 1 }' \
        "$(replay /dev/null "${@:2}")" "$(replay "$@")"
}

# Each of these turns today's true journey into level,move_limit,new_limit.
ease() {
    awk -F, 'NR > 1 { print $5 / $4, $1 "," $2 "," $2 + 4 }' "$1" | sort -gr | sed -n '1,20s/.* //p' | sort -n
}
tighten() { awk -F, 'NR > 1 && $1 >= 41 && $1 <= 70 { print $1 "," $2 "," $2 - 4 }' "$1"; }

as_plan_file() {
    awk -F, 'BEGIN { print "levelscope_plan: 1\nchanges:" }
        { printf "- {level: \"%s\", move_limit: %d, new_limit: %d}\n", $1, $2, $3 }'
}

# forecast PLAN SEED SETTING...: prints MEASURE,TRUTH,CHANGE,LOW,HIGH for each of the four.
forecast() {
    "$1" "$(replay /dev/null "${@:2}")" >changes
    as_plan_file <changes >plan.yaml
    cut -d, -f 1,3 changes >changes.csv
    levelscope journey --total --plan plan.yaml --format csv "$(live_game "${@:2}")/attempts.csv" \
        2>/dev/null | sed 1d | cut -d, -f 4-6 >forecasts
    true_changes changes.csv "${@:2}" | paste -d, - forecasts
}

# score NAME MEASURES: sums up the lines of `forecast`, for the measures that match.
score() {
    figure "$1" "$(awk -F, -v measures="$2" 'function abs(x) { return x < 0 ? -x : x }
        $1 ~ measures {
            miss = abs($3 - $2); size = abs($2); n++; truth += $2; said += $3; missed += miss
            quarter += miss <= size / 4 || miss <= 0.007; tenth += miss <= size / 10
            held += $4 <= $2 && $2 <= $5 }
        END { if (measures != ".") printf "true %+.1f%%, forecast %+.1f%%; ", 100 * truth / n, 100 * said / n
              printf "%.2f points off; of %d, %d in a quarter, %d in a tenth, %d held",
                  100 * missed / n, n, quarter, tenth, held }')"
}

# two_plans SEEDS MEASURES SETTING...
two_plans() {
    local plan seed measure name=${3:+${*:3}, }
    for plan in ease tighten; do
        for seed in ${SEEDS:-$1}; do forecast $plan "$seed" "${@:3}"; done >$plan.csv
        for measure in $2; do score "$name$plan: $measure" "$measure" <$plan.csv; done
    done
    cat ease.csv tighten.csv | score "${name}both plans, every measure" .
}

plans() { two_plans "$(seq 10)" "kept attempts purchases boosters"; }

unlinked() {
    local COHORT=50000
    two_plans 1 kept hurt=0
    two_plans 1 kept boredom=1
}

reacting() {
    local setting COHORT=50000
    for setting in relax=0.3 dawdle=0.5 patch=0.1; do
        two_plans 1 kept players=15000 changes=20 $setting
    done
}

keep() {
    local seed
    for seed in ${SEEDS:-1 2 3}; do
        levelscope plan --keep-players --changes 20 --max-change 4 --max-purchase-loss 0 \
            --format csv --select level,new_limit "$(live_game "$seed")/attempts.csv" >keep.csv 2>/dev/null
        figure "keep-players replayed, seed $seed" "$(true_changes keep.csv "$seed" |
            awk -F, '/kept|purchases/ { printf "%s%s %+.2f%%", (NR > 1 ? ", " : ""), $1, 100 * $2 }')"
    done
}

# own_game PREFIX ARGUMENT
own_game() {
    local name result
    while IFS='|' read -r name result; do
        figure "$1$name" "$result"
    done < <("$BUILD/tests/bench/journey_game" "$2")
}

second() { own_game "second game, " accuracy; }
speed() { own_game "6,000 levels, " speed; }

for part in ${PARTS:-second speed plans unlinked reacting keep}; do
    [[ $part == second || $part == speed ]] || need_shared
    "$part"
done
