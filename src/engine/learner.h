/* A player model together with what it needs to predict for a slice's players. */
#ifndef ENGINE_LEARNER_H
#define ENGINE_LEARNER_H

#include "players/explain/factors.h"
#include "store/project.h"

typedef struct {
    Training training;
    Model *model;
    bool stored; /* read from the project file, not trained now */
    bool stale;  /* stored before the project's last import or removal */
    TextList warnings;

    Item *items; /* what the training borrows */
    Features *features;
} Learner;

typedef struct {
    const Config *config;
    ModelKind automatic; /* the kind to use unless the config names one */
    const Slice *slice, *bots;
    Project *project; /* where a stored model may be; NULL to train one in any case */
} LearnerSource;

/* A stored model serves unless the user set an option to another value than it was trained with. */
MUST_CHECK Learner *learner_build(const LearnerSource *source, Progress *progress, Error *error);
void learner_free(Learner *learner);

#endif
