#include "input/rows/notation.h"

#include "input/columns/records.h"
#include "input/text/timestamp.h"

enum { SAMPLE_BYTES = 1 << 16 };

typedef struct {
    Buffer text;
    Records *records;
} FirstRows;

static FirstRows rows_open(const Reader *reader)
{
    const bool whole = stream_ended(reader->stream);
    FirstRows rows = {delimited_sample(reader->syntax, &reader->ahead, SAMPLE_BYTES, whole),
                      records_new(reader)};
    records_start(rows.records, &rows.text);
    return rows;
}

/* NULL at the end. Faults are left for the real reading to report. */
static const FileCell *rows_next(FirstRows *rows)
{
    Error ignored;
    RecordStatus status;
    do
        status = records_next(rows->records, &ignored);
    while (status == RECORD_SHORT || status == RECORD_MALFORMED);
    return status == RECORD_READ ? rows->records->cells : NULL;
}

static void rows_close(FirstRows *rows)
{
    records_free(rows->records);
    buffer_free(&rows->text);
}

Notation notation_detect(const Reader *reader, const InputConfig *config, const bool *numeric)
{
    const char separator = reader->syntax.separator;
    Notation notation = {.known = separator ? config->decimal : DECIMAL_POINT,
                         .customary = separator == ';' ? DECIMAL_COMMA : DECIMAL_POINT};
    if (notation.known != DECIMAL_AUTO)
        return notation;
    bool seen[DECIMAL_COMMA + 1] = {0};
    FirstRows rows = rows_open(reader);
    for (const FileCell *cells; (cells = rows_next(&rows));)
        for (size_t i = 0; i < reader->columns.count; i++)
            if (numeric[i])
                seen[number_evidence(cells[i])] = true;
    rows_close(&rows);
    if (seen[DECIMAL_POINT] != seen[DECIMAL_COMMA])
        notation.known = seen[DECIMAL_POINT] ? DECIMAL_POINT : DECIMAL_COMMA;
    return notation;
}

bool notation_is_shares(const Reader *reader, int column, Notation notation)
{
    if (column == NO_COLUMN)
        return false;
    bool fraction = false, above_one = false;
    FirstRows rows = rows_open(reader);
    for (const FileCell *cells; !above_one && (cells = rows_next(&rows));) {
        double value;
        if (number_parse(cells[column], notation, false, &value) != NUMBER_READ)
            continue;
        fraction |= value > 0 && value < 1;
        above_one |= value > 1;
    }
    rows_close(&rows);
    return fraction && !above_one;
}

bool notation_is_serial(const Reader *reader, int column)
{
    if (column == NO_COLUMN)
        return false;
    bool serial = false, other = false;
    FirstRows rows = rows_open(reader);
    for (const FileCell *cells; !other && (cells = rows_next(&rows));)
        if (!cell_is_null(cells[column]))
            *(timestamp_looks_serial(cells[column]) ? &serial : &other) = true;
    rows_close(&rows);
    return serial && !other;
}
