#!/usr/bin/env bash
# Per-level summaries, as dashboards export them.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# gives COLUMNS EXPECTED [OPTION...]: the levels of the summary on standard input, on one line.
gives() {
    cat >summary.csv
    run 0 levelscope levels --format csv --select "$1" "${@:3}" summary.csv
    equal "$(tail -n +2 out | paste -sd' ')" "$2"
}

two_levels() { gives level,attempts,wins '1,100,40 2,2000,300' "$@"; }

# refused TEXT [OPTION...]
refused() {
    cat >summary.csv
    run 1 levelscope levels "${@:2}" summary.csv
    contains err "$1"
}

test_any_two_of_attempts_wins_and_fails_or_a_rate() {
    two_levels <<<$'level,players,attempts,wins\n1,50,100,40\n2,400,2000,300'
    contains err "level, outcome, moves_used and count"
    two_levels <<<$'level,starts,completes,fails\n1,100,40,60\n2,2000,300,1700'
    two_levels <<<$'level,completed,failed\n1,40,60\n2,300,1700'
    two_levels <<<$'level,attempts,passed\n1,100,40\n2,2000,300'
    two_levels <<<$'level,attempts,failures\n1,100,60\n2,2000,1700'
    two_levels <<<$'level,attempts,win_rate\n1,100,0.4\n2,2000,0.15'
    two_levels <<<$'level,attempts,completion_rate\n1,100,40\n2,2000,15'
    two_levels <<<$'level,attempts,Fail %\n1,100,60\n2,2000,85'
    two_levels <<<$'level,attempts,attempts_per_win\n1,100,2.5\n2,2000,6.667'
    two_levels <<<$'level,users,avg_attempts,users_completed\n1,50,2,40\n2,400,5,300'
    two_levels <<<$'{"level":1,"starts":100,"wins":40}\n{"level":2,"starts":2000,"wins":"300"}'
}

test_a_dashboards_spellings() {
    gives level,attempts,wins '1,100,40 2,2000,300 3,0,0' <<'END'
Level funnel, last 30 days

Level #,Total Players,# of Attempts,Win Rate (%),Status
Level 1,50,100,40.0%,live
Level 2,400,"2,000",15%,live
Level 3,0,0,-,soon
Grand Total,450,"2,100",16.2%,
END
    two_levels <<<$'Level;Level Starts;Win rate\r\nLevel 1;100;40,0 %\r\nLevel 2;2.000;15 %\r\n;2.100;16,2 %'
    two_levels <<<$'level,attempts,wins\n-,,\nLevel\u00a01,100,40\n2,2000,300'
    gives players,churn ', 9,' <<<$'level,players,attempts,wins\n1,n/a,100,40\n2,9,20,8'
    refused "--decimal point" <<<$'level;players;attempts;wins\n1;900;1,400;850'
    gives completion_rate 0.007 <<<$'level,attempts,win_rate\n1,1000,0.7%'
}

test_starts_that_did_not_end_are_quits() {
    local file
    for file in $'level,starts,wins,fails\n1,100,40,40' $'level,starts,wins,quits\n1,100,40,20' \
        $'level,attempts,wins,fails,quits\n1,80,40,40,20'; do
        gives completion_rate,quit_share 0.5,0.2 <<<"$file"
        gives completion_rate 0.4 --count-quits <<<"$file"
    done
}

test_the_next_levels_players_stand_in_for_wins() {
    gives level,players,completion_rate,churn '1,100,0.4,0.2 2,80,0.15,0.25 3,60,, 10,9,,' \
        <<<$'level,players,attempts\n1,100,200\n2,80,400\n3,60,90\n10,9,30'
    contains err "the next level's players stand in"
    contains err "level 3 and 1 more"
    gives completion_rate,churn '0.45,0.1 0.15,0.25' \
        <<<$'level,players,attempts,retained_to_next_level\n1,100,200,90\n2,80,400,60'
    contains err "the players who stayed stand in"
    gives completion_rate ' ' <<<$'level,players,attempts\nForest,100,200\nCave,80,400'
}

test_those_who_left_come_as_a_count_or_a_share() {
    local column
    for column in churned:14 churn:7% churn_rate:0.07 'Drop-off %:7' retained:186 retention:93; do
        gives churn 0.07 <<<"level,players,attempts,wins,${column%:*}"$'\n'"1,200,400,190,${column#*:}"
    done
    gives churn 0.03 <<<$'level,players,attempts,wins,retained\n1,2000,4000,1990,97'
    gives churn 0.005 <<<$'level,players,attempts,wins,churn %\n1,200,400,190,0.5'
}

test_a_funnel_that_counts_from_another_level_is_not_taken_for_leavers() {
    local column
    for column in 'Retention 100% 90% 72% 63% 60%' 'Retention 0.8 0.72 0.576 0.504 0.48' \
        'Churn 10% 28% 37% 40% 41%' 'Drop-off - 10% 20% 12.5% 4.8%' 'Dropped 0 100 180 90 30'; do
        # shellcheck disable=SC2086
        paste -d, <(printf '%s\n' level,players,starts,wins 1,1000,999,9 2,900,999,9 3,720,999,9 \
            4,630,999,9 5,600,999,9) <(printf '%s\n' $column) >funnel.csv
        gives churn '0.1 0.2 0.125 0.04761905 ' <funnel.csv
    done
    gives churn '0.08 0.15 0.1 0.03 0.02' <<'END'
level,players,starts,wins,churn
1,1000,999,9,8%
2,900,999,9,15%
3,720,999,9,10%
4,600,999,9,3%
5,550,999,9,2%
END
}

test_sums_and_averages_are_not_taken_for_the_limit_or_the_attempts() {
    gives move_limit ' ' <<<$'level,attempts,wins,moves\n1,100,40,1810\n2,2000,300,44100'
    gives bought_share '' <<<$'level,players,attempts,wins,Purchases ($)\n1,50,100,40,15'
    gives bought_share '' <<<$'level,players,attempts,wins,purchases\n1,50,100,40,15.99'
    gives bought_share 0.15 <<<$'level,players,attempts,wins,purchases\n1,50,100,40,15'
    two_levels <<<$'level,Start,Complete,Attempts\n1,100,40,2.1\n2,2000,300,5.5'
}

test_a_summary_with_targets_can_be_its_own_levels_table() {
    local file=$'level,attempts,wins,Target\n1,100,40,50%'
    gives target '' <<<"$file"
    contains err "add --levels summary.csv"
    gives target 0.5 --levels summary.csv <<<"$file"
    lacks err "add --levels"
}

test_before_comes_before_after() {
    local names
    for names in before:after pre-patch:post-patch Old:New; do
        gives version "${names#*:}" <<<"level,patch,attempts,wins
1,${names%:*},4000,1600
1,${names#*:},1000,500"
        contains err "those rows hold 20% of the attempts"
        run 0 levelscope compare --format csv summary.csv
        equal "$(cell out 1 difference) $(cell out 1 concurrent)" "0.1 0"
    done
    gives attempts,wins 5000,2100 --column version= <<<"$(cat summary.csv)"
}

test_patches_whose_names_do_not_sort_by_age_are_not_guessed_at() {
    local names
    for names in 'Mar 2026:Apr 2026' 15/01/2026:02/03/2026 '3 Mar 2026:1 Apr 2026' Aurora:Zen; do
        gives attempts '100 100' <<<"level,patch,attempts,wins
1,${names%:*},100,40
1,${names#*:},100,50"
        contains err "which version is live cannot be told"
    done
}

test_a_row_for_each_patch_is_a_version() {
    gives level,version,move_limit,completion_rate '1,1.10,25,0.5 2,1.9,30,0.3' <<'END'
level,patch,moves,attempts,wins
1,1.10,25,1000,500
1,1.9,22,1000,400
2,1.9,30,1000,300
END
    run 0 levelscope compare --format csv summary.csv
    equal "$(cell out 1 limit_before) $(cell out 1 limit_after) $(cell out 1 difference)" "22 25 0.1"
    run 1 levelscope whatif --delta 2 summary.csv
    contains err "too few changes of limit"
    echo 1,2.0,27,1000,650 >>summary.csv
    run 0 levelscope compare --before 1.9 --after 2.0 --format csv summary.csv
    equal "$(cell out 1 difference)" 0.25
}

test_a_changed_level_loses_only_those_who_are_not_on_the_next() {
    gives version,churn '1,0.2 2,0.05 1,' --all-versions <<'END'
level,patch,players,attempts,wins
1,1,400,2000,241
1,2,600,1000,541
2,1,890,1000,800
END
    run 0 levelscope journey --format csv summary.csv
    equal "$(cell out 2 reached)" 0.95
}

test_rows_by_day_or_segment_add_up_and_can_be_filtered() {
    local days=$'date,level,attempts,wins\n2026-01-01,1,100,20\n2026-01-02,1,100,60'
    gives completion_rate 0.4 <<<"$days"
    lacks err "several rows"
    gives completion_rate 0.6 --since 2026-01-02 <<<"$days"
    printf 'date,level,attempts,wins\n2026-01-02,1,200,100\n' >later.csv
    run 0 levelscope import --into game.lvs summary.csv
    run 0 levelscope import --into game.lvs later.csv
    run 0 levelscope levels --format csv game.lvs
    equal "$(cell out 1 attempts) $(cell out 1 wins)" "300 120"
    gives completion_rate 0.4 <<<$'level,os,attempts,wins\n1,ios,100,20\n1,android,100,60'
    contains err "several rows"
    gives completion_rate 0.2 --where os=ios <<<"$(cat summary.csv)"
}

test_every_hint_leads_to_the_right_answer() {
    local file=$'Stufe,Versuche,Siege\n1,100,40\n2,2000,300'
    refused "--column level=NAME" <<<"$file"
    refused "--column attempts=NAME" --column level=Stufe <<<"$file"
    refused "--column wins=NAME" --column level=Stufe --column attempts=Versuche <<<"$file"
    two_levels --column level=Stufe --column attempts=Versuche --column wins=Siege <<<"$file"
    two_levels --column player=players <<<$'level,players,attempts,wins\n1,50,100,40\n2,400,2000,300'

    file=$'level,players,attempts,completion rate\n1,50,100,80%\n2,400,2000,75%'
    refused "--column 'passed=completion rate'" <<<"$file"
    two_levels --column 'passed=completion rate' <<<"$file"
    gives completion_rate '0.8 0.75' --column 'completion_rate=completion rate' <<<"$file"

    refused "--column 'passed=Completed'" <<<"${file/completion rate/Completed}"
    two_levels --column passed=Completed <<<"${file/completion rate/Completed}"
    gives completion_rate '0.8 0.75' --column completion_rate=Completed \
        <<<"${file/completion rate/Completed}"

    file=$'account,level,attempts\na,1,3\nb,1,1'
    refused "--column player=NAME" <<<"$file"
    gives players,completion_rate 2,0.5 --column player=account <<<"$file"
}

test_impossible_rows_are_named() {
    refused "more wins than attempts, first at summary.csv:3" <<<$'level,attempts,wins\n1,9,4\n2,9,10'
    refused "more wins and fails than attempts" <<<$'level,attempts,wins,fails\n1,9,4,6'
    refused "more wins than attempts" <<<$'level,attempts,win_rate\n1,90,140%'
    refused "attempts is not a number" <<<$'level,attempts,wins\n1,1.2K,40'
    refused "wins is missing" <<<$'level,players,attempts,wins\n1,5,9,\n2,4,9,4'
    printf 'level,outcome\n1,win\n' >attempts.csv
    refused "cannot be added to attempts" attempts.csv <<<$'level,attempts,wins\n1,9,4'
}

# Unaided first clears by level and limit, with all the players who reached each.
summarise() {
    tail -n +2 "$1" | sort -s -t, -k"$(column_of "$1" time)" | awk -F, -v OFS=, -v names="$(head -n 1 "$1")" '
        BEGIN { for (i = split(names, name); i; i--) at[name[i]] = i }
        function the(column) { return $at[column] }
        { pair = the("player") FS the("level"); key = the("level") FS the("move_limit") }
        pair in won { next }
        !(key in patch) { patch[key] = ++patches[the("level")] }
        !seen[the("player") FS key]++ { players[key]++ }
        the("outcome") == "win" { won[pair] }
        the("boosters") > 0 { next }
        { starts[key]++ }
        the("extra_moves") > 0 || the("outcome") == "fail" { fails[key]++; next }
        the("outcome") == "win" { wins[key]++ }
        END {
            print "Level,Move limit,Patch,Players,Starts,Completes,Fails"
            for (key in patch)
                print "Level " key, patch[key], players[key], starts[key] + 0, wins[key] + 0, fails[key] + 0
        }'
}

column_of() { head -n 1 "$1" | tr , '\n' | grep -nx "$2" | sed 's/\(.*\):.*/\1,\1/'; }

test_a_summary_of_the_demo_gives_what_its_attempts_do() {
    local data
    levelscope simulate --out game --level-count 60
    summarise game/attempts.csv >summary.csv
    run 0 levelscope import --into summary.lvs summary.csv
    for data in game/attempts.csv summary.csv summary.lvs; do
        levelscope levels --levels game/levels.csv --all-versions --format csv "$data" \
            --select level,move_limit,attempts,wins,completion_rate,target_gap |
            sort >"rates-${data##*[/.]}-${#data}"
        levelscope journey --format csv "$data" | sed -n 51p | cut -d, -f4 >>reached
        levelscope problems --levels game/levels.csv --format csv "$data" | grep -E '^[0-9]+,too ' |
            cut -d, -f1,2 | sort >"off-${data##*[/.]}-${#data}"
    done
    awk 'NR == 1 { log_ = $1 } $1 < log_ - 0.03 || $1 > log_ + 0.03 { exit 1 }' reached ||
        fail "level 50 is reached by $(paste -sd' ' reached)"
    set -- rates-*
    same "$1" "$2"
    same "$1" "$3"
    set -- off-*
    [[ -s $1 ]] || fail "no level is off target"
    same "$1" "$2"
    same "$1" "$3"
}

run_tests
