#!/bin/bash
# What is said of the players: the factors' findings, the cohorts' verdicts, and the chances of
# leaving and of buying. PARTS chooses among those three.
# shellcheck source=tests/bench/lib.sh
. "$(dirname "$0")/lib.sh"
need_shared
PARTS=${PARTS:-findings cohorts prospects}

# pick COLUMN...: those columns of the CSV on standard input, parted by spaces, with - for none.
pick() {
    awk -F, -v names="$*" '
        NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; count = split(names, wanted, " "); next }
        { for (i = 1; i <= count; i++) {
            cell = $at[wanted[i]]
            printf "%s%s", cell == "" ? "-" : cell, i < count ? " " : "\n" } }'
}

demo_game() {
    local folder=$BENCH_DATA/demo_$1
    [[ -s $folder/truth.csv ]] || levelscope simulate --seed "$1" --out "$folder" >&2
    echo "$folder"
}

# shuffled SEED FILE: a table whose ids have been dealt to its rows at random.
shuffled() {
    awk -F, -v OFS=, -v seed="$1" 'NR == 1 { print; next } { id[NR] = $1; row[NR] = $0 }
        END { srand(seed)
            for (i = NR; i > 1; i--) {
                j = 2 + int(rand() * (i - 1)); $0 = row[i]; $1 = id[j]; id[j] = id[i]; print } }' "$2"
}

# named ATTEMPTS LEVELS PLAYERS: the kind and the attribute of each finding that names one.
named() {
    levelscope factors --section findings --format csv "$1" --levels "$2" --players "$3" 2>/dev/null |
        pick kind attribute | sed '/ -$/d'
}

findings() {
    local seed game planted=0 false_games=0
    for seed in {1..10}; do
        game=$(demo_game "$seed")
        named "$game"/{attempts,levels,players}.csv >"$SCRATCH/named"
        ! grep -qx 'group ice' "$SCRATCH/named" || planted=$((planted + 1))
        # The second column is the move limit, which is no attribute to shuffle.
        shuffled "$seed" "$game/levels.csv" | cut -d, -f1,3- >"$SCRATCH/levels.csv"
        shuffled "$seed" "$game/players.csv" >"$SCRATCH/players.csv"
        named "$game/attempts.csv" "$SCRATCH"/{levels,players}.csv >"$SCRATCH/named"
        [[ ! -s $SCRATCH/named ]] || false_games=$((false_games + 1))
    done
    figure "demo: games in which ice is named as hard for a group" "$planted of 10"
    figure "demo, shuffled attributes: games that name any" "$false_games of 10"
}

# Each week's verdict, oldest first. It does not depend on the player model, which is kept short.
verdicts() { levelscope cohorts --by week --sweeps 4 --format csv "$1" 2>/dev/null | pick skill; }

# splice GAME OTHER: the first game, with those who start in its last week as they are in the other.
splice() {
    awk -F, 'FNR == 1 { if (NR == 1) print; next }
        $1 != player { player = $1; newest = $NF >= "2026-02-23" }
        newest == (NR != FNR)' "$1/attempts.csv" "$2/attempts.csv"
}

cohorts() {
    local seed game settings=(players=4000 days=60) false_games=0 found=0
    for seed in {1..10}; do
        game=$(live_game "$seed" "${settings[@]}")
        verdicts "$game/attempts.csv" >"$SCRATCH/verdicts"
        ! grep -qE 'weaker|stronger' "$SCRATCH/verdicts" || false_games=$((false_games + 1))
        ((seed <= 5)) || continue
        splice "$game" "$(live_game "$seed" "${settings[@]}" patch=-0.05)" >"$SCRATCH/spliced.csv"
        [[ $(verdicts "$SCRATCH/spliced.csv" | tail -n 1) != weaker ]] || found=$((found + 1))
    done
    figure "equal cohorts: games in which any gets a verdict" "$false_games of 10"
    figure "a newest cohort that needs 5% more moves: called weaker" "$found of 5"
}

prospects() {
    local settings deed loss rate_loss miss
    for settings in "1 players=15000 changes=20" "2 players=15000 hurt=0" "3 players=15000 boredom=1"; do
        # shellcheck disable=SC2086
        levelscope evaluate --model fm-logit --observe 30 --max-factors 0 --section prospects \
            --format csv "$(live_game $settings)/attempts.csv" 2>/dev/null |
            pick chance_of log_loss rate_log_loss miss >"$SCRATCH/scores"
        while read -r deed loss rate_loss miss; do
            figure "${settings##* }, $deed: log loss" "$(calculate %.3f "$loss")" \
                "level's own rate $(calculate %.3f "$rate_loss")"
            figure "${settings##* }, $deed: a decile's mean miss" "$(calculate %.1f "100 * $miss") points"
        done <"$SCRATCH/scores"
    done
}

for part in $PARTS; do "$part"; done
