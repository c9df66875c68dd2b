#include "tuning/problems.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "tuning/survey.h"

#define FALSE_SHARE 0.025 /* of each kind's findings */

const char *problem_kind_name(ProblemKind kind)
{
    static const char *const NAMES[PROBLEM_KINDS] = {
        "too hard", "too easy",     "spike",       "hard run", "churn",
        "boosters", "bought moves", "mostly luck", "drift",
    };
    return NAMES[kind];
}

bool problems_see_churn(const Slice *slice)
{
    return slice->has.players && slice->has.times && slice->first_time != TIME_NONE &&
           slice->last_time - slice->first_time > slice->filter.churn_days * TIME_DAY;
}

bool problems_see_order(const Slice *slice)
{
    return slice->ordered || !slice->has.players;
}

double *survey_array(Survey *survey)
{
    double *array = NEW(double, survey->count);
    for (size_t i = 0; i < survey->count; i++)
        array[i] = NAN;
    RESERVE(survey->arrays, survey->array_capacity, survey->array_count + 1);
    return survey->arrays[survey->array_count++] = array;
}

double survey_threshold(const Survey *survey, const double *chances)
{
    return outliers_threshold(chances, survey->count, FALSE_SHARE);
}

double survey_log_odds(const Survey *survey, size_t i, Tally tally, double *variance)
{
    const double wins = tally.wins + 0.5, failures = tally.attempts - tally.wins + 0.5;
    *variance = survey_level(survey, i)->design_effect * (1 / wins + 1 / failures);
    return log(wins / failures);
}

void survey_report(Survey *survey, size_t i, Problem problem, const char *reason, ...)
{
    const Version *level = survey_level(survey, i);
    problem.version = survey->versions[i];
    problem.last_version = MAX(problem.last_version, problem.version);
    problem.players = level->reached;
    problem.impact *= level->reached ? level->reached : level->moves.win_count + 1;
    va_list arguments;
    va_start(arguments, reason);
    vsnprintf(problem.reason, sizeof problem.reason, reason, arguments);
    va_end(arguments);
    const size_t length = strlen(problem.reason);
    if (live_versions(survey->slice, problem.version, ANY_LIMIT) > 1)
        snprintf(problem.reason + length, sizeof problem.reason - length, " (limit %d)",
                 level->limit);
    Problems *problems = survey->problems;
    RESERVE(problems->items, problems->capacity, problems->count + 1);
    problems->items[problems->count++] = problem;
}

static void gather_levels(Survey *survey)
{
    const Slice *slice = survey->slice;
    survey->versions = NEW(uint32_t, slice->live_count);
    for (uint32_t i = 0; i < slice->live_count; i++)
        if (!isnan(slice_rate(slice, slice->live[i])))
            survey->versions[survey->count++] = slice->live[i];
    survey->hardness = survey_array(survey);
    survey->noise = survey_array(survey);
    for (size_t i = 0; i < survey->count; i++) {
        const Version *level = survey_level(survey, i);
        const double wins = level->moves.win_count + 0.5,
                     attempts = level->moves.attempt_count + 1.0;
        survey->hardness[i] = log(attempts / wins);
        survey->noise[i] = level->design_effect * (1 / wins - 1 / attempts);
    }
}

static void note_gaps(const Survey *survey)
{
    const Support has = survey->slice->has;
    TextList *notes = &survey->problems->notes;
    if (!survey->count) {
        list_add(notes, "Nothing was checked: no level has a completion rate.");
        return;
    }
    if (!survey->targets->count)
        list_add(notes, "No level has a target: give --target, a target column or bands.");
    if (survey->count < OUTLIERS_LEAST)
        list_add(notes, "There are too few levels to tell what is usual among them.");
    const struct {
        bool supported;
        const char *note;
    } gaps[] = {
        {has.players && has.times, "Churn and drift are not checked: they need player and time."},
        {!has.players || !has.times || problems_see_churn(survey->slice),
         "Churn is not checked: the data spans no more than --churn-days."},
        {has.boosters, "Boosters are not checked: there is no boosters column."},
        {has.extra_moves, "Bought moves are not checked: there is no extra_moves column."},
        {has.moves, "Luck is not checked: there is no moves_used column."},
    };
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        if (!gaps[i].supported)
            list_add(notes, "%s", gaps[i].note);
}

static int worst_first(const void *left, const void *right)
{
    const Problem *a = left, *b = right;
    if (a->impact != b->impact)
        return a->impact > b->impact ? -1 : 1;
    if (a->version != b->version)
        return a->version < b->version ? -1 : 1;
    return (int)a->kind - (int)b->kind;
}

static void rank(Problems *problems, const Slice *slice)
{
    if (problems->count)
        qsort(problems->items, problems->count, sizeof(Problem), worst_first);
    problems->worst = NEW(uint32_t, slice->version_count);
    for (uint32_t v = 0; v < slice->version_count; v++)
        problems->worst[v] = problems->count;
    for (size_t i = problems->count; i-- > 0;)
        for (uint32_t v = problems->items[i].version; v <= problems->items[i].last_version; v++)
            if (slice->versions[v].live)
                problems->worst[v] = i;
}

Problems *problems_build(const MoveModel *model, const Targets *targets)
{
    Problems *problems = NEW(Problems, 1);
    Survey survey = {
        .model = model, .slice = model->slice, .targets = targets, .problems = problems};
    gather_levels(&survey);
    survey_targets(&survey);
    survey_spikes(&survey);
    survey_reactions(&survey);
    survey_luck(&survey);
    survey_drift(&survey);
    note_gaps(&survey);
    rank(problems, model->slice);
    for (size_t i = 0; i < survey.array_count; i++)
        free(survey.arrays[i]);
    free(survey.arrays);
    free(survey.versions);
    return problems;
}

void problems_free(Problems *problems)
{
    if (!problems)
        return;
    free(problems->items);
    free(problems->worst);
    list_free(&problems->notes);
    free(problems);
}

const Problem *problems_of(const Problems *problems, uint32_t version, const Problem *previous)
{
    const size_t first =
        previous ? (size_t)(previous - problems->items) + 1 : problems->worst[version];
    for (size_t i = first; i < problems->count; i++)
        if (problems->items[i].version <= version && version <= problems->items[i].last_version)
            return &problems->items[i];
    return NULL;
}
