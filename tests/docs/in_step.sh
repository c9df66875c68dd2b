#!/usr/bin/env bash
# The man pages, --help, the completions and the example config say what the tables say.
. "$(dirname "$0")/../lib.sh"

commands() { levelscope --complete '' | grep -v '^:' | cut -f 1; }
flags() { levelscope --complete "$@" - | cut -f 1 | sort; }
keys() { sed -nE 's/^ *\{("[a-z-]+"|NULL), "([a-z_]+)",.*/\2/p' "$TOP/src/config/options.c" | sort; }

test_help_and_completions_list_the_same_options() {
    local command
    for command in $(commands); do
        levelscope "$command" --help-all >help
        sed -nE 's/^  (--[a-z-]+).*/\1/p' help | sort >helped
        flags "$command" >completed
        same helped completed
        equal "$(awk 'length > 80' help)" ''
    done
}

test_the_first_help_has_every_command_under_one_job() {
    commands | sort >expected
    levelscope --help | sed -nE 's/^  ([a-z]+) .*/\1/p' | sort >listed
    same expected listed
}

test_the_manual_has_every_command() {
    commands | sort >expected
    sed -nE 's/^\.It Cm ([a-z]+).*/\1/p' "$TOP/man/levelscope.1" | sort -u >documented
    same expected documented
}

test_the_manual_has_every_option_and_some_command_takes_it() {
    local command
    for command in $(commands); do flags "$command"; done | sort -u >taken
    (printf '%s\n' --help --help-all --version && sed -nE 's/^ *\{"([a-z-]+)",.*/--\1/p' "$TOP/src/config/options.c") |
        sort >declared
    same declared taken
    grep '^\.It' "$TOP/man/levelscope.1" | grep -oE 'Fl -[a-z-]+' | sed 's/Fl /-/' | sort -u >documented
    same declared documented
}

test_the_config_page_has_every_key() {
    keys >expected
    grep '^\.It Ic' "$TOP/man/levelscope.yaml.5" | grep -oE '\b[a-z_]+\b' | sort >documented
    same expected documented
}

test_the_example_config_has_every_key_and_is_valid() {
    keys >expected
    sed -nE 's/^#([a-z_]+):.*/\1/p' "$TOP/config.example.yaml" | sort >shown
    same expected shown
    sed -E 's/^#([a-z]|  )/\1/' "$TOP/config.example.yaml" >all.yaml
    run 1 levelscope levels --config all.yaml
    contains err 'No such file'
}

test_every_page_that_is_named_exists() {
    local name section
    grep -ohE 'Xr levelscope[a-z.-]* [0-9]' "$TOP"/man/* | sort -u | while read -r _ name section; do
        [[ -f $TOP/man/$name.$section ]] || fail "no page $name($section)"
    done
}

run_tests
