#include "data/counts/play.h"

#include <limits.h>
#include <string.h>

#include "base/memory.h"
#include "base/stats.h"
#include "base/text.h"
#include "data/counts/cheats.h"
#include "data/rows/in_house.h"

/* A spreadsheet may have changed the name's case. */
static const Attribute *cohort_column(const Attributes *table, const char *name)
{
    const Attribute *column = attributes_find(table, name);
    for (size_t i = 0; !column && i < table->column_count; i++)
        column = text_same(table->columns[i].name, name) ? &table->columns[i] : NULL;
    return column;
}

bool play_rules_init(PlayRules *rules, const Catalogue *catalogue, const Filter *filter,
                     Error *error)
{
    const Game *game = catalogue->game;
    *rules = (PlayRules){
        .catalogue = catalogue,
        .filter = filter,
        .group = *filter->group ? names_find(&game->groups, filter->group) : NO_ID,
        .attribute = cohort_column(&game->player_table, filter->attribute),
        .in_house = in_house_column(&game->player_table),
        .least_moves = cheats_least_moves(&catalogue->setups),
        .outdated_before = NEW(Time, catalogue->version_count),
    };
    for (uint32_t v = 0; v < catalogue->version_count; v++)
        rules->outdated_before[v] = TIME_NONE;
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

void play_rules_outdate(PlayRules *rules, const Version *versions, Time before)
{
    for (uint32_t v = 0; v < rules->catalogue->version_count; v++)
        rules->outdated_before[v] =
            !versions || (versions[v].live && !versions[v].carried) ? before : TIME_NONE;
}

void play_rules_free(PlayRules *rules)
{
    free(rules->least_moves);
    free(rules->outdated_before);
}

static bool is_between(Time time, Time since, Time until)
{
    return time >= since && (until == TIME_NONE || (time != TIME_NONE && time < until));
}

static bool in_cohort(const PlayRules *rules, const History *history)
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
    if (ending.bought || (off_scale && row->outcome == OUTCOME_FAIL))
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
static void number_try(Play *play, Tries *tries, const PlayRules *rules, const Logged *logged)
{
    const Row *row = play->row;
    const Shape shape = logged->block->shape;
    const bool won = row->outcome == OUTCOME_WIN;
    const int own =
        row->count - won * (row->count - 1); /* a win is one try, however many share it */
    const int steps = play->number ? MAX(play->number - tries->number, 1) : own;
    tries->begun_earlier |= row->time < rules->filter->since;
    tries->number = add_counts(tries->number, steps);
    if (!play->number && shape == SHAPE_ATTEMPTS)
        play->number = tries->number;
    play->replay = logged->replay && shape == SHAPE_ATTEMPTS &&
                   !(rules->catalogue->setups.unordered && row->time == TIME_NONE);
    /* Beside totals, counted rows make no pairs. */
    if (!logged->replay && !tries->begun_earlier &&
        (shape == SHAPE_ATTEMPTS || !rules->catalogue->setups.has.totals))
        play->steps = steps;
}

/* Without branches, as in ending_of. */
static void select_play(Play *play, const Filter *filter)
{
    play->replay |= play->row->replay > 0;
    const bool any_try = !filter->first_attempt && !filter->last_attempt;
    const int last = filter->last_attempt ? filter->last_attempt : INT_MAX;
    const bool numbered = (play->number >= MAX(filter->first_attempt, 1)) & (play->number <= last);
    const bool chosen =
        play->within & (!play->replay | filter->count_replays) & (any_try | numbered);
    const bool aid = (filter->aid == AID_ANY) | (play->ending.boosted == (filter->aid == AID_WITH));
    play->eligible = chosen & (!play->ending.quit | filter->count_quits) & aid;
    play->selected = chosen & !play->outdated;
    play->counted = play->eligible & !play->outdated;
}

static Tries *tries_at(Classifier *classifier, uint32_t player, uint32_t level)
{
    Tries *tries = &classifier->tries[level];
    const bool own = tries->owner == player + 1; /* too random to branch on */
    *tries = (Tries){player + 1, own * tries->number, own & tries->begun_earlier};
    return tries;
}

/* All that does not depend on the filter's choice of attempts. */
static void read_play(Classifier *classifier, const PlayRules *rules, const History *history,
                      size_t i)
{
    const Catalogue *catalogue = rules->catalogue;
    const Logged *logged = &history->rows[i];
    const Row *row = logged->row;
    Play *play = &classifier->plays[i];
    *play = (Play){.row = row, .setup = setups_find(&catalogue->setups, row), .bin = NO_VALUE};
    play->version = periods_version(&catalogue->periods, play->setup, row);
    play->outdated = row->time != TIME_NONE && row->time < rules->outdated_before[play->version];
    play->totals = shape_is_sums(logged->block->shape);
    if (play->totals) {
        play->steps = row->count;
        play->ending.boosted = ending_of(row, false).boosted;
        return;
    }
    find_ending(play, catalogue, logged->overran);
    if (row->attempt >= 0)
        play->number = add_counts(row->attempt, catalogue->setups.numbered_from_zero);
    if (history->player != NO_ID)
        number_try(play, tries_at(classifier, history->player, row->level), rules, logged);
}

/* A cohort by the column that marks in-house players asks to see them. */
static PlayerKind find_kind(const PlayRules *rules, const History *history, const Play *plays)
{
    if (history->player == NO_ID)
        return PLAYER_REAL;
    if (in_house_player(rules->catalogue->game, rules->in_house, history->player))
        return rules->in_house && rules->attribute == rules->in_house ? PLAYER_REAL
                                                                      : PLAYER_IN_HOUSE;
    Suspicion suspicion = {0};
    for (const Play *play = plays; play < plays + history->count; play++)
        if (!play->totals)
            suspicion_add(&suspicion, play->row, rules->least_moves[play->setup]);
    return suspicion_is_cheat(&suspicion) && !rules->filter->count_cheats ? PLAYER_CHEAT
                                                                          : PLAYER_REAL;
}

const Play *classifier_run(Classifier *classifier, const PlayRules *rules, const History *history)
{
    const Filter *filter = rules->filter;
    const bool member = in_cohort(rules, history);
    if (!classifier->tries)
        classifier->tries = NEW(Tries, rules->catalogue->level_count);
    Play *plays = RESERVE(classifier->plays, classifier->capacity, history->count);
    for (size_t i = 0; i < history->count; i++)
        read_play(classifier, rules, history, i);
    classifier->kind = find_kind(rules, history, plays);
    for (Play *play = plays; play < plays + history->count; play++) {
        const bool let_in = member && is_between(play->row->time, filter->since, filter->until) &&
                            (rules->group == NO_ID || play->row->group == rules->group);
        play->within = let_in && classifier->kind == PLAYER_REAL;
        play->aside = let_in && !play->within;
        select_play(play, filter);
    }
    return plays;
}

void classifier_free(Classifier *classifier)
{
    free(classifier->plays);
    free(classifier->tries);
    *classifier = (Classifier){0};
}
