#!/usr/bin/env bash
# The game's own level files: apply puts a plan into them, and --levels reads them.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# plan LEVEL:OLD:NEW...
plan() {
    local change level old new
    printf 'levelscope_plan: 1\nchanges:\n'
    for change; do
        IFS=: read -r level old new <<<"$change"
        echo "- {level: \"$level\", move_limit: $old, new_limit: $new}"
    done
} >levelscope-plan.yaml

# write_levels SHAPE FOLDER LIMIT LIMIT: levels 1 and 2, with a byte-order mark, CRLF, and text that
# is not ASCII before each limit.
write_levels() {
    local shape=$1 folder=$2 level limits=("" "$3" "$4") mark=$'\xef\xbb\xbf'
    mkdir -p "$folder"
    for level in 1 2; do
        case $shape in
        each) printf '%s{\r\n "name": "Forêt",\r\n "level_number": %d,\r\n "ice": %d,\r\n "move_count": %d\r\n}' \
            "$mark" $level $((level * 3)) "${limits[level]}" >"$folder/level_0$level.json" ;;
        unity) printf '%s\r\n' "$mark%YAML 1.1" '%TAG !u! tag:unity3d.com,2011:' '--- !u!114 &11400000' \
            MonoBehaviour: '  m_Enabled: 1' '  title: 森' "  ice: $((level * 3))" '  rules:' \
            "    movesLimit: ${limits[level]}" >"$folder/Level_0$level.asset" ;;
        esac
    done
    case $shape in
    list) printf '%s{"levels": [\r\n{"level": 1, "name": "森", "ice": 3, "moves": %d},\r\n{"level": 2, "ice": 6, "moves": %d}]}\r\n' \
        "$mark" "$3" "$4" >"$folder/levels.json" ;;
    sheet) printf '%sname\tlevel\tice\tmoves\r\n"森\t"\t1\t3\t%d\r\nb\t2\t6\t%d\r\n' \
        "$mark" "$3" "$4" >"$folder/levels.tsv" ;;
    esac
}

SHAPES=(each list unity sheet)

limits() {
    printf 'level,outcome\n1,win\n' >attempts.csv
    run 0 levelscope levels --format csv --select level,move_limit "$@" attempts.csv
    tail -n +2 out | paste -sd' '
}

test_the_diff_changes_nothing_and_is_what_write_does() {
    local shape
    need patch
    plan 1:9:12 2:100:98
    for shape in "${SHAPES[@]}"; do
        rm -rf game
        write_levels "$shape" game 9 100
        write_levels "$shape" "$shape-old" 9 100
        write_levels "$shape" "$shape-new" 12 98
        run 0 levelscope apply game
        contains err "would change 2 limits"
        diff -r game "$shape-old"
        patch -s -p0 --binary <out
        diff -r game "$shape-new"
        run 0 levelscope apply --write "$shape-old"/*
        diff -r "$shape-old" "$shape-new"
        run 0 levelscope apply --write "$shape-old"
        equal "$(cat out)" ""
        contains err "at its new limit already"
    done
}

test_levels_reads_limits_and_attributes_from_every_shape() {
    local shape
    for shape in "${SHAPES[@]}"; do
        write_levels "$shape" "$shape" 20 31
        equal "$(limits --levels "$shape")" "1,20 2,31"
        equal "$(limits --levels "$shape" --select ice)" "1,20,3 2,31,6"
        run 0 levelscope check --levels "$shape" attempts.csv
        lacks out m_Enabled
    done
    equal "$(limits --levels list/levels.json)" "1,20 2,31"
    run 0 levelscope import --into game.lvs attempts.csv --levels unity
    run 0 levelscope levels --format csv game.lvs
    equal "$(cell out 2 move_limit)" 31
}

test_a_log_that_pads_its_ids_with_zeros_meets_its_level_files() {
    local data
    write_levels unity game 20 31
    sed -i 's/movesLimit/<MovesLimit>k__BackingField/' game/*
    printf 'level,outcome\nLevel_01,win\nLevel_02,win\n' >attempts.csv
    run 0 levelscope import --into bare.lvs attempts.csv
    run 0 levelscope import --into whole.lvs --levels game
    run 0 levelscope import --into whole.lvs attempts.csv
    for data in 'attempts.csv --levels game' 'bare.lvs --levels game' whole.lvs; do
        # shellcheck disable=SC2086
        run 0 levelscope levels --format csv --select level,move_limit,wins $data
        equal "$(tail -n +2 out | paste -sd' ')" "01,20,1 02,31,1"
    done
    plan 01:20:22
    run 0 levelscope apply --write game
    contains game/Level_01.asset "k__BackingField: 22"
}

test_a_level_that_does_not_match_stops_the_whole_plan() {
    write_levels each game 20 30
    printf '{"level_number": 3, "move_count": 25}' | tee game/level_03.json >game/copy.json
    printf '{"level_number": 5}' >game/level_05.json
    cp -r game before
    plan 1:20:22 2:28:26 3:25:27 4:20:21 5:0:20
    run 1 levelscope apply --write game
    contains err "game/level_02.json:5: level 2 is at '30', but the plan takes it from 28 to 26"
    contains err "game/copy.json:1: level 3 is found twice, here and at game/level_03.json:1"
    contains err "level 4 is missing"
    contains err "level 5 has no key for its limit"
    lacks err "level 1"
    diff -r game before
}

test_a_run_that_was_cut_short_can_be_repeated() {
    write_levels unity game 22 30
    plan 1:20:22 level_2:30:26
    run 0 levelscope apply --write --format csv game game/Level_02.asset
    equal "$(cell out 1 status), $(cell out level_2 status) $(cell out level_2 line)" "already changed, changed 9"
    equal "$(limits --levels game)" "1,22 2,26"
}

test_two_keys_that_may_be_the_limit_are_asked_about() {
    echo '{"meta": {"no": 1}, "easy": {"moves": 20}, "hard": {"moves": 20}}' >first.json
    plan 1:20:22
    run 1 levelscope apply first.json
    contains err "both 'easy.moves' and 'hard.moves' could be the limit: choose with --limit-key"
    run 0 levelscope apply --write --limit-key hard.moves --level-key meta.no first.json
    contains first.json '"easy": {"moves": 20}, "hard": {"moves": 22}}'
    printf 'levels: first.json\nlimit_key: hard.moves\nlevel_key: no\ndata: absent.csv\n' >levelscope.yaml
    equal "$(limits)" "1,22"
    plan 1:22:24
    run 0 levelscope apply --write
    equal "$(limits)" "1,24"
    printf 'nr;budget\n1;24\n' >sheet.csv
    equal "$(limits --levels sheet.csv --limit-key budget --level-key nr)" "1,24"
    run 0 levelscope apply --limit-key budget --level-key nr sheet.csv
}

test_keys_that_only_look_like_a_limit_or_an_id_are_left_alone() {
    mkdir game
    echo '{"unlock": {"level": 2}, "id": 77, "tutorial": {"moves": 20}, "moves": 20, "target": 30}' >game/level_1.json
    echo '{"moves": 9, "levels": {"2": {"moves": 20, "gifts": [{"id": 1, "moves": 20}]}}}' >game/more.json
    echo '{"extra": {"moves": 5}}' >game/boosters.json
    printf 'player,level,outcome,move_limit\na,1,win,20\n' >game/attempts.csv
    printf 'Unity\0' >game/Lighting.asset
    echo '{"level": ' >game/broken.json
    plan 1:20:21 2:20:22
    cp levelscope-plan.yaml game/next.yaml
    run 0 levelscope apply --write game
    contains err "1 file could not be read for levels. game/broken.json:2: not valid JSON"
    contains game/level_1.json '"tutorial": {"moves": 20}, "moves": 21'
    contains game/more.json '{"moves": 22, "gifts": [{"id": 1, "moves": 20}]}'
    equal "$(limits --levels game --select target)" "1,21, 2,22,"
}

test_a_limit_that_levels_share_is_not_changed() {
    printf -- '- {level: 1, moves: &usual 20}\n- {level: 2, moves: *usual}\n- {level: 3, moves: !!int 20}\n' >levels.yml
    plan 1:20:22
    run 1 levelscope apply levels.yml
    contains err "levels.yml:1: level 1 shares its limit"
    plan 3:20:22
    run 0 levelscope apply --write levels.yml
    contains levels.yml '!!int 22}'
}

test_a_first_limit_fills_an_empty_place() {
    printf 'level,moves,ice\n1,,3\n' >a.csv
    echo '[{"level": 2, "moves": null}, {"level": 3, "moves": 0}]' >b.json
    plan 1:0:21 2:0:22 3:0:23
    run 0 levelscope apply --write a.csv b.json
    equal "$(tail -q -n 1 a.csv b.json | paste -sd' ')" '1,21,3 [{"level": 2, "moves": 22}, {"level": 3, "moves": 23}]'
}

test_swaps_are_listed_for_the_designer() {
    write_levels list game 20 30
    printf 'levelscope_plan: 2\nchanges: []\nswaps:\n- {level: "1", with: "2"}\n' >levelscope-plan.yaml
    run 0 levelscope apply --write game
    contains out "swap levels 1 and 2"
    equal "$(limits --levels game)" "1,20 2,30"
}

test_text_in_the_diff_stays_text() {
    printf 'level,name,moves\n1,\e[2J,20\n' >levels.csv
    plan 1:20:22
    run 0 levelscope apply levels.csv
    contains out '+1,?[2J,22'
}

test_files_keep_their_owner_and_a_read_only_one_stops_all() {
    local colleague=(setpriv --reuid 4243 --regid 4243 --groups 4300 ./program)
    ((EUID == 0)) || skip "only root can play several users"
    need setpriv
    umask 022
    chmod 755 "$SCRATCH" .
    cp "$(command -v levelscope)" program
    "${colleague[@]}" --version || skip "cannot become another user"
    write_levels unity game 20 30
    chown -R 4242:4300 game
    chmod 775 game
    chmod 664 game/Level_01.asset
    plan 1:20:22 2:30:9
    run 1 "${colleague[@]}" apply --write game
    contains err "nothing was written: game/Level_02.asset: Permission denied"
    equal "$(limits --levels game)" "1,20 2,30"
    chmod 674 game/Level_02.asset
    run 0 "${colleague[@]}" apply --write game
    equal "$(limits --levels game)" "1,22 2,9"
    equal "$(find game -type f -printf '%U:%G:%m\n' | sort | paste -sd' ')" "4242:4300:664 4242:4300:674"
}

test_it_says_what_is_lacking() {
    run 2 levelscope apply
    contains err "needs the game's level files"
    echo '[{"moves": 20}, {"moves": 25}]' >levels.json
    run 1 levelscope apply levels.json
    contains err "no planned change"
    plan 1:20:22
    run 1 levelscope apply levels.json
    contains err "--level-key"
    mkdir texts
    echo '{"moves": 20}' >texts/1.txt
    run 1 levelscope apply texts
    contains err "if you name each"
    run 0 levelscope apply texts/1.txt
    run 1 levelscope apply absent
    contains err "absent: No such file"
}

run_tests
