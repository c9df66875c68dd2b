/* A factorization machine's parameters in one canonical form, and each player's skill.
 *
 *     prediction = level's w + player's w + sum over f of (level's v_f * player's v_f)
 *
 * in attempts, or for fm-logit in log odds of failing, plus the player's drift times the level's
 * progress. Players' w are centred. Their factors are centred, of unit variance, uncorrelated with
 * each other and with w, ordered by variance explained, and signed so that a higher one means more
 * attempts. A factor in which the players do not differ is 0 throughout. */
#ifndef PLAYERS_EXPLAIN_FACTORS_H
#define PLAYERS_EXPLAIN_FACTORS_H

#include "players/models/model.h"

/* The versions or the players, numbered as in the training. */
typedef struct {
    uint32_t count;
    uint32_t *observed; /* pairs that the model can use; with none, the rest is a guess */
    float *attempts;    /* their mean target; NaN if none was won */
    float *values;      /* by parameter, then by row: see factors_column */
} FactorTable;

typedef struct {
    ModelKind kind;
    int factors;
    FactorTable levels, players;
    float *skill; /* by player: mean predicted attempts over the live versions; lower is stronger */

    /* The standard error of each of the levels' values, laid out like them; NaN from too few draws.
     */
    float *doubt;

    /* NULL but for fm-logit. Drift holds every effect that is linear in progress, except that which
     * goes with v1, and is centred. */
    float *drift;    /* by player: the change in log odds from the first level to the last */
    float *progress; /* by version, from -1/2 to 1/2 */

    /* Of the variance between players on a level, the share of w, then of v1, v2, ... */
    double explained[1 + MODEL_MAX_FACTORS];
} Factors;

/* One pass or a few over the pairs. Fails for a kind without factors. */
MUST_CHECK Factors *factors_build(const Model *model, const Training *training, Progress *progress,
                                  Error *error);
void factors_free(Factors *factors);

/* Puts factors into the form above, changing no prediction, and fills in `explained`. Rows with
 * nothing observed are converted, but carry no weight. */
void factors_make_canonical(Factors *factors);

/* Every row's w for parameter 0, v1 for 1, and so on. */
static inline float *factors_column(const FactorTable *table, int parameter)
{
    return table->values + (size_t)parameter * table->count;
}

static inline float factors_doubt(const Factors *factors, uint32_t version, int parameter)
{
    return factors->doubt[(size_t)parameter * factors->levels.count + version];
}

/* A version's parameter, and its standard error, in about log odds of failing whatever the model:
 * in attempts, a hard level's factors are large only because it is hard. */
double factors_odds(const Factors *factors, uint32_t version, int parameter);
double factors_odds_doubt(const Factors *factors, uint32_t version, int parameter);

/* The mean parameters of some players. All zeros is the average player. */
typedef struct {
    double values[1 + MODEL_MAX_FACTORS], drift;
} TypicalPlayer;

TypicalPlayer factors_typical(const Factors *factors, const uint32_t *players, uint32_t count);

/* The log odds that such a player fails an attempt at a version. */
double factors_log_odds(const Factors *factors, uint32_t version, const TypicalPlayer *player);

/* The attempts that such a player needs to pass a version. */
double factors_attempts(const Factors *factors, uint32_t version, const TypicalPlayer *player);

#endif
