/* A series of marks, with their whiskers. */
#ifndef RENDER_PLOT_POINTS_H
#define RENDER_PLOT_POINTS_H

#include "render/plot.h"

/* Whether the series is drawn as shades of density instead of marks. */
bool points_are_crowd(const Plot *plot, const Series *series);
void points_draw(const Plot *plot, const Series *series);
void points_draw_whiskers(const Plot *plot, const Series *series);

#endif
