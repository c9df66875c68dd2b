#include "players/models/bytes.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are stored as they are held");

/* Doubles hold the centres of features too, which may be anything that a float can. */
static const double LARGEST_DOUBLE = 1e39;
static const float LARGEST_FLOAT = 1e6F;

void bytes_put_count(Buffer *out, uint32_t count)
{
    buffer_add(out, &count, sizeof count);
}

void bytes_put_text(Buffer *out, const char *text)
{
    bytes_put_count(out, (uint32_t)strlen(text));
    buffer_add(out, text, strlen(text));
}

uint32_t bytes_get_count(Cursor *in, uint32_t low, uint32_t high)
{
    uint32_t count;
    cursor_read(in, &count, sizeof count);
    in->failed |= count < low || count > high;
    return in->failed ? low : count;
}

uint32_t bytes_get_length(Cursor *in)
{
    return bytes_get_count(in, 0, in->left < UINT32_MAX ? (uint32_t)in->left : UINT32_MAX);
}

char *bytes_get_text(Cursor *in)
{
    const uint32_t length = bytes_get_length(in);
    char *text = NEW(char, (size_t)length + 1);
    cursor_read(in, text, length);
    return text;
}

void bytes_get_doubles(Cursor *in, double *values, size_t count)
{
    cursor_read(in, values, count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        in->failed |= !(fabs(values[i]) <= LARGEST_DOUBLE);
}

void bytes_get_floats(Cursor *in, float *values, size_t count)
{
    cursor_read(in, values, count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        in->failed |= !(fabsf(values[i]) <= LARGEST_FLOAT);
}
