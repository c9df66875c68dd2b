#!/usr/bin/env bash
# No argument is ignored in silence, and none that matters is said to be.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

copy_release() { install -m 644 "$TOP"/tests/fixtures/release/* .; }

# Each line is a command, then after "|" an argument, then the end of its warning.
test_an_argument_with_no_effect_is_warned_of_and_has_none() {
    local command argument warning
    copy_release
    while IFS='|' read -r command argument warning; do
        # shellcheck disable=SC2086
        run 0 levelscope $command
        lacks err "no effect"
        mv out plain
        # shellcheck disable=SC2086
        run 0 levelscope $command $argument
        contains err "warning: ${argument%%=*} has no effect on $warning"
        same plain out
    done <<'END'
levels game.lvs|--section=all|levels.
levels game.lvs|--target=30%|levels without --select.
levels game.lvs|--column=level=stage|levels with a project file; give it to import.
levels attempts.csv.gz|--limit-key=moves|levels without --levels.
show --level 3 --format csv game.lvs|--width=50|show with --format csv.
whatif --delta=-3,3 game.lvs|--fit=paper|whatif.
whatif --delta=-3,3 game.lvs|--churn-days=1|whatif.
problems game.lvs|--max-change=1|problems.
plan --plan plan.yaml --export game.lvs|--level=6|plan with --export.
plan --plan plan.yaml --export game.lvs|--target=20%|plan with --export.
compare --by group game.lvs|--plan=plan.yaml|compare with --by.
factors game.lvs|--aid=with|factors.
factors game.lvs|--stuck=2|factors without --player.
predict --pairs pairs.csv --model fm-features --sweeps 5 game.lvs|--attempt=1|predict.
predict --pairs pairs.csv game.lvs|--trees=3|predict without --model forest.
predict --pairs pairs.csv --model forest --trees 3 game.lvs|--count-quits|predict.
predict --pairs pairs.csv --model forest --trees 3 game.lvs|--sweeps=3|predict with --model forest.
cohorts game.lvs|--groups=2|cohorts without --by skill.
import --list --into game.lvs|attempts.csv.gz|import with --list.
sql|game.lvs|sql: give a sample of the table.
END
}

test_a_value_that_a_later_one_replaces_is_warned_of() {
    copy_release
    run 0 levelscope levels --levels absent.csv --levels levels.csv --format csv --format csv game.lvs
    contains err "--levels takes one value, so 'levels.csv' is used and 'absent.csv' is not."
    lacks err --format
}

test_the_config_may_hold_what_a_command_has_no_use_for() {
    copy_release
    printf 'data: game.lvs\ntrees: 5\nchurn_days: 3\nformat: csv\n' >levelscope.yaml
    run 0 levelscope factors --format json
    lacks err "no effect"
    lacks err "one value"
    run 0 levelscope import --list game.lvs
    equal "$(cat err)" ""
}

run_tests
