#!/bin/bash
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# level ID LIMIT ATTEMPTS DATE [GROUP]: counted rows whose wins need 11 to 30 moves, evenly, so
# that each move of the limit is worth 5 points.
level() {
    awk -v id="$1" -v limit="$2" -v n="$3" -v date="$4" -v group="${5:-a}" 'BEGIN {
        for (m = 11; m <= limit; m++) print id ",win," m "," limit "," n / 20 "," date "," group
        print id ",fail," limit "," limit "," n / 20 * (30 - limit) "," date "," group }'
}

# Completion: 70%, 50%, 95%, 70% on a few attempts, and 40%.
write_game() {
    {
        echo level,outcome,moves_used,move_limit,count,time,group
        level 1 24 20000 2026-01-10
        level 2 20 20000 2026-01-10
        level 3 29 20000 2026-01-10
        level 4 24 20 2026-01-10
        level 5 18 20000 2026-01-10
    } >game.csv
}

test_plan_proposes_limits_and_names_what_it_leaves() {
    write_game
    run 0 levelscope plan --target 0.5 --max-change 4 --format csv game.csv
    contains out level,move_limit,new_limit,target,completion_rate,low,high
    equal "$(cut -d, -f1-3 out | tail -n +2 | xargs)" '1,24,20 5,18,20'
    near "$(cell out 1 completion_rate)" 0.5 0.001
    contains err 'Level 3 cannot reach 50.0%: the nearest is 75.0%, with 25 moves.'
    contains err 'Level 4 has too little data'
    run 0 levelscope plan --pattern 1..2=0.5 game.csv
    contains out 'No target: 3 levels (3, 4, 5)'
    run 0 levelscope plan --target 0.2 --max-change 2 --section left_alone --format csv game.csv
    near "$(cell out 1 nearest_rate)" 0.6 0.001
    equal "$(cell out 1 reason)" 'out of reach'
    [[ ! -e levelscope-plan.yaml ]] || fail "saved without --save"
}

test_the_total_effect_is_the_sum_of_attempts_per_win() {
    write_game
    run 0 levelscope plan --target '2 attempts' --range 1..2 --section effect --format csv game.csv
    near "$(cell out 2 attempts)" 3.428571 0.001
    near "$(cell out 2 planned_attempts)" 4 0.001
}

test_a_plan_is_saved_exported_and_scored() {
    write_game
    run 0 levelscope plan --target 0.5 --range 1..2 --save --note '=episode 1' game.csv
    run 0 levelscope plan --level 2 --limit 19 --save game.csv
    run 0 levelscope plan --export --format json game.csv
    equal "$(head -c 1 out)" '['
    contains out 'to ship'
    { level 1 20 2000 2026-02-10 && level 2 22 2000 2026-02-10; } >>game.csv
    run 0 levelscope plan --export --format csv game.csv
    contains err 'Level 2 was planned from 20 to 19 moves, but its live limit is now 22.'
    equal "$(cell out 1 status)" 'as forecast'
    lacks out ',=episode'
    run 0 levelscope compare --plan levelscope-plan.yaml --format csv game.csv
    near "$(cell out 1 actual)" 0.5 0.001
    equal "$(cell out 2 result)" 'not shipped'
    run 0 levelscope plan --remove 2
    lacks levelscope-plan.yaml '"2"'
    run 2 levelscope plan --remove 2
}

test_a_waiting_change_gives_way_only_by_name() {
    write_game
    run 0 levelscope plan --level 1 --limit 22 --note mine --save game.csv
    run 0 levelscope plan --target 0.5 --save game.csv
    contains err 'Level 1 was already planned at 22'
    contains levelscope-plan.yaml 'new_limit: 22'
    run 0 levelscope plan --target 0.5 --level 1 --save game.csv
    contains err 'it is now 20'
    lacks levelscope-plan.yaml 'new_limit: 22'
    contains levelscope-plan.yaml 'note: "mine"'
}

test_the_worst_levels_are_planned_even_if_they_fall_short() {
    write_game
    run 0 levelscope plan --target 0.5 --worst 2 --max-change 4 --format csv game.csv
    equal "$(cut -d, -f1-3 out | tail -n +2 | xargs)" '1,24,20 3,29,25'
}

test_a_format_1_plan_is_read_and_written_back_unchanged() {
    write_game
    cp "$TOP/tests/fixtures/plan-format-1.yaml" plan.yaml
    run 0 levelscope plan --plan plan.yaml --export game.csv
    contains out 'Épisode 1: "too tight" # says support'
    contains out 'Level 10 is in the plan but not in the data.'
    run 0 levelscope plan --plan plan.yaml --level 5 --limit 19 --save game.csv
    run 0 levelscope plan --plan plan.yaml --remove 5
    same "$TOP/tests/fixtures/plan-format-1.yaml" plan.yaml
}

test_damaged_and_newer_plans_are_refused_untouched() {
    write_game
    local edit message
    while IFS='|' read -r edit message; do
        sed "$edit" "$TOP/tests/fixtures/plan-format-1.yaml" | tee before >plan.yaml
        run 1 levelscope plan --plan plan.yaml --target 0.5 --save game.csv
        contains err "$message"
        same before plan.yaml
    done <<'END'
s/plan: 1/plan: 3/|plan.yaml:1: a plan of format 3, from a newer levelscope
1d|plan.yaml:1: not a plan
2,$d|a plan needs a list of changes
$d|plan.yaml:14: a change needs
s/new_limit: 24/new_limt: 24/|plan.yaml:5: unknown key 'new_limt'; the nearest is 'new_limit'
s/new_limit: 24/new_limit: 2.5/|plan.yaml:5: new_limit must be a whole number
s/low: .*/low: 58/|plan.yaml:9: low must be a rate
s/"10"/2/|plan.yaml:14: level 2 is planned twice
5i<<<<<<< HEAD|plan.yaml:
END
}

test_a_level_with_no_limit_is_not_told_to_raise_it() {
    printf '%s\n' level,outcome,moves_used,count 1,win,{8..19},10 1,fail,{5..16},90 >free.csv
    run 0 levelscope problems --target 0.6 --format csv --select level,advice free.csv
    contains out "Ease the board."
}

test_problems_gives_reasons_and_a_level_in_detail() {
    write_game
    printf 'level,label\n1,easy\n2,easy\n3,tutorial\n' >levels.csv
    run 0 levelscope problems --levels levels.csv --band 'easy=65..75%' --band tutorial=0.95 --format csv game.csv
    equal "$(tail -n +2 out)" '2,too hard,,"completion 50.0%, target 65.0-75.0%",'
    contains err 'Churn and drift are not checked'
    run 0 levelscope problems --target 0.7 --level 2 game.csv
    contains out 'Too hard: completion 50.0%, target 70.0%. Raise the limit'
    grep -q 'Moves left on a win  *4.5' out || fail "$(cat out)"
}

test_compare_by_version_date_and_group() {
    write_game
    level 5 22 2000 2026-02-10 b >>game.csv
    local options
    for options in '' '--split 2026-02-01' '--by group' '--before a' '--before ..2026-01-31 --after 2026-02-10'; do
        # shellcheck disable=SC2086 # several words
        run 0 levelscope compare $options --format csv game.csv
        equal "$(wc -l <out) $(cell out 5 verdict)" '2 easier'
        near "$(cell out 5 difference)" 0.2 0.001
    done
    run 0 levelscope compare --before b --level 5 game.csv
    contains out 'From group b to group a: harder'
    contains out '▒ group b  ● group a'
    run 1 levelscope compare --level 1 game.csv
    contains err 'not played on both sides'
}

test_a_change_that_was_rolled_back_is_compared() {
    write_game
    { level 2 24 2000 2026-02-10 && level 2 20 2000 2026-03-10; } >>game.csv
    run 0 levelscope compare --format csv game.csv
    equal "$(cell out 2 limit_before) $(cell out 2 limit_after)" '20 24'
}

test_a_change_remembers_whose_attempts_it_was_planned_on() {
    write_game
    run 0 levelscope plan --group a --level 1 --limit 20 --save game.csv
    level 1 20 2000 2026-02-10 >>game.csv
    run 0 levelscope plan --export --format csv game.csv
    contains err 'Level 1 was planned under the filter group=a'
    equal "$(cell out 1 filter): $(cell out 1 status)" 'group=a: planned under another filter'
    run 0 levelscope compare --by plan --group a --format csv game.csv
    equal "$(cell out 1 result)" 'as forecast'
}

test_bad_usage() {
    write_game
    local arguments message
    while IFS='|' read -r arguments message; do
        # shellcheck disable=SC2086 # several words
        run 2 levelscope $arguments game.csv
        contains err "$message"
    done <<'END'
plan|no level has a target
plan --target 40|'40' is not a target
plan --limit 20|--limit needs --level
plan --target 0.5 --level 9|there is no level '9'
plan --save --export|choose one
problems --pattern 1..5=0.5,high|the pattern for 1..5: 'high' is not a target
compare --by weather|version, group, date or plan
compare --by date|--split DATE
compare --by group|name two of the groups
compare --by group --intended-split half|--intended-split needs
compare --intended-split 1:1|is for --by group
compare --split soon|--split needs a date
compare --before 2026-01-01.. --after 2026-02-01..|overlap
END
}

test_a_stray_row_does_not_stand_for_its_level() {
    awk 'BEGIN { print "player,level,outcome,moves_used,move_limit,time"
        for (i = 0; i < 1000; i++) {
            m = 11 + i % 20
            print i ",1," (m > 24 ? "fail,24" : "win," m) ",24," 1767225600 + 60 * i
        }
        print "stray,1,fail,200,200,1767300000" }' >game.csv
    run 0 levelscope plan --target 0.5 --format csv game.csv
    equal "$(cell out 1 move_limit) $(cell out 1 new_limit)" '24 20'
    run 0 levelscope compare --format csv game.csv
    equal "$(cell out 1 limit_before) $(cell out 1 limit_after)" '24 200'
}

test_a_change_that_was_rolled_back_is_scored_and_not_to_ship() {
    write_game
    run 0 levelscope plan --level 1 --limit 20 --save game.csv
    { level 1 20 2000 2026-02-10 && level 1 24 2000 2026-03-10; } >>game.csv
    local date
    for date in 2026-02-01 2026-12-01; do
        sed -i "s/date: .*/date: $date/" levelscope-plan.yaml
        run 0 levelscope compare --by plan --format csv game.csv
        equal "$(cell out 1 result)" 'rolled back: as forecast'
        run 0 levelscope plan --export --format csv game.csv
        equal "$(cell out 1 status)" 'rolled back'
        contains err 'Level 1 had 20 moves from 2026-02-10 to 2026-02-10, and was rolled back to 24.'
    done
    sed -i 's/date: .*/date: 2026-03-01/' levelscope-plan.yaml
    run 0 levelscope plan --export --format csv game.csv
    equal "$(cell out 1 status)" 'to ship'
}

test_a_change_is_only_proposed_until_it_is_saved() {
    write_game
    run 0 levelscope plan --target 0.5 --worst 3 --format csv game.csv
    equal "$(cell out 1 status)" proposed
    run 0 levelscope plan --target 0.5 --worst 3 --save --format csv game.csv
    equal "$(cell out 1 status)" 'to ship'
}

test_people_see_the_filter_column_only_when_it_is_used() {
    write_game
    run 0 levelscope plan --level 1 --limit 20 --save game.csv
    lacks out filter
    run 0 levelscope plan --export game.csv
    lacks out filter
    run 0 levelscope plan --export --format csv game.csv
    contains out ,filter
    run 0 levelscope plan --group a --level 1 --limit 20 game.csv
    grep -q 'status  *filter' out || fail "$(cat out)"
}

test_a_comparisons_chart_comes_before_its_table() {
    write_game
    level 5 22 2000 2026-02-10 >>game.csv
    run 0 levelscope compare --level 5 game.csv
    equal "$(grep -oE 'When the wins came|to spare' out | xargs)" 'When the wins came to spare'
}

test_a_saved_plan_is_shown_and_totalled_as_it_stands() {
    write_game
    run 0 levelscope plan --level 1 --limit 22 --save game.csv
    run 0 levelscope plan --target 0.5 --worst 3 --save --format csv game.csv
    equal "$(cell out 1 new_limit) $(cell out 1 status)" '22 to ship'
    run 0 levelscope plan --target 0.5 --range 1..4 --save --section effect --format csv game.csv
    mv out saved
    run 0 levelscope plan --export --section effect --format csv game.csv
    same saved out
    near "$(cell out 5 planned_attempts)" "$(awk 'BEGIN { print 1 / .6 + 2 + 1 / .7 + 1 / .7 + 2 }')" 0.1
}

test_each_change_gives_its_reason_and_its_trust() {
    write_game
    run 0 levelscope plan --target 0.5 --format csv game.csv
    equal "$(cell out 1 reason), $(cell out 5 reason)" 'too easy, too hard'
    equal "$(cell out 1 trust)" 'not checked on a shipped change'
    run 0 levelscope plan --target 0.5 game.csv
    contains out ' not checked on a shipped change.'
}

# In the demo's last days, its earliest players are far ahead of its newest.
test_cohorts_on_different_levels_are_not_compared() {
    levelscope simulate --out .
    run 0 levelscope problems --since 2026-04-16
    grep -qE '^ *113 +spike' out || fail "$(cat out)"
    lacks out 'the newest players win'
    run 0 levelscope problems --select players_lost --format csv
    tail -n +2 out | sort -c -g -r
    [[ $(sed -n 2p out) ]] || fail "no loss is known"
}

test_a_reason_is_kept_beside_the_note() {
    write_game
    printf 'levelscope_plan: 1\nchanges:\n- {level: 1, move_limit: 24, new_limit: 22, note: "[earns purchases] ask Sales"}\n' >levelscope-plan.yaml
    run 0 levelscope plan --level 2 --limit 19 --save game.csv
    contains levelscope-plan.yaml 'note: "[earns purchases] ask Sales"'
    run 0 levelscope plan --export --format csv game.csv
    equal "$(cell out 1 reason): $(cell out 1 note)" 'earns purchases: ask Sales'
}

test_a_pattern_that_the_table_hides_is_named_and_can_overrule_it() {
    write_game
    printf 'level,target,label\n1,0.7,easy\n2,0.5,hard\n' >levels.csv
    run 0 levelscope plan --levels levels.csv --pattern 1..2=0.5,0.4 --format csv game.csv
    contains err 'not used on 2 levels'
    contains err 'level 1 keeps 70.0%, not 50.0%. Add --overrule'
    equal "$(wc -l <out)" 1
    run 0 levelscope plan --levels levels.csv --pattern 1..1=0.5 --band easy=0.9 --band hard=0.4 --overrule --format csv game.csv
    lacks err 'not used'
    equal "$(cut -d, -f1-3 out | tail -n +2 | xargs)" '1,24,20 2,20,18'
}

test_a_report_holds_a_planned_level_to_the_plans_target() {
    write_game
    printf 'level,target\n1,0.69\n' >levels.csv
    run 0 levelscope plan --target 0.5 --level 1 --save game.csv
    run 0 levelscope report --levels levels.csv --level 1 game.csv
    contains out 'Its target is 50.0%'
    lacks out '69.0%'
}

test_a_level_has_one_change_however_it_is_spelt() {
    write_game
    printf 'levelscope_plan: 1\nchanges:\n- {level: Level_1, move_limit: 24, new_limit: 22}\n' >levelscope-plan.yaml
    local spelling limit=18
    for spelling in 1 level_1 'Level 1' 1.0; do
        run 0 levelscope plan --level "$spelling" --limit $((++limit)) --save game.csv
        run 0 levelscope plan --export --format csv game.csv
        equal "$(cut -d, -f1-3 out | tail -n +2)" "1,24,$limit"
    done
    echo '- {level: level_1, move_limit: 24, new_limit: 30}' >>levelscope-plan.yaml
    run 0 levelscope plan --export --format csv game.csv
    equal "$(cut -d, -f1-3 out | tail -n +2)" 1,24,22
    contains err 'The later change, to 22, stands'
    sed -i '/date:/d' levelscope-plan.yaml
    run 0 levelscope plan --export --format csv game.csv
    contains err 'The later change, to 30, stands'
    printf 'level,move_limit\n1,24\n' >sheet.csv
    run 1 levelscope apply --write sheet.csv
    contains err 'under two spellings, to 22 and to 30'
    sed -i '$d' levelscope-plan.yaml
    run 0 levelscope plan --remove 'LEVEL-1'
    lacks levelscope-plan.yaml new_limit
}

test_a_game_with_no_rates_is_not_said_to_be_free_of_problems() {
    printf '%s\n' level,outcome,moves_used,move_limit 1,win,12,20 1,win,15,20 >wins.csv
    run 0 levelscope problems --target 50% wins.csv
    contains out 'Nothing was checked'
    lacks out 'No level is off'
}

run_tests
