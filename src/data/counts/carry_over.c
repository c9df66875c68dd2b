/* Where the moves needed are about log-normal, a patch that scales them shifts the probit of every
 * level's cumulative curve alike. The levels' own shifts scatter about that one, and the scatter is
 * the error of carrying a level over. */
#include "data/counts/carry_over.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

#include "base/memory.h"
#include "base/stats.h"

#define USUAL_DENSITY 0.33 /* points for a probit, over levels won 40% to 90% of the time */
#define LEAST_SCATTER 0.2  /* of the shift: the reference game's patch has about this */
#define PRIOR_LEVELS 3.0   /* the weight of a first guess that the shift may be off by half */

typedef struct {
    double value, variance;
} Probit;

static double rate_of(Tally tally)
{
    return ((double)tally.wins + 0.5) / ((double)tally.attempts + 1);
}

static Probit probit_of(Tally tally, double rate)
{
    const double density = gsl_ran_ugaussian_pdf(gsl_cdf_ugaussian_Pinv(rate));
    return (Probit){gsl_cdf_ugaussian_Pinv(rate_of(tally)),
                    rate * (1 - rate) / ((double)tally.attempts * density * density)};
}

static double shifted(double rate, double shift)
{
    return rate <= 0 || rate >= 1 ? rate : stats_normal_cdf(gsl_cdf_ugaussian_Pinv(rate) + shift);
}

static Tally since_step(const Version *version)
{
    return (Tally){version->moves.win_count, version->moves.attempt_count};
}

static Probit own_shift(const Version *version, double guess)
{
    const double rate = rate_of(version->outdated);
    const Probit before = probit_of(version->outdated, rate);
    const Probit after = probit_of(since_step(version), shifted(rate, guess));
    return (Probit){after.value - before.value,
                    version->design_effect * (before.variance + after.variance)};
}

/* The mean shift, and the variance of one level's about it, by the method of moments. */
static Probit measure_shift(const Slice *slice)
{
    enum { ROUNDS = 4, LEAST_ATTEMPTS = 30 };
    const double guess = slice->step.change / USUAL_DENSITY, guess_variance = guess * guess / 4;
    Probit shift = {guess, guess_variance};
    for (int round = 0; round < ROUNDS; round++) {
        const double prior = PRIOR_LEVELS / (guess_variance * guess_variance);
        double weights = 1 / guess_variance, sum = guess * weights;
        double squared_weights = prior, excess = prior * guess_variance;
        for (const Version *version = slice->versions;
             version < slice->versions + slice->version_count; version++) {
            if (MIN(version->outdated.attempts, version->moves.attempt_count) < LEAST_ATTEMPTS)
                continue;
            const Probit own = own_shift(version, shift.value);
            const double weight = 1 / (own.variance + shift.variance),
                         gap = own.value - shift.value;
            weights += weight;
            sum += weight * own.value;
            squared_weights += weight * weight;
            excess += weight * weight * (gap * gap - own.variance);
        }
        shift.value = sum / weights;
        shift.variance =
            fmax(excess / squared_weights, pow(LEAST_SCATTER * shift.value, 2)) + 1 / weights;
    }
    return shift;
}

/* A version that is set against another keeps its real counts, and without a limit no move says
 * where a failure would go. */
static bool may_carry(const Slice *slice, const Version *version)
{
    return version->live && version->outdated.attempts && !version->nearby && slice->has.failures &&
           (!version->moves.size || (slice->has.limits && version->limit));
}

/* Carries the version over if that leaves its rate the smaller error. */
static CarryOver plan_version(const Version *version, Probit shift)
{
    const Tally before = version->outdated, since = since_step(version);
    const Tally all = {before.wins + since.wins, before.attempts + since.attempts};
    const double rate = shifted(rate_of(before), shift.value);
    const double share = (double)before.attempts / (double)all.attempts;
    const double sampling = probit_of(all, rate).variance,
                 carrying = share * share * shift.variance;
    if (since.attempts && probit_of(since, rate).variance <= sampling + carrying)
        return (CarryOver){0};
    return (CarryOver){before.attempts, (double)since.wins + rate * (double)before.attempts,
                       carrying / sampling};
}

CarryOver *carry_over_plan(const Slice *slice)
{
    const Probit shift = measure_shift(slice);
    CarryOver *plan = NEW(CarryOver, slice->version_count);
    for (uint32_t v = 0; v < slice->version_count; v++)
        if (may_carry(slice, &slice->versions[v]))
            plan[v] = plan_version(&slice->versions[v], shift);
    return plan;
}

/* Failures short of the limit stay what they are, and wins with no move count keep their number. */
static void shift_histogram(Histogram *histogram, double shift)
{
    const double attempts = (double)histogram->attempt_count;
    if (!histogram->size) {
        histogram->win_count =
            attempts > 0 ? llround(attempts * shifted(histogram_rate(histogram), shift)) : 0;
        return;
    }
    const int limit = histogram->size - 1;
    const int64_t binned = histogram_wins(histogram, 0, limit);
    const int64_t most = binned + histogram_at(histogram, limit).fails;
    int64_t wins = 0, moved = 0;
    for (int i = 0; binned && i < histogram->bin_count; i++) {
        wins += histogram->bins[i].wins;
        const int64_t now = MIN(llround(attempts * shifted((double)wins / attempts, shift)), most);
        histogram->bins[i].wins = now - moved;
        moved = now;
    }
    histogram_bin(histogram, limit)->fails -= moved - binned;
    histogram->win_count += moved - binned;
}

void carry_over_apply(Version *version, CarryOver carry)
{
    const Tally all = since_step(version);
    const double today = (carry.wins + 0.5) / ((double)all.attempts + 1);
    const double shift = gsl_cdf_ugaussian_Pinv(today) - gsl_cdf_ugaussian_Pinv(rate_of(all));
    shift_histogram(&version->moves, shift);
    for (int band = 0; version->bands && band < SKILL_BANDS; band++)
        shift_histogram(&version->bands[band], shift);
    free(version->goals); /* they are of failures that might be wins today */
    version->goals = NULL;
    version->carried = carry.attempts;
    version->design_effect += carry.design_effect;
}
