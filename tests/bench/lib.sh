# shellcheck shell=bash
# What every benchmark sources. Peers are found on PATH. The reference games come from a generator
# that is not part of the project, and are kept in BENCH_DATA between runs.

set -euo pipefail
TOP=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=${BUILD:-$TOP}
SHARED=${LEVELSCOPE_SHARED:-$TOP/../shared}
BENCH_DATA=${BENCH_DATA:-$BUILD/bench-data}
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
export PATH=$BUILD:$PATH XDG_CONFIG_HOME=$SCRATCH/config XDG_STATE_HOME=$SCRATCH/state
export LC_ALL=C.UTF-8

# figure WHAT OURS [PEER]
figure() { printf '%-58s %-22s %s\n' "$1" "$2" "${3:-}"; }

# Whether a peer is installed; says so when it is not.
have_peer() {
    command -v "$1" >/dev/null && return
    echo "($1 is not on PATH: no comparison)"
    return 1
}

# Whether $PYTHON can import a peer; says so when it cannot.
PYTHON=${PYTHON:-python3}
have_python_peer() {
    "$PYTHON" -c "import $1" 2>/dev/null && return
    echo "($PYTHON cannot import $1: no comparison)"
    return 1
}

# Ends the benchmark unless the reference data is there.
need_shared() {
    [[ -d $SHARED/sim ]] && return
    echo "(no reference data: set LEVELSCOPE_SHARED)"
    exit 0
}

# reference_game NAME: prints the folder of a simulated reference game, making it if need be.
reference_game() {
    local folder=$BENCH_DATA/$1 settings
    case $1 in
    large) settings=(12000 150 1 0.001) ;;
    large10) settings=(120000 150 1 0.001) ;;
    small) settings=(150 150 3 0.001) ;;
    pairs) settings=(14000 500 2 0.0004 pairs) ;;
    paper) settings=(759382 500 4 0.0006 pairs) ;;
    esac
    if [[ ! -s $folder/truth.csv ]]; then
        mkdir -p "$folder"
        cc -O2 -o "$SCRATCH/players" "$SHARED/sim/players.c" -lm
        "$SCRATCH/players" "$SHARED/sim/quantiles.tsv" "$folder" "${settings[@]}"
    fi
    echo "$folder"
}

# live ARGUMENT...: runs the generator of simulated games whose players react, leave and buy.
live() {
    [[ -x $BENCH_DATA/live ]] || {
        mkdir -p "$BENCH_DATA"
        cc -O2 -o "$BENCH_DATA/live" "$SHARED/sim/live.c" -lm
    }
    "$BENCH_DATA/live" "$SHARED/sim/quantiles.tsv" "$@"
}

# live_game SEED SETTING...: prints the folder of such a game, making it if need be.
live_game() {
    local name="live $*"
    local folder=$BENCH_DATA/${name// /_}
    if [[ ! -s $folder/truth.csv ]]; then
        mkdir -p "$folder"
        live "$folder" "seed=$1" "${@:2}" >&2
    fi
    echo "$folder"
}

# measure COMMAND...: sets WALL (seconds) and PEAK (MB), and keeps the output in $SCRATCH/out.
measure() {
    local start=$EPOCHREALTIME
    env time -f %M -o "$SCRATCH/peak" "$@" >"$SCRATCH/out"
    WALL=$(calculate %.3f "$EPOCHREALTIME - $start")
    PEAK=$(calculate %.0f "$(tail -n 1 "$SCRATCH/peak") * 1024 / 1e6")
    export WALL PEAK
}

# calculate FORMAT EXPRESSION
calculate() { awk "BEGIN { printf \"$1\", ($2) }"; }
