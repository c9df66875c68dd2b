#!/bin/bash
# The Factors, Players and Trust views.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# 120 players, weaker as their numbers rise. Level 7 is hard for all, and level 12 only for the
# weak. Every third player has yet to play the last 5 of the 30 levels.
open_player_game() {
    awk 'BEGIN {
        print "player,level,attempts"
        for (player = 1; player <= 120; player++)
            for (level = 1; level <= (player % 3 ? 30 : 25); level++) {
                seed = (seed * 1103 + 12345) % 65521
                skill = (level == 12 ? 10 : 3) * player / 120
                print "p" player "," level "," int(1 + (level == 7) * 12 + skill + seed / 65521)
            }
    }' >game.csv
    awk 'BEGIN { print "player,country"; for (i = 1; i <= 120; i++) print "p" i "," (i <= 60 ? "DK" : "FI") }' >players.csv
    open_screen game.csv --players players.csv --sweeps 40 --trees 10 "$@"
}

# export_as FILE
export_as() {
    press e
    enter "$1"
    eventually test -s "$1"
}

test_the_list_of_factors_sorts_and_agrees_with_the_command() {
    open_player_game
    press 3 ']'
    shows "w: difficulty"
    export_as levels.csv
    run 0 levelscope factors --of levels --sweeps 40 --format csv --players players.csv game.csv
    same levels.csv out
    press s j j Enter S
    shows_pattern '^> +7 '
    shows "Level 7 is harder than the levels around it"
    shows "It plays most like"
    press Enter
    shows "[1 Levels]"
    shows "Level 7"
    press Escape o
    shows "better than"
}

test_the_scatter_plots_cursor_names_its_point() {
    open_player_game
    press 3 ']' ']'
    shows_pattern '^ level 1 +w '
    press L L L L L L L L
    shows_pattern '^ level 7 +w '
    press y
    shows "normalised_variance"
    press g Enter
    shows_pattern '^ level 7 +players 120 +w '
    press f
    enter "w<9"
    shows "29 of 30 drawn"
    press Escape
    hides "drawn"
}

test_histograms_scroll_to_further_factors() {
    open_player_game --factors 3
    press 3 ']' ']' ']'
    shows "v2 of the levels"
    press Right o
    shows "v3 of the players"
    hides "w of the players"
}

test_the_details_name_the_level_where_skill_matters_most() {
    open_player_game
    press 3 '['
    shows "What sets the levels apart"
    export_as findings.txt
    equal "$(awk '/matters most/ { under = 1 } under && $1 ~ /^[0-9]+$/ { print $1; exit }' findings.txt)" 12
}

test_a_player_is_found_with_the_levels_ahead() {
    open_player_game
    press 4
    shows "Player p1"
    press /
    enter p117
    shows "Player p117"
    shows_pattern 'Better than +[0-9]\.[0-9]%'
    press Enter
    export_as player.json
    contains player.json '"ahead"'
    contains player.json '"level": "30"'
    press PageDown
    shows "The levels ahead"
    press Escape /
    enter nobody
    shows "nothing in the list holds 'nobody'"
}

test_cohorts_regroup_by_an_attribute() {
    open_player_game
    press 4 ']'
    shows "Cohorts by"
    press b
    shows "country"
    press G Enter
    shows "Cohorts by country"
    shows_pattern 'DK +60 .*stronger'
}

test_skill_bands_are_dealt_and_exported() {
    open_player_game
    press 4 '['
    shows "band 5"
    press b C-u
    enter "0"
    shows "groups"
    press C-u
    enter "3 2"
    hides "band 5"
    export_as bands.csv
    equal "$(cell bands.csv p1 band) $(cell bands.csv p120 band)" "3 1"
    contains bands.csv ",arm"
}

test_trust_answers_on_one_page_with_the_detail_behind_it() {
    open_player_game
    press 6
    shows "Can I trust it?"
    shows "Not tested yet"
    shows_pattern '^ +Training +[A-Z]'
    hides "Working it out"
    press j j Enter
    shows "The model behind the factors (fm)"
    press Escape k Enter
    shows "How far the player models can be trusted"
    press Escape
    shows "Can I trust it?"
    lacks screen "Not tested yet"
    open_counted_game --sweeps 40
    press 6
    shows_pattern 'fits [0-9]+ of 12 levels'
    press Enter
    shows "the forecast was off by"
    press Escape j j Enter
    shows_pattern 'Fit +censored'
    press m
    shows_pattern 'Fit +paper'
}

test_without_players_the_views_name_the_missing_column() {
    open_counted_game --sweeps 40
    for view in 3 4; do
        press "$view" Down Enter x b e Enter
        shows "nothing to export"
        press Escape
        shows "player=NAME"
    done
}

test_a_game_won_at_every_first_attempt_ranks_nobody() {
    printf '%s\n' player,level,attempts a,1,1 a,2,1 b,1,1 b,2,1 >game.csv
    open_screen game.csv
    for view in 3 4; do
        press "$view"
        shows_pattern "\[$view "
        shows "Every player won every level"
    done
    run 0 levelscope bands game.csv
    contains err "Every player won every level"
}

test_a_finding_opens_its_players_and_one_of_them() {
    open_player_game
    press 3
    shows "[Findings]"
    shows "Players whose country is FI are weaker than the others."
    export_as findings.csv
    contains findings.csv "player skill,,country,FI,0,60,"
    press G Enter
    shows "players of finding"
    export_as listed.csv
    run 0 levelscope factors --finding "$(tail -n 1 findings.csv | cut -d, -f1)" --sweeps 40 \
        --format csv --players players.csv game.csv
    same listed.csv out
    equal "$(awk -F, 'NR > 1 && substr($1, 2) + 0 > 60' out | wc -l)" 60
    press Enter
    shows "Player $(sed -n 2p out | cut -d, -f1)"
    press Escape
    shows "players of finding"
    press Escape
    shows "[Findings]"
}

test_every_pane_draws_at_any_size() {
    open_player_game --factors 0 --ascii
    press 4
    shows "Player p1"
    for size in 160x48 41x11 80x24; do
        resize "$size"
        press 3 j ']' j ']' l ']' l ']' j o ']' 4 j ']' j ']' j ']'
    done
    press 3 ']'
    shows "of players"
    ! LC_ALL=C grep -q '[^ -~]' screen || fail "not ASCII: $(cat screen)"
    press q
    ends_with 0
}

run_tests
