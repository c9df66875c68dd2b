#include "data/counts/counting_rules.h"

#include <limits.h>
#include <string.h>

#include "base/memory.h"
#include "base/stats.h"

bool rules_init(Rules *rules, const Catalogue *catalogue, const Filter *filter, Error *error)
{
    const Game *game = catalogue->histories.game;
    *rules = (Rules){
        .catalogue = catalogue,
        .filter = filter,
        .group = *filter->group ? names_find(&game->groups, filter->group) : NO_ID,
        .attribute =
            *filter->attribute ? attributes_find(&game->player_table, filter->attribute) : NULL,
    };
    for (size_t i = 0; i < game->block_count; i++)
        rules->totals |= game->blocks[i].shape == SHAPE_TOTALS;
    if (*filter->group && rules->group == NO_ID)
        return error_set(error, ERROR_USAGE, "no attempt is in the group '%s'", filter->group);
    if (*filter->attribute && !rules->attribute)
        return error_set(error, ERROR_USAGE, "the players table (--players) has no column '%s'",
                         filter->attribute);
    if (rules->attribute && names_find(&rules->attribute->values, filter->value) == NO_ID)
        return error_set(error, ERROR_USAGE, "no player's %s is '%s'", filter->attribute,
                         filter->value);
    return true;
}

static bool is_between(Time time, Time since, Time until)
{
    return time >= since && (until == TIME_NONE || (time != TIME_NONE && time < until));
}

Time play_first_time(const History *history)
{
    for (size_t i = 0; history->player != NO_ID && i < history->count; i++)
        if (history->rows[i].row->time != TIME_NONE)
            return history->rows[i].row->time;
    return TIME_NONE;
}

static bool in_cohort(const Rules *rules, const History *history)
{
    const Game *game = rules->catalogue->histories.game;
    const Filter *filter = rules->filter;
    if (rules->attribute) {
        const char *id = names_get(&game->players, history->player);
        const char *value =
            attribute_text(rules->attribute, names_find(&game->player_table.ids, id));
        return value && strcmp(value, filter->value) == 0;
    }
    return (filter->started_since == TIME_NONE && filter->started_until == TIME_NONE) ||
           is_between(play_first_time(history), filter->started_since, filter->started_until);
}

/* Whoever went past the limit first failed at it. A failure short of it stays where it is. */
static void end_at_limit(Play *play, int limit, Unit unit)
{
    const Row *row = play->row;
    /* A clock may run on for a moment after a failure. */
    play->bought |= row->moves_used > limit && (unit == UNIT_MOVES || row->outcome == OUTCOME_WIN);
    const bool off_scale = row->moves_used < 0 || row->moves_used > limit;
    if (play->bought || (row->outcome == OUTCOME_FAIL && off_scale))
        play->bin = limit;
    else if (row->outcome == OUTCOME_QUIT)
        play->bin = CLAMP(row->moves_used, 0, limit - 1);
}

static void settle_ending(Play *play, const Rules *rules, bool overran)
{
    const Catalogue *catalogue = rules->catalogue;
    const Row *row = play->row;
    const int limit = catalogue->versions[play->version].limit;
    play->bought =
        row->extra_moves > 0 || (overran && catalogue->endings.strata[play->stratum].foreign);
    play->bin = row->moves_used;
    if (catalogue->limited && limit)
        end_at_limit(play, limit, catalogue->histories.unit);
    else if (play->bought && row->moves_used >= 0)
        play->bin =
            limit ? MIN(limit, row->moves_used) : MAX(row->moves_used - row->extra_moves, 0);
    if (!catalogue->bins[play->version])
        play->bin = NO_VALUE;
    play->won = row->outcome == OUTCOME_WIN && !play->bought;
    play->quit = row->outcome == OUTCOME_QUIT && !play->bought;
}

static int add_counts(int a, int b)
{
    return (int)MIN((int64_t)a + b, INT_MAX);
}

/* A logged number also stands for the tries before it that were not logged. A pair belongs to the
 * dates in which it began: cutting off its first tries would make the level look easy. */
static void number_try(Play *play, Tries *tries, const Rules *rules, Shape shape)
{
    const Row *row = play->row;
    const bool won = row->outcome == OUTCOME_WIN;
    const int steps = play->number ? MAX(play->number - tries->number, 1) : won ? 1 : row->count;
    tries->begun_earlier |= row->time < rules->filter->since;
    tries->number = add_counts(tries->number, steps);
    if (!play->number && shape == SHAPE_ATTEMPTS)
        play->number = tries->number;
    play->replay = tries->won;
    if (!play->replay && !tries->begun_earlier && (shape == SHAPE_ATTEMPTS || !rules->totals))
        play->steps = steps;
    tries->won |= won;
}

static void select_play(Play *play, const Filter *filter)
{
    const bool any_try = !filter->first_attempt && !filter->last_attempt;
    const bool boosted = play->row->boosters > 0;
    play->selected = play->within &&
                     (any_try || (play->number >= MAX(filter->first_attempt, 1) &&
                                  (!filter->last_attempt || play->number <= filter->last_attempt)));
    play->counted = play->selected && (!play->quit || filter->count_quits) &&
                    (filter->aid == AID_ANY || boosted == (filter->aid == AID_WITH));
}

static Tries *tries_at(Settler *settler, uint32_t player, uint32_t level)
{
    Tries *tries = &settler->tries[level];
    if (tries->owner != player + 1)
        *tries = (Tries){.owner = player + 1};
    return tries;
}

const Play *settler_settle(Settler *settler, const Rules *rules, const History *history)
{
    const Catalogue *catalogue = rules->catalogue;
    const Filter *filter = rules->filter;
    const bool member = in_cohort(rules, history);
    if (!settler->tries)
        settler->tries = NEW(Tries, catalogue->level_count);
    RESERVE(settler->plays, settler->capacity, history->count);
    for (size_t i = 0; i < history->count; i++) {
        const Row *row = history->rows[i].row;
        const Shape shape = history->rows[i].block->shape;
        Play *play = &settler->plays[i];
        *play =
            (Play){.row = row, .stratum = endings_find(&catalogue->endings, row), .bin = NO_VALUE};
        play->version = periods_version(catalogue, play->stratum, row);
        play->within = member && is_between(row->time, filter->since, filter->until) &&
                       (rules->group == NO_ID || row->group == rules->group);
        play->totals = shape == SHAPE_TOTALS;
        if (play->totals) {
            play->steps = row->count;
        } else {
            settle_ending(play, rules, history->rows[i].overran);
            if (row->attempt >= 0)
                play->number = add_counts(row->attempt, catalogue->endings.numbered_from_zero);
            if (history->player != NO_ID)
                number_try(play, tries_at(settler, history->player, row->level), rules, shape);
        }
        select_play(play, filter);
    }
    return settler->plays;
}

void settler_free(Settler *settler)
{
    free(settler->plays);
    free(settler->tries);
    *settler = (Settler){0};
}
