#include "data/rows/fields.h"

Fields fields_find(const Game *game)
{
    Fields has = {
        .groups = game->groups.count > 0,
        .move_limit = attributes_find(&game->level_table, "move_limit"),
        .time_limit = attributes_find(&game->level_table, "time_limit"),
    };
    for (size_t i = 0; i < game->block_count; i++) {
        const Block *block = &game->blocks[i];
        const bool players = block->id_counts[ID_PLAYER] > 1;
        has.players |= players;
        has.times |= block->time_width > 0;
        has.totals |= shape_is_sums(block->shape);
        if (block->shape == SHAPE_SUMMARY && !block_has(block, BLOCK_FIELD(move_limit))) {
            has.time_limit |= block_has(block, BLOCK_FIELD(time_limit));
            has.seconds |= has.time_limit && !has.move_limit;
        }
        if (shape_is_sums(block->shape))
            continue;
        has.played = true;
        has.played_by_players |= players;
        has.histories |= players && block->shape == SHAPE_ATTEMPTS;
        has.numbers |= has.histories || block_has(block, BLOCK_FIELD(attempt));
        has.moves |= block_has(block, BLOCK_FIELD(moves_used));
        has.moves_left |=
            block_has(block, BLOCK_FIELD(moves_left)) || block_has(block, BLOCK_FIELD(left_share));
        has.logged_limit |= block_has(block, BLOCK_FIELD(move_limit));
        has.move_limit |= has.logged_limit;
        has.seconds |= block_has(block, BLOCK_FIELD(seconds));
        has.time_limit |= block_has(block, BLOCK_FIELD(time_limit));
        has.boosters |= block_has(block, BLOCK_FIELD(boosters));
        has.extra_moves |= block_has(block, BLOCK_FIELD(extra_moves));
        has.goal_left |= block_has(block, BLOCK_FIELD(goal_left));
    }
    return has;
}

/* Many games log a duration, so only a time limit makes seconds the unit. */
Unit fields_unit(const Fields *has, Unit asked)
{
    const bool move_limited = has->moves_left || (has->moves && has->move_limit);
    if (asked != UNIT_AUTO)
        return asked;
    return has->seconds && has->time_limit && !move_limited ? UNIT_SECONDS : UNIT_MOVES;
}
