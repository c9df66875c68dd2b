#include "tuning/problems.h"

#include "base/memory.h"
#include "tuning/search.h"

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
