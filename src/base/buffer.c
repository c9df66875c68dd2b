#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"

void buffer_add(Buffer *buffer, const void *bytes, size_t length)
{
    RESERVE(buffer->bytes, buffer->capacity, buffer->length + length + 1);
    if (length)
        memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments)
{
    va_list trial;
    va_copy(trial, arguments);
    const int length = vsnprintf(NULL, 0, format, trial);
    va_end(trial);
    if (length < 0)
        return;
    RESERVE(buffer->bytes, buffer->capacity, buffer->length + length + 1);
    vsnprintf(buffer->bytes + buffer->length, (size_t)length + 1, format, arguments);
    buffer->length += length;
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->length ? buffer->bytes : "";
}

char *buffer_release(Buffer *buffer)
{
    buffer_add(buffer, "", 0);
    char *text = buffer->bytes;
    *buffer = (Buffer){0};
    return text;
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}

static const char *cursor_take(Cursor *cursor, size_t count, size_t size)
{
    if (cursor->failed || count > cursor->left / size) {
        cursor->failed = true;
        return NULL;
    }
    const char *taken = cursor->bytes;
    cursor->bytes += count * size;
    cursor->left -= count * size;
    return taken;
}

void cursor_read(Cursor *cursor, void *out, size_t length)
{
    const char *bytes = cursor_take(cursor, length, 1);
    if (bytes)
        memcpy(out, bytes, length);
    else
        memset(out, 0, length);
}

void *cursor_array(Cursor *cursor, size_t count, size_t size)
{
    const char *bytes = cursor_take(cursor, count, size);
    return bytes ? memory_copy(bytes, count, size) : NULL;
}
