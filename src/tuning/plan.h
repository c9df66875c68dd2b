/* A plan: the changes of limit that a designer means to ship, with undo and redo. Levels go by
 * their ids, so a plan outlives any slice. */
#ifndef TUNING_PLAN_H
#define TUNING_PLAN_H

#include "base/calendar.h"

/* A rate that is not known is NaN. In a plan, no text is NULL. */
typedef struct {
    char *level;
    int old_limit, new_limit;
    double old_rate, target;
    double rate, low, high; /* the forecast when it was planned, with its 90% interval */
    Time date;
    char *author, *note;
    char *filter; /* whose attempts the rates speak of, as filter_parse reads it; "" for everyone */
} Change;

typedef struct Edit Edit;

/* Starts as {0}. */
typedef struct {
    Change *changes; /* one a level, in natural order of their ids */
    size_t count, capacity;
    Edit *edits; /* the first `done` can be undone, and the rest redone */
    size_t done, edit_count, edit_capacity;
} Plan;

/* NULL if the level has none. Valid until the plan is edited or saved. */
const Change *plan_find(const Plan *plan, const char *level);

/* Each of these is one step to undo. plan_keep copies the changes, which replace their levels'
 * earlier ones; a change that leaves the limit as it was takes its level out of the plan. The
 * other two are false if the level is not in the plan. */
void plan_keep(Plan *plan, const Change *changes, size_t count);
bool plan_drop(Plan *plan, const char *level);
bool plan_annotate(Plan *plan, const char *level, const char *note);

/* The id of a level that the step touched, valid until the next edit; NULL if there is no step. */
const char *plan_undo(Plan *plan);
const char *plan_redo(Plan *plan);

/* Sets a level's change, or with NULL removes it, as someone else's work: it cannot be undone, and
 * no earlier step will touch that level again. */
void plan_adopt(Plan *plan, const char *level, const Change *change);
void plan_free(Plan *plan);

#endif
