/* The wins on one move are about Poisson, with mean exposure x dz/du, where the exposure is the
 * contenders times the logistic density times the step in u. So the tail is a Poisson regression
 * on u. A step's log count has variance
 *
 *     1 / mean + roughness + (REMOTENESS x logits below the limit ^ 2) ^ 2,
 *
 * which sets the bandwidth: a level with many attempts is judged by its last moves, and one with
 * few, or with a lumpy histogram, by all of them. */
#include "moves/tail.h"

#include "base/memory.h"
#include "base/stats.h"
#include "moves/shrink.h"

enum {
    MOST_STEPS = 64, /* longer histograms, such as of seconds, are taken several bins at a time */
    LINEARISATIONS = 6,
    ROUNDS = 4, /* of learning, for each linearisation */
};

/* These three were chosen with the benchmarks' data in view, simulated and real, so the
 * benchmarks are no held-out test of them. At 3.4 logits the odds are a thirtieth of today's. */
static const double REMOTENESS = 0.1;
static const double NEAR_LOGITS = 3.4;      /* below the limit: the steps that tell the roughness */
static const double SHARED_ROUGHNESS = 0.2; /* the part of it that every level has alike */

/* Past a limit a quarter higher, no test says whether the tail keeps its shape, and the error of
 * the log rise is at least this for each unit of u. Chosen with Wordle in view, whose last
 * guess is unlike the others. */
static const double TESTED_U = 0.22, UNTESTED_ERROR = 3;

/* Guards against overflow and a wild fit, not tuned. */
static const double MOST_RISE = 30; /* logits: certainty, for any number of attempts */
static const double LEAST_BEND = -3, MOST_BEND = 2;

typedef struct {
    double wins, exposure, u;
    double depth; /* logits below the limit */
} Step;

/* From the limit down. The first win's move is left out, since odds of zero have no slope: so
 * many wins at a puzzle's optimum do no harm. */
typedef struct {
    Step *items;
    int count;
} Steps;

static Steps build_steps(const Cumulative *level, double taper)
{
    const int seen = level->seen, first = seen ? cumulative_reach(level, 0) : 0;
    const int width = (seen - first) / MOST_STEPS + 1;
    Steps steps = {NEW(Step, (seen - first) / width), 0};
    for (int top = seen - level->late_moves; top - width >= first; top -= width) {
        const int bottom = top - width;
        const double high = cumulative_odds(level, top), low = cumulative_odds(level, bottom);
        const double middle = (high + low) / 2, p = stats_logistic(middle);
        const double wins =
            level->attempts * (cumulative_won(level, top) - cumulative_won(level, bottom));
        const double density =
            wins > 0 ? wins / (high - low) : (cumulative_contenders(level) + 1) * p * (1 - p);
        const double top_u = log((top + 0.5) / (seen + 0.5));
        const double bottom_u = log((bottom + 0.5) / (seen + 0.5));
        steps.items[steps.count++] =
            (Step){wins, density * (top_u - bottom_u) * sqrt(1 + taper * middle * middle),
                   (top_u + bottom_u) / 2, cumulative_odds(level, seen) - middle};
    }
    return steps;
}

/* Two neighbouring steps share their wins binomially, by exposure. What they scatter beyond that
 * is the roughness; the weights depend on it, hence the guess. */
static double measure_roughness(const Steps *levels, size_t count, double guess)
{
    double excess = 0, weights = 1;
    for (size_t level = 0; level < count; level++) {
        const Step *steps = levels[level].items;
        for (int i = 1; i < levels[level].count && steps[i].depth < NEAR_LOGITS; i++) {
            const double wins = steps[i].wins + steps[i - 1].wins;
            if (wins < 1.5)
                continue;
            const double p = steps[i].exposure / (steps[i].exposure + steps[i - 1].exposure);
            const double gap = steps[i].wins - wins * p, lever = 2 * (wins - 1) * p * (1 - p);
            const double weight = lever / ((1 + lever * guess) * (1 + lever * guess));
            excess += weight * (gap * gap / (wins * p * (1 - p)) - 1);
            weights += weight * lever;
        }
    }
    return fmax(excess / weights, 0);
}

/* The mean over levels of the sum of squares of u: how much leverage one level has on the bend. */
static double measure_span(const Steps *levels, size_t count)
{
    double span = 0, measured = 0;
    for (size_t level = 0; level < count; level++) {
        const Step *steps = levels[level].items;
        double sum = 0, squares = 0;
        int near = 0;
        for (; near < levels[level].count && steps[near].depth < NEAR_LOGITS; near++) {
            sum += steps[near].u;
            squares += steps[near].u * steps[near].u;
        }
        span += near > 1 ? squares - sum * sum / near : 0;
        measured += near > 1;
    }
    return measured > 0 ? span / measured : INFINITY;
}

/* The quadratic approximation of the level's weighted likelihood about `at`. */
static Evidence linearise(Steps steps, Vector at, double roughness)
{
    Evidence evidence = {0};
    for (int i = 0; i < steps.count; i++) {
        const Step step = steps.items[i];
        const Vector row = {1, step.u};
        const double mean = step.exposure * exp(at.x + at.y * step.u);
        const double remote = REMOTENESS * step.depth * step.depth;
        const double weight = 1 / (1 + mean * (roughness + remote * remote));
        evidence.precision = symmetric_add(evidence.precision, weight * mean, symmetric_outer(row));
        evidence.pull = vector_add(evidence.pull, weight * (step.wins - mean), row);
    }
    evidence.pull = vector_add(evidence.pull, 1, symmetric_apply(evidence.precision, at));
    return evidence;
}

static double first_slope(Steps steps, double usual)
{
    double wins = 1, exposure = exp(-usual);
    for (int i = 0; i < steps.count; i++) {
        wins += steps.items[i].wins;
        exposure += steps.items[i].exposure;
    }
    return log(wins / exposure);
}

static void refine(Population *population, const Steps *steps, Tail *tails)
{
    const uint32_t count = population->traits->row_count;
    Evidence *evidence = NEW(Evidence, count);
    for (uint32_t level = 0; level < count; level++) {
        const Tail *tail = &tails[level];
        evidence[level] =
            linearise(steps[level], (Vector){tail->slope, tail->bend}, tail->roughness);
    }
    for (int round = 0; round < ROUNDS; round++)
        shrink_learn(population, evidence);
    for (uint32_t level = 0; level < count; level++) {
        Tail *tail = &tails[level];
        const Vector mean = shrink_level(population, level, evidence[level], &tail->covariance);
        tail->slope += CLAMP(mean.x - tail->slope, -1, 1);
        tail->bend = CLAMP(mean.y, LEAST_BEND, MOST_BEND);
    }
    free(evidence);
}

void tail_fit_all(const Cumulative *levels, const FeatureBlock *traits, double taper, Tail *tails)
{
    const uint32_t count = traits->row_count;
    Steps *steps = NEW(Steps, count);
    for (uint32_t level = 0; level < count; level++)
        steps[level] = build_steps(&levels[level], taper);
    double roughness = 0;
    for (int round = 0; round < ROUNDS; round++)
        roughness = measure_roughness(steps, count, roughness);

    Population population =
        shrink_start(traits, SHARED_ROUGHNESS * roughness / measure_span(steps, count));
    for (uint32_t level = 0; level < count; level++)
        tails[level] =
            (Tail){levels[level].seen,
                   levels[level].seen ? cumulative_odds(&levels[level], levels[level].seen) : 0,
                   first_slope(steps[level], population.centre.x),
                   .taper = taper,
                   .roughness = roughness,
                   .variance_kept = 1};
    for (int pass = 0; pass < LINEARISATIONS; pass++)
        refine(&population, steps, tails);

    for (uint32_t level = 0; level < count; level++)
        free(steps[level].items);
    free(steps);
}

Rise tail_rise(const Tail *tail, int limit)
{
    const double u = log((limit + 0.5) / (tail->seen + 0.5)), bent = tail->bend * u;
    const double plain = exp(tail->slope) * (bent == 0 ? u : expm1(bent) / tail->bend);
    const double k = sqrt(tail->taper);
    const double tapered =
        k > 0 && u != 0 ? sinh(asinh(k * tail->odds) + k * plain) / k - tail->odds : plain;
    const double size = CLAMP(tapered, -MOST_RISE, MOST_RISE);
    const Symmetric doubt = tail->covariance;
    const double untested = UNTESTED_ERROR * CLAMP(u - TESTED_U, 0, TESTED_U);
    const double variance = doubt.xx + u * doubt.xy + u * u * doubt.yy / 4 +
                            tail->roughness / MAX(abs(limit - tail->seen), 1) +
                            tail->drift * fabs(size);
    return (Rise){size, fmax(tail->variance_kept * variance, untested * untested)};
}

double tail_gain(double odds, double rise)
{
    return 1 - (1 + exp(odds)) / (1 + exp(odds + rise));
}

double tail_rise_for(double odds, double gain)
{
    return log1p(gain * exp(-odds)) - log1p(-gain);
}

double tail_lever(double odds, double rise)
{
    return (1 - tail_gain(odds, rise)) * stats_logistic(odds + rise) * rise;
}

double tail_lognormal_slope(const Tail *tail, int limit, double rise)
{
    const double k = sqrt(TAIL_LOGNORMAL_TAPER);
    const double plain = (asinh(k * (tail->odds + rise)) - asinh(k * tail->odds)) / k;
    return log(plain / log((limit + 0.5) / (tail->seen + 0.5)));
}

void tail_hear(Tail *tail, int limit, Gap gap)
{
    const double own = tail_rise(tail, limit).log_variance, weight = own / (own + gap.variance);
    tail->slope += log1p(weight * gap.size);
    tail->variance_kept *= 1 - weight;
}
