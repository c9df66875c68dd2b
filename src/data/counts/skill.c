#include "data/counts/skill.h"

#include <limits.h>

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
static Ranks rank_ends(const Histogram *ends)
{
    const double all = (double)MAX(ends->attempt_count, 1), won = (double)ends->win_count / all;
    Ranks ranks = {ends, NEW(float, ends->bin_count), (float)(1 - won), (float)-won, 0};
    const int64_t measured = histogram_wins(ends, 0, MAX_MOVES);
    double faster = 0, ties = cube(1 - won) + (measured ? 0 : cube(won));
    for (int i = 0; measured && i < ends->bin_count; i++) {
        const double share = won * (double)ends->bins[i].wins / (double)measured;
        ranks.wins[i] = (float)(1 - 2 * faster - share);
        faster += share;
        ties += cube(share);
    }
    ranks.variance = (float)((1 - ties) / 3);
    return ranks;
}

/* Does not touch the bins of a histogram that has them all: that would miss the cache. */
static inline int find_bin(const Histogram *ends, int moves)
{
    if (moves < 0)
        return INT_MAX;
    return ends->bin_count == ends->size ? moves : histogram_find(ends, moves);
}

/* The ranks are of endings as logged, so that is how an attempt is read here too. */
static inline SkillScore score_row(const SkillScale *skill_scale, uint32_t setup, const Row *row)
{
    const Ranks *ranks = &skill_scale->ranks[setup];
    const Ending ending = ending_of(row, false);
    if (!ending_is_unaided(ending))
        return (SkillScore){0};
    const int bin = find_bin(ranks->ends, row->moves_used);
    /* Picked by index, since a branch on winning cannot be predicted. */
    const float rank[] = {ranks->failure,
                          bin < ranks->ends->bin_count ? ranks->wins[bin] : ranks->blind_win};
    return (SkillScore){(double)row->count * rank[ending.won],
                        (double)row->count * ranks->variance};
}

static void add_score(SkillScore *sum, SkillScore part)
{
    sum->score += part.score;
    sum->variance += part.variance;
}

SkillScore skill_score(const SkillScale *skill_scale, const Play *plays, size_t count,
                       SkillScore *by_level)
{
    SkillScore all = {0};
    for (size_t i = 0; i < count; i++)
        by_level[plays[i].row->level] = (SkillScore){0};
    for (const Play *play = plays; play < plays + count; play++) {
        if (play->totals)
            continue;
        const SkillScore own = score_row(skill_scale, play->setup, play->row);
        add_score(&by_level[play->row->level], own);
        add_score(&all, own);
    }
    return all;
}

static double skill_of(SkillScore score)
{
    return score.variance > 0 ? score.score / (score.variance + PRIOR_VARIANCE) : NAN;
}

static void sample_player(Pass *self, const History *history)
{
    const SamplePass *pass = (SamplePass *)self;
    if (history->player == NO_ID)
        return;
    SkillScore score = {0};
    for (size_t i = 0; i < history->count; i++) {
        const Row *row = history->rows[i].row;
        if (history->rows[i].block->shape != SHAPE_TOTALS)
            add_score(&score, score_row(pass->skill_scale,
                                        setups_find(pass->skill_scale->setups, row), row));
    }
    const Time start = history_first_time(history);
    pass->skills[history->player / self->stride] = skill_of(score);
    pass->starts[history->player / self->stride] = start == TIME_NONE ? NAN : (double)start;
}

bool skill_scale_build(SkillScale *skill_scale, const Catalogue *catalogue, Progress *progress,
                       Error *error)
{
    const Setups *setups = &catalogue->setups;
    *skill_scale = (SkillScale){.setups = setups, .ranks = NEW(Ranks, setups->count)};
    for (uint32_t i = 0; i < setups->count; i++)
        skill_scale->ranks[i] = rank_ends(&setups->items[i].ends);

    const size_t players = catalogue->game->players.count;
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

double skill_apart(SkillScore all, SkillScore level)
{
    return skill_of((SkillScore){all.score - level.score, all.variance - level.variance});
}

int skill_band(const SkillScale *skill_scale, double skill)
{
    return isnan(skill) ? SKILL_BANDS / 2
                        : cuts_below(skill_scale->skill_cuts, SKILL_BANDS - 1, skill);
}

int skill_scale_cohort(const SkillScale *skill_scale, Time first_time)
{
    return cuts_below(skill_scale->start_cuts, COHORTS - 1, (double)first_time);
}

void skill_scale_free(SkillScale *skill_scale)
{
    for (uint32_t i = 0; skill_scale->ranks && i < skill_scale->setups->count; i++)
        free(skill_scale->ranks[i].wins);
    free(skill_scale->ranks);
    *skill_scale = (SkillScale){0};
}
