/* Ids as text, numbered in the order in which they were first seen. */
#ifndef DATA_ROWS_NAMES_H
#define DATA_ROWS_NAMES_H

#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"

#define NO_ID UINT32_MAX

typedef struct NameSlot NameSlot;

/* Starts as {0}. Any number of threads may read while none adds. */
typedef struct {
    uint32_t count;
    Buffer text;     /* every name, each with its NUL */
    size_t *offsets; /* into the text */
    size_t capacity;
    NameSlot *slots; /* open addressing */
    size_t slot_count;
} Names;

/* The name's number, adding it if it is new. */
uint32_t names_add(Names *names, const char *name, size_t length);
void names_add_all(Names *names, const Names *more);

/* NO_ID if it is not there. */
uint32_t names_find(const Names *names, const char *name);

/* Valid until the next names_add; "" for NO_ID. */
const char *names_get(const Names *names, uint32_t id);

/* Forgets the names, and keeps the memory for the next ones. */
void names_clear(Names *names);
void names_free(Names *names);

#endif
