/* What the screen does to the plan, from any view. Every edit is saved at once. */
#ifndef TUI_VIEWS_PLANNING_H
#define TUI_VIEWS_PLANNING_H

#include "tui/widgets/view.h"
#include "tuning/propose.h"

/* Empty if its file was refused. */
const Plan *planning_plan(const View *view);

/* What the engine has found so far, and the plan. */
Findings planning_findings(const View *view);

/* False, with words for the user, once they have cancelled the work. */
MUST_CHECK bool planning_goes_on(const Progress *progress, Error *error);

/* The findings, after waiting for the journey and for the problems' final order. The engine's
 * results may change meanwhile. False if the user cancels. */
MUST_CHECK bool planning_await_findings(View *view, Findings *findings, Error *error);

/* Reads FIRST..LAST, worst=N and max-change=N. With no range, the selection's own stays. */
MUST_CHECK bool planning_parse_selection(const View *view, const char *text, Selection *selection,
                                         Error *error);

/* The limit that a version is planned to have; 0 if no change is pending. */
int planning_limit(const View *view, uint32_t version);

/* Whether another version of the level is live too, as in an A/B test. */
bool planning_is_split(const Slice *slice, uint32_t version);

/* Says how close a proposal comes to its target, or asks for a target if it has none. Returns the
 * limit to try; 0 if there is none. */
int planning_consider(View *view, Proposal proposal);

/* Asks for the note, with ACTION_KEEP; the view hands the answer to planning_keep. */
void planning_ask_keep(View *view, uint32_t version, int limit, Target target);
bool planning_keep(View *view, const char *note, Error *error);
bool planning_annotate(View *view, const char *level, const char *note, Error *error);
bool planning_swap(View *view, const char *level, const char *with, Error *error);
void planning_drop(View *view, const char *level);

/* The changes, for the game's level files. */
bool planning_write(View *view, const OutputConfig *config, FILE *stream, Error *error);

/* The screen's handlers of ACTION_TARGET, ACTION_PROPOSE, ACTION_KEEP_PLAYERS, and ACTION_UNDO and
 * ACTION_REDO. */
void planning_ask_target(Screen *screen, Action action);
bool planning_set_target(Screen *screen, Answer answer, Error *error);
void planning_ask_range(Screen *screen, Action action);
bool planning_propose(Screen *screen, Answer answer, Error *error);
void planning_ask_bounds(Screen *screen, Action action);
bool planning_keep_players(Screen *screen, Answer answer, Error *error);
void planning_retrace(Screen *screen, Action action);

/* For those who edit the plan: the plan, or NULL if its file was refused; and then the saving,
 * which replaces the message if anything went wrong. */
Plan *planning_edit(Screen *screen, Error *error);
void planning_save(Screen *screen);

/* Takes in what others have saved. */
void planning_reload(Screen *screen);

/* False, once, with a warning, if edits cannot be saved. */
bool planning_may_quit(Screen *screen);

/* A last try at saving. False if edits are lost. */
MUST_CHECK bool planning_finish(Screen *screen, Error *error);

#endif
