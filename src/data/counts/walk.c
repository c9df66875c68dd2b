/* A slice keeps no rows, so a walk settles them again. */
#include "data/counts/slice.h"

#include <math.h>

#include "base/memory.h"
#include "data/counts/counting_rules.h"

/* One thread's room. */
typedef struct {
    Settler settler;
    Attempt *attempts;
    float *features;
    size_t attempt_capacity, feature_capacity;
} Walker;

typedef struct {
    Pass pass;
    Rules rules;
    HistoryVisitor *visitor;
    Walker *walkers;
} WalkPass;

static const float *spread_features(const Logged *logged, float *features, size_t count)
{
    const Block *block = logged->block;
    for (size_t i = 0; i < count; i++)
        features[i] = NAN;
    for (size_t i = 0; i < block->feature_count; i++)
        if (block->feature_ids[i] < count)
            features[block->feature_ids[i]] =
                block->features[(size_t)logged->index * block->feature_count + i];
    return count ? features : NULL;
}

static void walk_history(Pass *self, const History *history)
{
    const WalkPass *pass = (WalkPass *)self;
    if (history->player == NO_ID)
        return;
    Walker *walker = &pass->walkers[history->thread];
    const size_t width = pass->rules.catalogue->histories.game->features.count;
    const Play *plays = settler_settle(&walker->settler, &pass->rules, history);
    RESERVE(walker->attempts, walker->attempt_capacity, history->count);
    RESERVE(walker->features, walker->feature_capacity, history->count * width);
    size_t count = 0;
    for (size_t i = 0; i < history->count; i++) {
        const Play *play = &plays[i];
        if (play->within && history->rows[i].block->shape == SHAPE_ATTEMPTS)
            walker->attempts[count++] = (Attempt){
                .time = play->row->time,
                .version = play->version,
                .group = play->row->group,
                .number = play->number,
                .moves = play->row->moves_used,
                .boosters = play->row->boosters > 0 ? play->row->boosters : 0,
                .outcome = play->row->outcome,
                .bought = play->bought,
                .replay = play->replay,
                .counted = play->counted,
                .features = spread_features(&history->rows[i], walker->features + i * width, width),
            };
    }
    if (count)
        pass->visitor->visit(pass->visitor, history->player, walker->attempts, count);
}

static bool walk_catalogue(const Catalogue *catalogue, const Filter *filter,
                           HistoryVisitor *visitor, Progress *progress, Error *error)
{
    const int threads = histories_threads(0);
    WalkPass pass = {.pass = {.visit = walk_history, .threads = threads},
                     .visitor = visitor,
                     .walkers = NEW(Walker, threads)};
    progress_begin(progress, "Following players", catalogue->histories.game->row_count);
    const bool ok = rules_init(&pass.rules, catalogue, filter, error) &&
                    histories_visit(&catalogue->histories, &pass.pass, progress, error);
    for (Walker *walker = pass.walkers; walker < pass.walkers + threads; walker++) {
        settler_free(&walker->settler);
        free(walker->attempts);
        free(walker->features);
    }
    free(pass.walkers);
    return ok;
}

bool slice_walk(const Slice *slice, HistoryVisitor *visitor, Progress *progress, Error *error)
{
    if (!slice->has.histories)
        return true;
    Catalogue catalogue = {0};
    const bool ok = game_load(slice->game, progress, error) &&
                    catalogue_build(&catalogue, slice->game, slice->unit, progress, error) &&
                    walk_catalogue(&catalogue, &slice->filter, visitor, progress, error);
    catalogue_free(&catalogue);
    return ok;
}
