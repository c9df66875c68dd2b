#include "input/rows/source.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"

enum { MAX_REASONS = 20 }; /* every unknown outcome is a reason of its own */

void rejection_note(Rejection *rejection, uint64_t line, const char *value)
{
    if (rejection->count++)
        return;
    rejection->line = line;
    snprintf(rejection->value, sizeof rejection->value, "%s", value);
    text_clean(rejection->value);
}

static Rejection *rejection_for(Source *source, const char *reason)
{
    if (!source->rejections)
        source->rejections = NEW(Rejection, MAX_REASONS);
    for (size_t i = 0; i < source->rejection_count; i++)
        if (strcmp(source->rejections[i].reason, reason) == 0 || i == MAX_REASONS - 1)
            return &source->rejections[i];
    Rejection *added = &source->rejections[source->rejection_count++];
    *added = (Rejection){0};
    snprintf(added->reason, sizeof added->reason, "%s",
             source->rejection_count == MAX_REASONS ? "other reasons" : reason);
    return added;
}

void source_set_aside(Source *source, const char *reason, uint64_t line, const char *value)
{
    source->set_aside++;
    rejection_note(rejection_for(source, reason), line, value);
}

static void absorb_rejection(Rejection *sum, const Rejection *part, uint64_t lines_before)
{
    if (part->count == 0)
        return;
    rejection_note(sum, lines_before + part->line, part->value);
    sum->count += part->count - 1;
}

void source_absorb(Source *source, Source *chunk, uint64_t lines_before)
{
    source->kept += chunk->kept;
    source->skipped += chunk->skipped;
    source->set_aside += chunk->set_aside;
    for (Role role = 0; role < ROLE_NONE; role++)
        source->filled[role] += chunk->filled[role];
    for (size_t i = 0; i < chunk->rejection_count; i++) {
        const Rejection *part = &chunk->rejections[i];
        absorb_rejection(rejection_for(source, part->reason), part, lines_before);
    }
    absorb_rejection(&source->presumed, &chunk->presumed, lines_before);
    *chunk = (Source){.rejections = chunk->rejections};
}

const char *source_shape_name(const Source *source)
{
    static const char *const names[] = {
        [SHAPE_ATTEMPTS] = "attempts",
        [SHAPE_COUNTED] = "counted rows",
        [SHAPE_TOTALS] = "totals",
        [SHAPE_SUMMARY] = "level summaries",
    };
    return names[source->shape];
}

void source_free(Source *source)
{
    free(source->path);
    list_free(&source->columns);
    free(source->rejections);
    *source = (Source){0};
}
