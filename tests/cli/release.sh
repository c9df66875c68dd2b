#!/usr/bin/env bash
# The two promises to release d83122b, held to the files that it made: scripts keep working, and
# what it wrote opens whole.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

copy_release() { install -m 644 "$TOP"/tests/fixtures/release/* .; }

# begins_with RELEASED TODAY: a line of CSV may only have grown at its end.
begins_with() { [[ $2, == "$1",* ]]; }

test_every_command_takes_its_flags() {
    local command flags flag
    copy_release
    while read -r command flags; do
        levelscope --complete "$command" -- | cut -f1 >taken
        for flag in $flags; do
            grep -qx -- "$flag" taken || fail "$command has lost $flag"
        done
        [[ $command == game.lvs ]] || levelscope "$command" --help | grep -q "levelscope $command"
    done <flags.txt
}

test_exit_codes_stay_and_new_columns_follow_the_released_ones() {
    local released arguments header status broken=0
    copy_release
    while IFS=$'\t' read -r released arguments header; do
        status=0
        # shellcheck disable=SC2086
        levelscope $arguments --format csv --threads 1 >out 2>err || status=$?
        if ((status != released)) || ! begins_with "$header" "$(head -n 1 out)"; then
            printf '%s\n  was %s %s\n  is  %s %s\n' "$arguments" "$released" "$header" $status \
                "$(head -q -n 1 out err)"
            broken=1
        fi
    done <headers.tsv
    return $broken
}

test_a_config_with_every_key_opens() {
    copy_release
    run 0 levelscope levels --config every-key.yaml --select level,move_limit,target
    equal "$(cell out 1 move_limit)" 23
    printf 'a,1,win\nb,1,fail\n' >headless.csv
    run 0 levelscope levels --config headless.yaml --format csv headless.csv
    equal "$(cell out 1 completion_rate)" 0.5
}

test_the_project_gives_what_its_files_do() {
    local files=(attempts.csv.gz --levels levels.csv --players players.csv --bots bots.csv) filter
    copy_release
    for filter in --seed=1 --cohort=platform:ios --group=b --since=2026-02-01 --aid=with; do
        levelscope levels --all-versions --select all --format csv "$filter" "${files[@]}" >expected
        run 0 levelscope levels --all-versions --select all --format csv "$filter" game.lvs
        same expected out
    done
    cmp game.lvs "$TOP/tests/fixtures/release/game.lvs"
}

# The models were trained with a seed and sweeps of their own, so that no other would agree.
predicts_as_released() {
    local model
    for model in baseline fm fm-features fm-logit; do
        run 0 levelscope predict --model $model --pairs pairs.csv --format csv game.lvs
        lacks err "cannot be used"
        paste -d, <(cut -d, -f1-3 "predict-$model.csv") <(cut -d, -f3 out) |
            awk -F, 'NR > 1 && !($4 / $3 > 0.999 && $4 / $3 < 1.001) { print; bad = 1 }
                END { exit bad }' || fail "$model predicts otherwise"
    done
}

test_stored_models_of_every_kind_predict_as_they_did() {
    copy_release
    predicts_as_released
    lacks err "older than the data"
}

test_stored_models_outlive_a_rewrite_of_the_project() {
    copy_release
    printf 'level,label\n1,first\n' >label.csv
    run 0 levelscope import --into game.lvs --levels label.csv
    run 0 levelscope import --into game.lvs --remove 5
    predicts_as_released
}

test_the_plan_opens_and_stays_in_its_format() {
    copy_release
    run 0 levelscope plan --plan plan.yaml --export --format csv game.lvs
    same <(cut -d, -f1-4,10 plan.csv) <(cut -d, -f1-4,10 out)
    run 0 levelscope plan --plan plan.yaml --level 12 --limit 40 --save game.lvs
    same "$TOP/tests/fixtures/release/plan.yaml" <(sed '/level: "12"/,$d' plan.yaml)
}

run_tests
