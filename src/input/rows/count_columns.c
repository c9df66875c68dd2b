#include "input/rows/count_columns.h"

#include <math.h>

#include "base/memory.h"
#include "input/columns/first_rows.h"
#include "input/rows/summary_names.h"
#include "input/rows/values.h"

/* What a column holds in the first rows. */
typedef struct {
    size_t filled;
    bool numbers, whole; /* of every filled cell; true and false are numbers */
    bool within;         /* no row's number is above that of another column */
    double most;
} Sample;

static double number_in(FileCell cell)
{
    double value;
    const Notation any = {DECIMAL_AUTO, DECIMAL_POINT};
    return number_parse(cell, any, true, &value) != NUMBER_INVALID
               ? value
               : value_of_words(ROLE_WINS, cell);
}

static Sample sample_of(const Rivals *file, int column, int bound)
{
    Sample sample = {.numbers = true, .whole = true, .within = true};
    FirstRows rows = first_rows_open(file->reader, MAX_LINE_BYTES);
    for (const FileCell *cells; sample.numbers && (cells = first_rows_next(&rows));) {
        if (cell_is_null(cells[column]))
            continue;
        const double value = number_in(cells[column]);
        sample.filled++;
        sample.numbers = value >= 0;
        sample.whole &= value == floor(value);
        sample.within &= bound == NO_COLUMN || !(value > number_in(cells[bound]));
        sample.most = fmax(sample.most, value);
    }
    first_rows_close(&rows);
    return sample;
}

static void drop_if_empty(Rivals *file, Role role, int roles[ROLE_NONE])
{
    if (roles[role] != NO_COLUMN && !file->mapping->stated[role] &&
        !sample_of(file, roles[role], NO_COLUMN).filled &&
        rivals_expect_empty(file, role, roles[role]))
        roles[role] = NO_COLUMN;
}

/* A player's totals are named as a summary's are: starts, n_success, sum_fails. `won` is an
 * outcome, unless it counts beyond 1. */
static void name_totals(const Rivals *file, int roles[ROLE_NONE])
{
    const int outcome = roles[ROLE_OUTCOME];
    int named[ROLE_NONE];
    memcpy(named, roles, sizeof named);
    named[ROLE_OUTCOME] = NO_COLUMN;
    measures_find(file->mapping, &file->reader->columns, named, &(Error){0});
    if (named[ROLE_ATTEMPTS] == NO_COLUMN &&
        (named[ROLE_WINS] == NO_COLUMN || named[ROLE_FAILS] == NO_COLUMN))
        return;
    if (outcome != NO_COLUMN) {
        if (outcome != named[ROLE_WINS] || file->mapping->stated[ROLE_OUTCOME])
            return;
        const Sample wins = sample_of(file, outcome, named[ROLE_ATTEMPTS]);
        if (!wins.numbers || !wins.within || wins.most <= 1)
            return;
    }
    /* Quits are needed only to tell the wins from the failures. */
    const bool by_fails = named[ROLE_WINS] == NO_COLUMN && named[ROLE_FAILS] != NO_COLUMN;
    const Role totals[] = {ROLE_ATTEMPTS, ROLE_WINS, ROLE_FAILS, ROLE_QUITS};
    roles[ROLE_OUTCOME] = roles[ROLE_QUITS] = NO_COLUMN;
    for (size_t i = 0; i < COUNT_OF(totals) - !by_fails; i++) {
        const int column = named[totals[i]];
        if (column != NO_COLUMN && !stem_of(file->reader->columns.items[column]).share)
            roles[totals[i]] = column;
    }
}

static bool speaks_of_endings(const char *name)
{
    static const char *const parts[] = {"win",  "won",  "complet", "succe", "clear", "victor",
                                        "pass", "solv", "fail",    "lost",  "los",   "defeat"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (text_contains(name, parts[i]))
            return true;
    return false;
}

/* Totals with attempts alone are taken to have one win a row. */
static bool check_unused_wins(const Rivals *file, const int roles[ROLE_NONE], Error *error)
{
    if (roles[ROLE_WINS] != NO_COLUMN || roles[ROLE_FAILS] != NO_COLUMN ||
        file->mapping->stated[ROLE_WINS])
        return true;
    for (int column = 0; column < (int)file->reader->columns.count; column++) {
        const char *name = file->reader->columns.items[column];
        if (role_in(roles, column) != ROLE_NONE || !speaks_of_endings(name))
            continue;
        const Sample sample = sample_of(file, column, roles[ROLE_ATTEMPTS]);
        if (sample.filled && sample.numbers && sample.within)
            return error_set(error, ERROR_DATA,
                             "'%s' may say how the attempts ended. What does it count?\n"
                             "  the wins:                        %s\n"
                             "  the failures:                    %s\n"
                             "  neither, and each row is a win:  --column wins=",
                             name, role_flag(ROLE_WINS, name).text,
                             role_flag(ROLE_FAILS, name).text);
    }
    return true;
}

/* The first unused column with one of these stems that counts something; else NO_COLUMN. */
static int unused_count(const Rivals *file, const int roles[ROLE_NONE], const char *stems)
{
    for (int column = 0; column < (int)file->reader->columns.count; column++) {
        const Stem stem = stem_of(file->reader->columns.items[column]);
        if (role_in(roles, column) != ROLE_NONE || stem.share || key_place(&stem.key, stems) < 0)
            continue;
        const Sample sample = sample_of(file, column, NO_COLUMN);
        if (sample.numbers && sample.whole && sample.most > 1)
            return column;
    }
    return NO_COLUMN;
}

/* Rows that were grouped have lost their players, or else their times. */
static bool find_count(const Rivals *file, int roles[ROLE_NONE], Error *error)
{
    const bool players = roles[ROLE_PLAYER] != NO_COLUMN;
    if (roles[ROLE_COUNT] != NO_COLUMN || file->mapping->stated[ROLE_COUNT] ||
        (players && (roles[ROLE_TIME] != NO_COLUMN || roles[ROLE_ATTEMPT] != NO_COLUMN)))
        return true;
    if (!players && roles[ROLE_TIME] == NO_COLUMN)
        roles[ROLE_COUNT] = unused_count(file, roles, "event events occurrences rows records");
    const int column = unused_count(
        file, roles,
        "n num total count counts cnt freq f0 weight event events eventcnt occurrences rows rowcnt "
        "records attempt attempts play plays games user users players");
    if (roles[ROLE_COUNT] != NO_COLUMN || column == NO_COLUMN)
        return true;
    const char *name = file->reader->columns.items[column];
    return error_set(error, ERROR_DATA,
                     "'%s' may say how many attempts a row stands for. Does it?\n"
                     "  yes:                         %s\n"
                     "  no, a row is one attempt:    --column count=",
                     name, role_flag(ROLE_COUNT, name).text);
}

bool count_columns_find(Rivals *file, int roles[ROLE_NONE], Error *error)
{
    if (roles[ROLE_LEVEL] == NO_COLUMN)
        return true;
    if (roles[ROLE_OUTCOME] != NO_COLUMN) {
        drop_if_empty(file, ROLE_COUNT, roles);
        drop_if_empty(file, ROLE_ATTEMPTS, roles);
    }
    if (roles[ROLE_PLAYER] != NO_COLUMN && file->mapping->kind == FILE_TELEMETRY)
        name_totals(file, roles);
    if (roles[ROLE_ATTEMPTS] == NO_COLUMN)
        return roles[ROLE_OUTCOME] == NO_COLUMN || find_count(file, roles, error);
    return roles[ROLE_OUTCOME] != NO_COLUMN || check_unused_wins(file, roles, error);
}
