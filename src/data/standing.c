#include "data/standing.h"

#include "base/memory.h"
#include "base/stats.h"

enum { SAMPLED_PLAYERS = 1024 }; /* at least; puts a cut within about 1.5% of the players */

#define PRIOR_VARIANCE (10.0 / 3) /* that of ten attempts without ties */

typedef struct {
    Pass pass;
    const Standings *standings;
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

void standings_add(const Standings *standings, uint32_t stratum, const Row *row, Merit *merit)
{
    const Ranks *ranks = &standings->ranks[stratum];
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
            standings_add(pass->standings, census_find(pass->standings->census, row), row, &merit);
    }
    const Time start = play_first_time(history);
    pass->skills[history->player / self->stride] = merit.variance > 0 ? skill_of(merit) : NAN;
    pass->starts[history->player / self->stride] = start == TIME_NONE ? NAN : (double)start;
}

bool standings_build(Standings *standings, const Catalogue *catalogue, Progress *progress,
                     Error *error)
{
    const Census *census = &catalogue->census;
    *standings = (Standings){.census = census, .ranks = NEW(Ranks, census->count)};
    for (uint32_t i = 0; i < census->count; i++)
        standings->ranks[i] = rank_endings(&census->strata[i].ends);

    const size_t players = catalogue->histories.game->players.count;
    const uint32_t stride = MAX(players / SAMPLED_PLAYERS, 1);
    const size_t count = (players + stride - 1) / stride;
    SamplePass pass = {{sample_player, histories_threads(0), stride},
                       standings,
                       NEW(double, count),
                       NEW(double, count)};
    const bool ok = histories_visit(&catalogue->histories, &pass.pass, progress, error);
    for (int band = 1; band < SKILL_BANDS; band++)
        standings->skill_cuts[band - 1] =
            stats_quantile(pass.skills, count, (double)band / SKILL_BANDS);
    for (int cohort = 1; cohort < COHORTS; cohort++)
        standings->start_cuts[cohort - 1] =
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

int standings_band(const Standings *standings, Merit all, Merit level)
{
    const Merit others = {all.score - level.score, all.variance - level.variance};
    return others.variance > 0
               ? cuts_below(standings->skill_cuts, SKILL_BANDS - 1, skill_of(others))
               : SKILL_BANDS / 2;
}

int standings_cohort(const Standings *standings, Time first_time)
{
    return cuts_below(standings->start_cuts, COHORTS - 1, (double)first_time);
}

void standings_free(Standings *standings)
{
    for (uint32_t i = 0; standings->ranks && i < standings->census->count; i++)
        free(standings->ranks[i].wins);
    free(standings->ranks);
    *standings = (Standings){0};
}
