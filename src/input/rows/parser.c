#include "input/rows/parser.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/stats.h"
#include "input/rows/summary_row.h"
#include "input/rows/values.h"
#include "input/text/timestamp.h"

/* Throughout this file, false means that the row is not kept: it was counted as skipped or set
 * aside, or the parser has `refused` to go on. */
static bool refuse(RowParser *parser)
{
    parser->refused = true;
    return false;
}

static bool skip(RowParser *parser)
{
    parser->counts.skipped++;
    return false;
}

/* Shards with their columns in different orders, joined into one file, would be misread. */
static bool is_other_header(const RowParser *parser)
{
    const TextList *columns = &parser->records->reader->columns;
    const Layout *layout = parser->layout;
    Role second = ROLE_OUTCOME;
    while (layout->roles[second] == NO_COLUMN)
        second++;
    const char *names[] = {columns->items[layout->roles[ROLE_LEVEL]],
                           columns->items[layout->roles[second]]};
    const Splitter *splitter = &parser->records->splitter;
    bool found[2] = {false, false};
    for (size_t i = 0; i < splitter->count; i++)
        for (int k = 0; k < 2; k++)
            found[k] |= splitter->cells[i].text[0] == names[k][0] &&
                        strcmp(splitter->cells[i].text, names[k]) == 0;
    if (found[0] && found[1])
        error_format(parser->error, ERROR_DATA,
                     "a header with other columns than the first: give the files separately");
    return found[0] && found[1];
}

static bool set_aside(RowParser *parser, const char *reason, const char *value)
{
    if (is_other_header(parser))
        return refuse(parser);
    if (parser->layout->rules->config->strict) {
        const bool shown = *value && !strstr(reason, UNKNOWN_OUTCOME);
        error_format(parser->error, ERROR_DATA, "%s%s%.60s", reason, shown ? ": " : "",
                     shown ? value : "");
        return refuse(parser);
    }
    source_set_aside(&parser->counts, reason, parser->records->line, value);
    return false;
}

static bool blame_cell(RowParser *parser, Role role, const char *fault, FileCell cell)
{
    return set_aside(parser, text_label("%s %s", role_name(role), fault).text, cell.text);
}

static bool read_id(RowParser *parser, Role role, FileCell cell, Names *names, uint32_t *id)
{
    Label room;
    const FileCell spelt = value_spell_id(role, cell, parser->layout->notation, &room);
    const uint32_t known = names->count;
    *id = names_add(names, spelt.text, spelt.length);
    return *id < known || value_check_id(cell, parser->error) || refuse(parser);
}

/* Exports often keep a player's rows together. */
static bool read_player(RowParser *parser, FileCell cell, uint32_t *player)
{
    Batch *batch = &parser->batch;
    *player = batch->count ? batch->rows[batch->count - 1].player : NO_ID;
    return strcmp(cell.text, names_get(&batch->players, *player)) == 0 ||
           read_id(parser, ROLE_PLAYER, cell, &batch->players, player);
}

static bool read_time(RowParser *parser, FileCell cell, Time *time)
{
    Label dated;
    if (parser->layout->date != NO_COLUMN) {
        dated = layout_dated_clock(parser->layout, parser->records->cells);
        cell = cell_of(dated.text);
    }
    switch (timestamp_parse(cell, parser->layout->rules->config->time_format, time)) {
    case TIMESTAMP_READ:
        return true;
    case TIMESTAMP_INVALID:
        return blame_cell(parser, ROLE_TIME, "cannot be read", cell);
    case TIMESTAMP_UNKNOWN_ZONE:
        return blame_cell(parser, ROLE_TIME, "has a zone of unknown offset", cell);
    case TIMESTAMP_AMBIGUOUS:
        break;
    }
    const char mark = cell.text[strspn(cell.text, "0123456789")];
    error_format(parser->error, ERROR_DATA,
                 "in '%s' the day and the month could be swapped: say --time-format %%d%c%%m%c%%Y "
                 "or --time-format %%m%c%%d%c%%Y",
                 cell.text, mark, mark, mark, mark);
    return refuse(parser);
}

/* The value is NaN for a cell that is no number. */
static bool read_real(RowParser *parser, FileCell cell, bool whole, double *value)
{
    const NumberStatus status = number_parse(cell, parser->layout->notation, whole, value);
    if (status == NUMBER_INVALID)
        *value = NAN;
    if (status == NUMBER_PRESUMED)
        rejection_note(&parser->counts.presumed, parser->records->line, cell.text);
    return status != NUMBER_AMBIGUOUS || number_refuse(cell, parser->error) || refuse(parser);
}

static bool read_number(RowParser *parser, Role role, FileCell cell, int32_t *number)
{
    const int scale = ROLE_RANGES[role].scale;
    double value = number_small(cell);
    if (value < 0 && !read_real(parser, cell, scale == 0, &value))
        return false;
    if (role == ROLE_MOVES_LEFT_SHARE)
        value /= parser->layout->whole_share;
    if (isnan(value))
        value = value_of_words(role, cell);
    if (role == ROLE_SECONDS)
        value /= parser->layout->per_second;
    if (isnan(value))
        return blame_cell(parser, role, "is not a number", cell);
    if (value < 0)
        return blame_cell(parser, role, "is negative", cell);
    if (value > ROLE_RANGES[role].most)
        return blame_cell(parser, role,
                          text_label("is above %s", text_count(ROLE_RANGES[role].most).text).text,
                          cell);
    if (scale == 0 && value != floor(value))
        return blame_cell(parser, role, "is not a whole number", cell);
    *number = (int32_t)(scale > 1 ? round(value * scale) : ceil(value));
    return true;
}

static int32_t *number_in(ReadRow *row, Role role)
{
    return (int32_t *)((char *)row + ROLE_RANGES[role].offset);
}

/* Most cells are a few digits for a role that counts. Takes such a cell, and no other. */
static bool take_plain_number(Role role, FileCell cell, ReadRow *row)
{
    const RoleRange *range = &ROLE_RANGES[role];
    const int number = range->most && !range->scale ? number_small(cell) : -1;
    if (number < 0 || number > range->most)
        return false;
    *number_in(row, role) = number;
    return true;
}

static bool is_required(Role role, Shape shape)
{
    return role == ROLE_LEVEL || (role == ROLE_PLAYER && shape == SHAPE_TOTALS);
}

/* A failed formula is no id. Where a number is expected, it is set aside as no number. */
static bool is_missing(Role role, FileCell cell)
{
    return cell_is_null(cell) || (role <= ROLE_LEVEL && cell_is_nobody(cell)) ||
           (cell_is_error(cell) && !ROLE_RANGES[role].most && role != ROLE_TIME);
}

static bool read_fields(RowParser *parser, ReadRow *read)
{
    Row *row = &read->row;
    const Layout *layout = parser->layout;
    Batch *batch = &parser->batch;
    bool ok = true;
    for (size_t i = 0; ok && i < parser->field_count; i++) {
        const Role role = parser->fields[i];
        const FileCell cell = parser->records->cells[layout->roles[role]];
        if (take_plain_number(role, cell, read)) {
            parser->counts.filled[role]++;
            continue;
        }
        if (is_missing(role, cell)) {
            ok = !is_required(role, layout->shape) || blame_cell(parser, role, "is missing", cell);
            continue;
        }
        parser->counts.filled[role]++;
        if (ROLE_RANGES[role].most)
            ok = read_number(parser, role, cell, number_in(read, role));
        else if (role == ROLE_PLAYER)
            ok = read_player(parser, cell, &row->player);
        else if (role == ROLE_LEVEL)
            ok = read_id(parser, role, cell, &batch->levels, &row->level);
        else if (role == ROLE_TIME)
            ok = read_time(parser, cell, &row->time);
        else if (role == ROLE_VERSION)
            ok = read_id(parser, role, cell, &batch->versions, &row->version);
        else
            ok = read_id(parser, role, cell, &batch->groups, &row->group);
    }
    return ok;
}

static OutcomeMeaning meaning_of(RowParser *parser, FileCell cell)
{
    const uint32_t known = names_find(&parser->spellings, cell.text);
    if (known != NO_ID)
        return parser->meanings[known];
    const OutcomeMeaning meaning = outcomes_meaning(&parser->layout->rules->outcomes, cell);
    if (parser->spellings.count < COUNT_OF(parser->meanings))
        parser->meanings[names_add(&parser->spellings, cell.text, cell.length)] = meaning;
    return meaning;
}

static bool read_outcome(RowParser *parser, Row *row)
{
    const FileCell cell = parser->records->cells[parser->layout->roles[ROLE_OUTCOME]];
    const OutcomeMeaning meaning = meaning_of(parser, cell);
    if (meaning == MEANS_START)
        return skip(parser);
    if (meaning != MEANS_UNKNOWN) {
        row->outcome = (Outcome)meaning;
        parser->counts.filled[ROLE_OUTCOME]++;
        return true;
    }
    if (cell_is_null(cell))
        return blame_cell(parser, ROLE_OUTCOME, "is missing", cell_of(""));
    char reason[sizeof parser->counts.presumed.reason];
    snprintf(reason, sizeof reason, "outcome '%.60s' " UNKNOWN_OUTCOME, cell.text);
    text_clean(reason);
    return set_aside(parser, reason, cell.text);
}

static bool read_features(RowParser *parser, float *features)
{
    const Layout *layout = parser->layout;
    for (size_t i = 0; i < layout->rules->feature_count; i++) {
        features[i] = NAN;
        if (layout->features[i] == NO_COLUMN)
            continue;
        const FileCell cell = parser->records->cells[layout->features[i]];
        double value = NAN;
        if (!cell_is_null(cell) && !read_real(parser, cell, false, &value))
            return false;
        if (fabs(value) <= FLT_MAX)
            features[i] = (float)value;
        else if (!cell_is_null(cell))
            return set_aside(parser, "a feature is not a number", cell.text);
    }
    return true;
}

/* Any two of attempts, wins and fails give the third. Attempts beyond wins and fails were quit. */
static bool check_totals(RowParser *parser, ReadRow *read)
{
    Row *row = &read->row;
    const int fails = read->fails < 0 ? NO_VALUE : read->fails + read->quits;
    const int *roles = parser->layout->roles;
    if (row->count <= 0 && row->wins <= 0 && fails <= 0)
        return skip(parser);
    if (row->count == NO_VALUE && row->wins >= 0 && fails >= 0)
        row->count = MIN(row->wins + fails, MAX_COUNT);
    if (row->count == NO_VALUE)
        return set_aside(parser, "attempts is missing", "");
    if (row->wins > row->count)
        return set_aside(parser, "more wins than attempts", "");
    if (fails > row->count - MAX(row->wins, 0))
        return set_aside(parser, "more wins and fails than attempts", "");
    if (row->wins == NO_VALUE && fails >= 0)
        row->wins = row->count - fails;
    if (roles[ROLE_WINS] == NO_COLUMN && roles[ROLE_FAILS] == NO_COLUMN)
        row->wins = 1;
    return row->wins != NO_VALUE || set_aside(parser, "wins is missing", "");
}

/* `boosters` stands for those of any kind. */
static void add_up_boosters(Row *row)
{
    if (row->pre_boosters == NO_VALUE && row->in_game_boosters == NO_VALUE)
        return;
    const int both = MAX(row->pre_boosters, 0) + MAX(row->in_game_boosters, 0);
    row->boosters = MAX(row->boosters, both);
}

static bool check_row(RowParser *parser, Row *row)
{
    add_up_boosters(row);
    if (row->move_limit == 0)
        row->move_limit = NO_VALUE;
    if (row->time_limit == 0)
        row->time_limit = NO_VALUE;
    if (row->moves_used == NO_VALUE && row->move_limit != NO_VALUE &&
        row->moves_left > row->move_limit + MAX(row->extra_moves, 0))
        return set_aside(parser, "more moves left than the limit", "");
    return row->count > 0 || skip(parser);
}

static bool is_wanted(RowParser *parser)
{
    const Layout *layout = parser->layout;
    const FileCell *cells = parser->records->cells;
    if (layout->rules->where.count &&
        !where_holds(&layout->rules->where, layout->conditions, cells))
        return is_other_header(parser) ? refuse(parser) : skip(parser);
    return !layout->rivals.count ||
           rivals_check(&layout->rivals, cells, &parser->rival_ids, parser->error) ||
           refuse(parser);
}

static void read_row(RowParser *parser)
{
    const bool totals = parser->layout->shape == SHAPE_TOTALS;
    ReadRow read = {.row = ROW_EMPTY, .fails = NO_VALUE};
    Row *row = &read.row;
    float features[MAX_FEATURES];
    if (parser->layout->shape != SHAPE_ATTEMPTS)
        row->count = NO_VALUE; /* a pivot table leaves 0 blank */
    if (is_wanted(parser) && (totals || read_outcome(parser, row)) && read_fields(parser, &read) &&
        read_features(parser, features) && (!totals || check_totals(parser, &read)) &&
        check_row(parser, row))
        batch_add(&parser->batch, row, features);
}

static void read_summary(RowParser *parser)
{
    const Layout *layout = parser->layout;
    const FileCell *cells = parser->records->cells;
    if (summary_row_is_total(layout, cells, parser->records->width, &parser->batch)) {
        skip(parser);
        return;
    }
    ReadRow read = {.row = ROW_EMPTY};
    SummaryFault fault = {0};
    if (!is_wanted(parser) || !read_fields(parser, &read))
        return;
    const bool sound = summary_row_read(layout, cells, &read.row, parser->counts.filled, &fault);
    if (fault.number == NUMBER_PRESUMED)
        rejection_note(&parser->counts.presumed, parser->records->line, fault.cell.text);
    if (fault.number == NUMBER_AMBIGUOUS)
        parser->refused = !number_refuse(fault.cell, parser->error);
    else if (!sound)
        set_aside(parser, fault.reason.text, fault.cell.text);
    else if (read.row.count > 0 || skip(parser))
        batch_add(&parser->batch, &read.row, NULL);
}

void parser_init(RowParser *parser, const Layout *layout, const Reader *reader)
{
    *parser = (RowParser){.layout = layout, .records = records_new(reader)};
    for (Role role = 0; role < ROLE_NONE; role++)
        if (layout->roles[role] != NO_COLUMN && role != ROLE_OUTCOME &&
            !(layout->shape == SHAPE_SUMMARY && role_is_measure(role)))
            parser->fields[parser->field_count++] = role;
}

bool parser_read(RowParser *parser, Buffer *chunk, Error *error)
{
    batch_clear(&parser->batch);
    parser->batch.shape = parser->layout->shape;
    parser->batch.feature_count = (int)parser->layout->rules->feature_count;
    parser->error = error;
    records_start(parser->records, chunk);
    for (RecordStatus status;
         !parser->refused && (status = records_next(parser->records, error)) != RECORD_END;) {
        if (status == RECORD_READ)
            (parser->batch.shape == SHAPE_SUMMARY ? read_summary : read_row)(parser);
        else if (status == RECORD_REFUSED)
            refuse(parser);
        else
            set_aside(parser, parser->records->fault, "");
    }
    parser->counts.kept = parser->batch.count;
    return !parser->refused;
}

void parser_free(RowParser *parser)
{
    records_free(parser->records);
    batch_free(&parser->batch);
    source_free(&parser->counts);
    names_free(&parser->spellings);
    rival_ids_free(&parser->rival_ids);
}
