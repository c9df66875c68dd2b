/* A player's skill is how far they beat the completion rates of the other levels that they played.
 * On each side, regressing players' wins and attempts on their skill gives the change of rate for a
 * unit of mean skill. The mix is the mean of the two, times the sides' difference in mean skill. */
#include "tuning/mix.h"

#include <string.h>

#include "base/memory.h"

#define SKILL_PRIOR 4.0 /* one over the variance of skill, in log odds, between players */
#define SKILL_UNITS 1e3 /* sums of integers come out the same in any order */

enum { LEAST_PLAYERS = 20 };

typedef struct {
    _Atomic int64_t players, skill, squares, wins, attempts, skill_wins, skill_attempts;
} Sums;

typedef struct {
    HistoryVisitor visitor;
    const Comparison *items;
    const Slice *slice;
    double *rates;  /* by version */
    uint32_t *item; /* by level; NO_ID if it is not compared */
    Sums (*sums)[2];
} Walk;

/* One player's results on one level, or on all. */
typedef struct {
    double surplus, information; /* wins over those expected, and their variance */
    Tally sides[2];
} Record;

static bool on_side(const Walk *walk, const Side *side, const Attempt *attempt)
{
    const Filter *filter = &side->slice->filter;
    return attempt->version == side->version &&
           (filter->since == TIME_NONE || attempt->time >= filter->since) &&
           (filter->until == TIME_NONE || attempt->time < filter->until) &&
           (!*filter->group ||
            strcmp(filter->group, names_get(&walk->slice->game->groups, attempt->group)) == 0);
}

static void add_attempt(Record *record, const Walk *walk, const Attempt *attempt, uint32_t item)
{
    const double rate = walk->rates[attempt->version];
    if (!attempt->counted || isnan(rate))
        return;
    const bool won = attempt->outcome == OUTCOME_WIN && !attempt->bought;
    record->surplus += won - rate;
    record->information += rate * (1 - rate);
    for (int s = 0; s < 2 && item != NO_ID; s++) {
        const Comparison *comparison = &walk->items[item];
        if (on_side(walk, s ? &comparison->after : &comparison->before, attempt)) {
            record->sides[s].wins += won;
            record->sides[s].attempts++;
        }
    }
}

static void add_player(Sums *sums, int64_t skill, Tally tally)
{
    if (!tally.attempts)
        return;
    sums->players++;
    sums->skill += skill;
    sums->squares += skill * skill;
    sums->wins += tally.wins;
    sums->attempts += tally.attempts;
    sums->skill_wins += skill * tally.wins;
    sums->skill_attempts += skill * tally.attempts;
}

typedef struct {
    uint32_t item, attempt;
} Entry;

static int by_item(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    if (a->item != b->item)
        return a->item < b->item ? -1 : 1;
    return (a->attempt > b->attempt) - (a->attempt < b->attempt);
}

static void visit(HistoryVisitor *visitor, uint32_t player, const Attempt *attempts, size_t count)
{
    (void)player;
    const Walk *walk = (const Walk *)visitor;
    Entry *entries = NEW(Entry, count);
    size_t compared = 0;
    Record all = {0};
    for (uint32_t i = 0; i < count; i++) {
        add_attempt(&all, walk, &attempts[i], NO_ID);
        const uint32_t item = walk->item[walk->slice->versions[attempts[i].version].level];
        if (item != NO_ID)
            entries[compared++] = (Entry){item, i};
    }
    qsort(entries, compared, sizeof *entries, by_item);
    for (size_t i = 0; i < compared;) {
        const uint32_t item = entries[i].item;
        Record here = {0};
        for (; i < compared && entries[i].item == item; i++)
            add_attempt(&here, walk, &attempts[entries[i].attempt], item);
        const double skill =
            (all.surplus - here.surplus) / (all.information - here.information + SKILL_PRIOR);
        for (int s = 0; s < 2; s++)
            add_player(&walk->sums[item][s], llround(skill * SKILL_UNITS), here.sides[s]);
    }
    free(entries);
}

static double mean_skill(const Sums *sums)
{
    return (double)sums->skill / sums->players;
}

/* The derivative of wins / attempts. NaN when no player's skill is known. */
static double rate_per_skill(const Sums *sums)
{
    const double mean = mean_skill(sums), rate = (double)sums->wins / sums->attempts;
    const double variance = (double)sums->squares / sums->players - mean * mean;
    return stats_ratio((sums->skill_wins - rate * sums->skill_attempts) / sums->attempts, variance);
}

bool mix_measure(Comparison *items, size_t count, const Slice *slice, Progress *progress,
                 Error *error)
{
    if (!slice->has.histories || !count)
        return true;
    const uint32_t levels = slice->levels.count;
    Walk walk = {{visit},
                 items,
                 slice,
                 NEW(double, slice->version_count),
                 NEW(uint32_t, levels),
                 memory_new(count, sizeof *walk.sums)};
    for (uint32_t v = 0; v < slice->version_count; v++)
        walk.rates[v] = slice_rate(slice, v);
    memset(walk.item, 0xff, levels * sizeof *walk.item);
    for (uint32_t i = 0; i < count; i++)
        walk.item[items[i].level] = i;

    const bool ok = slice_walk(slice, &walk.visitor, progress, error);
    for (size_t i = 0; i < count; i++) {
        const Sums *before = &walk.sums[i][0], *after = &walk.sums[i][1];
        if (before->players >= LEAST_PLAYERS && after->players >= LEAST_PLAYERS)
            items[i].mix = (rate_per_skill(before) + rate_per_skill(after)) / 2 *
                           (mean_skill(after) - mean_skill(before));
    }
    free(walk.rates);
    free(walk.item);
    free(walk.sums);
    return ok;
}
