/* Builds a block of features a column at a time. */
#ifndef PLAYERS_MODELS_FEATURE_BLOCK_H
#define PLAYERS_MODELS_FEATURE_BLOCK_H

#include "players/models/features.h"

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

/* The levels' block, for features_build. */
MUST_CHECK bool level_features_build(Features *features, const FeatureSource *source, Error *error);

#endif
