/* Ids and tables of attributes, in the pieces of base/codec.h. */
#ifndef STORE_STORED_TABLE_H
#define STORE_STORED_TABLE_H

#include "base/codec.h"
#include "data/rows/attributes.h"

void codec_put_names(Buffer *out, const Names *names);
void codec_get_names(Cursor *in, Names *names);
void codec_put_table(Buffer *out, const Attributes *table);
void codec_get_table(Cursor *in, Attributes *table);

/* A new array of ids, each of them below the bound or NO_ID. */
uint32_t *codec_get_ids(Cursor *in, size_t count, uint32_t bound);

#endif
