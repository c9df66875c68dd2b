#include "tuning/search.h"

#include "base/memory.h"

#define FALSE_SHARE 0.025 /* of each kind's findings */

double *search_array(Search *search)
{
    double *array = NEW(double, search->count);
    for (size_t i = 0; i < search->count; i++)
        array[i] = NAN;
    RESERVE(search->arrays, search->array_capacity, search->array_count + 1);
    return search->arrays[search->array_count++] = array;
}

double search_threshold(const Search *search, const double *chances)
{
    return outliers_threshold(chances, search->count, FALSE_SHARE);
}

double search_log_odds(const Search *search, size_t i, Tally tally, double *variance)
{
    *variance = search_level(search, i)->design_effect *
                stats_log_odds_variance(tally.wins, tally.attempts);
    return stats_log_odds(tally.wins, tally.attempts);
}

void search_report(Search *search, size_t i, Problem problem)
{
    const Version *level = search_level(search, i);
    problem.version = search->versions[i];
    problem.last_version = MAX(problem.last_version, problem.version);
    problem.lost = NAN;
    problem.players = level->reached;
    problem.impact *= level->reached ? level->reached : level->moves.win_count + 1;
    Problems *problems = search->problems;
    RESERVE(problems->items, problems->capacity, problems->count + 1);
    problems->items[problems->count++] = problem;
}

void search_open(Search *search)
{
    const Slice *slice = search->slice;
    search->versions = NEW(uint32_t, slice->live_count);
    for (uint32_t i = 0; i < slice->live_count; i++)
        if (!isnan(slice_rate(slice, slice->live[i])))
            search->versions[search->count++] = slice->live[i];
    search->hardness = search_array(search);
    search->noise = search_array(search);
    for (size_t i = 0; i < search->count; i++) {
        const Version *level = search_level(search, i);
        const double wins = level->moves.win_count + 0.5,
                     attempts = level->moves.attempt_count + 1.0;
        search->hardness[i] = log(attempts / wins);
        search->noise[i] = level->design_effect * (1 / wins - 1 / attempts);
    }
}

void search_close(Search *search)
{
    for (size_t i = 0; i < search->array_count; i++)
        free(search->arrays[i]);
    free(search->arrays);
    free(search->versions);
}
