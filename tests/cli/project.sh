#!/bin/bash
# The project file: what import and train promise.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

GAME=$SCRATCH/game
levelscope simulate --out "$GAME" --player-count 150 --level-count 12 2>/dev/null || exit 1

# Writes all.csv in order of time, and the same rows cut into day1.csv, day2.csv and day3.csv.
cut_days() {
    local column count
    column=$(head -n 1 "$GAME/attempts.csv" | tr , '\n' | grep -nx time | cut -d: -f1)
    tail -n +2 "$GAME/attempts.csv" | sort -s -t, -k"$column,$column" >rows
    count=$(wc -l <rows)
    THIRD=$((count / 3))
    pick 1 "$count" >all.csv
    pick 1 "$THIRD" >day1.csv
    pick $((THIRD + 1)) $((2 * THIRD)) >day2.csv
    pick $((2 * THIRD + 1)) "$count" >day3.csv
}

pick() {
    head -n 1 "$GAME/attempts.csv"
    sed -n "$1,$2p" rows
}

import() { run 0 levelscope import --into game.lvs "$@"; }

results() {
    levelscope levels --all-versions --select all --format csv "$@"
    levelscope whatif --delta=-3,3 --format csv "$@"
    levelscope factors --of players --sweeps 10 --format csv "$@"
} 2>/dev/null

# agrees FILE [OPTION...]: the project gives what the file does.
agrees() {
    results "$@" >expected
    results game.lvs "${@:2}" >actual
    same expected actual
}

no_leftovers() { equal "$(find . -name '*game.lvs?*')" ""; }

# Starts an import that has read day2.csv, and then waits for the end of its input on descriptor 3.
start_import() {
    mkfifo feed
    levelscope import --into game.lvs - <feed >/dev/null 2>&1 &
    IMPORTER=$!
    exec 3>feed
    cat day2.csv >&3
    until [[ -e .game.lvs.new ]]; do
        kill -0 "$IMPORTER"
        sleep 0.01
    done
}

test_day_by_day_equals_all_at_once() {
    cut_days
    import day2.csv
    import day1.csv
    import day3.csv
    agrees all.csv
    no_leftovers
}

test_it_can_be_sliced_again_without_the_files() {
    cut_days
    local tables=(--levels "$GAME/levels.csv" --players "$GAME/players.csv" --bots "$GAME/bots.csv")
    local date cohort filter
    import all.csv "${tables[@]}"
    date=$(head -n 1 <(tail -n +2 day2.csv) | grep -oE '[0-9]{4}-[0-9]{2}-[0-9]{2}')
    cohort=$(head -n 2 "$GAME/players.csv" | cut -d, -f2 | paste -sd:)
    for filter in --seed=1 "--since=$date" "--cohort=..$date" "--cohort=$cohort" --attempt=2.. \
        --aid=with; do
        results all.csv "${tables[@]}" "$filter" >expected
        results game.lvs "$filter" >actual
        same expected actual
    done
}

test_a_file_imported_twice_counts_once() {
    printf 'player,level,attempts\na,1,3\nb,1,1\n' >totals.csv
    gzip -c totals.csv >copy.csv.gz
    import totals.csv
    cp game.lvs before
    import copy.csv.gz
    contains err "already in the project"
    cmp before game.lvs
}

test_an_import_that_lacks_a_role_of_the_others_is_warned_of() {
    printf 'player,level,outcome,boosters\na,1,win,0\nb,1,fail,1\n' >day1.csv
    printf 'player,level,outcome,boosters\nc,1,win,0\n' >day2.csv
    printf 'player,level,outcome,aids,moves_used\nd,1,win,1,9\n' >day3.csv
    import day1.csv
    import day2.csv
    lacks err "has no"
    import day3.csv
    contains err "This import has no boosters, though the earlier attempts have"
    contains err "The project so far has no moves_used, though the new attempts have"
    lacks err "no player"
}

test_overlapping_exports_count_once_and_removal_restores() {
    cut_days
    pick $((THIRD / 2)) $((2 * THIRD)) >overlap.csv
    pick 1 $((2 * THIRD)) >both.csv
    import day1.csv
    import overlap.csv
    agrees both.csv
    import --remove 1
    agrees overlap.csv
}

test_a_file_stays_while_any_import_holds_it() {
    cut_days
    import day1.csv
    import day1.csv day2.csv day3.csv
    import --remove 1
    agrees all.csv
    import --list --format csv
    equal "$(cell out 2 files) $(cell out 2 rows) $(cell out 1 rows)" "3 $(wc -l <rows) "
    run 2 levelscope import --into game.lvs --remove 1
    contains err "no import 1"
    import --remove 2
    import day3.csv
    agrees day3.csv
}

test_a_later_table_lies_over_the_earlier_one() {
    printf 'level,outcome,moves_used\n1,win,9\n1,fail,\n2,win,7\n2,fail,\n' >attempts.csv
    printf 'level,move_limit\n1,20\n2,30\n' >first.csv
    printf 'level,move_limit\n2,35\n' >second.csv
    limits() { levelscope levels --format csv --select move_limit game.lvs "$@" | paste -sd' '; }
    import attempts.csv --levels first.csv
    import --levels second.csv
    equal "$(limits)" "move_limit 20 35"
    equal "$(limits --levels first.csv)" "move_limit 20 30"
    import --remove 3
    equal "$(limits)" "move_limit 20 30"
}

test_a_bad_shard_changes_nothing() {
    cut_days
    import day1.csv
    cp game.lvs before
    mkdir shards
    cp day2.csv shards/part-0.csv
    gzip -c day3.csv | head -c -20 >shards/part-1.csv.gz
    run 1 levelscope import --into game.lvs shards
    contains err part-1.csv.gz
    cmp before game.lvs
    run 1 levelscope import --into new.lvs shards
    [[ ! -e new.lvs ]] || fail "a failed import made a project"
    no_leftovers
}

test_a_failed_write_changes_nothing() {
    cut_days
    import day1.csv
    cp game.lvs before
    (
        ulimit -f 16
        run 1 levelscope import --into game.lvs day2.csv
    )
    contains err "game.lvs: File too large"
    cmp before game.lvs
    no_leftovers
}

test_a_full_disk_changes_nothing() {
    unshare -rm mount -t tmpfs none . 2>/dev/null || skip "cannot mount a small disk"
    cut_days
    import day1.csv
    mkdir disk
    unshare -rm bash -ec "
        mount -t tmpfs -o size=$(($(wc -c <game.lvs) + 16384)) none disk
        cp game.lvs disk
        levelscope import --into disk/game.lvs day2.csv 2>err && exit 1
        cmp game.lvs disk/game.lvs
        ls -A disk >out"
    contains err "the disk is full"
    equal "$(cat out)" game.lvs
}

test_readers_work_during_an_import_and_after_it_is_killed() {
    cut_days
    import day1.csv
    cp game.lvs before
    start_import
    agrees day1.csv
    kill -9 "$IMPORTER"
    wait "$IMPORTER" || true
    cmp before game.lvs
    head -c 5000 before >.game.lvs.new # as if it had been killed while writing
    import day2.csv day3.csv
    agrees all.csv
    no_leftovers
}

test_two_importers_take_turns() {
    cut_days
    import day1.csv
    start_import
    levelscope import --into game.lvs day3.csv >/dev/null 2>&1 3>&- &
    exec 3>&-
    wait $!
    wait "$IMPORTER"
    agrees all.csv
}

test_a_user_who_may_only_read_can_open_it() {
    local reader=()
    cut_days
    umask 022
    import day1.csv
    levelscope levels game.lvs --aid any >expected
    cp "$(command -v levelscope)" program
    if ((EUID == 0)); then
        need setpriv
        reader=(setpriv --reuid 65534 --regid 65534 --clear-groups)
        chmod 755 "$SCRATCH" .
        "${reader[@]}" true || skip "cannot become another user"
    fi
    start_import
    touch out err
    trap 'chmod u+w .' EXIT
    chmod a-w . game.lvs
    run 0 "${reader[@]}" ./program levels game.lvs --aid any
    same expected out
    run 1 "${reader[@]}" ./program train game.lvs
    contains err "Permission denied"
    chmod u+w . game.lvs
    exec 3>&-
    wait "$IMPORTER"
    run 0 "${reader[@]}" ./program levels game.lvs
}

test_an_import_keeps_the_files_permissions_and_links() {
    cut_days
    run 0 levelscope import --into real.lvs day1.csv
    chmod 640 real.lvs
    ln -s real.lvs game.lvs
    import day2.csv
    equal "$(stat -c '%a %F' real.lvs) $(readlink game.lvs)" "640 regular file real.lvs"
}

# refused TEXT: every use of game.lvs fails with that message, and leaves it as it is.
refused() {
    local command
    cp game.lvs before
    for command in levels train "import day2.csv --into" "import --remove 1 --into"; do
        # shellcheck disable=SC2086
        run 1 levelscope $command game.lvs
        contains err "game.lvs: $1"
        cmp before game.lvs
    done
    no_leftovers
}

# overwrite OFFSET BYTES
overwrite() { printf '%b' "$2" | dd of=game.lvs bs=1 seek="$1" conv=notrunc status=none; }

test_a_damaged_or_newer_file_is_refused_and_untouched() {
    cut_days
    import day1.csv
    cp game.lvs sound
    overwrite 63 '\x09' # SQLite's user_version
    refused "a newer levelscope wrote this project file, in format 9"
    head -c $(($(wc -c <sound) / 2)) sound >game.lvs
    refused "the project file is damaged"
    cp sound game.lvs
    overwrite $(($(grep -abo game/rows/0 sound | tail -n 1 | cut -d: -f1) + 2)) damage
    refused "the project file is damaged"
    cp day1.csv game.lvs
    refused "not a levelscope project file"
}

test_a_stored_model_is_used_and_marked_when_the_data_is_newer() {
    cut_days
    import day1.csv day2.csv
    levelscope factors --format csv --sweeps 12 game.lvs >trained 2>/dev/null
    run 0 levelscope train --sweeps 12 --format csv game.lvs
    equal "$(cell out fm sweeps) $(cell out fm-logit sweeps)" "12 12"
    run 0 levelscope factors --format csv game.lvs
    same trained out
    lacks err "older than the data"
    import day3.csv
    run 0 levelscope factors game.lvs
    contains err "older than the data"
    import --remove 2
    run 0 levelscope factors game.lvs
    lacks err "older than the data"
}

test_removing_an_import_removes_what_the_models_learnt_from_it() {
    local player
    for player in {1..30}; do echo "p$player,1,$((player % 4 + 1))"; done >kept.csv
    for player in {1..30}; do printf 'q%s,%s,25\n' "$player" 1 "$player" withdrawn; done >wrong.csv
    sed -i '1i player,level,attempts' kept.csv wrong.csv
    printf 'player,level\nnew,1\n' >pairs.csv
    import kept.csv
    import wrong.csv
    run 0 levelscope train --sweeps 20 game.lvs
    import --remove 2
    contains err "Removed 2 stored models"
    lacks game.lvs withdrawn
    run 0 levelscope predict --model fm --pairs pairs.csv --format csv game.lvs
    near "$(cell out new attempts)" 2.5 1
}

test_files_beside_a_removal_take_its_place() {
    cut_days
    import day1.csv
    import day2.csv
    cp game.lvs before
    run 1 levelscope import --into game.lvs --remove 2 absent.csv
    cmp before game.lvs
    echo "data: day3.csv" >levelscope.yaml
    import --remove 2
    agrees day1.csv
    import --remove 1 day2.csv
    agrees day2.csv
}

test_a_file_of_format_2_still_opens() {
    install -m 644 "$TOP/tests/fixtures/format-2.lvs" game.lvs
    same <(levelscope levels --all-versions --select all "$TOP/tests/fixtures/format-2.csv") \
        <(levelscope levels --all-versions --select all game.lvs)
}

test_a_project_has_the_lowest_format_that_holds_it() {
    format() { od -An -tu1 -j63 -N1 game.lvs | tr -d ' '; }
    printf 'player,level,outcome,boosters\na,1,win,0\nb,1,win,1\n' >plain.csv
    printf 'player,level,outcome,pre_boosters\nc,1,win,1\n' >wider.csv
    import plain.csv
    equal "$(format)" 1
    import wider.csv
    run 0 levelscope train --model baseline game.lvs
    equal "$(format)" 2
    import --remove 2
    equal "$(format)" 1
}

test_the_config_may_name_the_project() {
    cut_days
    import day1.csv
    echo "data: game.lvs" >levelscope.yaml
    run 0 levelscope import --list --format csv
    equal "$(cell out 1 kind)" telemetry
    run 2 levelscope import --into game.lvs
    contains err "nothing to import"
    run 2 levelscope train day1.csv
    contains err "train needs a project file"
}

test_a_file_of_format_1_still_opens() {
    local fixture=$TOP/tests/fixtures/format-1
    counts() { levelscope levels --all-versions --select level,version,move_limit,attempts,wins "$@"; }
    install -m 644 "$fixture.lvs" game.lvs
    same <(counts "$fixture.csv") <(counts game.lvs)
    same <(counts "$fixture.csv" --group B) <(counts game.lvs --cohort country:DE)
    run 0 levelscope levels --format csv --select level,label,bot_moves game.lvs
    equal "$(cell out 1 label)" easy
    near "$(cell out 1 bot_moves)" 13 5
    printf 'player,level,outcome,moves_used,move_limit\nnew,2,win,9,25\n' >more.csv
    import more.csv
    same <(counts "$fixture.csv" more.csv) <(counts game.lvs)
    import --list --format csv
    equal "$(cut -d, -f3 out | paste -sd' ')" "kind telemetry bots levels players telemetry"
}

run_tests
