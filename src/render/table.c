#include "render/table.h"

#include <string.h>

#include "base/calendar.h"

/* Past this, a number is a fault of its model, and all its digits would only widen the column. */
static const double LARGEST_PLAIN = 1e15;

static Label format_number(double number, const Column *column)
{
    const int decimals = column->decimals ? column->decimals : column->kind == KIND_NUMBER ? 2 : 1;
    if (fabs(number) >= LARGEST_PLAIN)
        return text_label("%.2g", number);
    switch (column->kind) {
    case KIND_COUNT:
        return text_count(llround(number));
    case KIND_CHANGE:
        return text_change(number, column->decimals);
    case KIND_RATE:
        return text_label("%s%%", text_fixed(100 * number, decimals).text);
    case KIND_POINTS:
        return text_change(100 * number, decimals);
    case KIND_ERROR:
        return text_fixed(100 * number, decimals);
    case KIND_DATE:
        return calendar_format_date((Time)number);
    case KIND_FLAG:
        return text_label(number != 0 ? "yes" : "no");
    default:
        return text_fixed(number, decimals);
    }
}

bool value_is_missing(Value value, ColumnKind kind)
{
    if (kind_is_text(kind))
        return !value.text || !*value.text;
    return !isfinite(value.number) || (kind == KIND_DATE && fabs(value.number) >= LARGEST_PLAIN);
}

const char *value_format(Value value, const Column *column, Label *room)
{
    if (value_is_missing(value, column->kind))
        return "-";
    if (kind_is_text(column->kind))
        return value.text;
    *room = format_number(value.number, column);
    return room->text;
}

Table *table_new(const Column *columns, size_t column_count)
{
    return table_over(columns, column_count, 0, NULL, NULL);
}

Table *table_over(const Column *columns, size_t column_count, size_t row_count, TableReader *read,
                  const void *source)
{
    Table *table = NEW(Table, 1);
    *table = (Table){
        .columns = COPY(Column, columns, column_count),
        .column_count = column_count,
        .column_capacity = column_count,
        .row_count = row_count,
        .read = read,
        .source = source,
    };
    return table;
}

void table_free(Table *table)
{
    if (!table)
        return;
    for (size_t i = 0; i < table->owned_count; i++)
        free(table->owned[i]);
    free(table->owned);
    free(table->values);
    free(table->columns);
    free(table);
}

void *table_own(Table *table, void *memory)
{
    if (memory) {
        RESERVE(table->owned, table->owned_capacity, table->owned_count + 1);
        table->owned[table->owned_count++] = memory;
    }
    return memory;
}

static const char *keep(Table *table, const char *text)
{
    return table_own(table, text_copy(text));
}

void table_add_column(Table *table, Column column)
{
    column.name = keep(table, column.name);
    column.title = keep(table, column.title);
    column.help = keep(table, column.help);
    RESERVE(table->columns, table->column_capacity, table->column_count + 1);
    table->columns[table->column_count++] = column;
}

void table_add_row(Table *table, const Value *values, size_t count)
{
    const size_t first = table->row_count++ * table->column_count;
    RESERVE(table->values, table->value_capacity, first + table->column_count);
    for (size_t i = 0; i < table->column_count; i++) {
        const Value value = i < count ? values[i] : VALUE_NONE;
        table->values[first + i] = (Value){value.number, keep(table, value.text)};
    }
}

void table_add_fact(Table *table, Column column, Value value)
{
    table_add_column(table, column);
    RESERVE(table->values, table->value_capacity, table->column_count);
    table->values[table->column_count - 1] = (Value){value.number, keep(table, value.text)};
    table->row_count = 1;
}

void table_move_column(Table *table, const char *name, const char *before)
{
    Error absent;
    size_t from, to;
    if (!table_find(table, name, &from, &absent) || !table_find(table, before, &to, &absent) ||
        from <= to)
        return;
    const Column column = table->columns[from];
    memmove(table->columns + to + 1, table->columns + to, (from - to) * sizeof column);
    table->columns[to] = column;
    for (size_t row = 0; row < table->row_count; row++) {
        Value *values = table->values + row * table->column_count;
        const Value value = values[from];
        memmove(values + to + 1, values + to, (from - to) * sizeof value);
        values[to] = value;
    }
}

Value table_get(const Table *table, size_t row, size_t column)
{
    if (table->read)
        return table->read(table->source, row, column);
    return table->values[row * table->column_count + column];
}

bool table_find(const Table *table, const char *name, size_t *column, Error *error)
{
    Suggestion suggestion = {.word = name};
    for (*column = 0; *column < table->column_count; ++*column) {
        if (strcmp(table->columns[*column].name, name) == 0)
            return true;
        text_suggest(&suggestion, table->columns[*column].name);
    }
    for (*column = 0; *column < table->column_count; ++*column)
        if (text_same(table->columns[*column].name, name) ||
            text_same(column_title(&table->columns[*column]), name))
            return true;
    return error_set(error, ERROR_USAGE, "no column '%s'; the nearest is '%s'", name,
                     suggestion.nearest ? suggestion.nearest : "");
}
