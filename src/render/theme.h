/* How each style looks. The terminal's own background stays, and colour is never the only signal.
 */
#ifndef RENDER_THEME_H
#define RENDER_THEME_H

#include "config/config.h"
#include "render/grid.h"

typedef enum { DEPTH_MONO, DEPTH_8, DEPTH_256, DEPTH_COUNT } Depth;

enum { COLOUR_DEFAULT = -1 };
enum { LOOK_BOLD = 1, LOOK_DIM = 2, LOOK_UNDERLINE = 4, LOOK_REVERSE = 8 };

typedef struct {
    short colour, background;
    unsigned effects;
} Look;

typedef struct {
    Look looks[DEPTH_COUNT][STYLE_COUNT];
    Depth most; /* that may be used, whatever the terminal can do */
} Theme;

/* The config's theme with its colours on top. NO_COLOR holds unless the config names a theme. */
MUST_CHECK bool theme_load(Theme *theme, const ScreenConfig *config, Error *error);

/* How a cell looks on its ground. */
Look theme_look(const Theme *theme, Depth depth, Style style, Style ground);

/* As grid_write, in colour, for a terminal that has 256. */
void theme_write(const Theme *theme, Grid grid, FILE *stream);

#endif
