#include "players/models/model_ops.h"

#include "base/memory.h"

const ModelOps *model_ops(ModelKind kind)
{
    static const ModelOps *const KINDS[MODEL_AUTO] = {
        [MODEL_BASELINE] = &model_baseline,
        [MODEL_FOREST] = &model_forest,
        [MODEL_FM] = &model_fm,
        [MODEL_FM_FEATURES] = &model_fm_features,
        [MODEL_FM_LOGIT] = &model_fm_logit,
    };
    return KINDS[kind];
}

double model_usable_pairs(ModelKind kind, const VersionTotals *totals)
{
    return model_ops(kind)->censors ? totals->pairs : totals->won;
}

Model model_head(const ModelOptions *options, const Training *training, const VersionTotals *totals,
                 const bool *learned)
{
    const uint32_t count = training->pairs->version_count;
    const Model head = {
        .options = *options, .version_count = count, .origin = NEW(ParameterOrigin, count)};
    for (uint32_t v = 0; v < count; v++) {
        const uint32_t before = training->items[v].previous;
        if (learned[v])
            head.origin[v] = ORIGIN_PLAYED;
        else if (totals[v].wins == 0 && totals[v].attempts >= ATTEMPTS_CAP)
            head.origin[v] = ORIGIN_UNWON;
        else
            head.origin[v] =
                before < v && head.origin[before] <= ORIGIN_PREVIOUS ? ORIGIN_PREVIOUS : ORIGIN_NEW;
    }
    return head;
}

Profile *profile_new(size_t count)
{
    return memory_new(1, sizeof(Profile) + count * sizeof(double));
}
