/* The Curve view while it tunes a range of levels: the curve before and after, the limits, and
 * the totals. Targets and limits are a draft until they are kept; a swap goes into the plan at
 * once. */
#ifndef TUI_VIEWS_EPISODE_H
#define TUI_VIEWS_EPISODE_H

#include "tui/widgets/view.h"
#include "tuning/targets.h"

typedef struct EpisodePane EpisodePane;

/* Asks for the range, with ACTION_EPISODE. `usual` is what an empty answer stands for. */
void episode_pane_ask(View *view, Range usual);

/* NULL if the answer is no range. */
EpisodePane *episode_pane_open(View *view, const char *text, Range usual, Error *error);
void episode_pane_free(EpisodePane *pane);

/* False if the game no longer has the range as it was. */
bool episode_pane_refresh(EpisodePane *pane);

/* These serve the view's operations of the same names. */
void episode_pane_draw(EpisodePane *pane, Grid grid);
const Hint *episode_pane_hints(void);
bool episode_pane_act(EpisodePane *pane, Action action);
bool episode_pane_answer(EpisodePane *pane, Answer answer, Error *error);
bool episode_pane_write(const EpisodePane *pane, const OutputConfig *config, FILE *stream,
                        Error *error);

/* How many proposals are not in the plan. */
uint32_t episode_pane_unsaved(const EpisodePane *pane);

#endif
