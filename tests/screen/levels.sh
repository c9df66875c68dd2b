#!/bin/bash
# The Levels and Curve views, the help, and exports.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

test_the_slider_counts_wins_below_the_limit() {
    open_counted_game
    shows "Level 1 · 500 attempts"
    shows "game.csv"
    press Left Left
    shows "Move limit  20 → 18"
    shows_pattern 'Completion  50\.0% → 40\.0% \([0-9.]+–[0-9.]+\)  -10\.0'
    shows "2.00 → 2.50 per win"
    shows "lost"
    press 0
    shows "Completion  50.0% ("
}

test_above_the_limit_it_agrees_with_whatif_and_says_how_far_to_trust() {
    open_counted_game
    run 0 levelscope whatif --level 1 --delta=3 --format csv game.csv
    press l l l
    shows "50.0% → $(awk "BEGIN { printf \"%.1f\", 100 * $(cell out 1 completion_rate) }")%"
    shows "extrapolated"
    shows "gained"
    shows "Doubtful."
    shows "points off in the back-test"
    contains out "doubtful,\"It missed in the back-test, so its range is wider.\""
    shows "It missed in the back-test, so its range is wider."
    press '#'
    enter 0
    shows "a limit is a whole number"
    press C-u
    enter 90
    shows "too far"
}

test_a_level_keeps_its_limit_through_other_levels_filters_and_fits() {
    open_counted_game
    press h j
    shows "Level 2 "
    shows_pattern '^ +1 +20 +19 '
    press m
    shows "[paper's fit]"
    press w
    enter "aid=any"
    shows "[aid=any]"
    shows "Level 2 "
    press k
    shows "20 → 19"
}

test_sort_search_filter_jump_and_columns() {
    open_counted_game --sort completion_rate
    shows "Level 8 "
    press S
    shows "Level 1 "
    press /
    enter hard
    shows "Level 4 "
    press n
    shows "Level 11 "
    press N f
    enter "compleetion_rate<0.35"
    shows "completion_rate"
    press C-u
    enter "completion_rate<0.35 label=hard"
    shows "2 of 12 rows"
    press :
    enter 3
    shows "Level 3 "
    lacks screen "of 12"
    press c
    shows_pattern '^> \[ \] churn '
    press j j j j j j j Space Enter
    hides " new "
    shows_pattern 'level +limit +win%'
    press s g j Enter
    shows "Level 8 "
}

test_pin_and_compare() {
    open_counted_game
    press p j j j
    shows "level 1: 50.0% at 20"
    press [
    shows "From level 1 to level 4"
    shows "35.7%"

    printf '%s\n' level,group,outcome,moves_used,move_limit,count 1,A,win,9,10,300 1,A,fail,10,10,700 \
        1,B,win,9,10,450 1,B,fail,10,10,550 >groups.csv
    open_screen groups.csv
    press C j Enter Enter
    shows "+15.0"
}

test_a_pin_holds_the_very_version() {
    printf '%s\n' level,version,group,outcome,moves_used,move_limit,count 1,a,A,win,9,10,300 \
        1,a,A,fail,10,10,700 1,b,B,win,9,12,450 1,b,B,fail,12,12,550 >game.csv
    sed -i '1s/$/,time/; 2,$s/$/,2026-01-05/' game.csv
    open_screen game.csv
    shows "Level 1 · group A"
    press p j
    shows "group B"
    shows "level 1: 30.0% at 10"
}

test_without_a_limit_it_shows_the_observed_rate_until_one_is_slid() {
    printf '%s\n' level,outcome,moves_used,count 1,win,5,40 1,win,6,20 1,win,7,19 1,win,90,1 \
        1,fail,2,12 1,fail,3,8 >game.csv
    open_screen game.csv
    shows "Completion  80.0%"
    press h
    shows "none → 7"
    shows "if nobody gave up"
}

test_skill_detail_and_bots_on_a_simulated_game() {
    run 0 levelscope simulate --out . --player-count 300 --level-count 20
    open_screen attempts.csv --levels levels.csv --bots bots.csv --sweeps 5
    press G l ']'
    shows_pattern 'Weak +[0-9.]+% → [0-9.]+%'
    shows_pattern 'Strong [0-9.]+% → [0-9.]+%'
    press ']'
    shows "playtests"
    press ']'
    shows "first attempt"
    press Enter G
    shows "moves left"
    press Escape
    shows "win%"
}

# Every level's wins jump at the last move, which nothing before it foretells.
test_a_doubtful_forecast_says_why() {
    piled_game >game.csv
    open_screen game.csv
    press l
    shows "Doubtful."
    shows "Wins bunch at the limit"
    press 6
    shows "The forecast is doubtful. Wins bunch at the limit"
}

test_a_level_with_no_limit_has_an_interval_too() {
    printf '%s\n' level,outcome,moves_used,count 1,win,5,20 1,win,8,20 1,win,30,20 \
        1,fail,3,10 1,fail,6,10 1,fail,7,10 1,fail,11,10 >game.csv
    open_screen game.csv
    shows "Move limit  none"
    shows "Completion  60.0% (51.8–67.7)" # Wilson's, for 60 of 100
}

test_data_without_moves_or_players_names_the_missing_column() {
    printf '%s\n' player,level,attempts a,1,2 a,2,4 b,1,3 b,2,1 >totals.csv
    open_screen totals.csv
    shows "moves_used"
    shows "40.0%"
    press ']' ']'
    shows "There are no playtests"
    press 2
    shows "Attempts per win 2.50"
    open_counted_game
    press ']'
    shows "no player column"
}

test_the_curve_zooms_and_opens_a_level() {
    open_counted_game
    press 2
    shows "attempts per win"
    press n
    shows "Attempts per win 2.80 (35.7%)   target 2.00 (50.0%)"
    press + G Left Enter
    shows "[1 Levels]"
    shows "Level 11 "
    press l a Enter Escape
    shows "[2 Curve]"
    shows "◆ planned"
    press 1 g j 2
    shows "Level 2 "
}

test_a_long_curve_opens_close_up_beside_a_map_of_the_whole() {
    open_screen demo --sweeps 5
    press :
    enter 113
    press 2
    shows "240 levels"
    shows_pattern ' 100 +105 +110 +113 +120 +125 '
    shows_pattern '█ target  '
    press 0
    shows "target trend"
    shows_pattern ' 50 +113 +150 +200'
}

test_a_level_reads_the_same_on_the_screen_and_from_the_commands() {
    run 0 levelscope simulate --out . --player-count 400 --level-count 30
    local data=(attempts.csv --levels levels.csv) level limit rate line
    run 0 levelscope problems "${data[@]}" --select level,move_limit --format csv
    IFS=, read -r level limit < <(sed -n 2p out)
    SIZE=240x50 open_screen "${data[@]}" --sweeps 5
    press :
    enter "$level"
    run 0 levelscope show --level "$level" --limit $((limit + 2)) --width 240 "${data[@]}"
    mv out show
    shows "$(sed -n 2p show)" # its problem
    shows_pattern "Completion +$(awk '$1 == "Completion" { print $2 }' show) "
    shows_pattern "Target +$(awk '$1 == "Target" { print $2 }' show)"

    press l l
    run 0 levelscope whatif --level "$level" --delta=2 "${data[@]}"
    read -r rate line < <(awk 'NR == 2 { print $5, "(" $6 + 0 "[.0]*–" $7 + 0 "[.0]*\\)" }' out)
    contains show "$rate"
    shows_pattern "→ $rate \\$line"
    shows_pattern "[-+]$(sed -nE 's/.* ([0-9.]+) (more|fewer) purchases.*/\1/p' show) purchases"

    press '[' '['
    shows "[Detail]"
    run 0 levelscope problems --level "$level" "${data[@]}"
    grep -E '%  of ' out >facts
    test -s facts
    while read -r line; do shows "$line"; done <facts
}

test_every_view_has_its_name_in_the_top_line() {
    open_counted_game
    shows_pattern '^\[1 Levels\] 2 Curve  3 .*  8 Overview$'
    press 8
    shows_pattern '^1 Levels  2 Curve  3 .* \[8 Overview\]$'
}

test_it_opens_on_the_level_that_most_needs_attention() {
    AS_OPENED=1 open_counted_game
    run 0 levelscope problems game.csv --levels levels.csv --format csv
    equal "$(sed -n '2s/,.*//p' out)" 8
    shows "Level 8 "
}

test_help_explains_the_columns_and_marks_in_sight() {
    SIZE=100x50 open_counted_game
    press '?'
    shows_pattern 'win% +.*(win|won)'
    press Escape 2 '?'
    shows_pattern '▲ too hard +[a-z]'
    lacks screen "win%"
}

test_help_follows_the_bindings() {
    counted_game
    printf 'keys: {sort: [O], help: F2}\nlevel_columns: [level, wins]\n' >levelscope.yaml
    SIZE=100x70 open_screen game.csv
    shows_pattern 'level +wins'
    shows "O sort"
    press F2
    shows_pattern '^ +O +choose the column to sort by'
    press q
    shows "[1 Levels]"
    press q
    ends_with 0
}

test_export_never_overwrites_silently() {
    open_counted_game --filter label=hard
    echo precious >levels-moves.csv
    press e Enter
    shows "levels-moves.csv exists"
    press Enter
    shows "Export to"
    enter hard.xls
    shows "must end in"
    press C-u
    enter hard.json
    shows "Exported to hard.json"
    contains hard.json '"completion_rate"'
    equal "$(cat levels-moves.csv)" precious
    press e Enter j Enter
    shows "Exported to levels-moves.csv"
    run 0 levelscope levels game.csv --levels levels.csv --filter label=hard --format csv
    same out levels-moves.csv
    press e
    enter missing/x.csv
    shows "No such file"
}

test_standard_input_and_warnings() {
    counted_game
    echo 3,win,-4,20,1 >>game.csv
    open_terminal sh -c 'cat game.csv | levelscope -'
    shows "standard input"
    shows_pattern '[0-9] warnings?: press i'
    press i
    shows "Set aside 1 row"
    press R
    shows "cannot be read again"
}

test_a_changed_project_reloads_on_a_key() {
    printf '%s\n' player,level,attempts a,1,2 a,2,4 b,1,3 b,2,1 >first.csv
    printf '%s\n' player,level,attempts c,1,5 c,3,4 >second.csv
    run 0 levelscope import --into game.lvs first.csv
    run 0 levelscope train game.lvs --sweeps 5
    open_screen game.lvs
    shows "2 levels"
    run 0 levelscope import --into game.lvs second.csv
    press j
    shows "the project has changed: R reloads"
    press R
    shows "model is older than the data"
    shows_pattern '^ +3 +25\.0%'
}

test_the_status_line_has_the_games_name() {
    counted_game
    echo 'name: Orchard' >levelscope.yaml
    open_screen game.csv
    shows "Orchard · game.csv"
}

test_the_demo_is_labelled() {
    open_screen demo --sweeps 5
    shows "simulated"
}

run_tests
