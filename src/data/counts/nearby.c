#include "data/counts/nearby.h"

#include "base/memory.h"

void nearby_add(Nearby **sum, const Nearby *part)
{
    if (!part)
        return;
    if (!*sum)
        *sum = NEW(Nearby, 1);
    for (int i = 0; i < NEARBY_LEVELS; i++)
        nearby_level_add(&(*sum)->levels[i], part->levels[i]);
    for (int row = 0; row < PLAYER_COUNTS; row++)
        for (int column = 0; column < PLAYER_COUNTS; column++)
            (*sum)->products[row][column] += part->products[row][column];
}
