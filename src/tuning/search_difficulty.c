/* Levels that are off their targets, and spikes and runs among the levels around them. */
#include "base/memory.h"
#include "tuning/problems.h"
#include "tuning/search.h"

/* A miss within this many points, or this share of a low target, is not worth a designer's time. */
#define TOLERANCE 0.03
#define TOLERANCE_SHARE 0.15
#define BEYOND_HALF_A_MOVE 0.05 /* the usual bar, for the few levels that passed the first */
#define EASY_WEIGHT 0.5         /* players mind an easy level less than a hard one */

/* In times the attempts per win of the levels around. */
#define RUN_MEMBER 1.4
#define RUN_RATIO 1.7
#define SPIKE_RATIO 2.0
#define SPIKE_ANYWHERE 4.0 /* however much the rest of the game varies */

enum { TREND_REACH = 12, LEAST_RUN = 3, LEAST_ALIKE = 4, MOST_LABELS = 100 };

static double least_tolerance(Target target)
{
    return fmin(TOLERANCE, TOLERANCE_SHARE * target.rate);
}

Interval problems_tolerated(Target target)
{
    const double slack = least_tolerance(target);
    return (Interval){fmin(target.low, target.rate - slack),
                      fmax(target.high, target.rate + slack)};
}

/* Limits are whole, so no level can be expected closer to its target than half of a move. */
static double tolerance(const Search *search, uint32_t version, double rate, Target target)
{
    const int limit = moves_limit(search->model, version) + (rate < target.rate ? 1 : -1);
    const double next = limit >= 1 && limit <= MAX_MOVES
                            ? moves_forecast(search->model, version, limit, SKILL_ALL).rate
                            : NAN;
    return fmax(least_tolerance(target),
                search->slice->versions[version].limit ? fabs(next - rate) / 2 : 0);
}

/* Within the usual range, a level's own design effect is set aside, so that a log and a summary of
 * it name the same levels. */
static double design_effect(const Version *level)
{
    return level->design_effect > 2 ? level->design_effect : USUAL_DESIGN_EFFECT;
}

/* Two-sided, against the nearer edge of the slack. */
static double chance_of_miss(const Search *search, size_t i, double slack)
{
    const Target target = search->targets->of[search->versions[i]];
    if (isnan(target.rate))
        return NAN;
    const Version *level = search_level(search, i);
    const double rate = slice_rate(search->slice, search->versions[i]);
    const double edge =
        CLAMP(rate, fmin(target.low, target.rate - slack), fmax(target.high, target.rate + slack));
    if (edge == rate)
        return 1;

    /* The likelihood ratio, which holds up better than Wald's test on a few attempts. */
    const double won = rate > 0 ? rate * log(rate / edge) : 0;
    const double lost = rate < 1 ? (1 - rate) * log((1 - rate) / (1 - edge)) : 0;
    const double deviance = 2 * (won + lost) * level->moves.attempt_count / design_effect(level);
    return 2 * stats_normal_cdf(-sqrt(fmax(deviance, 0)));
}

void search_targets(Search *search)
{
    double *chances = search_array(search);
    for (size_t i = 0; i < search->count; i++)
        chances[i] =
            chance_of_miss(search, i, least_tolerance(search->targets->of[search->versions[i]]));
    const double threshold = search_threshold(search, chances);
    for (size_t i = 0; i < search->count; i++) {
        if (!(chances[i] <= threshold))
            continue;
        const Target target = search->targets->of[search->versions[i]];
        const double rate = slice_rate(search->slice, search->versions[i]);
        if (chance_of_miss(search, i, tolerance(search, search->versions[i], rate, target)) >
            BEYOND_HALF_A_MOVE)
            continue;
        const bool hard = rate < target.rate;
        const double size = fabs(search->hardness[i] + log(hard ? target.low : target.high));
        search_report(search, i,
                      (Problem){.kind = hard ? PROBLEM_TOO_HARD : PROBLEM_TOO_EASY,
                                .observed = rate,
                                .expected = target.rate,
                                .impact = size * (hard ? 1 : EASY_WEIGHT),
                                .target = target});
    }
}

/* A label announces a level's place in the sawtooth, so it is judged beside those that share it.
 * Labels by the hundred are names, not classes. */
static void allow_for_labels(Search *search, double *excess)
{
    const Attribute *labels = attributes_find(&search->slice->game->level_table, "label");
    if (!labels || labels->values.count > MOST_LABELS)
        return;
    double *alike = search_array(search);
    size_t *members = NEW(size_t, search->count);
    for (uint32_t label = 0; label < labels->values.count; label++) {
        const char *name = names_get(&labels->values, label);
        size_t count = 0;
        for (size_t i = 0; i < search->count; i++) {
            if (attribute_text(labels, search_level(search, i)->table_row) == name) {
                members[count] = i;
                alike[count++] = excess[i];
            }
        }
        const double usual = count >= LEAST_ALIKE ? stats_quantile(alike, count, 0.5) : 0;
        for (size_t member = 0; member < count; member++)
            excess[members[member]] -= usual;
    }
    free(members);
}

/* How much harder each level is than the trend, in log attempts per win. */
typedef struct {
    double *excess, *scores;
    double freedom;
} Bumps;

static bool has_target(const Search *search, size_t i)
{
    return !isnan(search->targets->of[search->versions[i]].rate);
}

/* Hardness that a target asks for is no fault. */
static bool joins_run(const Search *search, const Bumps *bumps, size_t i)
{
    const double meant = -log(search->targets->of[search->versions[i]].low);
    return fmin(bumps->excess[i], search->hardness[i] - meant) >= log(RUN_MEMBER);
}

static size_t run_length(const Search *search, const Bumps *bumps, size_t first)
{
    size_t end = first;
    while (end < search->count && joins_run(search, bumps, end))
        end++;
    return end - first;
}

/* Takes the run out of its members' excess, so that only a spike on top of it is left. */
static void report_run(Search *search, Bumps *bumps, size_t first, size_t length)
{
    const double excess = stats_quantile(bumps->excess + first, length, 0.5);
    const double hardness = stats_quantile(search->hardness + first, length, 0.5);
    const uint32_t last = search->versions[first + length - 1];
    search_report(search, first,
                  (Problem){.kind = PROBLEM_RUN,
                            .last_version = last,
                            .observed = exp(-hardness),
                            .expected = fmin(exp(excess - hardness), 1),
                            .impact = excess * sqrt(length),
                            .times_usual = exp(excess)});
    for (size_t i = first; i < first + length; i++)
        bumps->excess[i] -= excess;
}

/* A run could have started at any level, so every level counts as a test. */
static void find_runs(Search *search, Bumps *bumps)
{
    double *chances = search_array(search);
    for (size_t i = 0; i < search->count; i++)
        chances[i] = 1;
    for (size_t i = 0; i < search->count; i++) {
        const size_t length = run_length(search, bumps, i);
        if (length >= LEAST_RUN && stats_quantile(bumps->excess + i, length, 0.5) >= log(RUN_RATIO))
            chances[i] = outliers_chance(
                stats_quantile(bumps->scores + i, length, 0.5) * sqrt(length), bumps->freedom);
        i += length;
    }
    const double threshold = search_threshold(search, chances);
    for (size_t i = 0; i < search->count; i++)
        if (chances[i] <= threshold)
            report_run(search, bumps, i, run_length(search, bumps, i));
}

/* A level with a target has been judged against that. */
static void find_spikes(Search *search, const Bumps *bumps)
{
    double *chances = search_array(search);
    for (size_t i = 0; i < search->count; i++) {
        const double beyond = (bumps->excess[i] - log(SPIKE_ANYWHERE)) / sqrt(search->noise[i]);
        if (!has_target(search, i))
            chances[i] =
                fmin(outliers_chance(bumps->scores[i], bumps->freedom), stats_normal_cdf(-beyond));
    }
    const double threshold = search_threshold(search, chances);
    for (size_t i = 0; i < search->count; i++) {
        if (!(chances[i] <= threshold) || bumps->excess[i] < log(SPIKE_RATIO))
            continue;
        const double rate = slice_rate(search->slice, search->versions[i]);
        const double around = fmin(exp(bumps->excess[i] - search->hardness[i]), 1);
        search_report(search, i,
                      (Problem){.kind = PROBLEM_SPIKE,
                                .observed = rate,
                                .expected = around,
                                .impact = bumps->excess[i]});
    }
}

void search_spikes(Search *search)
{
    Bumps bumps = {.excess = search_array(search), .scores = search_array(search)};
    outliers_local_median(search->hardness, search->count, TREND_REACH, bumps.excess);
    const double overall = stats_quantile(search->hardness, search->count, 0.5);
    for (size_t i = 0; i < search->count; i++)
        bumps.excess[i] =
            search->hardness[i] - (problems_see_order(search->slice) ? bumps.excess[i] : overall);
    allow_for_labels(search, bumps.excess);
    bumps.freedom = outliers_score(bumps.excess, search->noise, search->count, bumps.scores);
    if (problems_see_order(search->slice))
        find_runs(search, &bumps);
    find_spikes(search, &bumps);
}
