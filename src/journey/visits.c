#include "journey/visits.h"

#include "base/memory.h"
#include "base/stats.h"
#include "data/counts/churn.h"

typedef struct {
    HistoryVisitor histories;
    const Slice *slice;
    Time watched_until;
    TrailVisitor *visitor;
} Walk;

static bool is_watched(Time watched_until, Time time)
{
    return watched_until != TIME_NONE && time != TIME_NONE && time <= watched_until;
}

static uint16_t add_capped(uint16_t sum, int64_t more)
{
    return (uint16_t)MIN(sum + more, UINT16_MAX);
}

size_t visits_of(const Attempt *attempts, size_t count, Time watched_until, Visit *visits)
{
    Visit *last = NULL;
    size_t made = 0;
    for (const Attempt *attempt = attempts; attempt < attempts + count; attempt++) {
        const bool watched = is_watched(watched_until, attempt->time);
        if (attempt->replay || attempt->outdated)
            continue;
        if (!last || last->won || last->version != attempt->version || last->watched != watched) {
            last = &visits[made++];
            *last = (Visit){.version = attempt->version, .watched = watched};
        }
        last->won = attempt->outcome == OUTCOME_WIN;
        last->fails = add_capped(last->fails, !last->won);
        last->purchases = add_capped(last->purchases, attempt->bought);
        last->boosters = add_capped(last->boosters, attempt->boosters);
    }
    return made;
}

static void follow_attempts(HistoryVisitor *self, uint32_t player, const Attempt *attempts,
                            size_t count)
{
    const Walk *walk = (Walk *)self;
    Visit *visits = NEW(Visit, count);
    Trail trail = {player, visits,
                   .count = visits_of(attempts, count, walk->watched_until, visits)};
    /* A filter by group may hide the attempts with which the player went on. */
    const Time end = attempts[count - 1].time;
    trail.left = is_watched(walk->watched_until, end) && !attempts[count - 1].outdated &&
                 end >= walk->slice->lifetimes[player].last_time;
    if (walk->visitor->breaks && walk->watched_until != TIME_NONE)
        breaks_add(walk->visitor->breaks, walk->slice, attempts, count);
    if (trail.count)
        walk->visitor->visit(walk->visitor, &trail);
    free(visits);
}

/* Totals have no time for each level, so a player is taken to pass levels at an even pace. */
static double watched_share(const Walk *walk, uint32_t player)
{
    if (walk->watched_until == TIME_NONE)
        return 0;
    const Lifetime life = walk->slice->lifetimes[player];
    if (!is_watched(walk->watched_until, life.first_time))
        return 0;
    if (is_watched(walk->watched_until, life.last_time))
        return 1;
    return (double)(walk->watched_until - life.first_time) /
           (double)(life.last_time - life.first_time);
}

static void follow_totals(const Walk *walk, uint32_t player, Pair *pairs, Visit *visits)
{
    const size_t count = pairs_history(&walk->slice->pairs, player, pairs);
    if (!count)
        return;
    const double share = watched_share(walk, player);
    for (size_t i = 0; i < count; i++) {
        const double fails = (double)(pairs[i].attempts - pairs[i].wins) / MAX(pairs[i].wins, 1);
        visits[i] = (Visit){.version = pairs[i].version,
                            .fails = add_capped(0, llround(fails)),
                            .won = pairs[i].wins > 0,
                            .watched = (double)i + 0.5 < share * (double)count};
    }
    const Trail trail = {.player = player, .visits = visits, .count = count, .left = share >= 1};
    walk->visitor->visit(walk->visitor, &trail);
}

bool trails_walk(const Slice *slice, TrailVisitor *visitor, Progress *progress, Error *error)
{
    Walk walk = {{follow_attempts},
                 slice,
                 churn_is_known(slice) ? churn_deadline(slice) : TIME_NONE,
                 visitor};
    if (slice->has.histories)
        return slice_walk(slice, &walk.histories, progress, error);
    Pair *pairs = NEW(Pair, slice->version_count);
    Visit *visits = NEW(Visit, slice->version_count);
    progress_begin(progress, "Following players", slice->pairs.player_count);
    for (uint32_t p = 0; p < slice->pairs.player_count && progress_advance(progress, 1); p++)
        follow_totals(&walk, p, pairs, visits);
    free(pairs);
    free(visits);
    return progress_check(progress, error);
}
