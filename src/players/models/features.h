/* What the forest and fm-features know of players and levels besides their ids: Table 1 of
 * "Personalized Game Difficulty Prediction Using Factorization Machines". */
#ifndef PLAYERS_MODELS_FEATURES_H
#define PLAYERS_MODELS_FEATURES_H

#include "data/counts/slice.h"

enum {
    FEATURES_OBSERVED = 30, /* levels; the paper's features did best with 30 to 50 */
    FEATURES_LIMIT = 64,    /* columns in a block; attributes past it are left out */
};

/* Every column has mean 0 and variance 1 over the rows that are known, and an absent value is 0,
 * so a row of zeros is the average player or level. Constant columns are left out: a block may
 * have no columns at all. A category is one column for each of its commonest values. */
typedef struct {
    uint32_t row_count;
    int width;
    float *values;                                           /* `width` for each row */
    TextList names;                                          /* of the columns */
    double centres[FEATURES_LIMIT], spreads[FEATURES_LIMIT]; /* value = (raw - centre) / spread */
} FeatureBlock;

typedef struct {
    FeatureBlock players; /* by the game's player numbers */
    FeatureBlock levels;  /* by version */
    int observed;
    int attempts_column; /* of the players' mean attempts; -1 if left out */
    int mean_column;     /* of the levels' mean attempts, which a new level lacks; likewise */
} Features;

typedef struct {
    const Slice *slice;
    const Pairs *pairs;            /* the training pairs: no other attempt reaches a feature */
    const Slice *bots;             /* playtests; may be NULL */
    const TextList *spawn_weights; /* columns of the levels table; may be NULL */
    int observed;     /* a player's features are means over this many first levels; 0 chooses */
    bool levels_only; /* leaves the players' block without columns, which saves a walk */
} FeatureSource;

/* NULL if cancelled, or if a column of spawn weights is missing or not numeric. */
MUST_CHECK Features *features_build(const FeatureSource *source, Progress *progress, Error *error);
void features_free(Features *features);

static inline const float *features_row(const FeatureBlock *block, uint32_t row)
{
    return block->values + (size_t)row * block->width;
}

/* Writes the row of a player known only by their history. What it does not tell is average. */
void features_of_history(const Features *features, const Pair *history, size_t count, float *row);

#endif
