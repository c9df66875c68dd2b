#include "journey/prospect_cases.h"

#include "base/memory.h"
#include "data/counts/churn.h"

enum { DATES = 24 }; /* evenly spread over the days on which leaving can be seen */

/* Those who leave are settled sooner than those who stay, so a date on which more than this share
 * are still on their way would overstate leaving. It is left out whole. */
static const double MOST_UNSETTLED = 0.1;

typedef struct {
    HistoryVisitor visitor;
    const CaseRule *rule;
    Time from, until;
    ProspectCases *players;
} Walk;

bool case_rule_takes(const CaseRule *rule, uint32_t player)
{
    return player / rule->held_out % rule->stride == 0;
}

/* `later` are the player's attempts after the date, and `seen` is the time of their very last. */
static void settle(ProspectCase *item, const Walk *walk, const Attempt *later, size_t count,
                   Time seen)
{
    const Journey *journey = walk->rule->journey;
    const uint32_t end = MIN(item->state.next + walk->rule->ahead, journey->length);
    for (const Attempt *at = later; at < later + count && !item->settled; at++) {
        const uint32_t position = journey->slice->versions[at->version].position;
        item->did[DEED_BUYING] |= at->bought && !at->replay && position < end;
        item->settled =
            position >= end || (position + 1 == journey->length && at->outcome == OUTCOME_WIN);
    }
    item->did[DEED_LEAVING] = !item->settled && seen <= walk->until;
    item->settled |= item->did[DEED_LEAVING];
}

static void find_cases(HistoryVisitor *self, uint32_t player, const Attempt *attempts, size_t count)
{
    const Walk *walk = (Walk *)self;
    const CaseRule *rule = walk->rule;
    if (!case_rule_takes(rule, player) || attempts->time == TIME_NONE)
        return;
    ProspectCase found[DATES];
    size_t taken = 0, before = 0;
    for (int date = 0; date < DATES; date++) {
        const Time now = walk->from + (walk->until - walk->from) / DATES * (date + 1);
        while (before < count && attempts[before].time <= now)
            before++;
        ProspectCase item = {.player = player, .date = date};
        if (!before ||
            !player_state_at(&item.state, rule->journey, rule->pauses, attempts, before, now))
            continue;
        settle(&item, walk, attempts + before, count - before,
               rule->journey->slice->lifetimes[player].last_time);
        if (player % rule->held_out) {
            free(item.state.visits);
            item.state.visits = NULL;
        }
        found[taken++] = item;
    }
    walk->players[player] = (ProspectCases){COPY(ProspectCase, found, taken), .count = taken};
}

/* Moves the players' cases into one list, but for those that cannot be judged. */
static void gather(ProspectCases *cases, ProspectCases *players, uint32_t count)
{
    size_t all[DATES] = {0}, unsettled[DATES] = {0}, total = 0;
    for (uint32_t p = 0; p < count; p++)
        for (size_t i = 0; i < players[p].count; i++, total++) {
            all[players[p].items[i].date]++;
            unsettled[players[p].items[i].date] += !players[p].items[i].settled;
        }
    bool usable[DATES];
    for (int date = 0; date < DATES; date++)
        cases->date_count += usable[date] =
            (double)unsettled[date] < MOST_UNSETTLED * (double)all[date];
    cases->items = NEW(ProspectCase, total);
    for (uint32_t p = 0; p < count; p++) {
        for (ProspectCase *item = players[p].items; players[p].count--; item++)
            if (item->settled && usable[item->date])
                cases->items[cases->count++] = *item;
            else
                free(item->state.visits);
        free(players[p].items);
    }
}

bool prospect_cases_find(ProspectCases *cases, const CaseRule *rule, Progress *progress,
                         Error *error)
{
    const Slice *slice = rule->journey->slice;
    const uint32_t count = slice->pairs.player_count;
    Walk walk = {{find_cases},
                 rule,
                 time_later(slice->first_time, slice_counted_from(slice)),
                 churn_deadline(slice),
                 NEW(ProspectCases, count)};
    const bool walked =
        walk.from >= walk.until || slice_walk(slice, &walk.visitor, progress, error);
    *cases = (ProspectCases){0};
    gather(cases, walk.players, count);
    free(walk.players);
    return walked;
}

void prospect_cases_free(ProspectCases *cases)
{
    for (size_t i = 0; i < cases->count; i++)
        free(cases->items[i].state.visits);
    free(cases->items);
}
