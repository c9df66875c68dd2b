#include "input/rows/notation.h"

#include "input/columns/first_rows.h"
#include "input/rows/values.h"
#include "input/text/timestamp.h"

enum { SAMPLE_BYTES = 1 << 16 };

Notation notation_detect(const Reader *reader, const InputConfig *config, const bool *numeric)
{
    const char separator = reader->syntax.separator;
    const bool by_machine = !separator || stream_is_converted(reader->stream);
    Notation notation = {.known = by_machine ? DECIMAL_POINT : config->decimal,
                         .customary = separator == ';' ? DECIMAL_COMMA : DECIMAL_POINT};
    if (notation.known != DECIMAL_AUTO)
        return notation;
    bool seen[DECIMAL_COMMA + 1] = {0};
    FirstRows rows = first_rows_open(reader, SAMPLE_BYTES);
    for (const FileCell *cells; (cells = first_rows_next(&rows));)
        for (size_t i = 0; i < reader->columns.count; i++)
            if (numeric[i])
                seen[number_evidence(cells[i])] = true;
    first_rows_close(&rows);
    if (seen[DECIMAL_POINT] != seen[DECIMAL_COMMA])
        notation.known = seen[DECIMAL_POINT] ? DECIMAL_POINT : DECIMAL_COMMA;
    return notation;
}

bool notation_is_shares(const Reader *reader, int column, Notation notation)
{
    if (column == NO_COLUMN)
        return false;
    bool fraction = false, above_one = false;
    FirstRows rows = first_rows_open(reader, SAMPLE_BYTES);
    for (const FileCell *cells; !above_one && (cells = first_rows_next(&rows));) {
        double value;
        fraction |= value_is_percent(cells[column]);
        if (number_parse(cells[column], notation, false, &value) != NUMBER_READ)
            continue;
        fraction |= value > 0 && value < 1;
        above_one |= value > 1;
    }
    first_rows_close(&rows);
    return fraction && !above_one;
}

bool notation_is_percents(const Reader *reader, int column, Notation notation)
{
    if (column == NO_COLUMN)
        return false;
    int balance = 0; /* of the numbers that only a percentage can be, over likelier shares */
    FirstRows rows = first_rows_open(reader, MAX_LINE_BYTES);
    for (const FileCell *cells; (cells = first_rows_next(&rows));) {
        double value;
        if (number_parse(cells[column], notation, false, &value) == NUMBER_READ && value > 0)
            balance += value > 1 ? 1 : -1;
    }
    first_rows_close(&rows);
    return balance > 0;
}

bool notation_is_clocks(const Reader *reader, int column)
{
    if (column == NO_COLUMN)
        return false;
    FirstRows rows = first_rows_open(reader, SAMPLE_BYTES);
    const FileCell *cells;
    do
        cells = first_rows_next(&rows);
    while (cells && cell_is_null(cells[column]));
    const bool clock = cells && strchr(cells[column].text, ':') &&
                       strcspn(cells[column].text, ":") <= strlen("HH");
    first_rows_close(&rows);
    return clock;
}

bool notation_is_serial(const Reader *reader, int column)
{
    if (column == NO_COLUMN)
        return false;
    bool serial = false, other = false;
    FirstRows rows = first_rows_open(reader, SAMPLE_BYTES);
    for (const FileCell *cells; !other && (cells = first_rows_next(&rows));)
        if (!cell_is_null(cells[column]))
            *(timestamp_looks_serial(cells[column]) ? &serial : &other) = true;
    first_rows_close(&rows);
    return serial && !other;
}

double notation_first_number(const Reader *reader, const char *name)
{
    const int column = columns_find(&reader->columns, name);
    FirstRows rows = first_rows_open(reader, SAMPLE_BYTES);
    const FileCell *cells = first_rows_next(&rows);
    double number;
    const bool found = column != NO_COLUMN && cells && text_to_number(cells[column].text, &number);
    first_rows_close(&rows);
    return found ? number : 0;
}
