#include "engine/learner.h"

#include "base/memory.h"

Learner *learner_build(const FeatureSource *source, const ModelOptions *options, Progress *progress,
                       Error *error)
{
    Learner *learner = NEW(Learner, 1);
    learner->items = training_items(source->slice);
    learner->features = features_build(source, progress, error);
    learner->training = (Training){source->pairs, learner->items, learner->features};
    if (learner->features)
        learner->model = model_train(&learner->training, options, progress, error);
    if (learner->model)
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
