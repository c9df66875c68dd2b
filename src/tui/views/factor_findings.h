/* The pane that the Factors view opens on: its findings, with a cursor. */
#ifndef TUI_VIEWS_FACTOR_FINDINGS_H
#define TUI_VIEWS_FACTOR_FINDINGS_H

#include "players/explain/insights.h"
#include "tui/widgets/view.h"

/* Starts as {0}. */
typedef struct {
    size_t cursor;
    int first; /* the line at the top */
} FindingList;

void finding_list_draw(FindingList *list, const Insights *insights, Grid grid);

#endif
