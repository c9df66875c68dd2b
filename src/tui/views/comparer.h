/* What the Levels view compares a level with: a pinned level, or else its own other version, group
 * or period. */
#ifndef TUI_VIEWS_COMPARER_H
#define TUI_VIEWS_COMPARER_H

#include "render/page.h"
#include "tui/widgets/view.h"

/* Starts as {0}. */
typedef struct {
    char *level, *version; /* that is pinned, by name; else NULL */
    CompareBy by;
    bool asking_sides;
} Comparer;

/* NO_ID if no level is pinned. */
uint32_t comparer_pinned(const Comparer *comparer, const View *view);

/* Pins the version, or unpins it if it is pinned. */
void comparer_pin(Comparer *comparer, View *view, uint32_t version);
void comparer_unpin(Comparer *comparer);

/* Asks, with ACTION_COMPARE, what to compare. That may take two answers: it is settled once
 * `asking_sides` is false after one. */
void comparer_ask(Comparer *comparer, View *view);
bool comparer_answer(Comparer *comparer, View *view, Answer answer, Error *error);

/* NULL if there is nothing to compare it with, or not yet; comparer_draw_absence says which. */
Page *comparer_page(const Comparer *comparer, View *view, uint32_t version);
void comparer_draw_absence(View *view, Grid grid);

#endif
