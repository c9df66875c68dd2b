#!/bin/bash
# The HTML report.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# Level 2 is far harder than the others, and its label is markup.
small_game() {
    awk 'BEGIN {
        print "player,level,outcome,moves_used,move_limit"
        for (player = 1; player <= 150; player++)
            for (level = 1; level <= 8; level++)
                for (moves = 99; moves > 20;) {
                    moves = (level == 2 ? 17 : 9)
                    for (roll = 0; roll < 3; roll++) {
                        seed = (seed * 1103 + 12345) % 65521
                        moves += seed % 6
                    }
                    print "p" player "," level "," (moves > 20 ? "fail,20" : "win," moves) ",20"
                }
    }' >game.csv
    printf 'level,label\n2,<script>alert(1)</script>\n' >levels.csv
}

test_has_every_chapter_and_fetches_nothing() {
    small_game
    run 0 levelscope plan --level 1 --limit 16 --save game.csv
    run 0 levelscope report --target 0.5 --out report.html game.csv
    equal "$(cat out)" ""
    for chapter in "Difficulty curve" "Problems, worst first" "Planned changes" "Level 2" \
        "What sets the levels apart"; do
        contains report.html ">$chapter</h2>"
    done
    contains report.html 'aria-label="Problems by kind"'
    contains report.html 'aria-label="Completion before and after"'
    contains report.html "too hard"
    for text in "src=" "http:" "https:" "url(" "<script" "nan" "simulated"; do
        lacks report.html "$text"
    done
}

test_opens_with_what_is_wrong_the_plan_and_its_effect() {
    run 0 levelscope simulate --out demo --player-count 600 --level-count 60
    cd demo || return
    run 0 levelscope plan --level 17 --limit 30 --save
    run 0 levelscope report
    sed '/<\/header>/q' out >top
    equal "$(sed -nE 's|^<h[13]>(.*)</h.>|\1|p' top | cut -d , -f 1 | tr '\n' /)" \
        "Demo game: level report/What is wrong/What the plan changes/What that should do/"
    contains top "1 level made easier."
    contains top "→ 30 moves: completion"
    run 0 levelscope problems --format csv
    contains <(grep -m 1 '<dt' top) " $(sed -n '2s/,.*//p' out)"
    run 0 levelscope journey --total --format csv
    contains <(grep -A 1 '>Purchases<' top) \
        "$(awk -F , '$1 == "purchases" { printf ">%+.1f%%<", 100 * $4 }' out)"
}

test_is_named_for_the_game() {
    small_game
    mkdir -p berry-blast/exports
    cp game.csv berry-blast/exports/attempts_2026.csv
    cp game.csv tiles.csv
    run 0 levelscope report berry-blast/exports/attempts_2026.csv
    contains out "<title>berry-blast: level report<"
    run 0 levelscope report tiles.csv
    contains out "<title>tiles: level report<"
    HOME=$PWD run 0 levelscope report game.csv
    contains out "<title>Level report<"
    echo 'name: Cats & <Dogs>' >levelscope.yaml
    run 0 levelscope report game.csv
    contains out "<h1>Cats &#38; &#60;Dogs&#62;: level report<"
    contains out "No change is planned."
}

test_escapes_the_users_text() {
    small_game
    run 0 levelscope report --levels levels.csv --level 2 game.csv
    contains out "Level 2 · &#60;script&#62;alert(1)"
    lacks out "<script"
}

test_gives_chapters_to_the_chosen_levels() {
    small_game
    run 0 levelscope report --level 5 --level 7 game.csv
    contains out "<td>20<td>25<td>+5"
    equal "$(grep -o '>Level [0-9]*</h2>' out | tr -d '\n')" ">Level 5</h2>>Level 7</h2>"
}

test_says_what_the_data_cannot_show() {
    printf 'level,outcome,count\n1,win,60\n1,fail,40\n2,win,30\n2,fail,70\n' >counts.csv
    run 0 levelscope report counts.csv
    contains out "Difficulty curve"
    contains out "Not in this report"
    contains err "left out"
}

test_replaces_an_earlier_report_but_never_the_data() {
    small_game
    cp game.csv copy.csv
    run 2 levelscope report --out game.csv game.csv
    same game.csv copy.csv
    run 0 levelscope report --level 5 --out report.html game.csv
    run 0 levelscope report --level 7 --out report.html game.csv
    contains report.html ">Level 7</h2>"
}

test_a_failure_keeps_the_old_file() {
    small_game
    echo "<!DOCTYPE html>old" >report.html
    ! levelscope report --level 99 --out report.html game.csv 2>err || fail "level 99 was accepted"
    equal "$(cat report.html*)" "<!DOCTYPE html>old"
    run 1 levelscope report --out missing/report.html game.csv
    run 1 levelscope report --out /dev/full game.csv
    contains err "No space left"
}

run_tests
