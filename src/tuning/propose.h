/* From targets to limits, and what a plan does to the game. */
#ifndef TUNING_PROPOSE_H
#define TUNING_PROPOSE_H

#include "base/stats.h"
#include "moves/model.h"
#include "tuning/plan.h"
#include "tuning/problems.h"
#include "tuning/targets.h"

typedef enum {
    VERDICT_CHANGE,
    VERDICT_ON_TARGET, /* no other limit is clearly closer */
    VERDICT_OUT_OF_REACH,
    VERDICT_THIN,
    VERDICT_SPLIT,    /* several versions are live, as in an A/B test */
    VERDICT_NO_MOVES, /* or no limit to change */
    VERDICT_NO_TARGET,
} Verdict;

typedef struct {
    uint32_t version;
    Verdict verdict;
    Target target; /* a rate with no low and high is that of the levels around a spike */
    int limit;     /* the closest to the target within reach, whatever the verdict; else today's */
    Forecast forecast; /* at that limit */
} Proposal;

/* With a `max_change` of 0, as far as the forecast can be trusted. */
Proposal propose_limit(const MoveModel *model, uint32_t version, Target target, int max_change);

/* Whether the level may be off its target, and yet no change is proposed. */
bool propose_gave_up(Verdict verdict);

/* "out of reach", "too little data", ... */
const char *propose_verdict_name(Verdict verdict);

/* Proposals for the worst `wanted` levels whose problem another limit would ease, worst first.
 * Each is a VERDICT_CHANGE, even one that falls short. Returns how many there were. */
size_t propose_worst(const MoveModel *model, const Targets *targets, const Problems *problems,
                     int max_change, Proposal *proposals, size_t wanted);

/* Keeps the proposals' limits in the plan, with today's date and the user's name, as one step to
 * undo. A NULL note leaves each level's note as it was. For a slid limit, pass
 * (Proposal){.version, .target, .limit}. */
void propose_keep(Plan *plan, const MoveModel *model, const Proposal *proposals, size_t count,
                  const char *note);

typedef enum {
    CHANGE_PENDING, /* the live limit is still the one it was planned from */
    CHANGE_SHIPPED,
    CHANGE_ROLLED_BACK,
    CHANGE_STALE,   /* the live limit has since changed to something else */
    CHANGE_UNKNOWN, /* the game has no such level */
} ChangeState;

ChangeState plan_change_state(const Change *change, const Slice *slice);

/* The version in which the change ran until its old limit came back; else NO_ID. */
uint32_t plan_rolled_back(const Change *change, const Slice *slice);

/* Whether the change's rates speak of the players and attempts that the slice counts. */
bool plan_same_players(const Change *change, const Slice *slice);

/* Adds a sentence for each change that is rolled back, stale, unknown or under another filter. */
void plan_warn(const Plan *plan, const Slice *slice, TextList *warnings);

/* A version's rate once the plan has shipped, forecast from today's data. */
Forecast plan_forecast(const Plan *plan, const MoveModel *model, uint32_t version);

/* The attempts that a player needs to get through a range: the sum of 1 / rate over its levels. */
typedef struct {
    uint32_t levels, changed; /* levels with no win have no such number, and are left out */
    uint32_t first, last;     /* the versions at the ends of those that count */
    double today, planned;
    Interval interval; /* of `planned`, if all forecasts err the same way */
} Effect;

Effect plan_effect(const Plan *plan, const MoveModel *model, Range range);

#endif
