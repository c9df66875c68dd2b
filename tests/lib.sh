# shellcheck shell=bash
# What every shell test sources. A test is a function named test_*, and the file ends with
# run_tests. Each runs under `set -e` in an empty folder of its own, and reports in TAP.

TOP=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD=${BUILD:-$TOP}
SHARED=${LEVELSCOPE_SHARED:-$TOP/../shared}
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
export PATH=$BUILD:$PATH XDG_CONFIG_HOME=$SCRATCH/config XDG_STATE_HOME=$SCRATCH/state
export LC_ALL=C.UTF-8

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "$*" >"$SCRATCH/skipped"
    exit 0
}

# Skips the test unless the programs are installed.
need() {
    local program
    for program; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
}

# Skips the test unless the reference data, which is not part of the project, is there.
need_shared() {
    [[ -d $SHARED/data ]] || skip "no reference data"
}

# run STATUS COMMAND...: keeps the command's output in ./out and ./err, and checks its status.
run() {
    local expected=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    ((status == expected)) || fail "$*: status $status, not $expected: $(cat err)"
}

contains() { grep -qF -- "$2" "$1" || fail "$1 lacks '$2': $(head -n 40 "$1")"; }
lacks() { ! grep -qF -- "$2" "$1" || fail "$1 has '$2': $(grep -F -- "$2" "$1" | head -n 5)"; }
equal() { [[ $1 == "$2" ]] || fail "got '$1', not '$2'"; }
same() { diff -u "$1" "$2" >&2 || fail "$1 and $2 differ"; }

# near ACTUAL EXPECTED TOLERANCE
near() {
    awk -v a="$1" -v e="$2" -v t="$3" 'BEGIN { exit !(a ~ /^-?[0-9]/ && a - e <= t && e - a <= t) }' ||
        fail "got '$1', not $2 within $3"
}

# cell FILE KEY COLUMN: from plain CSV, the named column of the rows whose first field is KEY.
cell() {
    awk -F, -v key="$2" -v name="$3" '
        NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) column = i }
        NR > 1 && column && $1 == key { print $column }' "$1"
}

# Counted rows whose wins pile up on the last move, so that no back-test foresees them.
piled_game() {
    awk 'BEGIN {
        print "level,outcome,moves_used,move_limit,count"
        for (level = 1; level <= 12; level++) {
            for (moves = 11; moves <= 20; moves++)
                print level ",win," moves ",20," (moves < 20 ? 500 : 2500)
            print level ",fail,20,20,5000"
        }
    }'
}

# leaving_game CHANCE: writes game.csv, where a player a quarter of an hour joins a game of 20
# levels, of which every fourth is the hardest. Each failure drives one away with that chance, and
# each win with 1%. Level 10 loses six times as many. The same in every awk.
leaving_game() {
    awk -v chance="$1" 'function draw() { return (state = state * 16807 % 2147483647) / 2147483647 }
    BEGIN {
        print "player,level,outcome,moves_used,move_limit,boosters,extra_moves,time"
        state = 12345
        for (player = 0; player < 4000; player++) {
            time = 1767225600 + 900 * player
            for (level = 1; level <= 20;) {
                moves = int(9 + (level + 3) % 4 + 5 * (draw() + draw() + draw() + draw()))
                extra = moves > 20 && draw() < 0.1 ? 5 : 0
                won = moves <= 20 + extra
                printf "%d,%d,%s,%d,20,%d,%d,%d\n", player, level, won ? "win" : "fail",
                    won ? moves : 20 + extra, draw() < 0.05, extra, time += 120
                if (draw() < (won ? 0.01 : chance) * (level == 10 ? 6 : 1)) break
                level += won
            }
        }
    }' >game.csv
}

# With ONLY set, runs just the tests whose names contain it.
run_tests() {
    local name number=0 failed=0 status
    for name in $(compgen -A function test_ | grep -F -- "${ONLY:-}"); do
        number=$((number + 1))
        mkdir "$SCRATCH/$name"
        rm -f "$SCRATCH/skipped"
        (
            set -e
            cd "$SCRATCH/$name"
            "$name"
        ) >"$SCRATCH/log" 2>&1
        status=$?
        if ((status != 0)); then
            failed=1
            echo "not ok $number - ${name#test_}"
            sed 's/^/# /' "$SCRATCH/log"
        elif [[ -f $SCRATCH/skipped ]]; then
            echo "ok $number - ${name#test_} # SKIP $(cat "$SCRATCH/skipped")"
        else
            echo "ok $number - ${name#test_}"
        fi
    done
    echo "1..$number"
    return "$failed"
}
