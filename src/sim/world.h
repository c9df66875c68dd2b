/* A demo game that has been designed and tuned, and is ready for its players. */
#ifndef SIM_WORLD_H
#define SIM_WORLD_H

#include "sim/playtest.h"

typedef struct {
    SimSettings settings; /* with the defaults filled in */
    SimLevel *levels;
    Playtest *playtests;
} World;

/* False only when cancelled. Free the world either way. */
MUST_CHECK bool world_build(World *world, const SimSettings *settings, Progress *progress,
                            Error *error);
void world_free(World *world);

typedef struct BatchSink {
    bool (*take)(struct BatchSink *self, const Batch *batch, Error *error);
} BatchSink;

/* These hand over their rows in order, one batch at a time. */
MUST_CHECK bool world_play(const World *world, BatchSink *sink, Progress *progress, Error *error);
MUST_CHECK bool world_playtests(const World *world, BatchSink *sink, Error *error);

#endif
