#include "data/counts/play.h"

#include <limits.h>
#include <string.h>

#include "base/memory.h"
#include "base/stats.h"

bool rules_init(Rules *rules, const Catalogue *catalogue, const Filter *filter, Error *error)
{
    const Game *game = catalogue->game;
    *rules = (Rules){
        .catalogue = catalogue,
        .filter = filter,
        .group = *filter->group ? names_find(&game->groups, filter->group) : NO_ID,
        .attribute =
            *filter->attribute ? attributes_find(&game->player_table, filter->attribute) : NULL,
    };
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

static bool in_cohort(const Rules *rules, const History *history)
{
    const Game *game = rules->catalogue->game;
    const Filter *filter = rules->filter;
    if (rules->attribute) {
        const char *id = names_get(&game->players, history->player);
        const char *value =
            attribute_text(rules->attribute, names_find(&game->player_table.ids, id));
        return value && strcmp(value, filter->value) == 0;
    }
    return (filter->started_since == TIME_NONE && filter->started_until == TIME_NONE) ||
           is_between(history_first_time(history), filter->started_since, filter->started_until);
}

/* A clock may run on for a moment after a failure. */
static bool is_past(const Row *row, int limit, Unit unit)
{
    return row->moves_used > limit && (unit == UNIT_MOVES || row->outcome == OUTCOME_WIN);
}

/* Whoever went past the limit first failed at it. A failure short of it stays where it is. */
static int limited_bin(const Row *row, Ending ending, int limit)
{
    const bool off_scale = row->moves_used < 0 || row->moves_used > limit;
    if (ending.bought || (row->outcome == OUTCOME_FAIL && off_scale))
        return limit;
    return ending.quit ? CLAMP(row->moves_used, 0, limit - 1) : row->moves_used;
}

static int unlimited_bin(const Row *row, Ending ending, int limit)
{
    if (!ending.bought || row->moves_used < 0)
        return row->moves_used;
    return limit ? MIN(limit, row->moves_used) : MAX(row->moves_used - row->extra_moves, 0);
}

static void find_ending(Play *play, const Catalogue *catalogue, bool overran)
{
    const Row *row = play->row;
    const VersionEntry *version = &catalogue->versions[play->version];
    const int limit = version->limit;
    const bool limited = catalogue->periods.limited && limit;
    play->ending = ending_of(row, (overran && catalogue->setups.items[play->setup].foreign) ||
                                      (limited && is_past(row, limit, catalogue->setups.unit)));
    const int bin =
        limited ? limited_bin(row, play->ending, limit) : unlimited_bin(row, play->ending, limit);
    play->bin = bin < version->bins ? bin : NO_VALUE;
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
    /* Beside totals, counted rows make no pairs. */
    if (!play->replay && !tries->begun_earlier &&
        (shape == SHAPE_ATTEMPTS || !rules->catalogue->setups.has.totals))
        play->steps = steps;
    tries->won |= won;
}

static void select_play(Play *play, const Filter *filter)
{
    const bool any_try = !filter->first_attempt && !filter->last_attempt;
    play->selected = play->within &&
                     (any_try || (play->number >= MAX(filter->first_attempt, 1) &&
                                  (!filter->last_attempt || play->number <= filter->last_attempt)));
    play->counted = play->selected && (!play->ending.quit || filter->count_quits) &&
                    (filter->aid == AID_ANY || play->ending.boosted == (filter->aid == AID_WITH));
}

static Tries *tries_at(Classifier *classifier, uint32_t player, uint32_t level)
{
    Tries *tries = &classifier->tries[level];
    if (tries->owner != player + 1)
        *tries = (Tries){.owner = player + 1};
    return tries;
}

const Play *classifier_run(Classifier *classifier, const Rules *rules, const History *history)
{
    const Catalogue *catalogue = rules->catalogue;
    const Filter *filter = rules->filter;
    const bool member = in_cohort(rules, history);
    if (!classifier->tries)
        classifier->tries = NEW(Tries, catalogue->level_count);
    RESERVE(classifier->plays, classifier->capacity, history->count);
    for (size_t i = 0; i < history->count; i++) {
        const Row *row = history->rows[i].row;
        const Shape shape = history->rows[i].block->shape;
        Play *play = &classifier->plays[i];
        *play = (Play){.row = row, .setup = setups_find(&catalogue->setups, row), .bin = NO_VALUE};
        play->version = periods_version(&catalogue->periods, play->setup, row);
        play->within = member && is_between(row->time, filter->since, filter->until) &&
                       (rules->group == NO_ID || row->group == rules->group);
        play->totals = shape == SHAPE_TOTALS;
        if (play->totals) {
            play->steps = row->count;
            play->ending.boosted = ending_of(row, false).boosted;
        } else {
            find_ending(play, catalogue, history->rows[i].overran);
            if (row->attempt >= 0)
                play->number = add_counts(row->attempt, catalogue->setups.numbered_from_zero);
            if (history->player != NO_ID)
                number_try(play, tries_at(classifier, history->player, row->level), rules, shape);
        }
        select_play(play, filter);
    }
    return classifier->plays;
}

void classifier_free(Classifier *classifier)
{
    free(classifier->plays);
    free(classifier->tries);
    *classifier = (Classifier){0};
}
