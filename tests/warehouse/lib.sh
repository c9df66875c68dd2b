# shellcheck shell=bash disable=SC2016
# What the tests of `levelscope sql` share: a simulated table of attempts with every awkward habit,
# and the proof that the reduced rows give the same answers as the raw ones. The caller defines
#   load_table NAME FILE text|typed    to put a CSV file into the warehouse, and
#   run_query                          to turn SQL on standard input into CSV with a header.

AWKWARD_FLAGS=(--column 'player=User "ID"' --column 'level=`stage`' --column 'outcome=how it ended'
    --outcome "quit=didn't\\finish" --where event=end)

# Replays, quits, aid, unlogged tries, impossible rows, other events, and a limit that changes on
# level 3 while some are stuck there. Level 5 logs bought moves as part of its limit; it
# has no replays, since totals cannot count a player who met a logged limit only in one.
# With "text", values are spelt in several ways too.
awkward_attempts() {
    echo '"User ""ID""",`stage`,event,how it ended,moves,max_moves,boosters,extra_moves,ts,attempt'
    awk -v text="$([[ $1 == text ]] && echo 1)" '
        function draw(n) { state = (state * 16807) % 2147483647; return state % n }
        function stamp(s, day, clock) {
            day = sprintf("2026-01-%02d", 1 + int(s / 86400))
            clock = sprintf("%02d:%02d:%02d", s % 86400 / 3600, s % 3600 / 60, s % 60)
            if (!text || !draw(4)) return day " " clock
            if (draw(2)) return day "T" clock "Z"
            return sprintf("%.0f", 1767225600 + s) (draw(2) ? "000000" : "")
        }
        function play(tries, limit, moves, extra, ending, aid) {
            limit = level == 3 && now > 4 * 86400 ? 24 : 20
            moves = 9 + draw(8) + draw(8) + player % 5
            extra = moves > limit && !draw(8) ? 5 : 0
            ending = moves <= limit + extra ? "win" : "fail"
            if (ending == "fail") moves = limit + extra
            if (!draw(25)) { ending = "didn\047t\\finish"; moves = draw(9); extra = 0 }
            aid = !draw(9)
            if (text) aid = aid ? "magnet:1|toss:0" : draw(2) ? "magnet:0;toss:0" : draw(2) ? "NULL" : "no_booster"
            now += draw(3) ? 60 + draw(9000) : 0
            printf "p%d,%s,end,%s,%d,%d,%s,%d,%s,%d\n", player,
                text && !draw(3) ? (draw(2) ? "level_" level : level ".0") : level,
                text && !draw(3) ? (ending == "win" ? "1.0" : toupper(ending)) : ending,
                draw(90) ? moves : -1, limit + (level == 5) * extra, aid, extra, stamp(now), tries
            if (!draw(20)) printf "p%d,%d,ad,win,1,20,0,0,%s,1\n", player, level, stamp(now)
            if (!draw(20)) printf "p%d,%d,end,Start,0,20,0,0,%s,1\n", player, level, stamp(now)
            return ending == "win"
        }
        BEGIN {
            for (state = player = 1; player <= 300; player++) {
                now = player * 2000
                for (level = won = 1; level <= 6 && won; level++) {
                    for (won = tries = 0; !won && draw(30);) won = play(tries += 1 + !draw(15))
                    while (won && level != 5 && !draw(8)) play(++tries)
                }
            }
        }'
}

# answers NAME ARGUMENT...
answers() {
    local name=$1 selected=level,version,move_limit,attempts,wins,completion_rate,nb_n,nb_p,ks,status
    shift
    levelscope levels --format csv --all-versions --select "$selected" "$@" >"$name.levels"
    levelscope levels --format csv --select level,version,players "$@" >>"$name.levels"
    levelscope levels --format csv --select "$selected" --since 2026-01-03 "$@" >>"$name.levels"
    levelscope predict --format csv --model fm --sweeps 30 --pairs pairs.csv "$@" >"$name.predicted"
}

# same_as_raw DIALECT text|typed [FLAG...]
same_as_raw() {
    local dialect=$1 kind=$2 section
    shift 2
    local flags=("${AWKWARD_FLAGS[@]}" "$@")
    awkward_attempts "$kind" >raw.csv
    load_table "my attempts" raw.csv "$kind"
    for section in counted totals set_aside; do
        levelscope sql --dialect "$dialect" --table "my attempts" --section $section \
            "${flags[@]}" raw.csv | run_query >$section.csv
    done
    { echo player,level && seq -f p%g,3 300 && seq -f p7,%g 6; } >pairs.csv
    answers raw "${flags[@]}" raw.csv
    answers reduced "${flags[@]}" counted.csv totals.csv
    equal "$(cell raw.levels 3 move_limit | head -n 2 | xargs)" "20 24"
    same raw.levels reduced.levels
    same raw.predicted reduced.predicted

    levelscope check --format csv --section files "${flags[@]}" raw.csv >files.csv
    equal "$(cell set_aside.csv kept count)" "$(cell files.csv raw.csv rows)"
    equal "$(cell set_aside.csv 'moves_used is impossible' count)" "$(cell files.csv raw.csv set_aside)"
    levelscope whatif --format csv --level 1 --delta=-2 counted.csv totals.csv >whatif.csv
    contains whatif.csv pooled
}

# Each way in which the queries differ.
all_same_as_raw() {
    same_as_raw "$1" text
    same_as_raw "$1" typed --column attempt=
}

# reduce DIALECT FILE [FLAG...]: from the warehouse's table `attempts`, of which FILE is a sample.
reduce() {
    local section
    for section in counted totals; do
        levelscope sql --dialect "$1" --section $section "${@:2}" | run_query >$section.csv
    done
}

# same_levels FILE COLUMNS [FLAG...]
same_levels() {
    local flags=(--format csv --all-versions --select "level,version,move_limit,$2" "${@:3}")
    levelscope levels "${flags[@]}" "$1" >raw.levels
    levelscope levels "${flags[@]}" counted.csv totals.csv >reduced.levels
    same raw.levels reduced.levels
}

# A level for every way in which an attempt can end, beside a win and a failure that are plain.
every_ending() {
    local level=0 ending
    echo player,level,outcome,moves_used,move_limit,boosters,pre_boosters,extra_moves
    for ending in {win,fail,quit},{12,20,23,},20,{0,1},{0,1},{0,5}; do
        level=$((level + 1))
        printf '%s\n' "a,$level,$ending" {b,c}",$level,fail,20,20,0,0,0" "d,$level,win,15,20,0,0,0"
    done
}

# Holds the queries to ending_of in data/rows/ending.h. The caller has loaded every_ending.
same_unaided() {
    reduce "$1" raw.csv
    same_levels raw.csv attempts,wins,players
    equal "$(awk -F, 'NR > 1 { print $4 "/" $5 }' raw.levels | sort -u | xargs)" "3/1 4/1 4/2"
    same_levels raw.csv attempts,wins --count-quits
    same_levels raw.csv attempts,wins --aid with
}

# same_times DIALECT: a win at 00:05 on 13 March 2026, and a replay at 13:05, in many spellings.
same_times() {
    local columns win replay
    while IFS='|' read -r columns win replay; do
        printf '%s\n' "player,level,won,$columns" "a,1,0,$replay" "a,1,1,$win" >raw.csv
        load_table attempts raw.csv text
        reduce "$1" raw.csv
        near "$(cell totals.csv a time)" 1773360300 0
        same_levels raw.csv attempts,wins
    done <<'END'
time|2026-3-13 0:05|2026-3-13 13:05
time|3/13/2026 12:05:00 AM|3/13/2026 1:05:00 PM
time|13 Mar 2026 00:05|13 Mar 2026 13:05
time|"March 12, 2026 at 4:05:00 PM UTC-8"|"March 13, 2026 at 5:05:00 AM UTC-8"
time|"Fri, 13 Mar 2026 00:05:00 GMT"|"Fri, 13 Mar 2026 13:05:00 GMT"
time|2026年3月13日 00:05|2026年3月13日 13:05
date,time|13.03.2026,00:05|13.03.2026,13:05
END
}

# random_table SEED: writes it to a file, and prints the file's name.
random_table() {
    local file=raw.csv
    (($1 % 3 == 0)) || file=raw.jsonl
    awk -v seed="$1" -f "$TOP/tests/warehouse/random_table.awk" >$file
    echo $file
}

# same_on_random_table DIALECT FILE [FLAG...]
same_on_random_table() {
    local file=$2 flags=("${@:3}")
    reduce "$@"
    same_levels "$file" attempts,wins,nb_n,nb_p,status "${flags[@]}"
    same_levels "$file" attempts,wins --aid any --count-quits "${flags[@]}"
    same_levels "$file" attempts,wins --count-replays "${flags[@]}"
    (($(wc -l <raw.levels) > 5)) || fail "too few levels to tell"
    if grep -qw time <(head -n 1 "$file"); then
        same_levels "$file" attempts,wins --since 2024-03-04 --until 2024-03-06 "${flags[@]}"
    fi
}

# same_predictions DIALECT FILE: with the cheat, since a player less would shift the random draws.
same_predictions() {
    local file=$2 flags=(--count-cheats)
    reduce "$@" "${flags[@]}"
    { echo player,level && seq -f p%g,2 90; } >pairs.csv
    local predict=(levelscope predict --format csv --model fm --sweeps 10 --pairs pairs.csv "${flags[@]}")
    "${predict[@]}" "$file" >raw.predicted
    "${predict[@]}" counted.csv totals.csv >reduced.predicted
    same raw.predicted reduced.predicted
}
