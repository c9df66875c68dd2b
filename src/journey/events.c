#include "journey/events.h"

#include <pthread.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/stats.h"
#include "data/counts/churn.h"

/* Enough to tell the mix of players on a level, in 40 MB. */
enum { SAMPLE_VISITS = 3000000 };

/* Where fewer than this share of a level's winners are seen on any later one, the game ends, and
 * those few are testers. */
static const double GO_ON_AT_LEAST = 0.05;

/* Its sums are of whole numbers, so they do not depend on the order in which players come. */
typedef struct {
    TrailVisitor visitor;
    Events *events;
    uint32_t held_out, stride;
    pthread_mutex_t lock;
} Counting;

static void count_visit(LevelEvents *level, const Visit *visit, bool arrives)
{
    level->players += arrives;
    level->watched += arrives && visit->watched;
    level->count[EVENT_FAIL] += visit->fails;
    level->count[EVENT_PURCHASE] += visit->purchases;
    level->count[EVENT_BOOSTER] += visit->boosters;
    for (Event event = 0; event < EVENT_COUNT; event++)
        if (visit->watched || !event_is_leaving(event))
            level->chances[event] += event_chances(event, visit->fails, visit->won);
}

static void count_trail(TrailVisitor *self, const Trail *trail)
{
    Counting *counting = (Counting *)self;
    Events *events = counting->events;
    if (counting->held_out && trail->player % counting->held_out == 0)
        return;
    const uint32_t slot = trail->player / counting->stride;
    if (random_mix(slot) % counting->stride == trail->player % counting->stride) {
        events->sample[slot] = *trail;
        events->sample[slot].visits = COPY(Visit, trail->visits, trail->count);
    }
    const Visit *last = &trail->visits[trail->count - 1];
    pthread_mutex_lock(&counting->lock);
    for (const Visit *visit = trail->visits; visit <= last; visit++)
        count_visit(&events->levels[visit->version], visit,
                    visit == trail->visits || visit->version != visit[-1].version);
    events->levels[last->version].count[last->won ? EVENT_STOP : EVENT_GIVE_UP] += trail->left;
    pthread_mutex_unlock(&counting->lock);
}

static void close_sample(Events *events)
{
    const size_t slots = events->sample_count;
    events->sample_count = 0;
    for (size_t i = 0; i < slots; i++) {
        events->sample_visits += events->sample[i].count;
        if (events->sample[i].count)
            events->sample[events->sample_count++] = events->sample[i];
    }
}

/* Where no funnel can be followed, the figures are the plain counts per win: with kinds of player
 * they would rest on how long the weakest, who were never seen to win, might go on. */
static void drop_sample(Events *events)
{
    while (events->sample_count)
        free(events->sample[--events->sample_count].visits);
    events->sample_visits = 0;
}

/* Whoever has played all there is has not left. */
static void find_end(Events *events, const Slice *slice)
{
    double *wins = NEW(double, slice->level_count), *later = NEW(double, slice->level_count + 1);
    for (uint32_t v = 0; v < slice->version_count; v++) {
        const LevelEvents *level = &events->levels[v];
        wins[slice->versions[v].position] += level->chances[EVENT_STOP];
        later[slice->versions[v].position] +=
            fmax(level->players, level->chances[EVENT_BOOSTER] > 0);
    }
    for (uint32_t position = slice->level_count; position--;)
        later[position] = fmax(later[position], later[position + 1]);
    while (later[events->length] > 0 &&
           (!events->length || later[events->length] >= GO_ON_AT_LEAST * wins[events->length - 1]))
        events->length++;
    for (uint32_t v = 0; v < slice->version_count; v++) {
        LevelEvents *level = &events->levels[v];
        if (slice->versions[v].position + 1 >= events->length)
            level->count[EVENT_STOP] = level->chances[EVENT_STOP] = 0;
        if (slice->versions[v].position >= events->length)
            level->count[EVENT_GIVE_UP] = level->chances[EVENT_GIVE_UP] = 0;
    }
    free(wins);
    free(later);
}

/* `share` is of the players, who were counted. */
static void allow_for_breaks(Events *events, const Slice *slice, const Breaks *breaks, double share)
{
    double *lateness = breaks_lateness(breaks, slice->version_count);
    for (Event event = EVENT_GIVE_UP; event <= EVENT_STOP; event++) {
        const double returning = share * breaks_returning(breaks, event == EVENT_STOP);
        const double gone = fmax(events_total(events, slice, event) - returning, 0);
        for (uint32_t v = 0; returning > 0 && v < slice->version_count; v++)
            events->levels[v].count[event] *=
                gone > 0 ? gone / (gone + returning * lateness[v]) : 0;
    }
    free(lateness);
}

static bool count_players(Events *events, const Slice *slice, uint32_t held_out, Progress *progress,
                          Error *error)
{
    Breaks breaks = {.late = memory_new(slice->version_count, sizeof *breaks.late)};
    Counting counting = {.visitor = {count_trail, &breaks},
                         .events = events,
                         .held_out = held_out,
                         .stride = (uint32_t)(slice->pair_count / SAMPLE_VISITS) + 1,
                         .lock = PTHREAD_MUTEX_INITIALIZER};
    events->sample_count = slice->game->players.count / counting.stride + 1;
    events->sample = NEW(Trail, events->sample_count);
    const bool ok = trails_walk(slice, &counting.visitor, progress, error);
    close_sample(events);
    events->leaving = slice->ordered && churn_is_known(slice);
    for (uint32_t v = 0; !events->leaving && v < slice->version_count; v++)
        for (Event event = EVENT_GIVE_UP; event <= EVENT_STOP; event++)
            events->levels[v].count[event] = events->levels[v].chances[event] = 0;
    if (!slice->ordered || !slice->has.times || (!events->leaving && !slice->has.histories))
        drop_sample(events);
    find_end(events, slice);
    if (events->leaving)
        allow_for_breaks(events, slice, &breaks, held_out ? 1 - 1.0 / held_out : 1);
    free((void *)breaks.late);
    return ok;
}

/* A slice does not say how many wins had both boosters and bought moves: they are taken to come
 * together by chance. */
static LevelEvents from_version(const Version *version)
{
    const double attempts = (double)version->all_attempts;
    const double boosted = (double)version->boosted.attempts;
    const double wins = fmin((double)(version->unaided.wins + version->boosted.wins) +
                                 (double)version->bought.wins * (1 - boosted / fmax(attempts, 1)),
                             attempts);
    LevelEvents level = {.count = {[EVENT_FAIL] = attempts - wins,
                                   [EVENT_PURCHASE] = (double)version->bought.attempts,
                                   [EVENT_BOOSTER] = boosted}};
    for (Event event = 0; event < EVENT_COUNT; event++)
        level.chances[event] =
            event_is_leaving(event) ? 0 : event_chances(event, attempts - wins, wins);
    return level;
}

/* Those who left are taken to be, first of all, those who did not pass. Wins beyond one for each
 * player who passed are replays, which take their share of the attempts with them. */
static LevelEvents from_summary(const Version *version, bool says_who_left)
{
    LevelEvents level = from_version(version);
    const double players = (double)version->reached, passed = (double)version->passed;
    if (players <= 0 || !version->unaided.attempts)
        return level;
    const bool followed = !version->unfollowed;
    const double firsts = passed > 0 ? fmin(passed / (double)version->unaided.wins, 1) : 1;
    const double gave_up = followed        ? fmin((double)version->churned, players - passed)
                           : says_who_left ? 0
                                           : players - passed;
    const double fails = fmax(firsts * (double)version->all_attempts - passed, gave_up);
    level.players = level.watched = players;
    level.count[EVENT_FAIL] = fails;
    level.count[EVENT_GIVE_UP] = gave_up;
    level.count[EVENT_STOP] = followed ? (double)version->churned - gave_up : 0;
    for (Event event = 0; event < EVENT_COUNT; event++)
        level.chances[event] = event_chances(event, fails, passed);
    level.chances[EVENT_GIVE_UP] *= followed || !says_who_left;
    level.chances[EVENT_STOP] *= followed;
    return level;
}

bool events_count(Events *events, const Slice *slice, uint32_t held_out, Progress *progress,
                  Error *error)
{
    *events = (Events){.levels = NEW(LevelEvents, slice->version_count)};
    if (slice->has.players)
        return count_players(events, slice, held_out, progress, error);
    for (uint32_t v = 0; v < slice->version_count; v++)
        events->levels[v] = slice->has.summary
                                ? from_summary(&slice->versions[v], slice->has.leavers)
                                : from_version(&slice->versions[v]);
    events->leaving = slice->has.summary && churn_is_known(slice);
    events->active_as_lost = events->leaving && !slice->has.leavers;
    find_end(events, slice);
    return true;
}

double events_total(const Events *events, const Slice *slice, Event event)
{
    double total = 0;
    for (uint32_t v = 0; v < slice->version_count; v++)
        total += events->levels[v].count[event];
    return total;
}

void events_free(Events *events)
{
    drop_sample(events);
    free(events->sample);
    free(events->levels);
}
