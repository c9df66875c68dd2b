#include "store/stored_table.h"

#include <string.h>

#include "base/memory.h"

void codec_put_names(Buffer *out, const Names *names)
{
    codec_put_number(out, names->count);
    for (uint32_t id = 0; id < names->count; id++)
        codec_put_text(out, names_get(names, id));
}

void codec_get_names(Cursor *in, Names *names)
{
    const uint32_t count = codec_get_count(in);
    for (uint32_t id = 0; id < count && !in->failed; id++) {
        const char *name = codec_get_text(in);
        in->failed |= names_add(names, name, strlen(name)) != id;
    }
}

uint32_t *codec_get_ids(Cursor *in, size_t count, uint32_t bound)
{
    uint32_t *ids = cursor_array(in, count, sizeof *ids);
    for (size_t i = 0; ids && i < count; i++)
        in->failed |= ids[i] >= bound && ids[i] != NO_ID;
    return ids;
}

void codec_put_table(Buffer *out, const Attributes *table)
{
    codec_put_names(out, &table->ids);
    codec_put_number(out, table->column_count);
    for (size_t i = 0; i < table->column_count; i++) {
        const Attribute *column = &table->columns[i];
        codec_put_text(out, column->name);
        codec_put_number(out, column->numeric);
        codec_put_names(out, &column->values);
        buffer_add(out, column->cells, table->ids.count * sizeof *column->cells);
    }
}

void codec_get_table(Cursor *in, Attributes *table)
{
    codec_get_names(in, &table->ids);
    const uint32_t count = codec_get_count(in);
    for (uint32_t i = 0; i < count && !in->failed; i++) {
        in->failed |= attributes_add_column(table, codec_get_text(in)) != i;
        if (in->failed)
            return;
        Attribute *column = &table->columns[i];
        column->numeric = codec_get_number(in, 0, 1);
        codec_get_names(in, &column->values);
        free(column->cells);
        column->cells = codec_get_ids(in, table->ids.count, column->values.count);
        column->capacity = table->ids.count;
    }
}
