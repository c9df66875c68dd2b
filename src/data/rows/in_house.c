#include "data/rows/in_house.h"

#include <string.h>

#include "data/rows/ids.h"

static bool is_one_of(const char *text, const char *const *words)
{
    for (; text && *words; words++)
        if (strlen(text) == strlen(*words) && text_contains(text, *words))
            return true;
    return false;
}

void in_house_name(Game *game, const TextList *ids)
{
    for (size_t i = 0; i < ids->count; i++) {
        size_t length = strlen(ids->items[i]);
        const char *id = id_plain(ids->items[i], &length);
        names_add(&game->in_house, id, length);
    }
}

const Attribute *in_house_column(const Attributes *player_table)
{
    static const char *const NAMES[] = {"in_house", "in-house", "in house", "inhouse",
                                        "staff",    "is_staff", NULL};
    for (size_t i = 0; i < player_table->column_count; i++)
        if (is_one_of(player_table->columns[i].name, NAMES))
            return &player_table->columns[i];
    return NULL;
}

bool in_house_cell(const Attribute *column, uint32_t row)
{
    static const char *const TRUE[] = {"true", "t", "yes", "y", "x", NULL};
    return attribute_number(column, row) > 0 || is_one_of(attribute_text(column, row), TRUE);
}

bool in_house_player(const Game *game, const Attribute *column, uint32_t player)
{
    if (player == NO_ID || (!column && !game->in_house.count))
        return false;
    const char *id = names_get(&game->players, player);
    return names_find(&game->in_house, id) != NO_ID ||
           in_house_cell(column, names_find(&game->player_table.ids, id));
}

uint32_t in_house_unknown(const Game *game)
{
    uint32_t unknown = 0;
    for (uint32_t i = 0; i < game->in_house.count; i++)
        unknown += names_find(&game->players, names_get(&game->in_house, i)) == NO_ID;
    return unknown;
}
