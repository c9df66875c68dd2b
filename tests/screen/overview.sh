#!/bin/bash
# The Overview, and the ways on from it.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

open_overview() {
    open_screen "$@"
    press BTab
    shows " Overview]"
    hides "Working it out"
}

# Twelve levels, each won half the time for four weeks. In the last, level 5 falls to a quarter by
# itself, level 9 gets two more moves, and level 13 is released.
weekly_game() {
    awk 'BEGIN {
        print "time,level,outcome,moves_used,move_limit,count"
        for (day = 1; day <= 28; day++)
            for (level = 1; level <= 12 + (day > 22); level++) {
                late = day > 21
                limit = level == 9 && late ? 22 : 20
                wins = level == 5 && late ? 5 : 10
                time = sprintf("2026-02-%02d 12:00:00", day)
                for (moves = 11; moves <= limit; moves++) print time "," level ",win," moves "," limit "," wins
                print time "," level ",fail," limit "," limit "," 200 - wins * (limit - 10)
            }
    }' >game.csv
}

test_a_problem_leads_to_its_level_with_the_proposed_limit() {
    counted_game
    open_overview game.csv --levels levels.csv
    shows_pattern '^ > Level 8 +Too hard: completion 31.2%'
    shows "the data has no time column"
    shows_pattern "Forecasts +(Not checked|Doubtful)"
    run 0 levelscope plan --worst 1 --plan other.yaml --format csv game.csv --levels levels.csv
    local limit
    limit=$(cell out 8 new_limit)
    shows "Try 20 → $limit moves"
    press Enter
    shows "Move limit  20 → $limit"
    shows "Level 8 "
    press Escape G Enter
    shows "Can I trust it?"
}

test_a_problem_that_is_planned_shows_the_planned_limit() {
    counted_game
    run 0 levelscope plan --level 8 --limit 21 --save game.csv --levels levels.csv
    open_overview game.csv --levels levels.csv
    shows "Planned 20 → 21 moves"
    hides "Try 20 → 2"
}

test_it_tells_what_changed_in_the_last_week() {
    weekly_game
    SIZE=100x30 open_overview game.csv
    shows "The last week of the data, to 2026-02-28"
    shows "18,000 attempts, +7% on the week before"
    shows_pattern 'Retuned +Level 9 \(20 → 22\)'
    shows_pattern 'New +Level 13\.'
    shows_pattern 'Level 5 +Moved with no logged change: completion 50.0% → 25.0%\.$'
}

test_a_step_in_the_whole_game_is_named() {
    awk 'BEGIN {
        print "time,level,outcome,moves_used,move_limit,count"
        for (day = 1; day <= 28; day++)
            for (level = 1; level <= 30; level++) {
                wins = day > 23 ? 120 : 100
                printf "2026-02-%02d 12:00:00,%d,win,15,20,%d\n", day, level, wins
                printf "2026-02-%02d 12:00:00,%d,fail,20,20,%d\n", day, level, 200 - wins
            }
    }' >game.csv
    SIZE=100x30 open_overview game.csv
    shows "easier since 2026-02-24"
    shows "Became easier at once on 2026-02-24, by 10.0 points"
}

test_the_demo_fits_one_screen_and_names_the_cost() {
    open_overview demo --sweeps 5
    shows "Problems that cost the most players"
    shows "purchases"
    shows "went as forecast"
    shows_pattern 'Forecasts +Checked on'
    local worst
    worst=$(sed -n 's/^ > Level \([0-9]*\) .*the most of any level.*/\1/p' screen)
    press Enter
    shows "Level $worst · loses the most players"
    press Escape
    resize 160x48
    shows "Where players leave"
}

run_tests
