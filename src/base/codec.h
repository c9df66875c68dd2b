/* Numbers and texts as the bytes of a project file, little-endian. A decoder that meets anything
 * impossible fails its cursor, and leaves a value that can be freed. */
#ifndef BASE_CODEC_H
#define BASE_CODEC_H

#include <stdint.h>

#include "base/buffer.h"
#include "base/list.h"

#define PUT(out, value) buffer_add(out, &(value), sizeof(value))
#define GET(in, value) cursor_read(in, &(value), sizeof(value))

void codec_put_number(Buffer *out, uint32_t number);

/* Fails the cursor, and gives `low`, unless the number is from low to high. */
uint32_t codec_get_number(Cursor *in, uint32_t low, uint32_t high);

/* A count of things that each take a byte or more, so that no allocation outgrows the input. */
uint32_t codec_get_count(Cursor *in);

/* A text that ends in a NUL, and is read where it lies. */
void codec_put_text(Buffer *out, const char *text);
const char *codec_get_text(Cursor *in);

/* A text after its length, as format 1 has them in stored models. The caller frees it. */
void codec_put_sized_text(Buffer *out, const char *text);
char *codec_get_sized_text(Cursor *in);

void codec_put_list(Buffer *out, const TextList *list);
void codec_get_list(Cursor *in, TextList *list);

/* IEEE 754. These refuse NaN, and anything too large for a model to have learned. */
void codec_get_doubles(Cursor *in, double *values, size_t count);
void codec_get_floats(Cursor *in, float *values, size_t count);

/* The CRC-32 of the bytes, which it frees. */
uint32_t codec_fingerprint(Buffer *bytes);

#endif
