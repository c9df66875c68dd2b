/* Allocation. Running out of memory is the one failure that is not returned: it is reported on
 * standard error and aborts, and the screen's signal handler restores the terminal. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* `count` zeroed elements; never NULL, even for none. Release with free(). */
#define NEW(type, count) ((type *)memory_new(count, sizeof(type)))
#define COPY(type, source, count) ((type *)memory_copy(source, count, sizeof(type)))

/* Makes room for `needed` elements in a growing array. New elements are not initialised. */
#define RESERVE(array, capacity, needed)                                                           \
    ((array) = memory_reserve(array, &(capacity), needed, sizeof(__typeof__(*(array)))))

void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
void *memory_copy(const void *source, size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_reserve(void *memory, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

#endif
