#include "players/explain/insights.h"

#include "base/memory.h"

enum {
    /* The paper's models told players apart after 10 to 30 levels. A short game asks for a third
     * of its levels. */
    LEAST_LEVELS_SHORT = 5,
    LEAST_LEVELS_LONG = 20,

    STAND_INS = 16, /* players who stand for a fifth of all */
};

/* In log odds. A level with two factors gets there with about 250 players, and about 50. */
static const double FIRM_DOUBT = 0.15, ROUGH_DOUBT = 0.3;

typedef struct {
    double key;
    uint32_t index;
} Keyed;

static int compare_keyed(const void *a, const void *b)
{
    const Keyed *x = a, *y = b;
    if (x->key != y->key)
        return x->key < y->key ? -1 : 1;
    return (x->index > y->index) - (x->index < y->index);
}

static void sort_indices(uint32_t *indices, size_t count, const float *keys, double sign)
{
    Keyed *keyed = NEW(Keyed, count);
    for (size_t i = 0; i < count; i++)
        keyed[i] = (Keyed){sign * keys[indices[i]], indices[i]};
    qsort(keyed, count, sizeof *keyed, compare_keyed);
    for (size_t i = 0; i < count; i++)
        indices[i] = keyed[i].index;
    free(keyed);
}

static uint32_t last_version(const Pairs *pairs, uint32_t player)
{
    const PairsStart *start = &pairs->starts[player], *end = start + 1;
    uint32_t last = end->odd > start->odd ? pairs->odd[end->odd - 1].version : 0;
    if (end->run > start->run)
        last = MAX(last, pairs->runs[end->run - 1].first + pairs->runs[end->run - 1].length - 1);
    return last;
}

static void list_players(Insights *insights)
{
    const Slice *slice = insights->slice;
    const Pairs *pairs = &slice->pairs;
    insights->least_levels = CLAMP(slice->level_count / 3, LEAST_LEVELS_SHORT, LEAST_LEVELS_LONG);
    insights->players = NEW(uint32_t, pairs->player_count);
    insights->furthest = NEW(uint32_t, pairs->player_count);
    for (uint32_t p = 0; p < pairs->player_count; p++) {
        if (pairs_observed(pairs, p) == 0)
            continue;
        insights->players[insights->player_count++] = p;
        insights->judged_count += insights_can_judge(insights, OF_PLAYERS, p);
        insights->furthest[p] = slice->versions[last_version(pairs, p)].position + 1;
    }
    insights->by_skill = COPY(uint32_t, insights->players, insights->player_count);
    sort_indices(insights->by_skill, insights->player_count, insights->factors->skill, -1);
}

/* The players that others are ranked against. Those seen little crowd round the average, so they
 * count only when nobody else does. */
static bool is_reference(const Insights *insights, uint32_t player)
{
    return insights->judged_count ? insights_can_judge(insights, OF_PLAYERS, player)
                                  : insights->factors->players.observed[player] > 0;
}

/* Ties share their middle rank. Returns the reference players, weakest first. */
static uint32_t *rank_players(Insights *insights, uint32_t *count)
{
    const Factors *factors = insights->factors;
    const uint32_t *sorted = insights->by_skill;
    uint32_t *reference = NEW(uint32_t, insights->player_count);
    *count = 0;
    for (uint32_t i = 0; i < insights->player_count; i++)
        if (is_reference(insights, sorted[i]))
            reference[(*count)++] = sorted[i];

    insights->percentiles = NEW(float, factors->players.count);
    for (uint32_t p = 0; p < factors->players.count; p++)
        insights->percentiles[p] = NAN;
    uint32_t weaker = 0, no_stronger = 0;
    for (uint32_t i = 0; i < insights->player_count; i++) {
        float skill = factors->skill[sorted[i]];
        while (weaker < *count && factors->skill[reference[weaker]] > skill)
            weaker++;
        while (no_stronger < *count && factors->skill[reference[no_stronger]] >= skill)
            no_stronger++;
        if (factors->players.observed[sorted[i]] > 0)
            insights->percentiles[sorted[i]] =
                (float)stats_ratio((weaker + no_stronger) / 2.0, *count);
    }
    return reference;
}

static void compare_fifths(Insights *insights, const Model *model, const Training *training,
                           const uint32_t *reference, uint32_t count)
{
    Profile *weak[STAND_INS], *strong[STAND_INS];
    for (int i = 0; i < STAND_INS; i++) {
        uint32_t rank = (uint32_t)((i + 0.5) / STAND_INS * count / 5);
        weak[i] = model_profile(model, training, reference[rank]);
        strong[i] = model_profile(model, training, reference[count - 1 - rank]);
    }
#pragma omp parallel for
    for (uint32_t v = 0; v < insights->slice->version_count; v++) {
        LevelInsight *level = &insights->levels[v];
        level->weak = level->strong = 0;
        for (int i = 0; i < STAND_INS; i++) {
            level->weak += model_predict(model, weak[i], v).attempts / STAND_INS;
            level->strong += model_predict(model, strong[i], v).attempts / STAND_INS;
        }
    }
    for (int i = 0; i < STAND_INS; i++) {
        free(weak[i]);
        free(strong[i]);
    }
}

static void measure_levels(Insights *insights, const Model *model)
{
    const Slice *slice = insights->slice;
    VersionTotals *totals = training_totals(&slice->pairs);
    insights->levels = NEW(LevelInsight, slice->version_count);
    for (uint32_t v = 0; v < slice->version_count; v++) {
        double mean = stats_ratio(totals[v].sum, totals[v].won);
        double squares = fmax(totals[v].squares - totals[v].sum * mean, 0);
        insights->levels[v] = (LevelInsight){stats_ratio(squares, totals[v].won - 1) / mean, NAN,
                                             NAN, model->origin[v] == ORIGIN_UNWON};
    }
    free(totals);
}

static void rank_levels(Insights *insights)
{
    const Slice *slice = insights->slice;
    float *gaps = NEW(float, slice->version_count);
    insights->by_gap = NEW(uint32_t, slice->live_count);
    for (uint32_t i = 0; i < slice->live_count; i++) {
        uint32_t v = slice->live[i];
        gaps[v] = (float)(insights->levels[v].weak - insights->levels[v].strong);
        if (insights_can_judge(insights, OF_LEVELS, v))
            insights->by_gap[insights->gap_count++] = v;
    }
    sort_indices(insights->by_gap, insights->gap_count, gaps, -1);
    free(gaps);
}

Insights *insights_build(const Slice *slice, const Model *model, const Training *training,
                         const Factors *factors, Progress *progress, Error *error)
{
    progress_begin(progress, "Reading the factors", 0);
    Insights *insights = NEW(Insights, 1);
    insights->slice = slice;
    insights->factors = factors;
    list_players(insights);
    measure_levels(insights, model);
    uint32_t count, *reference = rank_players(insights, &count);
    if (count > 0)
        compare_fifths(insights, model, training, reference, count);
    free(reference);
    rank_levels(insights);
    const MeaningSource source = {slice, factors, insights->furthest, insights->least_levels,
                                  training->features ? training->features->spawn_weights : NULL};
    if (meanings_find(insights->meanings, &source, model, training, progress, error)) {
        insights->findings = findings_build(&source, insights->meanings);
        return insights;
    }
    insights_free(insights);
    return NULL;
}

void insights_free(Insights *insights)
{
    if (!insights)
        return;
    findings_free(&insights->findings);
    free(insights->levels);
    free(insights->by_gap);
    free(insights->players);
    free(insights->by_skill);
    free(insights->percentiles);
    free(insights->furthest);
    free(insights);
}

bool insights_can_judge(const Insights *insights, Subject subject, uint32_t index)
{
    return insights_table(insights, subject)->observed[index] >=
           (subject == OF_LEVELS ? INSIGHTS_LEAST_PLAYERS : insights->least_levels);
}

/* The doubt is that of a typical player's log odds, since their factors are white. */
Sureness insights_sureness(const Insights *insights, uint32_t version)
{
    double squares = 0;
    for (int parameter = 0; parameter <= insights->factors->factors; parameter++)
        squares += pow(factors_odds_doubt(insights->factors, version, parameter), 2);
    if (!insights_can_judge(insights, OF_LEVELS, version) || sqrt(squares) > ROUGH_DOUBT)
        return SURE_GUESS;
    return sqrt(squares) <= FIRM_DOUBT ? SURE_FIRM : SURE_ROUGH;
}

/* The players' factors are centred, uncorrelated and of unit variance, so the plain distance
 * between two levels is the root mean square difference of their predictions. */
static double distance_between(const Factors *factors, uint32_t a, uint32_t b)
{
    double sum = 0;
    for (int parameter = 0; parameter <= factors->factors; parameter++) {
        const float *values = factors_column(&factors->levels, parameter);
        sum += (double)(values[a] - values[b]) * (values[a] - values[b]);
    }
    return sqrt(sum);
}

size_t insights_neighbours(const Insights *insights, uint32_t version, Neighbour *nearest,
                           size_t count)
{
    const Version *versions = insights->slice->versions;
    size_t found = 0;
    for (uint32_t i = 0; i < insights->gap_count; i++) {
        uint32_t other = insights->by_gap[i];
        if (versions[other].level == versions[version].level)
            continue;
        Neighbour next = {other, distance_between(insights->factors, version, other)};
        size_t at = found;
        found += found < count;
        for (; at > 0 && nearest[at - 1].distance > next.distance; at--)
            if (at < count)
                nearest[at] = nearest[at - 1];
        if (at < count)
            nearest[at] = next;
    }
    return found;
}
