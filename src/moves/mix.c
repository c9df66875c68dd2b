/* A band's log odds of winning are the level's, plus a loading times the band's normal score. */
#include "moves/mix.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

#include "base/memory.h"
#include "base/stats.h"

enum { ROUNDS = 4, MOST_STEPS = 100 };

/* Guards against a wild fit and against pooling the levels outright, not tuned. */
static const double MOST_LOADING = 3;
static const double LEAST_SPREAD = 0.1 * 0.1; /* the variance of the loading between levels */

typedef struct {
    double value, precision;
} Loading;

/* The mean of a standard normal within each band. */
static void score_bands(double scores[SKILL_BANDS])
{
    double below = 0;
    for (int band = 0; band < SKILL_BANDS; band++) {
        const double above =
            gsl_ran_ugaussian_pdf(gsl_cdf_ugaussian_Pinv((band + 1.0) / SKILL_BANDS));
        scores[band] = SKILL_BANDS * (below - above);
        below = above;
    }
}

/* The bands' chances that average to `won`. The mean is concave in the common odds, so Newton's
 * method rises to it from zero without overshooting. */
static void solve_chances(const Mix *mix, double won, double chances[SKILL_BANDS])
{
    double common = 0;
    for (int step = 0; step < MOST_STEPS; step++) {
        double mean = 0, slope = 0;
        for (int band = 0; band < SKILL_BANDS; band++) {
            const double failing = 1 / (1 + common * mix->odds[band]);
            chances[band] = 1 - failing;
            mean += mix->shares[band] * chances[band];
            slope += mix->shares[band] * mix->odds[band] * failing * failing;
        }
        if (won - mean < 1e-13)
            return;
        common += (won - mean) / slope;
    }
}

static void set_loading(Mix *mix, const double *scores, double loading)
{
    for (int band = 0; band < SKILL_BANDS; band++)
        mix->odds[band] = exp(loading * scores[band]);
}

/* One step of logistic regression from `loading`. */
static Loading measure_loading(const Version *version, Mix *mix, const double *scores,
                               double loading)
{
    double chances[SKILL_BANDS], weights = 0, sum = 0, squares = 0, pull = 0;
    set_loading(mix, scores, loading);
    solve_chances(mix, histogram_rate(&version->moves), chances);
    for (int band = 0; band < SKILL_BANDS; band++) {
        const Histogram *part = &version->bands[band];
        const double attempts = (double)part->attempt_count;
        const double weight = attempts * chances[band] * (1 - chances[band]);
        weights += weight;
        sum += weight * scores[band];
        squares += weight * scores[band] * scores[band];
        pull += ((double)part->win_count - attempts * chances[band]) * scores[band];
    }
    const double precision = squares - sum * sum / weights;
    return precision > 1e-6 ? (Loading){loading + pull / precision, precision} : (Loading){0, 0};
}

/* Random effects by the method of moments. `spread` is the last round's, and sets the weights. */
static void shrink_loadings(Loading *loadings, size_t count, double *spread)
{
    double weights = 1, sum = 0, squared_weights = 1, excess = 0;
    for (const Loading *level = loadings; level < loadings + count; level++) {
        const double weight = level->precision / (1 + level->precision * *spread);
        weights += weight;
        sum += weight * level->value;
    }
    const double centre = sum / weights;
    for (const Loading *level = loadings; level < loadings + count; level++) {
        if (level->precision <= 0)
            continue;
        const double weight = level->precision / (1 + level->precision * *spread);
        const double gap = level->value - centre;
        squared_weights += weight * weight;
        excess += weight * weight * (gap * gap - 1 / level->precision);
    }
    *spread = fmax(excess / squared_weights, LEAST_SPREAD);
    for (Loading *level = loadings; level < loadings + count; level++) {
        const double own = level->precision * *spread / (1 + level->precision * *spread);
        level->value = CLAMP(centre + own * (level->value - centre), 0, MOST_LOADING);
    }
}

/* A player who escapes with aid is taken to go on without it, since the forecast is of unaided
 * play. But a filter that counts only some tries does end a player's attempts. Half an attempt
 * keeps the chance above zero. */
static double give_up_chance(const Version *version, const Filter *filter)
{
    const Histogram *moves = &version->moves;
    const bool some_tries = filter->last_attempt > 0 || filter->aid == AID_WITH;
    const int64_t left = some_tries ? MAX(moves->player_count - moves->win_count, 0)
                                    : version->reached - version->passed;
    return fmin(((double)left + 0.5) / ((double)(moves->attempt_count - moves->win_count) + 0.5),
                1);
}

static Mix start_mix(const Version *version, const Filter *filter)
{
    if (!version->bands)
        return (Mix){0};
    double banded = 0;
    for (int band = 0; band < SKILL_BANDS; band++)
        banded += (double)version->bands[band].attempt_count;
    Mix mix = {.known = banded > 0, .give_up = give_up_chance(version, filter)};
    for (int band = 0; mix.known && band < SKILL_BANDS; band++)
        mix.shares[band] = (double)version->bands[band].attempt_count / banded;
    return mix;
}

/* The chance that an attempt is the player's last. */
static double ending(const Mix *mix, double chance)
{
    return chance + (1 - chance) * mix->give_up;
}

static bool is_telling(const Version *version, const Mix *mix)
{
    const Histogram *moves = &version->moves;
    return mix->known && moves->win_count > 0 && moves->win_count < moves->attempt_count;
}

void mix_fit_all(const Slice *slice, Mix *mixes)
{
    const uint32_t count = slice->version_count;
    double scores[SKILL_BANDS], spread = LEAST_SPREAD;
    score_bands(scores);
    Loading *loadings = NEW(Loading, count);
    for (uint32_t v = 0; v < count; v++)
        mixes[v] = start_mix(&slice->versions[v], &slice->filter);
    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t v = 0; v < count; v++)
            if (is_telling(&slice->versions[v], &mixes[v]))
                loadings[v] =
                    measure_loading(&slice->versions[v], &mixes[v], scores, loadings[v].value);
        shrink_loadings(loadings, count, &spread);
    }
    for (uint32_t v = 0; v < count; v++) {
        Mix *mix = &mixes[v];
        if (!mix->known)
            continue;
        set_loading(mix, scores, loadings[v].value);
        double chances[SKILL_BANDS];
        solve_chances(mix, histogram_rate(&slice->versions[v].moves), chances);
        for (int band = 0; band < SKILL_BANDS; band++)
            mix->players[band] = mix->shares[band] * ending(mix, chances[band]);
    }
    free(loadings);
}

double mix_rate(const Mix *mix, double won)
{
    if (!mix->known || won <= 0 || won >= 1)
        return won;
    double chances[SKILL_BANDS], wins = 0, attempts = 0;
    solve_chances(mix, won, chances);
    for (int band = 0; band < SKILL_BANDS; band++) {
        const double tries = mix->players[band] / ending(mix, chances[band]);
        wins += tries * chances[band];
        attempts += tries;
    }
    return wins / attempts;
}
