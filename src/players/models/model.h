/* The player models: how many attempts will this player need on this version of a level?
 *
 * A model holds what it learned about the levels and about the population, and no player. Any
 * player, trained on or new, is folded in from their pairs as a Profile. So a model is small, and
 * a stored one outlives the imports that add or remove players. Models and profiles do not change
 * once built, borrow nothing, and may be read by any number of threads. */
#ifndef PLAYERS_MODELS_MODEL_H
#define PLAYERS_MODELS_MODEL_H

#include "players/models/model_ops.h"

/* What MODEL_AUTO stands for. */
#define MODEL_FOR_FACTORS MODEL_FM
#define MODEL_FOR_PREDICTIONS MODEL_FM_LOGIT

/* The config's options; `automatic` is the kind to use for MODEL_AUTO. */
ModelOptions model_options(const ModelConfig *config, ModelKind automatic);

/* As --model spells it. */
const char *model_name(ModelKind kind);

/* Whether the kind reads the players' features, which cost a walk over the attempts. */
bool model_needs_player_features(ModelKind kind);
bool model_has_factors(ModelKind kind);
bool model_can_be_stored(ModelKind kind);

/* Whether the kind learns from pairs with no win too. */
bool model_counts_unwon(ModelKind kind);

/* NULL when cancelled, or when there is no pair to learn from. */
MUST_CHECK Model *model_train(const Training *training, const ModelOptions *options,
                              Progress *progress, Error *error);
void model_free(Model *model);

/* Folds a player in. The history is in version order, and may be empty: that is a player of whom
 * nothing is known. `features` is a row of the players' features, or NULL. */
Profile *model_fold_in(const Model *model, const Pair *history, size_t count,
                       const float *features);

/* The same for one of the training's players; NO_ID is a player of whom nothing is known. */
Profile *model_profile(const Model *model, const Training *training, uint32_t player);

/* About a microsecond. For the interval and the chance of being stuck, see prediction.h. */
Prediction model_predict(const Model *model, const Profile *profile, uint32_t version);

/* The same for the version of each of these pairs. */
void model_predict_many(const Model *model, const Profile *profile, const Pair *pairs, size_t count,
                        Prediction *predictions);

/* Appends the model, with its versions keyed by the level, name and limit of the training's. */
void model_encode(const Model *model, const Training *training, Buffer *out);

/* The stored model, renumbered to the versions of `training`, whose data may since have changed.
 * Versions that it never saw start cold. NULL for damaged bytes, a later format, or no
 * version in common. */
MUST_CHECK Model *model_decode(const void *bytes, size_t length, const Training *training,
                               Error *error);

#endif
