/* Small games for unit tests, written as rows:
 *
 *     Sample *sample = sample_new();
 *     sample_rows(sample, "player level outcome moves_used move_limit",
 *                 "ann 1 fail 20 20; ann 1 win 17 20; bob %d quit - 20", 2);
 *     const Slice *slice = sample_slice(sample, "aid=any");
 *     sample_free(sample);
 *
 * A mistake in the text fails the test. */
#ifndef TESTS_SAMPLE_H
#define TESTS_SAMPLE_H

#include "data/counts/slice.h"

typedef struct {
    Game game;
    Batch batch;
    Slice **slices;
    size_t slice_count, slice_capacity;
} Sample;

Sample *sample_new(void);

/* Columns are named as a Row's fields. With `count` the rows are counted rows, and with `attempts`
 * totals. A column named `@NAME` is a feature. Rows end at ';', and '-' is an absent cell. A time
 * is in ISO form or in days since 2026 began. */
void sample_rows(Sample *sample, const char *columns, const char *rows, ...) PRINTF_LIKE(3, 4);

/* Rows of the game's level_table or player_table; the first column is the id. */
void sample_table(Attributes *table, const char *columns, const char *rows, ...) PRINTF_LIKE(3, 4);

/* The rows that follow come from another file. */
void sample_next_file(Sample *sample);

/* Finishes the game, so that its ids are in natural order, and slices it by filter_parse's terms.
 * The sample owns the slice. */
const Slice *sample_slice(Sample *sample, const char *terms);

/* A level's version by name, or its live one for NULL. */
const Version *sample_version(const Slice *slice, const char *level, const char *name);

/* Whether any of the slice's warnings holds the text. */
bool sample_warns(const Slice *slice, const char *text);
void sample_free(Sample *sample);

#endif
