/* The limits that a designer has slid to. They go by the level's id and today's limit, so they
 * outlast a change of filter or a reload. */
#ifndef TUI_VIEWS_SLIDER_H
#define TUI_VIEWS_SLIDER_H

#include "tui/widgets/view.h"

/* Starts as {0}. */
typedef struct {
    Names levels;
    struct Slid *slid;
    size_t capacity;
} Sliders;

/* The highest limit that the arrows reach. */
int slider_top(const MoveModel *model, uint32_t version);

/* The most that a step down from `limit` leaves. A level with no limit starts at its slowest win,
 * which may be a hundred steps from the others, so the first one skips the slowest tenth. */
int slider_entry(const MoveModel *model, uint32_t version, int limit);

/* The slid limit; else, or if the level's plan has changed since, the planned one; else today's. */
int sliders_get(const Sliders *sliders, const View *view, uint32_t version);

/* A limit of 0 forgets it. */
void sliders_set(Sliders *sliders, const View *view, uint32_t version, int limit);
void sliders_free(Sliders *sliders);

#endif
