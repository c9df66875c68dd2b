/* A series as a line: in Braille dots, two across and four down a cell, or for a font without
 * them in box-drawing characters, or in ASCII's strokes. */
#ifndef RENDER_PLOT_LINES_H
#define RENDER_PLOT_LINES_H

#include "render/plot.h"

enum { LINE_SAMPLE = 3 }; /* cells */

void lines_draw(const Plot *plot, const Series *series);

/* A piece of the line for a legend, at x, y. */
void lines_draw_sample(Grid grid, int x, int y, const Series *series);

#endif
