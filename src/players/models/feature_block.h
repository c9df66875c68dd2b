/* The features of all players, or of all levels, built a column at a time. */
#ifndef PLAYERS_MODELS_FEATURE_BLOCK_H
#define PLAYERS_MODELS_FEATURE_BLOCK_H

#include "base/list.h"
#include "data/rows/attributes.h"

enum { FEATURES_LIMIT = 64 }; /* columns in a block; attributes past it are left out */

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

static inline const float *features_row(const FeatureBlock *block, uint32_t row)
{
    return block->values + (size_t)row * block->width;
}

void feature_block_free(FeatureBlock *block);

/* Starts as {.block = an empty block with its row_count}. */
typedef struct {
    FeatureBlock *block;
    float *columns[FEATURES_LIMIT];
} BlockBuilder;

/* A value for each row, NaN if absent. Returns the column's index; -1 if it is left out. */
int block_add(BlockBuilder *builder, const char *name, const double *values);

/* `rows` gives each row of the block its row of the attribute's table, or NO_ID. */
void block_add_attribute(BlockBuilder *builder, const Attribute *attribute, const uint32_t *rows);

/* Fills in the block's values, and releases the builder. */
void block_finish(BlockBuilder *builder);

#endif
