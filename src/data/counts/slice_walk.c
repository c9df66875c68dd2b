/* A slice keeps no rows, so a walk classifies them again. */
#include "data/counts/slice.h"

#include <math.h>

#include "base/memory.h"
#include "data/counts/skill.h"

/* One thread's room. */
typedef struct {
    Classifier classifier;
    SkillScore *scores; /* by level */
    Attempt *attempts;
    float *features;
    size_t attempt_capacity, feature_capacity;
} Walker;

typedef struct {
    Pass pass;
    PlayRules rules;
    SkillScale skill_scale;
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
    const size_t width = pass->rules.catalogue->game->features.count;
    const Play *plays = classifier_run(&walker->classifier, &pass->rules, history);
    RESERVE(walker->attempts, walker->attempt_capacity, history->count);
    RESERVE(walker->features, walker->feature_capacity, history->count * width);
    if (!walker->scores)
        walker->scores = NEW(SkillScore, pass->rules.catalogue->level_count);
    const SkillScore score = skill_score(&pass->skill_scale, plays, history->count, walker->scores);
    size_t count = 0;
    for (size_t i = 0; i < history->count; i++) {
        const Play *play = &plays[i];
        const double skill = skill_apart(score, walker->scores[play->row->level]);
        if (play->within && history->rows[i].block->shape == SHAPE_ATTEMPTS)
            walker->attempts[count++] = (Attempt){
                .time = play->row->time,
                .version = play->version,
                .group = play->row->group,
                .number = play->number,
                .moves = play->row->moves_used,
                .boosters = play->row->boosters > 0 ? play->row->boosters : 0,
                .pre_boosters = play->row->pre_boosters > 0 ? play->row->pre_boosters : 0,
                .in_game_boosters =
                    play->row->in_game_boosters > 0 ? play->row->in_game_boosters : 0,
                .outcome = play->row->outcome,
                .won = play->ending.won,
                .bought = play->ending.bought,
                .replay = play->replay,
                .eligible = play->eligible,
                .outdated = play->outdated,
                .counted = play->counted,
                .skill = (float)skill,
                .band = skill_band(&pass->skill_scale, skill),
                .features = spread_features(&history->rows[i], walker->features + i * width, width),
            };
    }
    if (count)
        pass->visitor->visit(pass->visitor, history->player, walker->attempts, count);
}

bool slice_walk(const Slice *slice, HistoryVisitor *visitor, Progress *progress, Error *error)
{
    if (!slice->has.histories)
        return true;
    if (!game_load(slice->game, progress, error))
        return false;
    const Catalogue *catalogue = slice->catalogue;
    const int threads = histories_threads(0);
    WalkPass pass = {.pass = {.visit = walk_history, .threads = threads},
                     .visitor = visitor,
                     .walkers = NEW(Walker, threads)};
    bool ok = play_rules_init(&pass.rules, catalogue, &slice->filter, error) &&
              skill_scale_build(&pass.skill_scale, catalogue, progress, error);
    play_rules_outdate(&pass.rules, slice->versions, slice_counted_from(slice));
    progress_begin(progress, "Following players", slice->game->row_count);
    ok = ok && histories_visit(&catalogue->histories, &pass.pass, progress, error);
    for (Walker *walker = pass.walkers; walker < pass.walkers + threads; walker++) {
        classifier_free(&walker->classifier);
        free(walker->scores);
        free(walker->attempts);
        free(walker->features);
    }
    free(pass.walkers);
    play_rules_free(&pass.rules);
    skill_scale_free(&pass.skill_scale);
    return ok;
}
