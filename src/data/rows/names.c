#include "data/rows/names.h"

#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/stats.h"

enum { FIRST_SLOTS = 64, SHORT_NAME = 7 };

/* A short name is its own key, so finding it never reads the text. */
struct NameSlot {
    uint64_t key;
    uint32_t id;
};

/* The length and the bytes of a short name; else a hash, with a top bit that none of those has. */
static inline uint64_t key_of(const char *name, size_t length)
{
    uint64_t key = length, word;
    if (length <= SHORT_NAME) {
        for (size_t i = 0; i < length; i++)
            key = key << 8 | (unsigned char)name[i];
        return key;
    }
    for (size_t at = 0; at < length; at += sizeof word) {
        memcpy(&word, name + MIN(at, length - sizeof word), sizeof word);
        key = random_mix(key ^ word);
    }
    return key | UINT64_C(1) << 63;
}

/* Fibonacci hashing. */
static size_t home_of(const Names *names, uint64_t key)
{
    return key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - __builtin_ctzll(names->slot_count));
}

static bool is_named(const Names *names, uint32_t id, const char *name, size_t length)
{
    const size_t end = id + 1 < names->count ? names->offsets[id + 1] : names->text.length;
    return end - names->offsets[id] == length + 1 &&
           memcmp(names_get(names, id), name, length) == 0;
}

/* The slot that holds the name, or the empty one where it belongs. */
static inline NameSlot *slot_of(const Names *names, uint64_t key, const char *name, size_t length)
{
    for (size_t at = home_of(names, key);; at = (at + 1) & (names->slot_count - 1)) {
        NameSlot *slot = &names->slots[at];
        if (slot->id == NO_ID ||
            (slot->key == key && (length <= SHORT_NAME || is_named(names, slot->id, name, length))))
            return slot;
    }
}

static void empty_slots(Names *names)
{
    for (size_t at = 0; at < names->slot_count; at++)
        names->slots[at].id = NO_ID;
}

static void grow_slots(Names *names)
{
    NameSlot *old = names->slots;
    const size_t old_count = names->slot_count;
    names->slot_count = old_count ? 2 * old_count : FIRST_SLOTS;
    names->slots = NEW(NameSlot, names->slot_count);
    empty_slots(names);
    for (size_t i = 0; i < old_count; i++) {
        if (old[i].id == NO_ID)
            continue;
        size_t at = home_of(names, old[i].key);
        while (names->slots[at].id != NO_ID)
            at = (at + 1) & (names->slot_count - 1);
        names->slots[at] = old[i];
    }
    free(old);
}

uint32_t names_add(Names *names, const char *name, size_t length)
{
    if (2 * (size_t)names->count >= names->slot_count)
        grow_slots(names);
    const uint64_t key = key_of(name, length);
    NameSlot *slot = slot_of(names, key, name, length);
    if (slot->id == NO_ID) {
        RESERVE(names->offsets, names->capacity, (size_t)names->count + 1);
        names->offsets[names->count] = names->text.length;
        buffer_add(&names->text, name, length);
        buffer_add(&names->text, "", 1);
        *slot = (NameSlot){key, names->count++};
    }
    return slot->id;
}

void names_add_all(Names *names, const Names *more)
{
    for (uint32_t id = 0; id < more->count; id++)
        names_add(names, names_get(more, id), strlen(names_get(more, id)));
}

uint32_t names_find(const Names *names, const char *name)
{
    const size_t length = strlen(name);
    return names->count ? slot_of(names, key_of(name, length), name, length)->id : NO_ID;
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
