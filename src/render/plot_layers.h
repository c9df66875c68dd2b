/* Draws the inside of a chart, from the back to the front. chart_draw.c frames it. */
#ifndef RENDER_PLOT_LAYERS_H
#define RENDER_PLOT_LAYERS_H

#include "render/plot.h"

void layers_draw(const Plot *plot);

/* What belongs on the x axis's own line, once that is drawn. */
void layers_draw_feet(const Plot *plot, Grid axis);
uint32_t rule_glyph(const Rule *rule);

#endif
