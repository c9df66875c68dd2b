#include "tuning/groups.h"

#include <gsl/gsl_cdf.h>

#include "base/memory.h"
#include "data/counts/churn.h"
#include "tuning/sequential.h"
#include "tuning/targets.h"

/* The usual bar for this check, low since it is made on every test and at every look. Fabijan and
 * others, "Diagnosing Sample Ratio Mismatch in Online Controlled Experiments". */
#define MISMATCH_CHANCE 0.001

/* Over one group's players on one version. Integers add up the same in any order. */
typedef struct {
    Time from; /* those who met the level earlier are left out */
    _Atomic int64_t players, sums[BEHAVIOURS], squares[BEHAVIOURS];
} Counts;

typedef struct {
    HistoryVisitor visitor;
    const Slice *slice;
    Counts *counts; /* by version */
} Walk;

typedef struct {
    uint32_t level, attempt;
} Entry;

static int by_level(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    if (a->level != b->level)
        return a->level < b->level ? -1 : 1;
    return (a->attempt > b->attempt) - (a->attempt < b->attempt);
}

/* A player belongs to the version that they first met, and counts up to their first win. */
static void add_player(Counts *counts, const Attempt *attempts, const Entry *entries, size_t count,
                       bool stopped_here)
{
    const Attempt *first = &attempts[entries[0].attempt];
    if (first->replay || first->time < counts->from)
        return;
    int64_t own[BEHAVIOURS] = {[BEHAVIOUR_CHURN] = stopped_here};
    for (size_t i = 0; i < count && !attempts[entries[i].attempt].replay; i++) {
        const Attempt *attempt = &attempts[entries[i].attempt];
        own[BEHAVIOUR_CHURN] &= attempt->outcome != OUTCOME_WIN;
        own[BEHAVIOUR_PURCHASES] += attempt->bought;
        own[BEHAVIOUR_BOOSTERS] += attempt->boosters;
    }
    counts->players++;
    for (int r = 0; r < BEHAVIOURS; r++) {
        if (own[r]) {
            counts->sums[r] += own[r];
            counts->squares[r] += own[r] * own[r];
        }
    }
}

static void visit(HistoryVisitor *visitor, uint32_t player, const Attempt *attempts, size_t count)
{
    (void)player;
    const Walk *walk = (const Walk *)visitor;
    Entry *entries = NEW(Entry, count);
    for (uint32_t i = 0; i < count; i++)
        entries[i] = (Entry){walk->slice->versions[attempts[i].version].level, i};
    qsort(entries, count, sizeof *entries, by_level);
    const bool silent = churn_is_silent(walk->slice, attempts[count - 1].time);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && entries[end].level == entries[first].level)
            end++;
        add_player(&walk->counts[attempts[entries[first].attempt].version], attempts,
                   entries + first, end - first, silent && entries[end - 1].attempt == count - 1);
    }
    free(entries);
}

/* Where one group's version is the newer, both are counted from its start. Otherwise more of the
 * other group's players would have had the time to be seen leaving. */
static Time common_start(const Comparison *comparison)
{
    const Time a = comparison->before.slice->versions[comparison->before.version].first_time;
    const Time b = comparison->after.slice->versions[comparison->after.version].first_time;
    const bool staggered = comparison_is_of_change(comparison) && a != TIME_NONE &&
                           b != TIME_NONE && llabs(a - b) > TIME_DAY;
    return staggered ? MAX(a, b) : TIME_NONE;
}

static Interval share_interval(const Counts *const sides[2], Behaviour behaviour)
{
    Side shares[2];
    for (int s = 0; s < 2; s++) {
        const double players = (double)sides[s]->players, sum = (double)sides[s]->sums[behaviour];
        shares[s] = (Side){.rate = sum / players, .interval = stats_wilson(sum, players, Z_90)};
    }
    return side_difference(shares[0], shares[1]);
}

/* Welch's interval for a difference of means; `errors` are their variances. */
static Interval mean_interval(const Counts *const sides[2], double difference,
                              const double errors[2])
{
    const double variance = errors[0] + errors[1];
    if (variance <= 0)
        return (Interval){NAN, NAN};
    const double freedom = variance * variance /
                           (errors[0] * errors[0] / (double)(sides[0]->players - 1) +
                            errors[1] * errors[1] / (double)(sides[1]->players - 1));
    const double margin = gsl_cdf_tdist_Qinv(SEQUENTIAL_FALSE_SHARE / 2, freedom) * sqrt(variance);
    return (Interval){difference - margin, difference + margin};
}

/* The test takes the variance of both groups together if that is larger, since a group in which
 * nobody has yet bought seems to have none. */
static Difference measure_gap(const Counts *const sides[2], Behaviour behaviour)
{
    double means[2], errors[2], players = 0, sum = 0, squares = 0;
    for (int s = 0; s < 2; s++) {
        const double n = (double)sides[s]->players;
        if (n < HANDFUL)
            return DIFFERENCE_UNKNOWN;
        means[s] = (double)sides[s]->sums[behaviour] / n;
        errors[s] = ((double)sides[s]->squares[behaviour] / n - means[s] * means[s]) / (n - 1);
        players += n;
        sum += (double)sides[s]->sums[behaviour];
        squares += (double)sides[s]->squares[behaviour];
    }
    const double difference = means[1] - means[0], mean = sum / players;
    const double pooled = (squares / players - mean * mean) *
                          (1 / (double)sides[0]->players + 1 / (double)sides[1]->players);
    return (Difference){
        means[0], means[1], difference,
        behaviour == BEHAVIOUR_CHURN ? share_interval(sides, behaviour)
                                     : mean_interval(sides, difference, errors),
        .log_evidence = sequential_log_evidence(
            (Reading){difference, fmax(pooled, errors[0] + errors[1]), SEQUENTIAL_SCALE * mean})};
}

bool groups_measure(Comparison *items, size_t count, Progress *progress, Error *error)
{
    if (!count || !items->before.slice->has.histories)
        return true;
    const Slice *slice = items->before.slice;
    Walk walks[2] = {{{visit}, slice, NEW(Counts, slice->version_count)},
                     {{visit}, items->after.slice, NEW(Counts, slice->version_count)}};
    for (Comparison *item = items; item < items + count; item++)
        walks[0].counts[item->before.version].from = walks[1].counts[item->after.version].from =
            common_start(item);
    const bool ok = slice_walk(walks[0].slice, &walks[0].visitor, progress, error) &&
                    slice_walk(walks[1].slice, &walks[1].visitor, progress, error);
    const bool known[BEHAVIOURS] = {churn_is_known(slice), slice->has.extra_moves,
                                    slice->has.boosters};
    for (Comparison *item = items; item < items + count; item++) {
        const Counts *const sides[2] = {&walks[0].counts[item->before.version],
                                        &walks[1].counts[item->after.version]};
        for (Behaviour r = 0; r < BEHAVIOURS; r++)
            item->behaviours[r] = known[r] ? measure_gap(sides, r) : DIFFERENCE_UNKNOWN;
    }
    free(walks[0].counts);
    free(walks[1].counts);
    return ok;
}

const char *groups_owner(const Slice *slice, uint32_t version)
{
    static const double STRAYS = 0.05; /* such as players whose app is not yet updated */
    const GroupSums sums = slice->versions[version].groups;
    if (!sums.rows || !slice->versions[version].live ||
        live_versions(slice, version, ANY_LIMIT) < 2)
        return NULL;
    const double mean = (double)sums.sum / (double)sums.rows, group = round(mean);
    const double spread =
        (double)sums.squares / (double)sums.rows - 2 * mean * group + group * group;
    return spread <= STRAYS && group < slice->game->groups.count
               ? names_get(&slice->game->groups, (uint32_t)group)
               : NULL;
}

/* Pearson's chi-square, on one degree of freedom. */
GroupSizes groups_check_sizes(double first, double second, double intended)
{
    const double players = first + second;
    const double score =
        stats_ratio(fabs(first - intended * players), sqrt(players * intended * (1 - intended)));
    const double chance = 2 * stats_normal_cdf(-score);
    return (GroupSizes){{first, second}, chance, chance < MISMATCH_CHANCE};
}

bool groups_parse_split(double *intended, const char *text, Error *error)
{
    TextList parts = {0};
    list_split(&parts, text ? text : "1:1", ":/,%");
    double first, second;
    const bool ok = parts.count == 2 && text_to_number(parts.items[0], &first) &&
                    text_to_number(parts.items[1], &second) && first > 0 && second > 0;
    list_free(&parts);
    *intended = ok ? 1 / (1 + second / first) : NAN;
    return ok || error_set(error, ERROR_USAGE,
                           "--intended-split needs the two groups' shares, such as 90:10, not '%s'",
                           text);
}
