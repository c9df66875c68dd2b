#include "store/stored_models.h"

#include <stdlib.h>
#include <string.h>

#include "base/codec.h"

/* A model is of the attempts that the filter's dates, cohort and group let in. */
static char *model_part(const char *name, const Filter *filter)
{
    Filter scope = *filter;
    scope.churn_days = FILTER_DEFAULT.churn_days;
    scope.unit = FILTER_DEFAULT.unit;
    scope.aid = FILTER_DEFAULT.aid;
    scope.count_quits = FILTER_DEFAULT.count_quits;
    scope.count_replays = scope.count_outdated = false;
    scope.first_attempt = scope.last_attempt = 0;
    char *terms = filter_describe(&scope);
    char *part = text_format("model/%s%s%s", name, *terms ? " " : "", terms);
    free(terms);
    return part;
}

static uint32_t revision_of(const Buffer *bytes)
{
    uint32_t revision = 0;
    if (bytes->length >= sizeof revision)
        memcpy(&revision, bytes->bytes + bytes->length - sizeof revision, sizeof revision);
    return revision;
}

/* Release d83122b left a model in the file when an import that it had learnt from was removed. */
bool stored_model_read(const Archive *archive, const Filter *filter, StoredModel *model,
                       Error *error)
{
    char *part = model_part(model->name, filter);
    Buffer *bytes = &model->bytes;
    const bool ok = archive_find(archive, part, bytes, error);
    const uint32_t revision = revision_of(bytes);
    if (bytes->length > sizeof revision && manifest_holds(&archive->manifest, revision))
        bytes->length -= sizeof revision;
    else
        buffer_free(bytes);
    model->stale = bytes->length && revision != archive->revision;
    free(part);
    return ok;
}

bool stored_model_write(Archive *archive, const Filter *filter, const StoredModel *model,
                        uint32_t revision, Error *error)
{
    char *part = model_part(model->name, filter);
    Buffer bytes = {0};
    buffer_add(&bytes, model->bytes.bytes, model->bytes.length);
    PUT(&bytes, revision);
    const bool ok = archive_put_buffer(archive, part, &bytes, error);
    free(part);
    return ok;
}

bool stored_models_carry(Archive *to, const Archive *from, const Manifest *manifest, int *dropped,
                         Error *error)
{
    TextList parts = {0};
    Buffer bytes = {0};
    bool ok = archive_list(from, "model/*", &parts, error);
    for (size_t i = 0; ok && i < parts.count; i++) {
        ok = archive_get(from, parts.items[i], &bytes, error);
        if (ok && manifest_holds(manifest, revision_of(&bytes)))
            ok = archive_put_buffer(to, parts.items[i], &bytes, error);
        else
            ++*dropped;
    }
    buffer_free(&bytes);
    list_free(&parts);
    return ok;
}
