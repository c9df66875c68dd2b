#include "input/columns/records.h"

#include "base/memory.h"
#include "base/stats.h"
#include "input/columns/header.h"

static const FileCell EMPTY = {"", 0};

/* The columns come from the first lines. A role that only starts later must not be lost. */
static bool check_new_path(Records *records, const char *path, JsonObject *value, Error *error)
{
    const Reader *reader = records->reader;
    const Role role = mapping_recognise(reader->mapping, path);
    if (records->paths.count < 2 * MAX_COLUMNS && !jsonl_is_object(value))
        names_add(&records->paths, path, strlen(path));
    if (role == ROLE_NONE || (jsonl_is_object(value) && !role_is_boosters(role)))
        return true;
    for (size_t i = 0; i < reader->columns.count; i++)
        if (mapping_recognise(reader->mapping, reader->columns.items[i]) == role)
            return true;
    return error_set(error, ERROR_DATA,
                     "'%s' first appears here, far into the file. Read it with --column %s=%s, or "
                     "leave it out with --column %s=",
                     path, role_name(role), path, role_name(role));
}

static bool is_id(Role role)
{
    return role == ROLE_PLAYER || role == ROLE_LEVEL;
}

static bool fill_cell(JsonVisitor *self, const char *path, JsonObject *value, Error *error)
{
    Records *records = (Records *)self;
    const uint32_t column = names_find(&records->paths, path);
    if (column == NO_ID)
        return check_new_path(records, path, value, error);
    if (column >= records->reader->columns.count)
        return true;
    FileCell *cell = &records->splitter.cells[column];
    const FileCell given = jsonl_cell(value);
    if (cell->length && given.length && strcmp(cell->text, given.text) != 0 &&
        mapping_recognise(records->reader->mapping, path) != ROLE_NONE)
        records->fault = "a key has two values";
    if (jsonl_is_nested(value) && is_id(mapping_recognise(records->reader->mapping, path)))
        records->fault = "an id has several values, in an object or a list";
    if (given.length)
        *cell = given;
    return true;
}

Records *records_new(const Reader *reader)
{
    Records *records = NEW(Records, 1);
    records->visitor.visit = fill_cell;
    records->reader = reader;
    records->cells = records->splitter.cells;
    splitter_init(&records->splitter, reader->syntax);
    records->width = reader->columns.count - (reader->syntax.separator && reader->join.count);
    records->splitter.width = records->width;
    for (size_t i = 0; i < records->width; i++) {
        const FileCell name = cell_of(reader->columns.items[i]);
        if (!reader->syntax.separator)
            names_add(&records->paths, name.text, name.length);
        if (name.length) {
            records->needed = i + 1;
            records->last_name = name;
        }
    }
    return records;
}

void records_start(Records *records, Buffer *chunk)
{
    records->at = chunk->bytes;
    records->end = chunk->bytes + chunk->length;
    records->first_nul = chunk->bytes + strlen(chunk->bytes);
    records->unterminated = chunk->length && records->end[-1] != records->reader->syntax.newline;
    records->wide = cell_may_be_wide(chunk->bytes, chunk->length);
    records->line = records->lines_read = 0;
}

static RecordStatus refuse(Error *error, const char *message)
{
    error_format(error, ERROR_DATA, "%s", message);
    return RECORD_REFUSED;
}

static RecordStatus blame(Records *records, RecordStatus status, const char *fault)
{
    records->fault = fault;
    return status;
}

static bool check_bytes(const Records *records, const char *start, Error *error)
{
    if (records->at > records->first_nul)
        return error_set(error, ERROR_DATA, "a NUL byte: the file is damaged, or is not text");
    if (records->at - start > MAX_LINE_BYTES)
        return error_set(error, ERROR_DATA, "the line is longer than %d bytes", MAX_LINE_BYTES);
    return true;
}

static bool is_cut_off(const Records *records)
{
    return records->at == records->end && records->unterminated;
}

static const char TRUNCATED[] = "the file is truncated: it ends in the middle of a row";

/* These two return RECORD_END for a line to pass over. */
static RecordStatus next_object(Records *records, Error *error)
{
    char *start = records->at, *end = records->end;
    char *newline = memchr(start, records->reader->syntax.newline, end - start);
    records->at = newline ? newline + 1 : end;
    if (!check_bytes(records, start, error))
        return RECORD_REFUSED;
    *(newline ? newline : end) = '\0';
    if (strncmp(start, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        start += strlen(BYTE_ORDER_MARK);
    if (strchr(JSON_REMARKS, start[strspn(start, " \t\r")])) /* or a blank line */
        return RECORD_END;
    for (size_t i = 0; i < records->reader->columns.count; i++)
        records->splitter.cells[i] = EMPTY;
    records->fault = NULL;
    records->wide = cell_may_be_wide(start, records->at - start) || strstr(start, "\\u");
    const JsonStatus status = jsonl_read(&records->json, cell_of(start), &records->visitor, error);
    if (status == JSON_READ && records->fault)
        return RECORD_MALFORMED;
    if (status != JSON_MALFORMED)
        return status == JSON_READ ? RECORD_READ : RECORD_REFUSED;
    return is_cut_off(records) ? refuse(error, TRUNCATED)
                               : blame(records, RECORD_MALFORMED, "not one JSON object");
}

static bool any_filled(const Splitter *splitter, size_t first)
{
    for (size_t i = first; i < splitter->count; i++)
        if (splitter->cells[i].length)
            return true;
    return false;
}

/* Shards that were joined repeat their header, and its byte-order mark. */
static bool repeats_header(const Records *records)
{
    const TextList *columns = &records->reader->columns;
    if (records->cells[records->needed - 1].length != records->last_name.length)
        return false;
    for (size_t i = records->needed; i-- > 1;)
        if (strcmp(records->cells[i].text, columns->items[i]) != 0)
            return false;
    const char *first = records->cells[0].text;
    return strcmp(first, columns->items[0]) == 0 ||
           strncmp(first, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0;
}

static bool is_total(FileCell first)
{
    if (first.length > strlen("Grand total") ||
        (first.text[0] != 'T' && first.text[0] != 't' && first.text[0] != 'G'))
        return false;
    const Key key = key_of(first.text);
    return key_place(&key, "total totals grandtotal") >= 0;
}

static RecordStatus fit_columns(Records *records, Error *error)
{
    Splitter *splitter = &records->splitter;
    if (splitter->count > MAX_COLUMNS) {
        error_format(error, ERROR_DATA, "more than %d columns", MAX_COLUMNS);
        return RECORD_REFUSED;
    }
    const bool fence = splitter->count == 1 && strncmp(splitter->cells[0].text, "```", 3) == 0;
    if (fence || !any_filled(splitter, 0))
        return RECORD_END;
    for (size_t i = splitter->count; i < records->width; i++)
        splitter->cells[i] = EMPTY;
    if (any_filled(splitter, records->width))
        return blame(records, RECORD_MALFORMED, "more fields than the header has");
    if (splitter->count < records->needed)
        return is_cut_off(records)
                   ? refuse(error, TRUNCATED)
                   : blame(records, splitter->count > 1 ? RECORD_SHORT : RECORD_MALFORMED,
                           "fewer fields than the header has");
    if (repeats_header(records))
        return RECORD_END;
    return is_total(splitter->cells[0]) ? blame(records, RECORD_MALFORMED, ROW_OF_TOTALS)
                                        : RECORD_READ;
}

/* Setting such a row aside would take the rows that it swallowed along, uncounted. */
static bool check_quotes(const Records *records, SplitStatus status, Error *error)
{
    const Splitter *splitter = &records->splitter;
    if (splitter->escapes && (status != SPLIT_DONE || splitter->count != records->width))
        return error_set(error, ERROR_DATA,
                         "quotes within a field seem to have backslash escapes (\\\"): read them "
                         "with --quotes backslash");
    if (status == SPLIT_SWALLOWED)
        return error_set(error, ERROR_DATA,
                         "a quote opens here and takes in the next %s, though they look like "
                         "rows. Are they?\n"
                         "  yes, the quote is just text:   --quotes none\n"
                         "  no, they are one long field:   --quotes double",
                         text_counted((int64_t)splitter->breaks, "line").text);
    if (status == SPLIT_OPEN_QUOTE || (status == SPLIT_STRAY_QUOTE && splitter->breaks))
        return error_set(error, ERROR_DATA,
                         "a quote opens here and is not closed: the file is truncated or "
                         "malformed. If its quotes are just text, say --quotes none");
    return true;
}

static RecordStatus next_row(Records *records, Error *error)
{
    const char *start = records->at;
    const SplitStatus status = splitter_next(&records->splitter, &records->at, records->end);
    records->lines_read += records->splitter.breaks;
    if (!check_quotes(records, status, error))
        return RECORD_REFUSED;
    if (!check_bytes(records, start, error))
        return RECORD_REFUSED;
    if (status == SPLIT_STRAY_QUOTE)
        return blame(records, RECORD_MALFORMED, "text after a closing quote");
    return fit_columns(records, error);
}

static void narrow_cells(Records *records)
{
    FileCell *cells = records->splitter.cells;
    size_t room = 0;
    for (size_t i = 0; i < records->width; i++)
        room += cells[i].length + 1;
    char *next = RESERVE(records->narrowed.bytes, records->narrowed.capacity, room);
    for (size_t i = 0; i < records->width; i++) {
        const size_t length = cells[i].length;
        cells[i] = cell_narrow(cells[i], next);
        next += length + 1;
    }
}

RecordStatus records_next(Records *records, Error *error)
{
    RecordStatus status = RECORD_END;
    while (status == RECORD_END && records->at < records->end) {
        records->line = ++records->lines_read;
        status = records->reader->syntax.separator ? next_row(records, error)
                                                   : next_object(records, error);
    }
    if (status != RECORD_READ && status != RECORD_SHORT)
        return status;
    if (records->wide)
        narrow_cells(records);
    const Join *join = &records->reader->join;
    if (join->count)
        records->splitter.cells[join->column] = join_cells(join, records->cells, &records->joined);
    return status;
}

void records_free(Records *records)
{
    splitter_free(&records->splitter);
    buffer_free(&records->joined);
    buffer_free(&records->narrowed);
    jsonl_free(&records->json);
    names_free(&records->paths);
    free(records);
}
