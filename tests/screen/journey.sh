#!/bin/bash
# The Journey view, and the lines under the slider.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

test_it_opens_on_the_level_that_loses_most_and_leads_to_its_slider() {
    leaving_game 0.02
    open_screen game.csv
    press 7
    shows "Level 10 loses most"
    shows_pattern '^> +10 .*many leave'
    press ']'
    shows "more: 10."
    shows "difficulty does not explain that"
    press Right
    shows_pattern '^> +11 '
    press ']'
    shows "purchases per 100 who came here"
    press Enter
    shows "Level 11 ·"
    press Escape
    shows "[Purchases]"
}

test_the_slider_and_the_funnel_say_what_the_command_does() {
    leaving_game 0.02
    open_screen game.csv
    press :
    enter 8
    shows_pattern 'Per 1,000 +9[0-9]{2} pass it'
    press Right Right Right
    shows "20 → 23"
    press a Enter
    shows "planned: 23"
    run 0 levelscope journey game.csv --range 8..8 --total --format csv
    near "$(sed -n 's/.*Per 1,000 *+\([0-9.]*\) pass it.*/\1/p' screen)" "$(per_thousand_more kept)" 0.6
    near "$(sed -n 's/.* \(-[0-9.]*\) purchases,.*/\1/p' screen)" "$(per_thousand_more purchases)" 0.6
    run 0 levelscope journey game.csv --total --format csv
    press 7
    shows "Planned: players kept $(awk "BEGIN { printf \"%+.1f\", 100 * $(cell out kept change) }")%"
}

per_thousand_more() { awk "BEGIN { print 1000 * ($(cell out "$1" planned) - $(cell out "$1" today)) }"; }

test_what_the_data_lacks_is_named() {
    counted_game
    open_screen game.csv
    shows "not known: no player column"
    press 7
    shows "Who leaves cannot be seen"
    shows_pattern '^ +8 +20 +3.20'
    press ']' ']'
    shows "no extra_moves column"
    resize 40x10
    press '[' '[' + j Enter
    shows "[1 Levels]"
    shows_pattern '^> +2 '
}

run_tests
