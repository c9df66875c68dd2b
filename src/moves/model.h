/* The move model of a whole game: each version's fit, and its forecast at any limit. A model does
 * not change once built, and any number of threads may read it. */
#ifndef MOVES_MODEL_H
#define MOVES_MODEL_H

#include "data/counts/slice.h"
#include "moves/fit.h"
#include "moves/forecast.h"
#include "moves/guess.h"
#include "moves/mix.h"
#include "moves/shipped.h"
#include "moves/tail.h"

#define MOVES_LIMIT_TRAIT "log_limit"

/* One version of a level. */
typedef struct {
    Fit fit;
    double randomness;     /* the rank of its scale among the live levels, from 0 to 1; else NaN */
    const Histogram *bots; /* its playtests; NULL if there are none */
    Fit bot_fit;
    Basis guessed_from; /* BASIS_NONE once the level's own players speak for it */
    Guess guess;
} LevelFit;

typedef struct {
    const Slice *slice; /* borrowed, as is the bots' slice */
    FitKind kind;       /* of the fits; the forecast does not depend on it */
    LevelFit *levels;   /* one for each of the slice's versions */

    FeatureBlock traits; /* the levels table's attributes and the limit, by version */
    Cumulative *cumulatives;
    Tail *tails, *plain_tails;
    Mix *mixes;
    bool failures_heard; /* goal_left has a say in the tails */
    Shipped shipped;
} MoveModel;

/* `bots` may be NULL. NULL only when cancelled. */
MUST_CHECK MoveModel *moves_build(const Slice *slice, const Slice *bots, FitKind kind,
                                  Progress *progress, Error *error);
void moves_free(MoveModel *model);

/* Whether the game has any evidence of what another limit would do: moves, or shipped changes. */
static inline bool moves_can_forecast(const MoveModel *model)
{
    return model->slice->has.moves || reaction_is_telling(&model->shipped.reaction);
}

/* Where a version's slider starts: its limit, or, if it has none, the most moves that a win took,
 * or the limit at which about half would win. 0 when it has none of these. */
int moves_limit(const MoveModel *model, uint32_t version);

/* The rate at a limit from 1 to MAX_MOVES. It equals the observed rate at today's limit, and never
 * falls as the limit rises. Without moves it goes only as far as the shipped changes did, and
 * without players it is for SKILL_ALL only. It takes about a microsecond. */
Forecast moves_forecast(const MoveModel *model, uint32_t version, int limit, Skill skill);

/* The same under another reaction than the game's own, such as one learnt without some change. */
Forecast moves_forecast_under(const MoveModel *model, const Reaction *reaction, uint32_t version,
                              int limit, Skill skill);

/* The change in log odds from a version's limit to another, if players did not react. */
Shifts moves_shifts(const MoveModel *model, uint32_t version, int limit);

/* The state of the game's forecasts at an ordinary distance from an ordinary level's limit. */
Trust moves_trust(const MoveModel *model);

/* The rate as it was seen, with its interval. Where players gave up on a level with no limit, this
 * is lower than the forecast, which is of players who go on. */
Forecast moves_observed(const MoveModel *model, uint32_t version, Skill skill);

/* The share of today's attempts that would win on each move from 0 to size - 1 if there were no
 * limit: the histogram's bars, and past the limit the forecast's own tail. Zero if not known. */
void moves_shares(const MoveModel *model, uint32_t version, Skill skill, int size, double *shares);

/* The attempts of one skill group, for the caller to free; empty if players are not known. */
Histogram moves_histogram(const MoveModel *model, uint32_t version, Skill skill);

/* What is known of a skill group's wins, for the caller to free. */
Cumulative moves_cumulative(const MoveModel *model, uint32_t version, Skill skill);

typedef struct {
    double mean, variance;
} MovesLeft;

/* Of the wins within a version's limit; NaN without a limit or without wins. */
MovesLeft moves_left(const Version *level);

/* The share of a version's failures that ended short of its limit, and that no limit gains; NaN
 * without a limit or without failures. */
double moves_early_share(const MoveModel *model, uint32_t version);

/* The moves within which the fastest 5% of a version's bots win; NaN without playtests. */
double moves_fast_bots(const MoveModel *model, uint32_t version);

/* The share of a version's bots that win within a limit; NaN without playtests. */
double moves_bots_rate(const MoveModel *model, uint32_t version, int limit);

/* A guess for every version from BASIS_BOTS or BASIS_ATTRIBUTES, for the caller to free. No level's
 * own attempts enter its guess. */
Guess *moves_guess_levels(const MoveModel *model, Basis source);

/* The last step of moves_build. */
void moves_guess_new_levels(MoveModel *model);

#endif
