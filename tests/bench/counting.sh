#!/usr/bin/env bash
# What counts, and what counting costs: game-wide steps, first clears, long limits and threads.
# shellcheck source=tests/bench/lib.sh
source "$(dirname "$0")/lib.sh"

while IFS='|' read -r what ours beside; do
    figure "$what" "$ours" "$beside"
done < <("$BUILD/tests/bench/seasons")

# limited_game COLUMNS LIMIT STRETCH: 50 players on 200 levels, who need 10 to 50 times STRETCH.
limited_game() {
    awk -v columns="$1" -v limit="$2" -v stretch="$3" 'BEGIN {
        srand(1)
        print "player,level,outcome," columns
        for (player = 1; player <= 50; player++)
            for (level = 1; level <= 200; level++)
                printf "%d,%d,%s,%d,%d\n", player, level, rand() < 0.7 ? "win" : "fail",
                    stretch * (10 + 20 * rand() + 20 * rand()), limit
    }'
}

# cost NAME COLUMNS LIMIT STRETCH
cost() {
    limited_game "${@:2}" >"$SCRATCH/game.csv"
    levelscope import --into "$SCRATCH/$3.lvs" "$SCRATCH/game.csv" >/dev/null 2>&1
    measure levelscope levels "$SCRATCH/game.csv" 2>/dev/null
    figure "10,000 attempts, $1: levels; project" "$WALL s, $PEAK MB" \
        "$(calculate %.2f "$(wc -c <"$SCRATCH/$3.lvs") / 1e6") MB"
}

cost "timed at an hour" seconds,time_limit 3600 70
cost "a limit of 9999" moves_used,move_limit 9999 1
cost "a limit of 60" moves_used,move_limit 60 1

# Sixteen threads on one core are what a container sees when it has a small share of a large host.
on_one_core() {
    for _ in {1..21}; do
        OMP_NUM_THREADS=16 measure taskset -c 0 levelscope levels "$@" "$SCRATCH/tiny.csv" 2>/dev/null
        echo "$WALL"
    done | sort -g | sed -n 11p
}

head -n 1000 "$SCRATCH/game.csv" >"$SCRATCH/tiny.csv"
figure "1,000 attempts, 16 threads on one core: levels" "$(on_one_core) s" \
    "--threads 1 $(on_one_core --threads 1) s"
