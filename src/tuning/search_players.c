/* Levels that treat players unusually: skill counts for little, or new cohorts fare differently. */
#include "tuning/search.h"

#define LUCK_IMPACT 0.15    /* as if it took a sixth more attempts */
#define LUCK_SPREAD 3.0     /* times the usual variance of moves for their mean */
#define LUCK_EDGE 0.5       /* of the edge that strong players usually have */
#define SPREAD_VARIANCE 6.0 /* of a censored fit's log variance, times its wins */
#define LEAST_DRIFT 0.06    /* in points of completion, from the first cohort to the last */

/* Cohorts who differ a lot differ more on some levels than on others: by about this share. */
#define UNEQUAL_DRIFT 0.25

/* Two cohorts are alike on a level if at least this share of each has passed it, and neither
 * has much more than the other. Judgements: beyond them, equal cohorts of simulated games differ.
 */
#define LEAST_PASSED 0.5
#define LIKE_PASSED 0.9

/* For the median of those levels' scores, which is a quarter noisier than a mean. */
#define CLEAR_SCORE 3.5

enum { USUAL_REACH = 25, LEAST_ATTEMPTS = 10 };

/* One measurement of every level, beside what is usual in its part of the game. */
typedef struct {
    double *values, *variances, *usual, *scores;
    double freedom;
} Survey;

/* Levels may stray from the usual by the share `unequal` of it, besides their noise. */
static Survey survey(Search *search, double (*take)(const Search *, size_t, double *variance),
                     double unequal)
{
    Survey result = {search_array(search), search_array(search), search_array(search),
                     search_array(search), 0};
    double *residuals = search_array(search);
    for (size_t i = 0; i < search->count; i++)
        result.values[i] = take(search, i, &result.variances[i]);
    outliers_local_median(result.values, search->count, USUAL_REACH, result.usual);
    for (size_t i = 0; i < search->count; i++) {
        residuals[i] = result.values[i] - result.usual[i];
        result.variances[i] += pow(unequal * result.usual[i], 2);
    }
    result.freedom = outliers_score(residuals, result.variances, search->count, result.scores);
    return result;
}

/* The log of the variance of moves over their mean. */
static double take_spread(const Search *search, size_t i, double *variance)
{
    const Fit *fit = &search->model->levels[search->versions[i]].fit;
    if (!fit->converged || fit->status == STATUS_FEW)
        return NAN;
    *variance = SPREAD_VARIANCE / search_level(search, i)->moves.win_count;
    return log1p(fit->scale);
}

static Tally skill_tally(const Version *level, Skill skill)
{
    const int width = SKILL_BANDS / SKILL_GROUPS;
    Tally tally = {0};
    for (int band = skill * width; level->bands && band < (int)(skill + 1) * width; band++) {
        tally.wins += level->bands[band].win_count;
        tally.attempts += level->bands[band].attempt_count;
    }
    return tally;
}

static double tally_rate(Tally tally)
{
    return stats_ratio(tally.wins, tally.attempts);
}

/* Strong players' log odds of winning, less weak players'. */
static double take_edge(const Search *search, size_t i, double *variance)
{
    const Tally weak = skill_tally(search_level(search, i), SKILL_WEAK);
    const Tally strong = skill_tally(search_level(search, i), SKILL_STRONG);
    if (MIN(weak.attempts, strong.attempts) < LEAST_ATTEMPTS)
        return NAN;
    double more;
    const double edge =
        search_log_odds(search, i, strong, variance) - search_log_odds(search, i, weak, &more);
    *variance += more;
    return edge;
}

static void report_luck(Search *search, size_t i, const Survey *spread, const Survey *edge)
{
    const double wider = exp(spread->values[i] - spread->usual[i]);
    const bool wide = wider >= LUCK_SPREAD && !(edge->values[i] > edge->usual[i]);
    /* A narrow level where skill counts for little is on rails, which is not luck. */
    const bool flat =
        !(wider < 1) && edge->values[i] + sqrt(edge->variances[i]) < LUCK_EDGE * edge->usual[i];
    const Version *level = search_level(search, i);
    if (flat || wide)
        search_report(search, i,
                      (Problem){.kind = PROBLEM_LUCK,
                                .observed = NAN,
                                .expected = NAN,
                                .impact = LUCK_IMPACT,
                                .luck = {flat, tally_rate(skill_tally(level, SKILL_STRONG)),
                                         tally_rate(skill_tally(level, SKILL_WEAK)), sqrt(wider),
                                         expm1(spread->values[i])}});
}

/* Luck shows as a wide spread of moves, as a small edge for skill, or as some of both. */
void search_luck(Search *search)
{
    const Survey spread = survey(search, take_spread, 0), edge = survey(search, take_edge, 0);
    double *chances = search_array(search);
    for (size_t i = 0; i < search->count; i++) {
        const double wide = spread.scores[i], flat = -edge.scores[i];
        const double best = fmax(fmax(wide, flat), (wide + flat) * M_SQRT1_2);
        const double looks = isnan(wide + flat) ? 1 : 3;
        chances[i] = looks * outliers_chance(best, fmax(spread.freedom, edge.freedom));
    }
    const double threshold = search_threshold(search, chances);
    for (size_t i = 0; i < search->count; i++)
        if (chances[i] <= threshold)
            report_luck(search, i, &spread, &edge);
}

static bool cohort_counts(const Version *level, int cohort)
{
    return level->cohorts[cohort].attempts >= LEAST_ATTEMPTS;
}

/* The weighted slope of the log odds of winning, for each later cohort. */
static double take_slope(const Search *search, size_t i, double *variance)
{
    const Version *level = search_level(search, i);
    double weight = 0, x = 0, y = 0, xx = 0, xy = 0;
    int cohorts = 0;
    for (int cohort = 0; cohort < COHORTS; cohort++) {
        if (!cohort_counts(level, cohort))
            continue;
        double noise;
        const double odds = search_log_odds(search, i, level->cohorts[cohort], &noise);
        weight += 1 / noise;
        x += cohort / noise;
        y += odds / noise;
        xx += cohort * cohort / noise;
        xy += cohort * odds / noise;
        cohorts++;
    }
    if (cohorts < 2)
        return NAN;
    *variance = 1 / (xx - x * x / weight);
    return (xy - x * y / weight) * *variance;
}

static void report_drift(Search *search, size_t i, double usual_slope)
{
    const Version *level = search_level(search, i);
    int first = 0, last = COHORTS - 1;
    while (!cohort_counts(level, first))
        first++;
    while (!cohort_counts(level, last))
        last--;
    const double early = tally_rate(level->cohorts[first]), late = tally_rate(level->cohorts[last]);
    const double expected = stats_logistic(stats_logit(early) + usual_slope * (last - first));
    if (fabs(late - expected) >= LEAST_DRIFT)
        search_report(search, i,
                      (Problem){.kind = PROBLEM_DRIFT,
                                .observed = late,
                                .expected = expected,
                                .impact = fabs(late - expected)});
}

static double most_passed(const Search *search)
{
    int64_t most = 0;
    for (size_t i = 0; i < search->count; i++)
        for (int cohort = 0; cohort < COHORTS; cohort++)
            most = MAX(most, search_level(search, i)->cohorts[cohort].wins);
    return (double)most;
}

/* What every level shares is the cohorts' doing, and is said once. Only the quickest of the newest
 * players have got far, and only the slowest of the earliest are still on early levels, so it is
 * measured where most of both cohorts were seen. */
static void note_common_drift(Search *search)
{
    double *changes = search_array(search), *scores = search_array(search);
    const double cohort_size = most_passed(search);
    for (size_t i = 0; i < search->count; i++) {
        const Tally early = search_level(search, i)->cohorts[0],
                    late = search_level(search, i)->cohorts[COHORTS - 1];
        const double fewer = (double)MIN(early.wins, late.wins),
                     more = (double)MAX(early.wins, late.wins);
        if (fewer < fmax(fmax(LEAST_PASSED * cohort_size, LIKE_PASSED * more), LEAST_ATTEMPTS))
            continue;
        double early_noise, late_noise;
        changes[i] = search_log_odds(search, i, late, &late_noise) -
                     search_log_odds(search, i, early, &early_noise);
        scores[i] = changes[i] / sqrt(early_noise + late_noise);
    }
    double alike = 0;
    for (size_t i = 0; i < search->count; i++)
        alike += !isnan(scores[i]);
    const double rate = stats_logistic(stats_quantile(changes, search->count, 0.5));
    const bool clear =
        fabs(stats_quantile(scores, search->count, 0.5)) > fmax(1, CLEAR_SCORE / sqrt(alike));
    search->problems->common_drift = clear && fabs(rate - 0.5) >= LEAST_DRIFT / 2 ? rate : NAN;
}

void search_drift(Search *search)
{
    const Survey slope = survey(search, take_slope, UNEQUAL_DRIFT);
    double *chances = search_array(search);
    for (size_t i = 0; i < search->count; i++)
        chances[i] = 2 * outliers_chance(fabs(slope.scores[i]), slope.freedom);
    const double threshold = search_threshold(search, chances);
    for (size_t i = 0; i < search->count; i++)
        if (chances[i] <= threshold)
            report_drift(search, i, slope.usual[i]);
    note_common_drift(search);
}
