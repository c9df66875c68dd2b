/* Levels that are off their targets, and spikes and runs among the levels around them. */
#include "base/memory.h"
#include "tuning/survey.h"

/* A miss within this many points, or this share of a low target, is not worth a designer's time. */
#define TOLERANCE 0.03
#define TOLERANCE_SHARE 0.15
#define EASY_WEIGHT 0.5 /* players mind an easy level less than a hard one */

/* In times the attempts per win of the levels around. */
#define RUN_MEMBER 1.4
#define RUN_RATIO 1.7
#define SPIKE_RATIO 2.0
#define SPIKE_ANYWHERE 4.0 /* however uneven the rest of the game is */

enum { TREND_REACH = 12, LEAST_RUN = 3, LEAST_ALIKE = 4, MOST_LABELS = 100 };

/* Limits are whole, so no level can be expected closer to its target than half of a move. */
static double tolerance(const Survey *survey, uint32_t version, double rate, Target target)
{
    const int limit = moves_limit(survey->model, version) + (rate < target.rate ? 1 : -1);
    const double next = limit >= 1 && limit <= MAX_MOVES
                            ? moves_forecast(survey->model, version, limit, SKILL_ALL).rate
                            : NAN;
    const double least = fmin(TOLERANCE, TOLERANCE_SHARE * target.rate);
    return fmax(least, survey->slice->versions[version].limit ? fabs(next - rate) / 2 : 0);
}

/* Two-sided, against the nearer edge of what is tolerated. */
static double chance_of_miss(const Survey *survey, size_t i)
{
    const uint32_t version = survey->versions[i];
    const Target target = survey->targets->of[version];
    if (isnan(target.rate))
        return NAN;
    const Version *level = survey_level(survey, i);
    const double rate = slice_rate(survey->slice, version);
    const double slack = tolerance(survey, version, rate, target);
    const double edge =
        CLAMP(rate, fmin(target.low, target.rate - slack), fmax(target.high, target.rate + slack));
    if (edge == rate)
        return 1;

    /* The likelihood ratio, which holds up better than Wald's test on a few attempts. */
    const double won = rate > 0 ? rate * log(rate / edge) : 0;
    const double lost = rate < 1 ? (1 - rate) * log((1 - rate) / (1 - edge)) : 0;
    const double deviance = 2 * (won + lost) * level->moves.attempt_count / level->design_effect;
    return 2 * stats_normal_cdf(-sqrt(fmax(deviance, 0)));
}

void survey_targets(Survey *survey)
{
    double *chances = survey_array(survey);
    for (size_t i = 0; i < survey->count; i++)
        chances[i] = chance_of_miss(survey, i);
    const double threshold = survey_threshold(survey, chances);
    for (size_t i = 0; i < survey->count; i++) {
        if (!(chances[i] <= threshold))
            continue;
        const Target target = survey->targets->of[survey->versions[i]];
        const double rate = slice_rate(survey->slice, survey->versions[i]);
        const bool hard = rate < target.rate;
        const double size = fabs(survey->hardness[i] + log(hard ? target.low : target.high));
        survey_report(survey, i,
                      (Problem){.kind = hard ? PROBLEM_TOO_HARD : PROBLEM_TOO_EASY,
                                .observed = rate,
                                .expected = target.rate,
                                .impact = size * (hard ? 1 : EASY_WEIGHT)},
                      "completion %s, target %s", text_percent(rate).text,
                      target_describe(target).text);
    }
}

/* A label announces a level's place in the sawtooth, so it is judged beside those that share it.
 * Labels by the hundred are names, not classes. */
static void allow_for_labels(Survey *survey, double *excess)
{
    const Attribute *labels = attributes_find(&survey->slice->game->level_table, "label");
    if (!labels || labels->values.count > MOST_LABELS)
        return;
    double *alike = survey_array(survey);
    size_t *members = NEW(size_t, survey->count);
    for (uint32_t label = 0; label < labels->values.count; label++) {
        const char *name = names_get(&labels->values, label);
        size_t count = 0;
        for (size_t i = 0; i < survey->count; i++) {
            if (attribute_text(labels, survey_level(survey, i)->table_row) == name) {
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

static bool has_target(const Survey *survey, size_t i)
{
    return !isnan(survey->targets->of[survey->versions[i]].rate);
}

/* Hardness that a target asks for is no fault. */
static bool joins_run(const Survey *survey, const Bumps *bumps, size_t i)
{
    const double meant = -log(survey->targets->of[survey->versions[i]].low);
    return fmin(bumps->excess[i], survey->hardness[i] - meant) >= log(RUN_MEMBER);
}

static size_t run_length(const Survey *survey, const Bumps *bumps, size_t first)
{
    size_t end = first;
    while (end < survey->count && joins_run(survey, bumps, end))
        end++;
    return end - first;
}

/* Takes the run out of its members' excess, so that only a spike on top of it is left. */
static void report_run(Survey *survey, Bumps *bumps, size_t first, size_t length)
{
    const double excess = stats_quantile(bumps->excess + first, length, 0.5);
    const double hardness = stats_quantile(survey->hardness + first, length, 0.5);
    const uint32_t last = survey->versions[first + length - 1];
    survey_report(survey, first,
                  (Problem){.kind = PROBLEM_RUN,
                            .last_version = last,
                            .observed = exp(-hardness),
                            .expected = fmin(exp(excess - hardness), 1),
                            .impact = excess * sqrt(length)},
                  "%.40s to %.40s take %.1f times the usual attempts",
                  slice_level_id(survey->slice, survey->versions[first]),
                  slice_level_id(survey->slice, last), exp(excess));
    for (size_t i = first; i < first + length; i++)
        bumps->excess[i] -= excess;
}

/* A run could have started at any level, so every level counts as a test. */
static void find_runs(Survey *survey, Bumps *bumps)
{
    double *chances = survey_array(survey);
    for (size_t i = 0; i < survey->count; i++)
        chances[i] = 1;
    for (size_t i = 0; i < survey->count; i++) {
        const size_t length = run_length(survey, bumps, i);
        if (length >= LEAST_RUN && stats_quantile(bumps->excess + i, length, 0.5) >= log(RUN_RATIO))
            chances[i] = outliers_chance(
                stats_quantile(bumps->scores + i, length, 0.5) * sqrt(length), bumps->freedom);
        i += length;
    }
    const double threshold = survey_threshold(survey, chances);
    for (size_t i = 0; i < survey->count; i++)
        if (chances[i] <= threshold)
            report_run(survey, bumps, i, run_length(survey, bumps, i));
}

/* A level with a target has been judged against that. */
static void find_spikes(Survey *survey, const Bumps *bumps)
{
    double *chances = survey_array(survey);
    for (size_t i = 0; i < survey->count; i++) {
        const double beyond = (bumps->excess[i] - log(SPIKE_ANYWHERE)) / sqrt(survey->noise[i]);
        if (!has_target(survey, i))
            chances[i] =
                fmin(outliers_chance(bumps->scores[i], bumps->freedom), stats_normal_cdf(-beyond));
    }
    const double threshold = survey_threshold(survey, chances);
    for (size_t i = 0; i < survey->count; i++) {
        if (!(chances[i] <= threshold) || bumps->excess[i] < log(SPIKE_RATIO))
            continue;
        const double rate = slice_rate(survey->slice, survey->versions[i]);
        const double around = fmin(exp(bumps->excess[i] - survey->hardness[i]), 1);
        survey_report(survey, i,
                      (Problem){.kind = PROBLEM_SPIKE,
                                .observed = rate,
                                .expected = around,
                                .impact = bumps->excess[i]},
                      "completion %s, %s %s", text_percent(rate).text,
                      problems_see_order(survey->slice) ? "levels around it" : "other levels",
                      text_percent(around).text);
    }
}

void survey_spikes(Survey *survey)
{
    Bumps bumps = {.excess = survey_array(survey), .scores = survey_array(survey)};
    outliers_local_median(survey->hardness, survey->count, TREND_REACH, bumps.excess);
    const double overall = stats_quantile(survey->hardness, survey->count, 0.5);
    for (size_t i = 0; i < survey->count; i++)
        bumps.excess[i] =
            survey->hardness[i] - (problems_see_order(survey->slice) ? bumps.excess[i] : overall);
    allow_for_labels(survey, bumps.excess);
    bumps.freedom = outliers_score(bumps.excess, survey->noise, survey->count, bumps.scores);
    if (problems_see_order(survey->slice))
        find_runs(survey, &bumps);
    find_spikes(survey, &bumps);
}
