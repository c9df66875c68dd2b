#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

static void *checked(void *memory)
{
    if (!memory) {
        fputs("levelscope: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *memory_new(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size));
}

void *memory_copy(const void *source, size_t count, size_t size)
{
    void *copy = memory_resize(NULL, count, size);
    return count ? memcpy(copy, source, count * size) : copy;
}

void *memory_resize(void *memory, size_t count, size_t size)
{
    return checked(count > SIZE_MAX / size ? NULL : realloc(memory, (count ? count : 1) * size));
}

void *memory_reserve(void *memory, size_t *capacity, size_t needed, size_t size)
{
    if (memory && needed <= *capacity)
        return memory;
    const size_t grown = *capacity + *capacity / 2 + 8;
    *capacity = needed > grown ? needed : grown;
    return memory_resize(memory, *capacity, size);
}
