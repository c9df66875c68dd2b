#include "input/columns/join.h"

#include "data/rows/ids.h"
#include "input/text/bounds.h"

static Join find_parts(const TextList *columns, const char *name)
{
    TextList names = {0};
    list_split(&names, name, "+");
    Join join = {.column = (int)columns->count};
    bool found = names.count > 1 && names.count <= MAX_JOINED;
    for (; found && join.count < names.count; join.count++) {
        join.parts[join.count] = columns_find(columns, names.items[join.count]);
        found = join.parts[join.count] != NO_COLUMN;
    }
    list_free(&names);
    return found ? join : (Join){0};
}

Join join_find(TextList *columns, const Mapping *mapping)
{
    const char *stated = mapping->stated[ROLE_LEVEL];
    const char *const names[] = {stated ? stated : "progression_1+progression_2+progression_3",
                                 stated ? NULL : "progression_1+progression_2", NULL};
    for (const char *const *name = names; *name && columns->count < MAX_COLUMNS; name++) {
        const Join join = find_parts(columns, *name);
        if (join.count && columns_find(columns, *name) == NO_COLUMN) {
            list_add(columns, "%s", *name);
            return join;
        }
    }
    return (Join){0};
}

FileCell join_cells(const Join *join, const FileCell *cells, Buffer *room)
{
    room->length = 0;
    for (size_t i = 0; i < join->count; i++) {
        FileCell part = cells[join->parts[i]];
        if (cell_is_null(part))
            continue;
        id_plain(part.text, &part.length);
        buffer_add(room, ":", room->length > 0);
        buffer_add(room, part.text, part.length);
    }
    return (FileCell){buffer_text(room), room->length};
}
