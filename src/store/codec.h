/* Numbers, texts, names and tables as bytes, little-endian. A decoder that meets anything
 * impossible fails its cursor, and leaves a value that can be freed. */
#ifndef STORE_CODEC_H
#define STORE_CODEC_H

#include "base/list.h"
#include "data/rows/attributes.h"

#define PUT(out, value) buffer_add(out, &(value), sizeof(value))
#define GET(in, value) cursor_read(in, &(value), sizeof(value))

void codec_put_number(Buffer *out, uint32_t number);

/* Fails the cursor, and gives 0, unless the number is below the bound. */
uint32_t codec_get_number(Cursor *in, uint64_t bound);

/* A count of things that each take at least a byte of what follows. */
uint32_t codec_get_count(Cursor *in);

/* Each text ends in a NUL, and is read where it lies. */
void codec_put_text(Buffer *out, const char *text);
const char *codec_get_text(Cursor *in);

void codec_put_list(Buffer *out, const TextList *list);
void codec_get_list(Cursor *in, TextList *list);
void codec_put_names(Buffer *out, const Names *names);
void codec_get_names(Cursor *in, Names *names);
void codec_put_table(Buffer *out, const Attributes *table);
void codec_get_table(Cursor *in, Attributes *table);

/* A new array of ids, each of them below the bound or NO_ID. */
uint32_t *codec_get_ids(Cursor *in, size_t count, uint32_t bound);

/* The CRC-32 of the bytes, which it frees. */
uint32_t codec_fingerprint(Buffer *bytes);

#endif
