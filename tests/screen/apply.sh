#!/bin/bash
# From the demo's screen to a diff of its level file.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

test_a_plan_made_on_the_demo_is_applied_by_one_command() {
    open_screen demo --sweeps 5
    press 5 a Enter
    shows "1 change"
    press q
    ends_with 0
    run 0 levelscope apply
    contains out "+++ levelscope-demo-levels.json"
    contains err "1 limit in 1 file"

    printf 'level,move_limit\n1,20\n' >own.csv
    run 1 levelscope apply own.csv
    contains err "no planned change"
}

run_tests
