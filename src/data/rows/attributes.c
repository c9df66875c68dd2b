#include "data/rows/attributes.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "data/rows/ids.h"

static uint32_t add_unpadded(Names *names, const char *id)
{
    size_t length = strlen(id);
    id = id_unpadded(id, &length);
    return names_add(names, id, length);
}

void attributes_respell(Attributes *table, const Names *ids)
{
    Names unpadded = {0}, respelt = {0};
    const char **rowless = NEW(const char *, (size_t)ids->count + table->ids.count);
    for (uint32_t id = 0; id < ids->count; id++)
        if (names_find(&table->ids, names_get(ids, id)) == NO_ID)
            rowless[add_unpadded(&unpadded, names_get(ids, id))] = names_get(ids, id);
    for (uint32_t row = 0; row < table->ids.count; row++) {
        const char *id = names_get(&table->ids, row);
        const char **other = &rowless[add_unpadded(&unpadded, id)];
        if (*other && names_find(ids, id) == NO_ID) {
            id = *other;
            *other = NULL;
        }
        names_add(&respelt, id, strlen(id));
    }
    free((void *)rowless);
    names_free(&unpadded);
    names_free(&table->ids);
    table->ids = respelt;
}

const Attribute *attributes_find(const Attributes *table, const char *name)
{
    for (size_t i = 0; i < table->column_count; i++)
        if (strcmp(table->columns[i].name, name) == 0)
            return &table->columns[i];
    return NULL;
}

/* Gives the column an absent cell for each row from `first` on. */
static void pad_column(Attribute *column, uint32_t first, uint32_t row_count)
{
    RESERVE(column->cells, column->capacity, row_count);
    for (uint32_t row = first; row < row_count; row++)
        column->cells[row] = NO_ID;
}

size_t attributes_add_column(Attributes *table, const char *name)
{
    const Attribute *known = attributes_find(table, name);
    if (known)
        return known - table->columns;
    table->columns = memory_resize(table->columns, table->column_count + 1, sizeof(Attribute));
    Attribute *column = &table->columns[table->column_count];
    *column = (Attribute){.name = text_copy(name), .numeric = true};
    pad_column(column, 0, table->ids.count);
    return table->column_count++;
}

uint32_t attributes_add_row(Attributes *table, const char *id)
{
    const uint32_t known = table->ids.count, row = names_add(&table->ids, id, strlen(id));
    for (size_t i = 0; row == known && i < table->column_count; i++)
        pad_column(&table->columns[i], row, row + 1);
    return row;
}

void attributes_set(Attributes *table, const char *id, size_t column, const char *value)
{
    const uint32_t row = attributes_add_row(table, id);
    Attribute *attribute = &table->columns[column];
    if (!value || !*value) {
        attribute->cells[row] = NO_ID;
        return;
    }
    double number;
    attribute->cells[row] = names_add(&attribute->values, value, strlen(value));
    attribute->numeric = attribute->numeric && text_to_number(value, &number);
}

void attributes_merge(Attributes *table, const Attributes *newer)
{
    for (uint32_t row = 0; row < newer->ids.count; row++)
        attributes_add_row(table, names_get(&newer->ids, row));
    for (size_t i = 0; i < newer->column_count; i++) {
        const Attribute *from = &newer->columns[i];
        const size_t column = attributes_add_column(table, from->name);
        for (uint32_t row = 0; row < newer->ids.count; row++)
            attributes_set(table, names_get(&newer->ids, row), column, attribute_text(from, row));
    }
}

const char *attribute_text(const Attribute *column, uint32_t row)
{
    if (!column || row == NO_ID || column->cells[row] == NO_ID)
        return NULL;
    return names_get(&column->values, column->cells[row]);
}

double attribute_number(const Attribute *column, uint32_t row)
{
    const char *text = attribute_text(column, row);
    double number;
    return text && text_to_number(text, &number) ? number : NAN;
}

void attributes_free(Attributes *table)
{
    for (size_t i = 0; i < table->column_count; i++) {
        free(table->columns[i].name);
        names_free(&table->columns[i].values);
        free(table->columns[i].cells);
    }
    free(table->columns);
    names_free(&table->ids);
    *table = (Attributes){0};
}
