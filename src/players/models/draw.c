#include "players/models/draw.h"

#include <string.h>

#include "base/memory.h"

/* Aligned, a run from the first level never has a vector across two cache lines. An odd number
 * of vectors in a column keeps the columns from falling on the same cache sets. */
Columns columns_new(int count, uint32_t rows)
{
    const size_t stride = (((size_t)rows / MOST_LANES + 2) | 1) * MOST_LANES;
    const size_t size = stride * count * sizeof(float);
    float *values = aligned_alloc(MOST_LANES * sizeof(float), size);
    return (Columns){values ? memset(values, 0, size) : memory_new(1, size), stride};
}

Draw draw_new(int factors, bool drift, uint32_t versions, int player_inputs)
{
    const int width = 1 + factors + drift;
    const Draw draw = {.factors = factors,
                       .width = width,
                       .count = versions,
                       .design = columns_new(3 + factors, versions),
                       .players = prior_new(width, player_inputs),
                       .noise = 1};
    for (uint32_t v = 0; v < versions; v++) {
        draw_column(&draw, 1)[v] = 1;
        if (!drift)
            draw_weights(&draw)[v] = 1;
    }
    return draw;
}

Draw draw_copy(const Draw *draw)
{
    Draw copy = *draw;
    copy.design = columns_new(draw_column_count(draw), draw->count);
    memcpy(copy.design.values, draw->design.values,
           draw_column_count(draw) * draw->design.stride * sizeof(float));
    copy.players = prior_copy(&draw->players);
    copy.prefix = NULL;
    copy.weighted = (Columns){0};
    return copy;
}

void draw_free(Draw *draw)
{
    free(draw->design.values);
    free(draw->prefix);
    free(draw->weighted.values);
    prior_free(&draw->players);
}

float *draw_progress(const Draw *draw)
{
    return draw->width > 1 + draw->factors ? draw_column(draw, draw->width) : NULL;
}

void draw_get_version(const Draw *draw, uint32_t version, double *parameters)
{
    parameters[0] = draw_column(draw, 0)[version];
    for (int f = 1; f <= draw->factors; f++)
        parameters[f] = draw_column(draw, 1 + f)[version];
}

void draw_set_version(Draw *draw, uint32_t version, const double *parameters)
{
    draw_column(draw, 0)[version] = (float)parameters[0];
    for (int f = 1; f <= draw->factors; f++)
        draw_column(draw, 1 + f)[version] = (float)parameters[f];
}
