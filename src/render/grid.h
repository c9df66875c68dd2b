/* A plain grid of character cells. Everything is drawn on one, and then copied to the terminal or
 * written as text. A Grid is a window on its cells and is passed by value. Drawing is clipped to
 * it, at any size down to 0x0, and no control character ever gets in. */
#ifndef RENDER_GRID_H
#define RENDER_GRID_H

#include <stdio.h>

#include "base/list.h"
#include "base/text.h"
#include "render/glyph.h"

/* What a cell means. A theme, or the HTML style sheet, gives each its look. */
typedef enum {
    STYLE_PLAIN,
    STYLE_DIM,      /* hints, units, what is missing */
    STYLE_STRONG,   /* the number that matters */
    STYLE_TITLE,    /* of a pane, a section or a chart */
    STYLE_HEADER,   /* the titles of columns */
    STYLE_FRAME,    /* axes and dividers */
    STYLE_SELECTED, /* the current row or tab */
    STYLE_ACCENT,   /* cursors, the slider's knob */
    STYLE_KEY,      /* a key's name */
    STYLE_GOOD,     /* also the area gained */
    STYLE_BAD,      /* also the area lost */
    STYLE_WARNING,
    STYLE_DATA,   /* what was observed */
    STYLE_FIT,    /* what a model says */
    STYLE_TARGET, /* what is wanted */
    STYLE_PLAN,   /* what is planned */
    STYLE_OTHER,  /* what it is compared with */
    STYLE_BAND,   /* a range that marks and lines are seen against */
    STYLE_COUNT,
} Style;

/* "plain", "dim" and so on: the roles in the config and the classes in HTML. */
const char *style_name(Style style);

typedef struct {
    uint32_t code;     /* 0 in the right half of a wide character */
    uint32_t marks[2]; /* combining characters, or 0 */
    Style style;
    Style ground; /* whose colour fills the cell behind it; STYLE_PLAIN for none */
} Cell;

/* The words and marks that a drawing used, each with its meaning. Starts as {0}. */
typedef struct {
    TextList terms, meanings;
} Glossary;

typedef struct {
    Cell *cells;
    int width, height, stride;
    bool ascii;         /* whatever is drawn comes out as ASCII */
    bool blocks;        /* the font has no Braille */
    bool coloured;      /* a cell's ground will be seen */
    Glossary *glossary; /* NULL unless one is being gathered */
} Grid;

/* A blank grid. Only what grid_new returned may be freed. */
Grid grid_new(int width, int height, bool ascii);

/* Another, for the same kind of display as `model`. */
Grid grid_new_like(Grid model, int width, int height);
void grid_free(Grid *grid);

/* The part of a rectangle that lies within the grid. */
Grid grid_part(Grid grid, int x, int y, int width, int height);

/* Without its first and last columns. */
Grid grid_inset(Grid grid);

/* Each takes a strip off one side of `grid`, as much as there is, and returns the strip. */
Grid grid_cut_top(Grid *grid, int height);
Grid grid_cut_bottom(Grid *grid, int height);
Grid grid_cut_left(Grid *grid, int width);
Grid grid_cut_right(Grid *grid, int width);

/* A blank for a place outside the grid. */
Cell grid_at(Grid grid, int x, int y);

void grid_put(Grid grid, int x, int y, uint32_t code, Style style);
void grid_put_on(Grid grid, int x, int y, uint32_t code, Style style, Style ground);
void grid_fill(Grid grid, uint32_t code, Style style);
void grid_restyle(Grid grid, Style style);

/* Copies `source` with its top left corner at x, y, which may lie outside. */
void grid_paste(Grid grid, int x, int y, Grid source);

/* The cells that a text takes, which in ASCII may be more: "→" is "->". */
int grid_measure(Grid grid, const char *text);

/* One line, ending in an ellipsis if it does not fit. Each returns the x after it. */
int grid_text(Grid grid, int x, int y, Style style, const char *text);
int grid_printf(Grid grid, int x, int y, Style style, const char *format, ...) PRINTF_LIKE(5, 6);

/* One line that ends at the right edge. Returns the x where it starts. */
int grid_text_right(Grid grid, int y, Style style, const char *text);

/* Wraps at spaces and newlines, from line y down. Returns how many lines the whole text takes,
 * whether or not they fit. */
int grid_wrap(Grid grid, int y, Style style, const char *text);

/* The lines that grid_wrap would take. */
int grid_lines(Grid grid, const char *text);

/* Tells the glossary, if there is one, what a term of the drawing means. NULL tells nothing. */
void grid_explain(Grid grid, const char *term, const char *meaning);

/* Writes the lines as UTF-8, without trailing spaces. The caller checks ferror. */
void grid_write(Grid grid, FILE *stream);
void cell_write(Cell cell, FILE *stream);

#endif
