/* A plan: the changes of limit and the swaps that a designer means to ship, with undo and redo.
 * Levels go by their ids, however spelt, so a plan outlives any slice. */
#ifndef TUNING_PLAN_H
#define TUNING_PLAN_H

#include "base/calendar.h"

#define PLAN_PRECISION 1e-4 /* of the rates in a plan file */

enum { PLAN_MOST_SWAPS = 200 }; /* each is made by hand in the game */

/* Why a limit was proposed. */
typedef enum {
    MOTIVE_UNSTATED, /* its target, or the designer's own choice */
    MOTIVE_SPIKE,
    MOTIVE_KEEPS_PLAYERS,
    MOTIVE_EARNS_PURCHASES, /* that the changes which keep players lose */
} Motive;

/* A rate that is not known is NaN. In a plan, no text is NULL. */
typedef struct {
    char *level;
    int old_limit, new_limit;
    double old_rate, target;
    double rate, low, high; /* the forecast when it was planned, with its 90% interval */
    Time date;
    char *author, *note;
    char *filter; /* whose attempts the rates speak of, as filter_parse reads it; "" for everyone */
    Motive motive;
    int rival_limit; /* of an older change that its file holds under another spelling; else 0 */
} Change;

/* Two levels that are to trade places. Each takes its limit, and its change, along. */
typedef struct {
    char *level, *with;    /* the first came before the second when it was planned */
    int limit, with_limit; /* theirs at that time */
    Time date;
    char *author, *note;
    bool read; /* from a plan file */
} Swap;

void swap_free(Swap *swap);

typedef struct {
    Swap *items; /* in natural order; no level is in two */
    size_t count;
} Swaps;

typedef struct Edit Edit;

/* Starts as {0}. */
typedef struct {
    Change *changes; /* one a level, in natural order of their ids */
    size_t count, capacity;
    Swaps swaps;
    Edit *edits; /* the first `done` can be undone, and the rest redone */
    size_t done, edit_count, edit_capacity;
} Plan;

/* The user's login name, for the caller to free. */
char *plan_author(void);

/* The order of a plan's levels, like strcmp: 0 for "17" and "level_17". */
int plan_compare_levels(const char *a, const char *b);

/* NULL if the level has none. Valid until the plan is edited or saved. */
const Change *plan_find(const Plan *plan, const char *level);
const Swap *plan_find_swap(const Plan *plan, const char *level);

/* Each of these is one step to undo. plan_keep copies the changes, which replace their levels'
 * earlier ones; a change that leaves the limit as it was takes its level out of the plan. The
 * other two are false if the level is not in the plan. */
void plan_keep(Plan *plan, const Change *changes, size_t count);
bool plan_drop(Plan *plan, const char *level);
bool plan_annotate(Plan *plan, const char *level, const char *note);

/* So are these. A swap replaces those that either of its levels was in. */
void plan_swap(Plan *plan, const Swap *swap);
bool plan_unswap(Plan *plan, const char *level);

/* Makes one step of all that was done since `done` had this value. */
void plan_join_steps(Plan *plan, size_t done);

/* The id of a level that the step touched, valid until the next edit; NULL if there is no step. */
const char *plan_undo(Plan *plan);
const char *plan_redo(Plan *plan);

/* Sets a level's change, or with NULL removes it, as someone else's work: it cannot be undone, and
 * no earlier step will touch that level again. */
void plan_adopt(Plan *plan, const char *level, const Change *change);

/* The same for a swap, which with NULL is the one that `level` is in. */
void plan_adopt_swap(Plan *plan, const char *level, const Swap *swap);

/* With no steps to undo. */
Plan plan_copy(const Plan *plan);
void plan_free(Plan *plan);

#endif
