#include "moves/like_players.h"

#include <string.h>

#include "base/stats.h"

enum { LEAST_CONTROLS = 3, ROUNDS = 4 };

/* Two sets of attempts met the same level if their mean limits, or versions, differ by less. That
 * lets a few stragglers pass. */
static const double SAME = 0.05;

static const double OUTLIER = 2.5; /* standard deviations, as a level that was redrawn may be */

/* A level's steepness counts half if so many wins measure it, given that levels differ by a
 * quarter. */
static const double HALF_KNOWN = 16;

/* A level nearby: the shift of its log odds between the sides, and the binomial variance of that.
 */
typedef struct {
    double shift, variance;
    bool same_version;
    uint32_t version; /* that the later side mostly met */
    double lever;     /* how much it feels a shift, against a usual level */
} Control;

typedef struct {
    Control items[NEARBY_LEVELS];
    int count;
    double precision; /* of all the levels nearby, unchanged or not */
} Controls;

static const Version *version_of(LikeSide side)
{
    return &side.slice->versions[side.version];
}

/* Without single attempts, a version nearby that has the side's own name, such as a patch's number,
 * is taken to have had its days and its players. */
static Nearby gather_nearby(LikeSide side)
{
    const Version *own = version_of(side), *versions = side.slice->versions;
    if (own->nearby)
        return *own->nearby;
    Nearby nearby = {0};
    uint32_t v = side.version;
    while (v > 0 && versions[v - 1].position + NEARBY_REACH >= own->position)
        v--;
    for (; v < side.slice->version_count && versions[v].position <= own->position + NEARBY_REACH;
         v++) {
        const int64_t attempts = versions[v].moves.attempt_count;
        if (versions[v].position != own->position && strcmp(versions[v].name, own->name) == 0)
            nearby.levels[versions[v].position + NEARBY_REACH - own->position] = (NearbyLevel){
                versions[v].moves.win_count, attempts, attempts * versions[v].limit, attempts * v};
    }
    return nearby;
}

/* Levels that kept their version, or where a patch renamed them all, that kept their limit. */
static Controls find_controls(const Nearby *before, const Nearby *after)
{
    Controls controls = {0};
    int untouched = 0;
    for (int i = 0; i < NEARBY_LEVELS; i++) {
        const NearbyLevel *old = &before->levels[i], *new = &after->levels[i];
        const double old_count = (double)old->attempts, new_count = (double)new->attempts;
        if (old->attempts < HANDFUL || new->attempts < HANDFUL)
            continue;
        const Control control = {
            stats_log_odds((double)new->wins, new_count) -
                stats_log_odds((double)old->wins, old_count),
            stats_log_odds_variance((double)new->wins, new_count) +
                stats_log_odds_variance((double)old->wins, old_count),
            fabs((double)new->versions / new_count - (double)old->versions / old_count) < SAME,
            .version = (uint32_t)lround((double)new->versions / new_count)};
        controls.precision += 1 / control.variance;
        if (fabs((double)new->limits / new_count - (double)old->limits / old_count) >= SAME)
            continue;
        controls.items[controls.count++] = control;
        untouched += control.same_version;
    }
    if (untouched < LEAST_CONTROLS)
        return controls;
    untouched = 0;
    for (int i = 0; i < controls.count; i++)
        if (controls.items[i].same_version)
            controls.items[untouched++] = controls.items[i];
    controls.count = untouched;
    return controls;
}

/* What the controls say of a level: their shift, and the variance between levels about it. */
typedef struct {
    double shift, scatter;
} Pool;

/* For a lever of 1, by weighted moments with Huber's bound. LEAST_CONTROLS imagined levels hold the
 * scatter to what LIKE_UNEQUAL expects. */
static Pool pool_controls(const Controls *controls)
{
    const Control *end = controls->items + controls->count;
    double shifts[NEARBY_LEVELS];
    for (int i = 0; i < controls->count; i++)
        shifts[i] = controls->items[i].shift / controls->items[i].lever;
    Pool pool = {stats_quantile(shifts, controls->count, 0.5), 0};
    pool.scatter = pow(LIKE_UNEQUAL * pool.shift, 2);
    for (int round = 0; round < ROUNDS; round++) {
        double weights = 0, pull = 0, squared_weights = 0, excess = 0;
        for (const Control *level = controls->items; level < end; level++) {
            const double weight = 1 / (level->variance + pool.scatter),
                         bound = OUTLIER / sqrt(weight);
            const double gap = CLAMP(level->shift - level->lever * pool.shift, -bound, bound);
            weights += weight * level->lever * level->lever;
            pull += weight * level->lever * gap;
            squared_weights += weight * weight;
            excess += weight * weight * (gap * gap - level->variance);
        }
        pool.shift += pull / weights;
        pool.scatter = (controls->count * fmax(excess / squared_weights, 0) +
                        LEAST_CONTROLS * pow(LIKE_UNEQUAL * pool.shift, 2)) /
                       (controls->count + LEAST_CONTROLS);
    }
    return pool;
}

/* How fast a version's log odds rise with the log of its moves, over the last sixth of them. */
typedef struct {
    double slope, known; /* the second from 0 to 1 */
} Steepness;

static Steepness measure_steepness(const Version *version)
{
    const Histogram *moves = &version->moves;
    const int limit = version->limit, cut = limit - MAX(limit / 6, 1);
    if (cut < 1 || moves->size != limit + 1)
        return (Steepness){0};
    const double late = (double)histogram_wins(moves, cut + 1, limit);
    const double wins = (double)moves->win_count, attempts = (double)moves->attempt_count;
    const double evidence = fmin(late, fmin(wins - late, attempts - wins));
    return (Steepness){(stats_log_odds(wins, attempts) - stats_log_odds(wins - late, attempts)) /
                           log((limit + 0.5) / (cut + 0.5)),
                       evidence / (evidence + HALF_KNOWN)};
}

static double lever_of(Steepness level, double usual, double strength)
{
    return usual > 0 ? fmax(1 + strength * level.known * (level.slope / usual - 1), 0.1) : 1;
}

/* A level with little luck in it feels a patch, or stronger players, more than a lucky one does.
 * The controls show how much more: not at all, half in proportion to its steepness, or wholly. */
static Pool expect_shift(Controls controls, LikeSide after)
{
    Steepness levels[NEARBY_LEVELS];
    double sum = 0, known = 0;
    for (int i = 0; i < controls.count; i++) {
        const uint32_t version = MIN(controls.items[i].version, after.slice->version_count - 1);
        levels[i] = measure_steepness(&after.slice->versions[version]);
        sum += levels[i].known * levels[i].slope;
        known += levels[i].known;
    }
    const double usual = controls.count >= 2 * LEAST_CONTROLS ? stats_ratio(sum, known) : NAN;
    const Steepness own = measure_steepness(version_of(after));
    Pool best = {0, INFINITY};
    for (int halves = 0; halves <= 2; halves++) {
        for (int i = 0; i < controls.count; i++)
            controls.items[i].lever = lever_of(levels[i], usual, halves / 2.0);
        Pool pool = pool_controls(&controls);
        pool.scatter += (1 - own.known) * pow(halves / 2.0 * LIKE_UNEQUAL * pool.shift, 2);
        pool.shift *= lever_of(own, usual, halves / 2.0);
        best = pool.scatter < best.scatter ? pool : best;
    }
    return best;
}

static double raw_variance(const Version *version)
{
    return fmax(version->design_effect, 1) *
           stats_log_odds_variance((double)version->moves.win_count,
                                   (double)version->moves.attempt_count);
}

/* The variance of a side's log odds less those of the levels nearby, summed over its players by the
 * delta method. A strong player raises both, so skill drops out. It is never taken to be under the
 * variance of independent attempts. */
static double clustered_variance(const Version *version, const Nearby *nearby)
{
    NearbyLevel all = {0};
    for (int i = 0; i < NEARBY_LEVELS; i++)
        nearby_level_add(&all, nearby->levels[i]);
    const double wins = (double)version->moves.win_count;
    const double attempts = (double)version->moves.attempt_count;
    const double own = stats_log_odds_variance(wins, attempts);
    const double around = stats_log_odds_variance((double)all.wins, (double)all.attempts);
    const double levers[PLAYER_COUNTS] = {own, -own * wins / attempts, -around,
                                          around * (double)all.wins / (double)all.attempts};
    double variance = 0;
    for (int row = 0; row < PLAYER_COUNTS; row++)
        for (int column = 0; column < PLAYER_COUNTS; column++)
            variance += levers[row] * levers[column] * (double)nearby->products[row][column];
    return variance > 0 ? fmax(variance, own + around) : raw_variance(version) + around;
}

/* By empirical Bayes: as much of a version's gap from the levels nearby as its sampling variance is
 * of their whole spread. The luck of who played is no part of it, since those levels share that. */
static double expect_luck(const Version *version, const Nearby *nearby)
{
    const double wins = (double)version->moves.win_count;
    const double attempts = (double)version->moves.attempt_count;
    double odds[NEARBY_LEVELS + 1] = {stats_log_odds(wins, attempts)};
    size_t count = 1;
    for (const NearbyLevel *level = nearby->levels; level < nearby->levels + NEARBY_LEVELS; level++)
        if (level->attempts >= HANDFUL)
            odds[count++] = stats_log_odds((double)level->wins, (double)level->attempts);
    if (count <= LEAST_CONTROLS)
        return 0;
    const double chance = stats_log_odds_variance(wins, attempts);
    return (odds[0] - stats_mean(odds, count)) * chance / fmax(stats_variance(odds, count), chance);
}

LikeChange like_players_change(LikeSide before, LikeSide after)
{
    const Version *old = version_of(before), *new = version_of(after);
    if (!old->moves.attempt_count || !new->moves.attempt_count)
        return (LikeChange){NAN, NAN, NAN, NAN, NAN, NAN, 0};
    LikeChange like = {
        .raw = stats_log_odds((double)new->moves.win_count, (double)new->moves.attempt_count) -
               stats_log_odds((double)old->moves.win_count, (double)old->moves.attempt_count),
        .raw_variance = raw_variance(old) + raw_variance(new)};
    const Nearby old_nearby = gather_nearby(before), new_nearby = gather_nearby(after);
    const Controls controls = find_controls(&old_nearby, &new_nearby);
    like.controls = controls.count;
    like.luck = expect_luck(old, &old_nearby);
    like.variance = like.raw_variance;
    if (controls.count) {
        const Pool pool = expect_shift(controls, after);
        double precision = 0;
        like.nearby = pool.shift;
        for (int i = 0; i < controls.count; i++)
            precision += 1 / controls.items[i].variance;
        like.variance =
            clustered_variance(old, &old_nearby) + clustered_variance(new, &new_nearby) +
            (1 / precision - 1 / controls.precision) + pool.scatter * (1 + 1.0 / controls.count);
    }
    like.change = like.raw - like.nearby;
    return like;
}
