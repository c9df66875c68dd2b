#include "base/codec.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are stored as they are held");

/* Doubles hold the centres of features too, which may be anything that a float can. */
static const double LARGEST_DOUBLE = 1e39;
static const float LARGEST_FLOAT = 1e6F;

void codec_put_number(Buffer *out, uint32_t number)
{
    PUT(out, number);
}

uint32_t codec_get_number(Cursor *in, uint32_t low, uint32_t high)
{
    uint32_t number;
    GET(in, number);
    in->failed |= number < low || number > high;
    return in->failed ? low : number;
}

uint32_t codec_get_count(Cursor *in)
{
    return codec_get_number(in, 0, in->left < UINT32_MAX ? (uint32_t)in->left : UINT32_MAX);
}

void codec_put_text(Buffer *out, const char *text)
{
    buffer_add(out, text, strlen(text) + 1);
}

const char *codec_get_text(Cursor *in)
{
    const char *text = in->bytes, *end = in->failed ? NULL : memchr(text, '\0', in->left);
    if (!end) {
        in->failed = true;
        return "";
    }
    in->bytes = end + 1;
    in->left -= end + 1 - text;
    return text;
}

void codec_put_sized_text(Buffer *out, const char *text)
{
    codec_put_number(out, (uint32_t)strlen(text));
    buffer_add(out, text, strlen(text));
}

char *codec_get_sized_text(Cursor *in)
{
    const uint32_t length = codec_get_count(in);
    char *text = NEW(char, (size_t)length + 1);
    cursor_read(in, text, length);
    return text;
}

void codec_put_list(Buffer *out, const TextList *list)
{
    codec_put_number(out, list->count);
    for (size_t i = 0; i < list->count; i++)
        codec_put_text(out, list->items[i]);
}

void codec_get_list(Cursor *in, TextList *list)
{
    for (uint32_t left = codec_get_count(in); left && !in->failed; left--)
        list_add(list, "%s", codec_get_text(in));
}

void codec_get_doubles(Cursor *in, double *values, size_t count)
{
    cursor_read(in, values, count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        in->failed |= !(fabs(values[i]) <= LARGEST_DOUBLE);
}

void codec_get_floats(Cursor *in, float *values, size_t count)
{
    cursor_read(in, values, count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        in->failed |= !(fabsf(values[i]) <= LARGEST_FLOAT);
}

uint32_t codec_fingerprint(Buffer *bytes)
{
    const uint32_t sum = crc32_z(0, (const Bytef *)buffer_text(bytes), bytes->length);
    buffer_free(bytes);
    return sum;
}
