/* A stored model, in the pieces of base/codec.h:
 *
 *     the format's number, the kind's name, the factors, sweeps, trees and seed
 *     the number of versions; for each its level, name and limit, and 1 if it was learned
 *     the number of sweeps traced, how many were burn-in, and the trace as doubles
 *     the kind's own part
 *     the 64-bit FNV-1a hash of all the above
 *
 * Project files keep these for ever: a change needs a new format number and a reader for the old.
 */
#include <limits.h>
#include <string.h>

#include "base/codec.h"
#include "base/memory.h"
#include "players/models/model.h"

enum { MODEL_FORMAT = 1 };

static uint64_t hash_of(const char *bytes, size_t length)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)bytes[i]) * UINT64_C(0x100000001b3);
    return hash;
}

void model_encode(const Model *model, const Training *training, Buffer *out)
{
    const ModelOptions *options = &model->options;
    const size_t start = out->length;
    codec_put_number(out, MODEL_FORMAT);
    codec_put_sized_text(out, model_name(options->kind));
    codec_put_number(out, options->factors);
    codec_put_number(out, options->sweeps);
    codec_put_number(out, options->trees);
    codec_put_number(out, options->seed);
    codec_put_number(out, model->version_count);
    for (uint32_t v = 0; v < model->version_count; v++) {
        codec_put_sized_text(out, training->items[v].level);
        codec_put_sized_text(out, training->items[v].name);
        codec_put_number(out, training->items[v].limit);
        codec_put_number(out, model->origin[v] == ORIGIN_PLAYED);
    }
    codec_put_number(out, model->trace.count);
    codec_put_number(out, model->trace.burn_in);
    buffer_add(out, model->trace.values, model->trace.count * sizeof(double));
    model_ops(options->kind)->encode(model, training, out);
    const uint64_t hash = hash_of(out->bytes + start, out->length - start);
    buffer_add(out, &hash, sizeof hash);
}

static bool damaged(Error *error)
{
    return error_set(error, ERROR_DATA, "the stored model is damaged; train it again");
}

/* Leaves the cursor on what lies between the format's number and the hash. */
static bool open_bytes(Cursor *in, Error *error)
{
    uint64_t hash;
    if (in->left < sizeof hash)
        return damaged(error);
    in->left -= sizeof hash;
    memcpy(&hash, in->bytes + in->left, sizeof hash);
    const bool intact = hash == hash_of(in->bytes, in->left);
    if (codec_get_number(in, 1, UINT32_MAX) > MODEL_FORMAT)
        return error_set(
            error, ERROR_DATA,
            "the stored model comes from a later levelscope; upgrade, or train it again");
    return intact || damaged(error);
}

static ModelOptions read_options(Cursor *in)
{
    ModelOptions options = {.kind = MODEL_AUTO};
    char *name = codec_get_sized_text(in);
    for (ModelKind kind = 0; kind < MODEL_AUTO; kind++)
        if (model_can_be_stored(kind) && strcmp(name, model_name(kind)) == 0)
            options.kind = kind;
    free(name);
    in->failed |= options.kind == MODEL_AUTO;
    options.factors = (int)codec_get_number(in, 0, MODEL_MAX_FACTORS);
    options.sweeps = (int)codec_get_number(in, 0, INT_MAX);
    options.trees = (int)codec_get_number(in, 0, INT_MAX);
    options.seed = (int)codec_get_number(in, 0, INT_MAX);
    return options;
}

/* Numbers the distinct keys in order. */
static uint32_t key_number(Names *keys, const char *level, const char *name, uint32_t limit)
{
    char *key = text_format("%u %zu %s%s", limit, strlen(level), level, name);
    const uint32_t number = names_add(keys, key, strlen(key));
    free(key);
    return number;
}

/* For each of today's versions, the learned one with its key. */
static uint32_t *read_versions(Cursor *in, const Training *training, uint32_t stored_count)
{
    const uint32_t count = training->pairs->version_count;
    Names keys = {0};
    uint32_t *stored = NEW(uint32_t, count), *by_key = NEW(uint32_t, count);
    for (uint32_t v = 0; v < count; v++) {
        const Item *item = &training->items[v];
        stored[v] = key_number(&keys, item->level, item->name, item->limit);
        by_key[v] = NO_ID;
    }
    const uint32_t known = keys.count;
    for (uint32_t s = 0; s < stored_count && !in->failed; s++) {
        char *level = codec_get_sized_text(in), *name = codec_get_sized_text(in);
        const uint32_t key = key_number(&keys, level, name, codec_get_number(in, 0, INT_MAX));
        if (codec_get_number(in, 0, 1) && key < known)
            by_key[key] = s;
        free(level);
        free(name);
    }
    for (uint32_t v = 0; v < count; v++)
        stored[v] = by_key[stored[v]];
    free(by_key);
    names_free(&keys);
    return stored;
}

static void read_trace(Cursor *in, Trace *trace)
{
    trace->count = codec_get_count(in);
    trace->burn_in = codec_get_number(in, 0, trace->count);
    trace->values = NEW(double, trace->count);
    codec_get_doubles(in, trace->values, trace->count);
}

/* False if no version was stored. */
static bool make_head(const ModelOptions *options, const Renumbering *versions, Model *head)
{
    const Pairs *pairs = versions->training->pairs;
    VersionTotals *totals = training_totals(pairs);
    bool *learned = NEW(bool, pairs->version_count), any = false;
    uint32_t stale = 0;
    for (uint32_t v = 0; v < pairs->version_count; v++) {
        learned[v] = versions->stored[v] != NO_ID;
        any |= learned[v];
        stale += !learned[v] && model_usable_pairs(options->kind, &totals[v]) > 0;
    }
    *head = model_head(options, versions->training, totals, learned);
    head->stale_versions = stale;
    free(learned);
    free(totals);
    return any;
}

static Model *read_model(Cursor *in, const ModelOptions *options, const Renumbering *versions,
                         Error *error)
{
    Model head, *model = NULL;
    if (make_head(options, versions, &head)) {
        read_trace(in, &head.trace);
        model = model_ops(options->kind)->decode(&head, in, versions);
        if (!model)
            damaged(error);
    } else {
        error_format(error, ERROR_DATA,
                     "the stored model knows none of these levels; train it again");
    }
    if (!model) {
        free(head.origin);
        free(head.trace.values);
    }
    return model;
}

Model *model_decode(const void *bytes, size_t length, const Training *training, Error *error)
{
    Cursor in = {.bytes = bytes, .left = length};
    if (!open_bytes(&in, error))
        return NULL;
    const ModelOptions options = read_options(&in);
    const uint32_t stored_count = codec_get_count(&in);
    uint32_t *stored = read_versions(&in, training, stored_count);
    Model *model = NULL;
    if (in.failed)
        damaged(error);
    else
        model = read_model(&in, &options, &(Renumbering){training, stored_count, stored}, error);
    free(stored);
    return model;
}
