/* The inside of fm, fm-features and fm-logit: a few draws from the posterior, spread over the
 * second half of the sweeps. A prediction folds the player into each draw, and averages. */
#ifndef PLAYERS_MODELS_FM_H
#define PLAYERS_MODELS_FM_H

#include "players/models/likelihood.h"
#include "players/models/model.h"

enum { MAX_DRAWS = 32 };

typedef struct {
    Model model;
    const Likelihood *likelihood;
    Draw draws[MAX_DRAWS];
    int draw_count;
    double *doubt; /* by version: the variance of a score that a cold start adds */
} Fm;

/* Runs the sampler, and fills in the draws and the trace. False if cancelled. */
MUST_CHECK bool fm_sample(Fm *fm, const Training *training, Progress *progress, Error *error);

void fm_write(const Model *model, const Training *training, Buffer *out);

/* Fills in the draws of the versions that were stored. False for damaged bytes. */
MUST_CHECK bool fm_read(Fm *fm, Cursor *in, const Renumbering *versions);

#endif
