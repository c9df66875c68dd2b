/* Two columns of a listing plotted against each other, with a cursor that steps between rows. */
#ifndef RENDER_SCATTER_H
#define RENDER_SCATTER_H

#include "render/chart.h"
#include "render/listing.h"

typedef struct {
    const Table *table; /* borrowed */
    size_t x_column, y_column;
    Chart *chart;
    bool sampled; /* a long listing is thinned evenly, so that a key never waits for it */
    size_t count, *rows;
    double *x, *y;
} Scatter;

/* Each text in the column `marked_by`, which may be LISTING_NONE, gets its own mark. */
Scatter *scatter_new(const Listing *listing, size_t x_column, size_t y_column, size_t marked_by);
void scatter_free(Scatter *scatter);

/* Puts the cursor on a row of the table, or with LISTING_NONE hides it. */
void scatter_point_at(Scatter *scatter, size_t row);

/* The nearest row that lies at least so many steps right and up from `row`, in one direction; a
 * step is about a cell. With none so far it takes a nearer one, and with none at all `row`. */
size_t scatter_step(const Scatter *scatter, size_t row, int right, int up);

#endif
