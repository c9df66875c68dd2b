/* A page to scroll through. Where its items lead somewhere, a cursor steps from one to the next. */
#ifndef TUI_WIDGETS_PAGER_H
#define TUI_WIDGETS_PAGER_H

#include "render/page.h"
#include "tui/widgets/view.h"

/* Starts as {0}. */
typedef struct {
    Page *page;
    int first;     /* the line at the top; set it to 0 for a page on another subject */
    size_t cursor; /* among the items that lead somewhere, if the page has any */
    int height;    /* as last drawn, as is the extent */
    PageExtent extent;
} Pager;

/* Takes a page, or NULL, in place of the last one, which it does not read. */
void pager_set(Pager *pager, Page *page);

/* Where the item under the cursor leads; its kind is 0 if there is none. */
Anchor pager_anchor(const Pager *pager);

/* These serve a view's operations of the same names. */
bool pager_act(Pager *pager, Action action);
bool pager_write(const Pager *pager, const OutputConfig *config, FILE *stream, Error *error);

/* With a scroll bar when the page is longer than the grid. */
void pager_draw(Pager *pager, Grid grid);

#endif
