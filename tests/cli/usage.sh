#!/usr/bin/env bash
# The command line, the config file and the exit status.
. "$(dirname "$0")/../lib.sh"

write_game() {
    printf '%s\n' stage,outcome,moves_used,move_limit 1,win,7,10 1,fail,10,10 1,fail,10,10 1,win,9,10 >"$1"
}

test_version_and_help() {
    run 0 levelscope --version
    grep -qE '^levelscope [0-9]+\.[0-9]+\.[0-9]+$' out
    run 0 levelscope whatif --help
    contains out 'Usage: levelscope whatif'
    contains out '--delta'
    lacks out '--dialect'
    lacks out 'the field separator'
    contains out '--separator'
    run 0 levelscope whatif --help-all
    contains out 'the field separator'
}

test_bad_usage_exits_with_2() {
    run 2 levelscope levels --fromat csv
    contains err 'unknown option --fromat; the nearest is --format'
    run 2 levelscope levels --form csv
    run 2 levelscope levels --format
    contains err '--format needs a value'
    run 2 levelscope levels --dialect spark
    contains err '--dialect does not apply to levels'
    run 2 levelscope factors --factors 40
    contains err "'40' is not a whole number from 0 to 32"
    run 2 levelscope level
    contains err "did you mean 'levels'"
    run 2 levelscope demo game.csv
    run 2 levelscope levels
    contains err 'levelscope demo'
    equal "$(cat out)" ''
}

test_bad_data_exits_with_1() {
    run 1 levelscope levels absent.csv
    contains err 'absent.csv: No such file'
}

test_options_stand_anywhere() {
    write_game ./-game.csv
    run 0 levelscope --format=csv levels --column level=stage -- -game.csv
    near "$(cell out 1 completion_rate)" 0.5 0
}

test_flags_win_over_the_config() {
    mkdir game
    write_game game/a.csv
    printf 'data: a.csv\nformat: json\ncolumns:\n  level: stage\n' >game/c.yaml
    run 0 levelscope levels --config game/c.yaml
    equal "$(jq '.[0].attempts' out)" 4
    head -n 3 game/a.csv >b.csv
    run 0 levelscope levels --config game/c.yaml --format csv b.csv
    equal "$(cell out 1 attempts)" 2
}

test_the_config_is_found_here_then_in_the_config_home() {
    export XDG_CONFIG_HOME=$PWD/home
    mkdir -p home/levelscope
    echo 'sweep: 1' >home/levelscope/config.yaml
    run 2 levelscope levels
    contains err "config.yaml:1: unknown key 'sweep'; the nearest is 'sweeps'"
    printf '\ntree: 1\n' >levelscope.yaml
    run 2 levelscope levels
    contains err "levelscope.yaml:2: unknown key 'tree'"
    run 0 levelscope levels --help
}

test_where_does_not_pretend_to_narrow_a_project() {
    write_game a.csv
    run 0 levelscope import --into game.lvs a.csv
    run 2 levelscope levels game.lvs --where stage=2
    contains err '--where applies when files are imported'
}

test_a_failed_write_is_an_error() {
    write_game a.csv
    local format status
    for format in table csv json; do
        status=0
        levelscope levels a.csv --format "$format" >/dev/full 2>err || status=$?
        equal "$status" 1
        contains err 'No space left'
    done
}

test_a_closed_pipe_is_quiet() {
    (echo level,outcome && seq -f '%g,win' 20000) >a.csv
    trap '' PIPE
    levelscope levels a.csv --format json 2>err | head -n 1 >out
    equal "$(grep -v warning: err || true)" ''
    contains out '['
}

test_machine_output_ignores_the_locale() {
    need localedef
    localedef -i de_DE -f UTF-8 "$PWD/de_DE.UTF-8" || skip 'no locale sources'
    write_game a.csv
    echo 'größe,win,5,10' >>a.csv
    local format locale
    for format in csv json; do
        levelscope whatif a.csv --delta=-1,2 --format "$format" >expected
        for locale in C de_DE.UTF-8 xx_XX.UTF-8; do
            run 0 env LOCPATH="$PWD" LC_ALL="$locale" levelscope whatif a.csv --delta=-1,2 --format "$format"
            same expected out
        done
    done
}

test_a_config_error_names_its_line() {
    local setting status
    printf '%s\n' player,level,outcome,group,time a,1,win,x,2026-01-05 b,1,fail,x,2026-01-06 >game.csv
    printf 'level,label\n1,hard\n' >table.csv
    while read -r status setting; do
        printf 'seed: 1\nplan: a.yaml\n%b\n' "$setting" >c.yaml
        run "$status" levelscope levels --config c.yaml game.csv
        contains err "levelscope: c.yaml:$(wc -l <c.yaml): "
    done <<'END'
2 target: most
2 bands:\n  easy: 80%\n  hard: few
2 patterns:\n  1..1: [50%, none]
2 since: yesterday
2 until: 2026-13-01
2 attempt: first
2 aid: some
2 cohort: country:DE
2 group: y
2 columns:\n  player: player\n  levle: stage
1 columns:\n  level: stage
2 outcomes:\n  won: yes
2 where: [mode]
1 where: [mode=main]
1 features: [rockets]
2 separator: ";;"
2 encoding: KLINGON
1 levels: table.csv\nplayers: absent.csv
END
    printf 'group: x\nbands:\n  easy: 80%%\n' >c.yaml
    for setting in --target=most --band=hard=few --level=x --where=level=40; do
        ! levelscope levels --config c.yaml "$setting" game.csv 2>err || fail "$setting was taken"
        lacks err c.yaml
    done
}

run_tests
