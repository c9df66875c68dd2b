#!/bin/bash
# A short seeded run of each fuzz target. FUZZ_RUNS and FUZZ_SEED make a longer or another one.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

fuzz() {
    "$BUILD/tests/fuzz/fuzz_$1" "${FUZZ_RUNS:-1000}" "${FUZZ_SEED:-1}" \
        "$TOP/tests/fuzz/seeds/$1"/* "${@:2}" ||
        fail "the input, in base64: $(base64 -w 0 last-input)"
}

test_telemetry() {
    gzip -nc "$TOP/tests/fuzz/seeds/telemetry/attempts.csv" >attempts.csv.gz
    ! command -v zstd >/dev/null || zstd -q "$TOP/tests/fuzz/seeds/telemetry/attempts.csv" -o attempts.csv.zst
    fuzz telemetry attempts.csv.*
}

test_tables() { fuzz tables; }
test_levels() { fuzz levels; }
test_config() { fuzz config; }
test_plan() { fuzz plan; }

run_tests
