/* A player model together with what it needs to predict for a slice's players. */
#ifndef ENGINE_LEARNER_H
#define ENGINE_LEARNER_H

#include "players/factors.h"

typedef struct {
    Training training;
    Model *model;
    bool stored; /* read from the project file, not trained now */
    bool stale;  /* stored before the project's last import or removal */
    TextList warnings;

    Item *items; /* what the training borrows */
    Features *features;
} Learner;

/* NULL on failure. */
MUST_CHECK Learner *learner_build(const FeatureSource *source, const ModelOptions *options,
                                  Progress *progress, Error *error);
void learner_free(Learner *learner);

#endif
