#!/bin/bash
# Compressed files, Parquet and workbooks give what their CSV gives, or nothing at all.
# shellcheck disable=SC2016 # names and scripts that no shell is to expand
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

rows() { echo level,won && seq -f %g,1 "$1" | sed 's/^[0-9]*\(.\),/1\1,/'; }

# refuses TEXT ARGUMENT...
refuses() {
    run 1 levelscope levels "${@:2}"
    contains err "$1"
    [[ ! -s out ]] || fail "there is output too"
}

# whole_or_refused PROGRAM: on both sides of the size of the reader's buffer.
whole_or_refused() {
    for count in 30 300000; do
        rows $count >a.csv
        levelscope levels --format csv a.csv >expected
        head -n 11 a.csv | "$1" >first
        tail -n +12 a.csv | "$1" >second
        cat first second | run 0 levelscope levels --format csv -
        same expected out
        { cat first && printf X && tail -c +2 second; } >damaged
        refuses "damaged: the $1 data is damaged" damaged
        cat first second a.csv | refuses "followed by something else" -
        cat first second | head -c -3 | refuses "the $1 data is truncated" -
        { cat first second && echo; } | refuses "the $1 data" -
    done
}

test_gzip() {
    whole_or_refused gzip
    { cat first second && head -c 512 /dev/zero; } | run 0 levelscope levels --format csv -
    same expected out
}

test_zstd() {
    need zstd
    whole_or_refused zstd
}

AWKWARD_NAMES=(-n "it's \"so\"" '$(touch run);`touch run`' 'a*' 'a?' 'a[b]' '~' 'é {}')

small_demo() {
    levelscope simulate --out demo --player-count 300 --level-count 20 2>/dev/null
    levelscope levels --format csv --select all --levels demo/levels.csv demo/attempts.csv >expected
}

to_parquet() { duckdb -c "COPY (FROM read_csv('$1')) TO '$2' (FORMAT parquet)"; }

test_the_demo_as_parquet() {
    need duckdb
    small_demo
    to_parquet demo/attempts.csv a.parquet
    to_parquet demo/levels.csv levels.parquet
    run 0 levelscope levels --format csv --select all --levels levels.parquet a.parquet
    same expected out
    mkdir export
    cp a.parquet export/part-0
    run 0 levelscope levels --format csv --select all --levels demo/levels.csv --separator ';' \
        --quotes none export
    same expected out
    head -c -100 a.parquet >cut.parquet
    refuses "cut.parquet: duckdb failed" cut.parquet
}

test_parquet_may_be_nested() {
    need duckdb
    duckdb -c "COPY (SELECT {'level': 7, 'won': i < 2} AS params, MAP {'toss': i // 4} AS boosters
        FROM range(5) AS rows(i)) TO 'a.parquet'"
    run 0 levelscope levels --format csv a.parquet
    equal "$(cell out 7 wins) of $(cell out 7 attempts)" "2 of 4"
}

test_the_name_of_a_parquet_file_is_only_a_name() {
    need duckdb
    rows 3 >a.csv
    to_parquet a.csv ab
    levelscope levels --format csv a.csv >expected
    for name in "${AWKWARD_NAMES[@]}"; do cp ab "./$name"; done
    for name in "${AWKWARD_NAMES[@]}"; do
        run 0 levelscope levels --format csv -- "$name"
        same expected out
    done
    [[ ! -e run ]] || fail "a name was run"
}

# The least that makes a workbook, with every number shown to one decimal place.
to_workbook() {
    local schema=http://schemas.openxmlformats.org
    mkdir -p book/xl/worksheets
    echo "<Types xmlns='$schema/package/2006/content-types'/>" >'book/[Content_Types].xml'
    echo "<workbook xmlns='$schema/spreadsheetml/2006/main'><sheets><sheet name='Levels' sheetId='1'/>
        </sheets></workbook>" >book/xl/workbook.xml
    echo "<styleSheet xmlns='$schema/spreadsheetml/2006/main'><numFmts><numFmt numFmtId='164'
        formatCode='0.0'/></numFmts><cellXfs><xf numFmtId='0'/><xf numFmtId='164'/></cellXfs>
        </styleSheet>" >book/xl/styles.xml
    awk -F, -v schema=$schema '
        BEGIN { printf "<worksheet xmlns=\"%s/spreadsheetml/2006/main\"><sheetData>", schema }
        {
            printf "<row r=\"%d\">", NR
            for (i = 1; i <= NF; i++)
                printf "<c r=\"%c%d\" %s><v>%s</v></c>", 64 + i, NR,
                    $i ~ /^[0-9.]+$/ ? "s=\"1\"" : "t=\"str\"", $i
            printf "</row>"
        }
        END { print "</sheetData></worksheet>" }' "$1" >book/xl/worksheets/sheet1.xml
    (cd book && python3 -m zipfile -c "../$2" '[Content_Types].xml' xl)
}

test_the_levels_table_as_a_workbook() {
    need xlsx2csv python3
    small_demo
    to_workbook demo/levels.csv levels.xlsx
    for name in levels.xlsx "${AWKWARD_NAMES[@]:0:3}"; do
        [[ -e ./$name ]] || cp levels.xlsx "./$name"
        run 0 levelscope levels --format csv --select all --levels="$name" demo/attempts.csv
        same expected out
    done
    refuses "xlsx2csv failed" --converter 'xlsx=xlsx2csv --sheetname Bots {}' --levels levels.xlsx \
        demo/attempts.csv
    contains err "Sheet 'Bots' not found"
}

script() {
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

test_a_converter_that_is_absent_is_named() {
    printf 'PAR1\25\4' >a.parquet
    printf 'PK\3\4rest' >a.xlsx
    run 1 env PATH="$BUILD" levelscope levels a.parquet
    contains err "a.parquet: reading this needs duckdb, which is not on PATH. Install"
    run 1 env PATH="$BUILD" levelscope levels a.xlsx
    contains err "Install the package xlsx2csv"
    refuses "cannot run the converter: ./absent" --converter parquet=./absent a.parquet
    refuses "Give it by its name" - <a.parquet
}

test_a_converter_that_fails_midway_fails_the_read() {
    printf 'PAR1\25\4' >a.parquet
    for count in 10 400000; do
        for ending in 'echo disk full >&2; exit 3' 'kill -9 $$'; do
            script failing "echo level,won; yes 1,1 | head -n $count; $ending"
            refuses "a.parquet: ./failing failed to convert it" --converter parquet=./failing a.parquet
        done
    done
    script failing 'echo disk full >&2; exit 3'
    run 1 levelscope import --into game.lvs --converter parquet=./failing a.parquet
    contains err "disk full"
    [[ ! -e game.lvs ]] || fail "a project was made"
}

test_a_converter_is_stopped_when_its_rows_are_refused() {
    printf 'PAR1\25\4' >a.parquet
    script endless 'echo who,what; exec yes a,b'
    refuses "no level column" --converter parquet=./endless a.parquet
}

test_the_config_names_a_converter_for_any_ending() {
    rows 3 >a.csv
    levelscope levels --format csv a.csv >expected
    tac a.csv >'-a b.reversed'
    printf 'converters:\n  reversed: tac {}\n' >levelscope.yaml
    run 0 levelscope levels --format csv -- '-a b.reversed'
    same expected out
    run 2 levelscope levels --converter reversed=tac -- '-a b.reversed'
}

run_tests
