/* The series that fill cells: bands, bars, bars across and maps. */
#ifndef RENDER_PLOT_AREAS_H
#define RENDER_PLOT_AREAS_H

#include "render/plot.h"

void areas_draw_boxes(const Plot *plot, const Series *series);
void areas_draw_band(const Plot *plot, const Series *series);
void areas_draw_bars(const Plot *plot, const Series *series);
void areas_draw_feet(const Plot *plot, const Series *series, Grid axis);
void areas_draw_rows(const Plot *plot, const Series *series);
void areas_draw_heat(const Plot *plot, const Series *series);

/* What fills a whole cell of a bar or a band on this grid. */
uint32_t areas_glyph(Grid grid, const Series *series);

#endif
