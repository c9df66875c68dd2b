#include "data/names.h"

#include <string.h>

#include "base/memory.h"
#include "base/random.h"

enum { FIRST_SLOTS = 64 };

static uint64_t hash(const char *name, size_t length)
{
    uint64_t sum = length, word;
    for (; length >= sizeof word; name += sizeof word, length -= sizeof word) {
        memcpy(&word, name, sizeof word);
        sum = random_mix(sum ^ word);
    }
    for (word = 0; length; length--)
        word = word << 8 | (unsigned char)*name++;
    return random_mix(sum ^ word);
}

static size_t length_of(const Names *names, uint32_t id)
{
    const size_t end = id + 1 < names->count ? names->offsets[id + 1] : names->text.length;
    return end - names->offsets[id] - 1;
}

/* The slot that holds the name, or the empty one where it belongs. */
static uint32_t *slot_of(const Names *names, const char *name, size_t length)
{
    const size_t mask = names->slot_count - 1;
    for (size_t at = hash(name, length) & mask;; at = (at + 1) & mask) {
        const uint32_t id = names->slots[at];
        if (id == NO_ID ||
            (length_of(names, id) == length && memcmp(names_get(names, id), name, length) == 0))
            return &names->slots[at];
    }
}

static void empty_slots(Names *names)
{
    for (size_t at = 0; at < names->slot_count; at++)
        names->slots[at] = NO_ID;
}

static void grow_slots(Names *names)
{
    names->slot_count = names->slot_count ? 2 * names->slot_count : FIRST_SLOTS;
    names->slots = memory_resize(names->slots, names->slot_count, sizeof *names->slots);
    empty_slots(names);
    for (uint32_t id = 0; id < names->count; id++)
        *slot_of(names, names_get(names, id), length_of(names, id)) = id;
}

uint32_t names_add(Names *names, const char *name, size_t length)
{
    if (2 * (size_t)names->count >= names->slot_count)
        grow_slots(names);
    uint32_t *slot = slot_of(names, name, length);
    if (*slot == NO_ID) {
        RESERVE(names->offsets, names->capacity, (size_t)names->count + 1);
        names->offsets[names->count] = names->text.length;
        buffer_add(&names->text, name, length);
        buffer_add(&names->text, "", 1);
        *slot = names->count++;
    }
    return *slot;
}

void names_add_all(Names *names, const Names *more)
{
    for (uint32_t id = 0; id < more->count; id++)
        names_add(names, names_get(more, id), strlen(names_get(more, id)));
}

uint32_t names_find(const Names *names, const char *name)
{
    return names->count ? *slot_of(names, name, strlen(name)) : NO_ID;
}

const char *names_get(const Names *names, uint32_t id)
{
    return id < names->count ? names->text.bytes + names->offsets[id] : "";
}

void names_clear(Names *names)
{
    names->count = 0;
    names->text.length = 0;
    empty_slots(names);
}

void names_free(Names *names)
{
    buffer_free(&names->text);
    free(names->offsets);
    free(names->slots);
    *names = (Names){0};
}
