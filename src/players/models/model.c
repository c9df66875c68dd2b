#include "players/models/model.h"

#include "base/memory.h"

/* Of failing a version that nobody has won: under one attempt in 100 wins, give or take much. */
static const double UNWON_LOG_ODDS = 5, UNWON_VARIANCE = 1;

ModelOptions model_options(const ModelConfig *config, ModelKind automatic)
{
    return (ModelOptions){.kind = config->model == MODEL_AUTO ? automatic : config->model,
                          .factors = config->factors,
                          .sweeps = config->sweeps,
                          .trees = config->trees,
                          .seed = config->seed};
}

const char *model_name(ModelKind kind)
{
    return model_ops(kind)->name;
}

bool model_needs_player_features(ModelKind kind)
{
    return model_ops(kind)->player_features;
}

bool model_has_factors(ModelKind kind)
{
    return model_ops(kind)->factors;
}

bool model_counts_unwon(ModelKind kind)
{
    return model_ops(kind)->censors;
}

bool model_can_be_stored(ModelKind kind)
{
    return model_ops(kind)->encode != NULL;
}

/* NULL if no version has a pair that the kind can use. */
static bool *learnable_versions(ModelKind kind, const VersionTotals *totals, uint32_t count,
                                Error *error)
{
    bool *learnable = NEW(bool, count), any = false, played = false;
    for (uint32_t v = 0; v < count; v++) {
        learnable[v] = model_usable_pairs(kind, &totals[v]) > 0;
        any |= learnable[v];
        played |= totals[v].pairs > 0;
    }
    if (any)
        return learnable;
    free(learnable);
    if (played)
        error_format(error, ERROR_DATA,
                     "%s learns from wins, and no player has won a level; try --model fm-logit",
                     model_name(kind));
    else
        error_format(error, ERROR_DATA,
                     "the player model needs attempts with a player column, and there are none");
    return NULL;
}

Model *model_train(const Training *training, const ModelOptions *options, Progress *progress,
                   Error *error)
{
    VersionTotals *totals = training_totals(training->pairs);
    bool *learnable =
        learnable_versions(options->kind, totals, training->pairs->version_count, error);
    const Model head = learnable ? model_head(options, training, totals, learnable) : (Model){0};
    free(learnable);
    free(totals);
    if (!head.origin)
        return NULL;
    Model *model = model_ops(options->kind)->train(&head, training, progress, error);
    if (!model)
        free(head.origin);
    return model;
}

void model_free(Model *model)
{
    if (!model)
        return;
    free(model->origin);
    free(model->trace.values);
    model_ops(model->options.kind)->free(model);
}

Profile *model_fold_in(const Model *model, const Pair *history, size_t count, const float *features)
{
    Profile *profile = model_ops(model->options.kind)->fold_in(model, history, count, features);
    profile->observed = count;
    return profile;
}

Profile *model_profile(const Model *model, const Training *training, uint32_t player)
{
    const Pairs *pairs = training->pairs;
    if (player >= pairs->player_count)
        return model_fold_in(model, NULL, 0, NULL);
    Pair *history = NEW(Pair, pairs_observed(pairs, player));
    const size_t count = pairs_history(pairs, player, history);
    Profile *profile = model_fold_in(model, history, count, training_player_row(training, player));
    free(history);
    return profile;
}

static Prediction with_origin(Prediction prediction, ParameterOrigin origin)
{
    if (origin == ORIGIN_UNWON)
        prediction = prediction_from_odds(UNWON_LOG_ODDS, UNWON_VARIANCE);
    prediction.origin = origin;
    return prediction;
}

Prediction model_predict(const Model *model, const Profile *profile, uint32_t version)
{
    return with_origin(model_ops(model->options.kind)->predict(model, profile, version),
                       model->origin[version]);
}

void model_predict_many(const Model *model, const Profile *profile, const Pair *pairs, size_t count,
                        Prediction *predictions)
{
    const ModelOps *ops = model_ops(model->options.kind);
    if (ops->predict_many)
        ops->predict_many(model, profile, pairs, count, predictions);
    for (size_t i = 0; i < count; i++)
        predictions[i] = with_origin(
            ops->predict_many ? predictions[i] : ops->predict(model, profile, pairs[i].version),
            model->origin[pairs[i].version]);
}
