/* Levels where more players leave, use boosters or buy moves than on levels of equal difficulty.
 *
 * A level's expected count is its attempts, times the rate on the levels nearest in difficulty,
 * times the rate relative to that on the levels nearest in order, since newcomers leave more
 * readily than veterans. */
#include <gsl/gsl_sort.h>

#include "base/memory.h"
#include "data/counts/churn.h"
#include "tuning/search.h"

#define LEAST_RATIO 1.5

/* A judgement: a player who leaves counts as much as ten who boost or buy. */
#define CHURN_WEIGHT 10

enum { DIFFICULTY_REACH = 15, ORDER_REACH = 12, LEAST_EVENTS = 5 };

typedef struct {
    ProblemKind kind;
    double weight; /* of one player's reaction, against taking e times the attempts */
} Symptom;

typedef struct {
    double *share;    /* of the players, or of the attempts where players are not known */
    double *trials;   /* how many those are */
    double *events;   /* the share as a Poisson count: trials x -log(1 - share) */
    double *expected; /* events */
} Counts;

static double reactions_of(const Search *search, size_t i, ProblemKind kind)
{
    const Version *level = search_level(search, i);
    const bool players = search->slice->has.players;
    if (kind == PROBLEM_BOOSTERS)
        return players ? level->boosting_players : level->boosted.attempts;
    if (kind == PROBLEM_BOUGHT)
        return players ? level->buying_players : level->bought.attempts;
    return level->churned;
}

/* A summary says how many were bought or used, and not in how many attempts. */
static bool counts_uses(const Search *search, ProblemKind kind)
{
    return search->slice->has.summary && kind != PROBLEM_CHURN;
}

static Counts count_reactions(Search *search, ProblemKind kind)
{
    const Counts counts = {search_array(search), search_array(search), search_array(search),
                           search_array(search)};
    double events = 0, attempts = 0;
    for (size_t i = 0; i < search->count; i++) {
        const Version *level = search_level(search, i);
        const double reactions = reactions_of(search, i, kind);
        const bool of_players = search->slice->has.players || kind == PROBLEM_CHURN;
        counts.trials[i] = of_players ? level->reached - level->unfollowed : level->all_attempts;
        counts.share[i] = stats_ratio(reactions, counts.trials[i]);
        if (isnan(counts.share[i]))
            continue;
        counts.events[i] = counts_uses(search, kind)
                               ? reactions
                               : -counts.trials[i] * log1p(-reactions / (counts.trials[i] + 0.5));
        events += counts.events[i];
        attempts += level->all_attempts;
    }
    for (size_t i = 0; i < search->count; i++)
        counts.expected[i] = search_level(search, i)->all_attempts * (events + 0.5) / attempts;
    return counts;
}

/* Scales each expectation by how its neighbours in `order` did against theirs. A neighbour that is
 * itself far out counts only up to a cap. */
static void refine(Search *search, Counts counts, const size_t *order, size_t reach)
{
    double *factors = search_array(search);
    for (size_t at = 0; at < search->count; at++) {
        double seen = 1, expected = 1;
        for (size_t near = at > reach ? at - reach : 0; near < MIN(at + reach + 1, search->count);
             near++) {
            const size_t j = order[near];
            if (near == at || isnan(counts.events[j]))
                continue;
            seen +=
                fmin(counts.events[j], 2 * counts.expected[j] + 2 * sqrt(counts.expected[j]) + 1);
            expected += counts.expected[j];
        }
        factors[order[at]] = seen / expected;
    }
    for (size_t i = 0; i < search->count; i++)
        counts.expected[i] *= factors[i];
}

static void find_reaction(Search *search, Symptom reaction, size_t *const orders[2])
{
    const Counts counts = count_reactions(search, reaction.kind);
    refine(search, counts, orders[0], DIFFICULTY_REACH);
    refine(search, counts, orders[1], ORDER_REACH);

    double *ratios = search_array(search), *variances = search_array(search);
    for (size_t i = 0; i < search->count; i++) {
        /* The variance that makes the log ratio's score that of the square roots, which is near
         * normal even for a few events. A large share is noisier than its Poisson count. */
        const double seen = counts.events[i] + 0.375, expected = counts.expected[i] + 0.375;
        const double roots = 2 * (sqrt(seen) - sqrt(expected));
        ratios[i] = log(seen / expected);
        variances[i] = (roots != 0 ? pow(ratios[i] / roots, 2) : 1 / expected) *
                       exp(seen / counts.trials[i] / 2);
    }
    double *chances = search_array(search);
    const double freedom = outliers_score(ratios, variances, search->count, chances);
    for (size_t i = 0; i < search->count; i++)
        chances[i] = outliers_chance(chances[i], freedom);
    const double threshold = search_threshold(search, chances);
    for (size_t i = 0; i < search->count; i++) {
        const double share = counts.share[i], each = counts.expected[i] / counts.trials[i];
        const double usual = counts_uses(search, reaction.kind) ? each : -expm1(-each);
        if (!(chances[i] <= threshold) || ratios[i] < log(LEAST_RATIO) ||
            counts.events[i] < LEAST_EVENTS)
            continue;
        search_report(search, i,
                      (Problem){.kind = reaction.kind,
                                .observed = share,
                                .expected = usual,
                                .impact = reaction.weight * (share - usual)});
    }
}

void search_reactions(Search *search)
{
    if (search->count < OUTLIERS_LEAST)
        return;
    size_t *const orders[2] = {NEW(size_t, search->count), NEW(size_t, search->count)};
    gsl_sort_index(orders[0], search->hardness, 1, search->count);
    for (size_t i = 0; i < search->count; i++)
        orders[1][i] = i;
    const Support has = search->slice->has;
    if (churn_is_known(search->slice))
        find_reaction(search, (Symptom){PROBLEM_CHURN, CHURN_WEIGHT}, orders);
    if (has.boosters)
        find_reaction(search, (Symptom){PROBLEM_BOOSTERS, 1}, orders);
    if (has.extra_moves)
        find_reaction(search, (Symptom){PROBLEM_BOUGHT, 1}, orders);
    free(orders[0]);
    free(orders[1]);
}
