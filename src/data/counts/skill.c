#include "data/counts/skill.h"

#include "base/memory.h"
#include "base/stats.h"

enum { SAMPLED_PLAYERS = 1024 }; /* at least; puts a cut within about 1.5% of the players */

#define PRIOR_VARIANCE (10.0 / 3) /* that of ten attempts without ties */

typedef struct {
    Pass pass;
    const SkillScale *skill_scale;
    double *skills, *starts;
} SamplePass;

static double cube(double x)
{
    return x * x * x;
}

/* With ties of shares p, the variance of the ranks is (1 - sum of p^3) / 3. */
static Ranks rank_endings(const Histogram *ends)
{
    const double all = (double)MAX(ends->attempt_count, 1), won = (double)ends->win_count / all;
    Ranks ranks = {NEW(float, ends->size), (float)(1 - won), (float)-won, 0};
    int64_t measured = 0;
    for (int moves = 0; moves < ends->size; moves++)
        measured += ends->wins[moves];
    double faster = 0, ties = cube(1 - won) + (measured ? 0 : cube(won));
    for (int moves = 0; measured && moves < ends->size; moves++) {
        const double share = won * (double)ends->wins[moves] / (double)measured;
        ranks.wins[moves] = (float)(1 - 2 * faster - share);
        faster += share;
        ties += cube(share);
    }
    ranks.variance = (float)((1 - ties) / 3);
    return ranks;
}

void skill_scale_add(const SkillScale *skill_scale, uint32_t stratum, const Row *row, Merit *merit)
{
    const Ranks *ranks = &skill_scale->ranks[stratum];
    if (row->boosters > 0 || (row->outcome == OUTCOME_QUIT && row->extra_moves <= 0))
        return;
    float score = ranks->failure;
    if (row->outcome == OUTCOME_WIN && row->extra_moves <= 0)
        score = row->moves_used >= 0 ? ranks->wins[row->moves_used] : ranks->blind_win;
    merit->score += (double)row->count * score;
    merit->variance += (double)row->count * ranks->variance;
}

static double skill_of(Merit merit)
{
    return merit.score / (merit.variance + PRIOR_VARIANCE);
}

static void sample_player(Pass *self, const History *history)
{
    const SamplePass *pass = (SamplePass *)self;
    if (history->player == NO_ID)
        return;
    Merit merit = {0};
    for (size_t i = 0; i < history->count; i++) {
        const Row *row = history->rows[i].row;
        if (history->rows[i].block->shape != SHAPE_TOTALS)
            skill_scale_add(pass->skill_scale, endings_find(pass->skill_scale->endings, row), row,
                            &merit);
    }
    const Time start = play_first_time(history);
    pass->skills[history->player / self->stride] = merit.variance > 0 ? skill_of(merit) : NAN;
    pass->starts[history->player / self->stride] = start == TIME_NONE ? NAN : (double)start;
}

bool skill_scale_build(SkillScale *skill_scale, const Catalogue *catalogue, Progress *progress,
                       Error *error)
{
    const Endings *endings = &catalogue->endings;
    *skill_scale = (SkillScale){.endings = endings, .ranks = NEW(Ranks, endings->count)};
    for (uint32_t i = 0; i < endings->count; i++)
        skill_scale->ranks[i] = rank_endings(&endings->strata[i].ends);

    const size_t players = catalogue->histories.game->players.count;
    const uint32_t stride = MAX(players / SAMPLED_PLAYERS, 1);
    const size_t count = (players + stride - 1) / stride;
    SamplePass pass = {{sample_player, histories_threads(0), stride},
                       skill_scale,
                       NEW(double, count),
                       NEW(double, count)};
    const bool ok = histories_visit(&catalogue->histories, &pass.pass, progress, error);
    for (int band = 1; band < SKILL_BANDS; band++)
        skill_scale->skill_cuts[band - 1] =
            stats_quantile(pass.skills, count, (double)band / SKILL_BANDS);
    for (int cohort = 1; cohort < COHORTS; cohort++)
        skill_scale->start_cuts[cohort - 1] =
            stats_quantile(pass.starts, count, (double)cohort / COHORTS);
    free(pass.skills);
    free(pass.starts);
    return ok;
}

static int cuts_below(const double *cuts, int count, double value)
{
    int below = 0;
    for (int i = 0; i < count; i++)
        below += cuts[i] < value;
    return below;
}

int skill_scale_band(const SkillScale *skill_scale, Merit all, Merit level)
{
    const Merit others = {all.score - level.score, all.variance - level.variance};
    return others.variance > 0
               ? cuts_below(skill_scale->skill_cuts, SKILL_BANDS - 1, skill_of(others))
               : SKILL_BANDS / 2;
}

int skill_scale_cohort(const SkillScale *skill_scale, Time first_time)
{
    return cuts_below(skill_scale->start_cuts, COHORTS - 1, (double)first_time);
}

void skill_scale_free(SkillScale *skill_scale)
{
    for (uint32_t i = 0; skill_scale->ranks && i < skill_scale->endings->count; i++)
        free(skill_scale->ranks[i].wins);
    free(skill_scale->ranks);
    *skill_scale = (SkillScale){0};
}
