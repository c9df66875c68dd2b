#include "engine/learner.h"

#include "base/memory.h"

static bool suits(const ModelOptions *stored, const Config *config)
{
    return (stored->factors == config->model.factors || !list_has(&config->given, "factors")) &&
           (stored->sweeps == config->model.sweeps || !list_has(&config->given, "sweeps")) &&
           (stored->seed == config->model.seed || !list_has(&config->given, "seed"));
}

static void adopt(Learner *learner, const StoredModel *stored, const Config *config)
{
    Error why;
    Model *model =
        model_decode(stored->bytes.bytes, stored->bytes.length, &learner->training, &why);
    if (!model)
        list_add(&learner->warnings,
                 "The stored %s model cannot be used, so another was trained: %s.", stored->name,
                 why.message);
    if (!model || !suits(&model->options, config)) {
        model_free(model);
        return;
    }
    learner->model = model;
    learner->stored = true;
    learner->stale = stored->stale;
    if (stored->stale)
        list_add(&learner->warnings,
                 "The player model is older than the data; 'levelscope train' renews it.");
}

static bool obtain_model(Learner *learner, const LearnerSource *source, const ModelOptions *options,
                         Progress *progress, Error *error)
{
    StoredModel stored = {.name = model_name(options->kind)};
    const bool ok =
        !source->project || project_model(source->project, &source->slice->filter, &stored, error);
    if (ok && stored.bytes.length)
        adopt(learner, &stored, source->config);
    buffer_free(&stored.bytes);
    if (ok && !learner->model)
        learner->model = model_train(&learner->training, options, progress, error);
    return learner->model;
}

Learner *learner_build(const LearnerSource *source, Progress *progress, Error *error)
{
    const ModelOptions options = model_options(&source->config->model, source->automatic);
    const FeatureSource features = {.slice = source->slice,
                                    .pairs = &source->slice->pairs,
                                    .bots = source->bots,
                                    .spawn_weights = &source->config->model.spawn_weights,
                                    .levels_only = !model_needs_player_features(options.kind)};
    Learner *learner = NEW(Learner, 1);
    learner->items = training_items(source->slice);
    learner->features = features_build(&features, progress, error);
    learner->training = (Training){features.pairs, learner->items, learner->features};
    if (learner->features && obtain_model(learner, source, &options, progress, error))
        return learner;
    learner_free(learner);
    return NULL;
}

void learner_free(Learner *learner)
{
    if (!learner)
        return;
    model_free(learner->model);
    features_free(learner->features);
    list_free(&learner->warnings);
    free(learner->items);
    free(learner);
}
