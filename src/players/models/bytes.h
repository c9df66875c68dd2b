/* The pieces of a stored model. Numbers are little-endian, and reals are IEEE 754. A read of
 * anything out of range fails the cursor. */
#ifndef PLAYERS_MODELS_BYTES_H
#define PLAYERS_MODELS_BYTES_H

#include <stdint.h>

#include "base/buffer.h"

void bytes_put_count(Buffer *out, uint32_t count);
void bytes_put_text(Buffer *out, const char *text);

/* `low` once the cursor has failed. */
uint32_t bytes_get_count(Cursor *in, uint32_t low, uint32_t high);

/* A count of things that each take a byte or more, so that no allocation outgrows the input. */
uint32_t bytes_get_length(Cursor *in);

/* For the caller to free; never NULL. */
char *bytes_get_text(Cursor *in);

/* These refuse NaN, and anything too large for a model to have learned. */
void bytes_get_doubles(Cursor *in, double *values, size_t count);
void bytes_get_floats(Cursor *in, float *values, size_t count);

#endif
