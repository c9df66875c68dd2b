#include "support/sample.h"

#include "base/memory.h"
#include "report/data/caveats.h"
#include "unit/unit.h"

#define NUMBER(name)                                                                               \
    {                                                                                              \
#name, offsetof(Row, name)                                                                 \
    }

static const struct {
    const char *name;
    size_t offset;
} NUMBERS[] = {
    NUMBER(count),
    NUMBER(wins),
    NUMBER(moves_used),
    NUMBER(moves_left),
    NUMBER(move_limit),
    NUMBER(left_share),
    NUMBER(seconds),
    NUMBER(time_limit),
    NUMBER(boosters),
    NUMBER(pre_boosters),
    NUMBER(in_game_boosters),
    NUMBER(attempt),
    NUMBER(goal_left),
    NUMBER(extra_moves),
    {"attempts", offsetof(Row, count)},
};

static bool is(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static double number_of(const char *cell)
{
    double number = 0;
    if (!text_to_number(cell, &number))
        fail_msg("'%s' is not a number", cell);
    return number;
}

static void set_number(Row *row, const char *column, const char *cell)
{
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++)
        if (is(column, NUMBERS[i].name)) {
            const int32_t number = (int32_t)number_of(cell);
            memcpy((char *)row + NUMBERS[i].offset, &number, sizeof number);
            return;
        }
    fail_msg("no column is named '%s'", column);
}

static Time time_of(const char *cell)
{
    const Time time = calendar_parse(cell);
    return time != TIME_NONE ? time
                             : calendar_date(2026, 1, 1) + llround(number_of(cell) * TIME_DAY);
}

static Outcome outcome_of(const char *cell)
{
    assert_true(is(cell, "win") || is(cell, "fail") || is(cell, "quit"));
    return is(cell, "win") ? OUTCOME_WIN : is(cell, "fail") ? OUTCOME_FAIL : OUTCOME_QUIT;
}

static void set_cell(Batch *batch, Row *row, const char *column, const char *cell)
{
    if (is(column, "player"))
        row->player = names_add(&batch->players, cell, strlen(cell));
    else if (is(column, "level"))
        row->level = names_add(&batch->levels, cell, strlen(cell));
    else if (is(column, "version"))
        row->version = names_add(&batch->versions, cell, strlen(cell));
    else if (is(column, "group"))
        row->group = names_add(&batch->groups, cell, strlen(cell));
    else if (is(column, "time"))
        row->time = time_of(cell);
    else if (is(column, "outcome"))
        row->outcome = outcome_of(cell);
    else
        set_number(row, column, cell);
}

static void flush(Sample *sample)
{
    Error error;
    if (!game_append(&sample->game, &sample->batch, &error))
        fail_msg("%s", error.message);
    batch_clear(&sample->batch);
}

static void prepare_batch(Sample *sample, const TextList *columns)
{
    Shape shape = SHAPE_ATTEMPTS;
    int features = 0;
    for (size_t i = 0; i < columns->count; i++) {
        const char *column = columns->items[i];
        if (is(column, "count") || is(column, "attempts"))
            shape = is(column, "count") ? SHAPE_COUNTED : SHAPE_TOTALS;
        if (column[0] == '@' && (size_t)++features > sample->game.features.count)
            list_add(&sample->game.features, "%s", column + 1);
    }
    if (shape != sample->batch.shape || features != sample->batch.feature_count)
        flush(sample);
    sample->batch.shape = shape;
    sample->batch.feature_count = features;
}

static void add_row(Batch *batch, const TextList *columns, const TextList *cells)
{
    Row row = ROW_EMPTY;
    float features[MAX_FEATURES], *feature = features;
    if (batch->shape == SHAPE_TOTALS)
        row.wins = 1;
    for (size_t i = 0; i < cells->count; i++) {
        const bool absent = is(cells->items[i], "-");
        if (columns->items[i][0] == '@')
            *feature++ = absent ? NAN : (float)number_of(cells->items[i]);
        else if (!absent)
            set_cell(batch, &row, columns->items[i], cells->items[i]);
    }
    batch_add(batch, &row, features);
}

static TextList split_rows(const char *format, va_list arguments) PRINTF_LIKE(1, 0);
static TextList split_rows(const char *format, va_list arguments)
{
    Buffer text = {0};
    TextList rows = {0};
    buffer_vprintf(&text, format, arguments);
    list_split(&rows, buffer_text(&text), ";\n");
    buffer_free(&text);
    return rows;
}

static TextList split_cells(const char *row, const TextList *columns)
{
    TextList cells = {0};
    list_split(&cells, row, " ");
    if (columns && cells.count != columns->count)
        fail_msg("'%s' does not have %zu cells", row, columns->count);
    return cells;
}

Sample *sample_new(void)
{
    return NEW(Sample, 1);
}

void sample_rows(Sample *sample, const char *columns, const char *rows, ...)
{
    va_list arguments;
    va_start(arguments, rows);
    TextList lines = split_rows(rows, arguments), names = split_cells(columns, NULL);
    va_end(arguments);
    prepare_batch(sample, &names);
    for (size_t i = 0; i < lines.count; i++) {
        TextList cells = split_cells(lines.items[i], &names);
        add_row(&sample->batch, &names, &cells);
        list_free(&cells);
    }
    list_free(&lines);
    list_free(&names);
}

void sample_table(Attributes *table, const char *columns, const char *rows, ...)
{
    va_list arguments;
    va_start(arguments, rows);
    TextList lines = split_rows(rows, arguments), names = split_cells(columns, NULL);
    va_end(arguments);
    for (size_t i = 0; i < lines.count; i++) {
        TextList cells = split_cells(lines.items[i], &names);
        attributes_add_row(table, cells.items[0]);
        for (size_t k = 1; k < cells.count; k++)
            attributes_set(table, cells.items[0], attributes_add_column(table, names.items[k]),
                           is(cells.items[k], "-") ? NULL : cells.items[k]);
        list_free(&cells);
    }
    list_free(&lines);
    list_free(&names);
}

void sample_next_file(Sample *sample)
{
    flush(sample);
    sample->game.origin.file++;
}

const Slice *sample_slice(Sample *sample, const char *terms)
{
    Filter filter = FILTER_DEFAULT;
    Error error;
    flush(sample);
    game_finish(&sample->game);
    Slice *slice = filter_parse(&filter, terms, &error)
                       ? slice_build(&sample->game, &filter, NULL, &error)
                       : NULL;
    if (!slice)
        fail_msg("%s", error.message);
    RESERVE(sample->slices, sample->slice_capacity, sample->slice_count + 1);
    return sample->slices[sample->slice_count++] = slice;
}

const Version *sample_version(const Slice *slice, const char *level, const char *name)
{
    const uint32_t version = slice_find(slice, level, name);
    assert_int_not_equal(version, NO_ID);
    return &slice->versions[version];
}

bool sample_warns(const Slice *slice, const char *text)
{
    TextList warnings = {0};
    caveats_add(slice, &warnings);
    bool found = false;
    for (size_t i = 0; i < warnings.count; i++)
        found |= strstr(warnings.items[i], text) != NULL;
    list_free(&warnings);
    return found;
}

void sample_free(Sample *sample)
{
    for (size_t i = 0; i < sample->slice_count; i++)
        slice_free(sample->slices[i]);
    free(sample->slices);
    batch_free(&sample->batch);
    game_free(&sample->game);
    free(sample);
}
