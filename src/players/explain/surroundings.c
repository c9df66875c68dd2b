#include "players/explain/surroundings.h"

enum { EACH_SIDE = 5, LEAST_AROUND = 3 };

/* In log odds: a fifth more failures, and a tenth more for a player one deviation out. */
static const double LEAST_GAP = 0.2, LEAST_PARTING = 0.1;

/* Of a gap, for a trait to be named as a cause. */
static const double LEAST_SHARE = 0.15;

typedef struct {
    const Insights *insights;
    uint32_t version, others[2 * EACH_SIDE], count;
} Around;

static Around levels_around(const Insights *insights, uint32_t version)
{
    const Slice *slice = insights->slice;
    const uint32_t place = slice->versions[version].position;
    Around around = {.insights = insights, .version = version};
    for (uint32_t i = 0; i < slice->live_count && around.count < 2 * EACH_SIDE; i++) {
        const uint32_t v = slice->live[i], other = slice->versions[v].position;
        const bool again =
            around.count && slice->versions[around.others[around.count - 1]].position == other;
        if (other != place && other + EACH_SIDE >= place && other <= place + EACH_SIDE && !again &&
            insights_can_judge(insights, OF_LEVELS, v))
            around.others[around.count++] = v;
    }
    return around;
}

/* The level's parameter less the middle one's, in log odds; 0 unless that is large and sure. */
static double clear_gap(const Around *around, int parameter, double least)
{
    const Factors *factors = around->insights->factors;
    double values[2 * EACH_SIDE];
    for (uint32_t i = 0; i < around->count; i++)
        values[i] = factors_odds(factors, around->others[i], parameter);
    const double gap = factors_odds(factors, around->version, parameter) -
                       stats_quantile(values, around->count, 0.5);
    const double doubt = factors_odds_doubt(factors, around->version, parameter);
    return fabs(gap) >= fmax(least, 2 * doubt) ? gap : 0;
}

/* Returns the share of the gap that the finding's trait accounts for; NaN if it is not known. */
static double weigh_cause(const Around *around, const FactorFinding *finding, double gap,
                          Cause *cause)
{
    const Version *versions = around->insights->slice->versions;
    const Trait trait = finding->association.trait;
    double values[2 * EACH_SIDE];
    for (uint32_t i = 0; i < around->count; i++)
        values[i] = trait_of_row(trait, versions[around->others[i]].table_row);
    *cause = (Cause){finding, trait_of_row(trait, versions[around->version].table_row),
                     stats_mean(values, around->count)};
    return finding->association.slope * (cause->own - cause->around) / gap;
}

static void explain_difficulty(const Around *around, Surroundings *surroundings)
{
    const FactorFindings *findings = &around->insights->findings;
    const double gap = clear_gap(around, 0, LEAST_GAP);
    size_t count = 0;
    double explained = 0;
    surroundings->harder = (gap > 0) - (gap < 0);
    for (size_t i = 0; gap != 0 && i < findings->count; i++) {
        if (findings->items[i].kind != FINDING_DIFFICULTY)
            continue;
        Cause cause;
        const double share = weigh_cause(around, &findings->items[i], gap, &cause);
        if (share >= LEAST_SHARE) {
            surroundings->causes[count++] = cause;
            explained += share;
        }
    }
    surroundings->cause_count = count;
    surroundings->explained = explained;
}

/* Of a factor's findings, the one that accounts for most of the gap. */
static Cause main_cause(const Around *around, int parameter, double gap)
{
    const FactorFindings *findings = &around->insights->findings;
    Cause best = {0}, cause;
    double most = LEAST_SHARE;
    for (size_t i = 0; i < findings->count; i++) {
        const FactorFinding *finding = &findings->items[i];
        if (finding->parameter != parameter || !finding->level_count)
            continue;
        const double share = weigh_cause(around, finding, gap, &cause);
        if (share > most) {
            most = share;
            best = cause;
        }
    }
    return best;
}

static void explain_factor(const Around *around, int parameter, Surroundings *surroundings)
{
    const Insights *insights = around->insights;
    const FactorFinding *group = findings_group(&insights->findings, parameter);
    const Meaning *meaning = &insights->meanings[OF_LEVELS][parameter];
    const bool skill = meaning->stands_for == STANDS_SKILL && meaning->benefit == BENEFIT_HELPS;
    const double gap = clear_gap(around, parameter, LEAST_PARTING);
    if (gap == 0 || !(group || skill))
        return;
    Parting *parting = &surroundings->partings[surroundings->parting_count++];
    *parting = (Parting){group, (group ? group->way : 1) * gap > 0, NAN,
                         main_cause(around, parameter, gap)};
    if (group)
        parting->attempts = factors_attempts(insights->factors, around->version, &group->typical);
}

Surroundings surroundings_of(const Insights *insights, uint32_t version)
{
    const Around around = levels_around(insights, version);
    if (around.count < LEAST_AROUND || insights_sureness(insights, version) == SURE_GUESS)
        return (Surroundings){0};
    const TypicalPlayer average = {0};
    double attempts[2 * EACH_SIDE];
    for (uint32_t i = 0; i < around.count; i++)
        attempts[i] = factors_attempts(insights->factors, around.others[i], &average);
    Surroundings surroundings = {around.count,
                                 factors_attempts(insights->factors, version, &average),
                                 .around = stats_quantile(attempts, around.count, 0.5)};
    explain_difficulty(&around, &surroundings);
    for (int parameter = 1; parameter <= insights->factors->factors; parameter++)
        explain_factor(&around, parameter, &surroundings);
    return surroundings;
}
