#include "moves/shipped.h"

#include "base/memory.h"
#include "base/stats.h"

/* On each side. A version with fewer, such as a tester's, is stepped over. */
enum { LEAST_ATTEMPTS = 30 };

/* With no unchanged level to compare, who plays is taken to shift the log odds by this standard
 * deviation: a judgement, of some 4 points. */
static const double UNSEEN_SHIFT = 0.15;

/* The errors that a game's changes share. What is taken off for like players may be wrong by this
 * share: on the second simulated game, an influx on the day of twenty cuts left a tenth. With
 * nothing to take off, the whole drift of the players is: a judgement, of some 7 points, since a
 * real game's cuts can nearly all be followed by a higher rate. */
static const double SHARED_PART = 0.1, SHARED_DRIFT = 0.3;

static double ratio_of(int limit, int other)
{
    return (double)MAX(limit, other) / MIN(limit, other);
}

static void add_change(Shipped *shipped, const Slice *slice, uint32_t before, uint32_t after)
{
    const int old = slice->versions[before].limit, new = slice->versions[after].limit;
    if (!old || !new || old == new)
        return;
    shipped->items[shipped->count++] = (ShippedChange){
        before, after, new > old,
        .like = like_players_change((LikeSide){slice, before}, (LikeSide){slice, after})};
    shipped->most_moves = MAX(shipped->most_moves, abs(new - old));
    shipped->most_ratio = fmax(shipped->most_ratio, ratio_of(old, new));
}

Shipped shipped_find(const Slice *slice)
{
    Shipped shipped = {.items = NEW(ShippedChange, slice->version_count - slice->level_count)};
    uint32_t before = NO_ID;
    for (uint32_t v = 0; slice->has.failures && v < slice->version_count; v++) {
        if (slice->versions[v].previous == NO_ID)
            before = NO_ID;
        if (slice->versions[v].moves.attempt_count < LEAST_ATTEMPTS)
            continue;
        if (before != NO_ID)
            add_change(&shipped, slice, before, v);
        before = v;
    }
    return shipped;
}

Gap shipped_real(const ShippedChange *change)
{
    const LikeChange like = change->like;
    return (Gap){like.change, like.variance + (like.controls ? 0 : UNSEEN_SHIFT * UNSEEN_SHIFT)};
}

/* Designers change the levels that look extreme, and some of that look is luck, which ends by
 * itself. Left in, it would pass for a reaction. */
static void make_trials(const ShippedChange *change, Trial trials[DIRECTIONS])
{
    Gap real = shipped_real(change);
    real.size += change->like.luck;
    const double shared =
        change->like.controls ? SHARED_PART * (change->like.raw - real.size) : SHARED_DRIFT;
    trials[change->up ? DIRECTION_UP : DIRECTION_DOWN] = (Trial){change->forward, real, shared};
    trials[change->up ? DIRECTION_DOWN : DIRECTION_UP] =
        (Trial){change->back, {-real.size, real.variance}, -shared};
}

static ReactionFit *fit_all(const Shipped *shipped, ReactionPrior prior)
{
    ReactionFit *fit = reaction_fit_new(prior);
    for (size_t i = 0; i < shipped->count; i++) {
        Trial trials[DIRECTIONS];
        make_trials(&shipped->items[i], trials);
        reaction_fit_add(fit, trials);
    }
    return fit;
}

static double measure_multiplier(const Shipped *shipped, Direction direction)
{
    double corrected = 0, by_wins = 0;
    for (size_t i = 0; i < shipped->count; i++) {
        Trial trials[DIRECTIONS];
        make_trials(&shipped->items[i], trials);
        const Shifts shifts = trials[direction].forecast;
        const Gap shift = reaction_apply(&shipped->reaction.corrections[direction], shifts);
        if (isfinite(shift.size)) {
            corrected += fabs(shift.size);
            by_wins += fabs(shifts.wins.size);
        }
    }
    return stats_ratio(corrected, by_wins);
}

/* Each change is read from its newer version, which is the one that the slider starts from. */
static Gap *measure_departures(const Shipped *shipped, const Slice *slice)
{
    Gap *departures = NEW(Gap, slice->level_count);
    for (uint32_t level = 0; level < slice->level_count; level++)
        departures[level].variance = INFINITY;
    for (const ShippedChange *change = shipped->items; change < shipped->items + shipped->count;
         change++) {
        Trial trials[DIRECTIONS];
        make_trials(change, trials);
        const Direction back = change->up ? DIRECTION_DOWN : DIRECTION_UP;
        const Gap own = reaction_departure(&shipped->reaction.corrections[back], &trials[back]);
        if (!isfinite(own.size + own.variance))
            continue;
        Gap *sum = &departures[slice->versions[change->after].level];
        const double variance = 1 / (1 / sum->variance + 1 / own.variance);
        *sum = (Gap){variance * (sum->size / sum->variance + own.size / own.variance), variance};
    }
    return departures;
}

void shipped_learn(Shipped *shipped, const Slice *slice, ReactionPrior prior)
{
    ReactionFit *fit = fit_all(shipped, prior);
    shipped->reaction = reaction_fit_result(fit, NULL);
    reaction_fit_free(fit);
    for (Direction direction = 0; direction < DIRECTIONS; direction++)
        shipped->multipliers[direction] = measure_multiplier(shipped, direction);
    if (shipped->reaction.clear || (shipped->reaction.checked && prior.guessed))
        shipped->reaction.departures = measure_departures(shipped, slice);
}

Reaction *shipped_leave_each_out(const Shipped *shipped)
{
    Reaction *reactions = NEW(Reaction, shipped->count);
    ReactionFit *fit = fit_all(shipped, shipped->reaction.prior);
#pragma omp parallel for
    for (size_t i = 0; i < shipped->count; i++) {
        Trial trials[DIRECTIONS];
        make_trials(&shipped->items[i], trials);
        reactions[i] = reaction_fit_result(fit, trials);
    }
    reaction_fit_free(fit);
    return reactions;
}

bool shipped_reaches(const Shipped *shipped, int limit, int new_limit)
{
    return limit > 0 && new_limit > 0 &&
           (abs(new_limit - limit) <= shipped->most_moves ||
            ratio_of(limit, new_limit) <= shipped->most_ratio);
}

void shipped_free(Shipped *shipped)
{
    free(shipped->items);
    free(shipped->reaction.departures);
}
