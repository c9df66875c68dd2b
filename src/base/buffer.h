/* A growing run of bytes, for building text and binary records, and a cursor to read them back. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

/* Starts as {0}. Once anything is added, a NUL follows the last byte. */
typedef struct {
    char *bytes;
    size_t length, capacity;
} Buffer;

void buffer_add(Buffer *buffer, const void *bytes, size_t length);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* The text so far; "" for an empty buffer. */
const char *buffer_text(const Buffer *buffer);

/* Hands the text to the caller, who frees it, and leaves the buffer empty. */
char *buffer_release(Buffer *buffer);
void buffer_free(Buffer *buffer);

/* Reads stored bytes, which may be damaged. A read past the end sets `failed`, which stays set,
 * and yields zeros, so that a decoder can check once at its end. */
typedef struct {
    const char *bytes;
    size_t left;
    bool failed;
} Cursor;

void cursor_read(Cursor *cursor, void *out, size_t length);

/* A new array, for the caller to free; NULL, with nothing allocated, if the bytes run out. */
void *cursor_array(Cursor *cursor, size_t count, size_t size);

#endif
