#!/bin/bash
# A per-level summary on the screen.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# Twelve levels, each of which got three more moves and went from 40% to about 55%.
patched_summary() {
    local level
    echo level,patch,moves,players,attempts,wins
    for level in {1..12}; do
        echo "$level,1.0,20,$((2100 - level * 9)),5000,2000"
        echo "$level,1.1,23,$((3000 - level * 9)),5000,$((2700 + level * 10))"
    done
}

test_the_slider_works_and_what_is_missing_names_its_columns() {
    patched_summary >summary.csv
    open_screen summary.csv
    shows "A summary has no histogram"
    press Right Right
    shows "23 → 25"
    shows "the changes say little"
    press 4
    shows "A summary has no single players"
}

test_the_overview_promises_no_forecast_where_there_is_no_slider() {
    printf '%s\n' level,patch,moves,attempts,wins 1,1.0,20,60,30 1,1.1,21,60,31 2,1.0,20,60,25 >summary.csv
    open_screen summary.csv
    press BTab
    shows_pattern "Forecasts +No forecast: the summary has too few changes"
}

run_tests
