/* One level at a limit: its histogram, the slider and the forecast. */
#ifndef TUI_LEVEL_PANEL_H
#define TUI_LEVEL_PANEL_H

#include "tui/view.h"

typedef struct {
    const View *view;
    const MoveModel *model;
    uint32_t version;
    uint32_t pinned; /* a version, or NO_ID */
    int limit;
} Panel;

/* "Level 143 · hard · 15,831 attempts · 9,902 players" */
void panel_draw_title(const View *view, uint32_t version, Grid line);

/* These return where the slider's track lies; it runs from 1 to slider_top. */
Place panel_draw_moves(Panel panel, Grid grid);
Place panel_draw_skill(Panel panel, Grid grid);

/* What the level's data lacks for a slider, as a sentence. */
const char *panel_shortcoming(const MoveModel *model, uint32_t version);

#endif
