#include "data/counts/slice.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"
#include "data/rows/ids.h"
#include "data/versions/catalogue.h"

const char *slice_level_id(const Slice *slice, uint32_t version)
{
    return names_get(&slice->levels, slice->versions[version].level);
}

const char *slice_attribute(const Slice *slice, uint32_t version, const char *column)
{
    return attribute_text(attributes_find(&slice->game->level_table, column),
                          slice->versions[version].table_row);
}

/* As it is typed, or else as the reader would have spelled it. */
static uint32_t find_level(const Slice *slice, const char *level)
{
    size_t length = strlen(level);
    const char *start = id_of_level(level, &length);
    char *plain = text_format("%.*s", (int)length, start);
    const uint32_t typed = names_find(&slice->levels, level);
    const uint32_t id = typed != NO_ID ? typed : names_find(&slice->levels, plain);
    free(plain);
    return id;
}

bool slice_is_established(const Slice *slice, uint32_t version)
{
    enum { FAR_BUSIER = 10 };
    const Version *own = &slice->versions[version];
    if (!own->live || own->all_attempts > HANDFUL)
        return own->live;
    for (uint32_t v = slice->newest[own->level]; v != NO_ID; v = slice->versions[v].previous)
        if (slice->versions[v].live &&
            slice->versions[v].all_attempts > FAR_BUSIER * MAX(own->all_attempts, 1))
            return false;
    return true;
}

/* The reader spells version 2.0 as 2. */
static bool is_named(const Version *version, const char *name)
{
    size_t length = strlen(name);
    id_plain(name, &length);
    return strcmp(version->name, name) == 0 ||
           (strlen(version->name) == length && strncmp(version->name, name, length) == 0);
}

uint32_t slice_find(const Slice *slice, const char *level, const char *name)
{
    const uint32_t id = find_level(slice, level);
    for (uint32_t v = id == NO_ID ? NO_ID : slice->newest[id]; v != NO_ID;
         v = slice->versions[v].previous)
        if (name ? is_named(&slice->versions[v], name) : slice_is_established(slice, v))
            return v;
    return NO_ID;
}

Time slice_counted_from(const Slice *slice)
{
    return slice->filter.count_outdated ? TIME_NONE : slice->step.time;
}

const char *slice_unit_name(const Slice *slice)
{
    return slice->unit == UNIT_SECONDS ? "seconds" : "moves";
}

double slice_rate(const Slice *slice, uint32_t version)
{
    const Histogram *moves = &slice->versions[version].moves;
    const int limit = slice->versions[version].limit;
    const int64_t wins =
        moves->win_count - (limit ? histogram_wins(moves, limit + 1, MAX_MOVES) : 0);
    return slice->has.failures ? stats_ratio((double)wins, (double)moves->attempt_count) : NAN;
}

Slice *slice_new(const Catalogue *catalogue, const Filter *filter)
{
    Slice *slice = NEW(Slice, 1);
    *slice = (Slice){.game = catalogue->game,
                     .catalogue = catalogue,
                     .filter = *filter,
                     .unit = catalogue->setups.unit,
                     .first_time = TIME_NONE,
                     .last_time = TIME_NONE,
                     .version_count = catalogue->version_count,
                     .level_count = catalogue->level_count,
                     .step = steps_last(&catalogue->steps, filter->since, filter->until)};
    names_add_all(&slice->levels, &catalogue->levels);
    return slice;
}

void slice_index(Slice *slice)
{
    slice->live = NEW(uint32_t, slice->version_count);
    slice->newest = NEW(uint32_t, slice->level_count);
    for (uint32_t v = 0; v < slice->version_count; v++) {
        slice->newest[slice->versions[v].level] = v;
        if (slice->versions[v].live)
            slice->live[slice->live_count++] = v;
    }
}

void slice_free(Slice *slice)
{
    if (!slice)
        return;
    versions_free(slice->versions, slice->version_count);
    names_free(&slice->levels);
    free(slice->live);
    free(slice->newest);
    pairs_free(&slice->pairs);
    free(slice->lifetimes);
    catalogue_free(slice->own_catalogue);
    free(slice);
}
