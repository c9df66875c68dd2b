/* Groups of players: how their skill compares, and what lies ahead of those still playing. */
#ifndef PLAYERS_EXPLAIN_COHORTS_H
#define PLAYERS_EXPLAIN_COHORTS_H

#include "players/explain/first_tries.h"
#include "players/explain/grouping.h"

/* One level ahead of a cohort. The predictions are means over those who have yet to pass it. */
typedef struct {
    uint32_t version, players;
    double attempts, stuck; /* the chance of needing more attempts than Cohorts.stuck */
    double so_far;          /* the mean attempts of all who have passed it; NaN if nobody has */
    ParameterOrigin origin;
    bool wall;
} LevelAhead;

typedef enum { COHORT_TOO_EARLY, COHORT_AVERAGE, COHORT_WEAKER, COHORT_STRONGER } CohortSkill;

typedef struct {
    Who who;
    uint32_t players, judged;
    uint32_t active; /* not churned, and with levels left to play */
    FirstTries first_tries;
    CohortSkill compared; /* with the other cohorts, by those */

    /* Attempts a level over the whole game: all players' mean, with the failures scaled as the
     * first tries differ. For a band of skill, or with nothing to compare, its own players' mean.
     */
    double skill;
    Interval interval; /* 95%; NaN for one player */
    double percentile; /* mean */
    LevelAhead *ahead; /* from the level that its middle active player has reached */
    size_t ahead_count;
} Cohort;

typedef struct {
    const Slice *slice; /* borrowed */
    GroupedBy by;
    ModelKind kind; /* of the model behind the forecasts */
    int stuck;
    double skill; /* of all players */
    Cohort *items;
    size_t count;
} Cohorts;

/* `by` is as for grouping_build, or NULL for the default. Reads ahead, groups and stuck of the
 * request. `model` and its training predict. */
MUST_CHECK Cohorts *cohorts_build(const Insights *insights, const Model *model,
                                  const Training *training, const char *by, const Request *request,
                                  Progress *progress, Error *error);
void cohorts_free(Cohorts *cohorts);

/* The place in the game, from 0, of the level that a player with this history has next. It is 0 in
 * a game that is not played in order. */
uint32_t cohorts_next_place(const Slice *slice, const Pair *history, size_t count);

/* Whether the history holds a win on any version of the level at that place. */
bool cohorts_has_passed(const Slice *slice, const Pair *history, size_t count, uint32_t place);

#endif
