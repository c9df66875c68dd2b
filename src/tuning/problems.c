#include "tuning/problems.h"

#include "base/memory.h"
#include "tuning/search.h"

/* A level's leavers are a problem at so many times the usual, and so far out that a game passes
 * the bar by chance one time in forty, by a t distribution: as in the search. */
static const double LEAVERS_RATIO = 1.5, LEAVERS_CHANCE = 0.025, LEAVERS_FREEDOM = 40;

static int worst_first(const void *left, const void *right)
{
    const Problem *a = left, *b = right;
    if (fmax(a->lost, -1) != fmax(b->lost, -1)) /* NaN comes last */
        return fmax(a->lost, -1) > fmax(b->lost, -1) ? -1 : 1;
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
    Search search = {
        .model = model, .slice = model->slice, .targets = targets, .problems = problems};
    search_open(&search);
    problems->searched = search.count;
    problems->has_targets = targets->count > 0;
    search_targets(&search);
    search_spikes(&search);
    search_reactions(&search);
    search_luck(&search);
    search_drift(&search);
    rank(problems, model->slice);
    search_close(&search);
    return problems;
}

static double players_lost(const Problem *problem, const Journey *journey)
{
    const Version *versions = journey->slice->versions;
    double lost = 0;
    for (uint32_t at = versions[problem->version].position;
         at <= versions[problem->last_version].position; at++)
        lost += journey->path[at] == NO_ID ? NAN : journey->levels[journey->path[at]].lost;
    return 1000 * lost;
}

/* The search sees only those who leave without winning, and needs many levels to judge them by. The
 * journey sees all who leave. */
static void add_leavers(Problems *ranked, const Problems *searched, const Journey *journey)
{
    for (uint32_t position = 0; position < journey->length; position++) {
        const uint32_t version = journey->path[position];
        if (version == NO_ID || !journey->slice->versions[version].live)
            continue;
        const JourneyLevel *level = &journey->levels[version];
        const Problem *known = problems_of(searched, version, NULL);
        while (known && known->kind != PROBLEM_CHURN)
            known = problems_of(searched, version, known);
        if (known || !(level->left.seen > LEAVERS_RATIO * level->left.expected) ||
            outliers_chance(level->left.surprise, LEAVERS_FREEDOM) >
                LEAVERS_CHANCE / journey->length)
            continue;
        RESERVE(ranked->items, ranked->capacity, ranked->count + 1);
        ranked->items[ranked->count++] =
            (Problem){PROBLEM_CHURN,
                      version,
                      version,
                      .observed = level->left.seen / level->watched,
                      .expected = level->left.expected / level->watched,
                      .players = journey->slice->versions[version].reached};
    }
}

Problems *problems_rank(const Problems *problems, const Journey *journey)
{
    Problems *ranked = COPY(Problems, problems, 1);
    ranked->items = COPY(Problem, problems->items, problems->count);
    ranked->capacity = problems->count;
    if (!journey->active_as_lost)
        add_leavers(ranked, problems, journey);
    for (Problem *problem = ranked->items; problem < ranked->items + ranked->count; problem++) {
        problem->lost = players_lost(problem, journey);
        ranked->has_losses |= !isnan(problem->lost);
    }
    rank(ranked, journey->slice);
    return ranked;
}

void problems_free(Problems *problems)
{
    if (!problems)
        return;
    free(problems->items);
    free(problems->worst);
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

static double lost_a_level(const Problem *problem, const Slice *slice)
{
    return problem->lost / (slice->versions[problem->last_version].position -
                            slice->versions[problem->version].position + 1);
}

const Problem *problems_most_urgent(const Problems *problems, const Slice *slice)
{
    const Problem *urgent = problems->count ? problems->items : NULL;
    for (size_t i = 1; i < problems->count; i++)
        if (lost_a_level(&problems->items[i], slice) > lost_a_level(urgent, slice))
            urgent = &problems->items[i];
    return urgent;
}
