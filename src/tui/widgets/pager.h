/* A page to scroll through. */
#ifndef TUI_WIDGETS_PAGER_H
#define TUI_WIDGETS_PAGER_H

#include "render/page.h"
#include "tui/widgets/view.h"

/* Starts as {0}. */
typedef struct {
    Page *page;
    int first;         /* the line at the top; set it to 0 for a page on another subject */
    int lines, height; /* as last drawn */
    int turn;          /* the line that the next screenful starts with */
} Pager;

/* Takes a page, or NULL, in place of the last one, which it does not read. */
void pager_set(Pager *pager, Page *page);

/* These serve a view's operations of the same names. */
bool pager_act(Pager *pager, Action action);
bool pager_write(const Pager *pager, const OutputConfig *config, FILE *stream, Error *error);

/* With a scroll bar when the page is longer than the grid. */
void pager_draw(Pager *pager, Grid grid);

#endif
