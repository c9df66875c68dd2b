/* What a kind of player model provides. To add one, define a ModelOps in a file of its own, declare
 * it below, and give it a row in model_ops.c. */
#ifndef PLAYERS_MODELS_MODEL_OPS_H
#define PLAYERS_MODELS_MODEL_OPS_H

#include "base/buffer.h"
#include "base/progress.h"
#include "config/config.h"
#include "players/models/prediction.h"
#include "players/models/trace.h"
#include "players/models/training.h"

enum { MODEL_MAX_FACTORS = 32 };

typedef struct {
    ModelKind kind; /* not MODEL_AUTO */
    int factors, sweeps, trees, seed;
} ModelOptions;

/* The head of each kind's own struct. All but the trace is filled in by model_head. */
typedef struct {
    ModelOptions options;
    uint32_t version_count;
    ParameterOrigin *origin; /* by version */
    uint32_t stale_versions; /* played, but new since a stored model was trained */
    Trace trace;             /* empty for a model with no sampler */
} Model;

/* What a model makes of one player. Release with free(). */
typedef struct {
    size_t observed; /* the player's pairs */
    double values[]; /* the kind's own */
} Profile;

/* How a stored model's versions stand to today's. */
typedef struct {
    const Training *training;
    uint32_t stored_count;
    const uint32_t *stored; /* for each of the training's versions; NO_ID for one never learned */
} Renumbering;

/* A kind's struct begins with a Model. `train` and `decode` allocate it zeroed, with `head` copied
 * into that place, and return NULL on failure. model_free releases the head's arrays. */
typedef struct {
    const char *name;
    bool player_features, factors;
    bool censors; /* it learns from pairs with no win */

    Model *(*train)(const Model *head, const Training *training, Progress *progress, Error *error);
    Profile *(*fold_in)(const Model *model, const Pair *history, size_t count,
                        const float *features);
    Prediction (*predict)(const Model *model, const Profile *profile, uint32_t version);
    void (*free)(Model *model);

    /* Optional: the same as `predict` for each pair's version, where that can be done faster. */
    void (*predict_many)(const Model *model, const Profile *profile, const Pair *pairs,
                         size_t count, Prediction *predictions);

    /* Both NULL for a kind that cannot be stored. */
    void (*encode)(const Model *model, const Training *training, Buffer *out);
    Model *(*decode)(const Model *head, Cursor *in, const Renumbering *versions);
} ModelOps;

extern const ModelOps model_baseline, model_forest, model_fm, model_fm_features, model_fm_logit;

const ModelOps *model_ops(ModelKind kind);

/* How many of a version's pairs the kind learns from. */
double model_usable_pairs(ModelKind kind, const VersionTotals *totals);

/* A head with a new `origin`, given for each version whether the model has learned it. */
Model model_head(const ModelOptions *options, const Training *training, const VersionTotals *totals,
                 const bool *learned);

/* With room for `count` zeroed values. */
Profile *profile_new(size_t count);

#endif
