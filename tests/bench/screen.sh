#!/bin/bash
# The screen with 6,000 levels and 759,382 players loaded: repaints, bytes sent, and idling.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# Simulated: each player passes three levels in a row, with log-normal moves. After a failure some
# buy moves and some leave, so that there are players to keep and purchases to weigh.
game=$BENCH_DATA/screen/attempts.csv
if [[ ! -s $game ]]; then
    mkdir -p "${game%/*}"
    awk 'function normal() { return sqrt(-2 * log(1 - rand())) * cos(6.2831853 * rand()) }
    BEGIN {
        srand(1)
        print "player,level,outcome,moves_used,move_limit,time,extra_moves"
        for (player = 0; player < 759382; player++) {
            slowness = 0.1 * normal()
            time = 1767225600 + int(rand() * 8e6)
            for (level = player % 5998 + 1; level <= player % 5998 + 3; level++) {
                limit = 20 + level % 15
                do {
                    moves = int(limit * exp(level % 7 * 0.03 - 0.2 + slowness + 0.25 * normal())) + 1
                    bought = moves > limit && moves <= limit + 5 && rand() < 0.1 ? 5 : 0
                    won = moves <= limit + bought
                    printf "%d,%d,%d,%d,%d,%d,%d\n", player, level, won, won ? moves : limit, limit,
                        time += 90, bought
                } while (!won && rand() > 0.1)
                if (!won) break
            }
        }
    }' >"$game.part"
    mv "$game.part" "$game"
fi

cd "$SCRATCH"
"$BUILD/tests/bench/screen_speed" levelscope "$game" --target 0.6 --sweeps 20 >figures
measured() { sed -n "s/^$1 //p" figures; }
figure "any key, 99th percentile of $(measured keys) repaints" "$(measured waited_p99) ms" "at most 16"
figure "  the median" "$(measured waited_median) ms"
figure "  the slowest" "$(measured waited_slowest)" "at most 30"
figure "  processor time alone, 99th percentile" "$(measured worked_p99) ms"
figure "  processor time alone, the slowest" "$(measured worked_slowest)"
figure "the longest planning, to its end" "$(measured finished_slowest)"
figure "a slider key, 99th percentile" "$(measured slider_ms) ms" "at most 16"
figure "a slider step at 80x24, the most" "$(measured slider_bytes) bytes" "at most 1,024"
figure "  the median" "$(measured slider_median_bytes) bytes"
figure "idle for 5 s" "$(measured idle_ms) ms, $(measured idle_bytes) bytes" "none"
figure "from a dropped connection to the end of the process" "$(measured hang_up_ms) ms" "at most 1,000"
