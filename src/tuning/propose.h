/* From targets to limits. */
#ifndef TUNING_PROPOSE_H
#define TUNING_PROPOSE_H

#include "base/stats.h"
#include "journey/journey.h"
#include "moves/model.h"
#include "tuning/plan_state.h"
#include "tuning/problems.h"

typedef enum {
    PROPOSAL_CHANGE,
    PROPOSAL_ON_TARGET, /* no other limit is clearly closer */
    PROPOSAL_OUT_OF_REACH,
    PROPOSAL_THIN,
    PROPOSAL_SPLIT,    /* several versions are live, as in an A/B test */
    PROPOSAL_NO_MOVES, /* or no limit to change */
    PROPOSAL_NO_TARGET,
} ProposalStatus;

typedef struct {
    uint32_t version;
    ProposalStatus status;
    Target target; /* a rate with no low and high is that of the levels around a spike */
    int limit;     /* the closest to the target within reach, whatever the status; else today's */
    Forecast forecast; /* at that limit */
    Motive motive;
    double shift; /* of its rates, in log odds, since a swap brings it other players */
} Proposal;

/* With a `max_change` of 0, as far as the forecast can be trusted. */
Proposal propose_limit(const MoveModel *model, uint32_t version, Target target, int max_change);

/* The same for the version, target and shift of `aim`. */
Proposal propose_aim(const MoveModel *model, Proposal aim, int max_change);

/* A version's forecast, among players who are stronger by `shift` than those who meet it today. */
Forecast propose_forecast(const MoveModel *model, uint32_t version, int limit, double shift);

/* Whether the forecast for a version rests on playtests or attributes, since players have hardly
 * met it. Its limit is then a placeholder. */
bool propose_is_unreleased(const MoveModel *model, uint32_t version);

/* Whether the level may be off its target, and yet no change is proposed. */
bool propose_gave_up(ProposalStatus status);

/* Whether there is a forecast at any limit but today's. */
bool propose_possible(const MoveModel *model, uint32_t version);

/* What proposals are made from. */
typedef struct {
    const MoveModel *model;
    const Targets *targets;
    const Problems *problems;
    const Plan *plan;       /* for its swaps; may be NULL */
    const Journey *journey; /* for who reaches each place; may be NULL */
} Findings;

/* How far a version's log odds of a win differ among the players who reach its planned place. */
double propose_shift(Findings findings, uint32_t version);

/* A version with the target and the shift of the place where it will stand, and no limit yet. */
Proposal propose_start(Findings findings, uint32_t version);

/* The limit that would ease the problem, or else the one closest to the level's target. */
Proposal propose_for_problem(Findings findings, const Problem *problem, int max_change);

/* Which levels to plan, and how. */
typedef struct {
    Range range;
    const TextList *levels; /* only these, which then replace their earlier changes; may be NULL */
    int worst;              /* only so many of the worst problems that a limit can ease; or 0 */
    int limit;              /* set by hand; 0 to aim at the targets */
    int max_change;
    bool binds_unreleased; /* max_change holds for a placeholder too */
    Progress *progress;    /* may be NULL; once it is cancelled, the result is of no use */
} Selection;

/* propose_aim, as far as the selection allows. */
Proposal propose_within(const MoveModel *model, Proposal aim, Selection selection);

typedef struct {
    Proposal *items; /* in level order, or worst first; the caller frees them */
    size_t count;
    bool named; /* the designer named each level */
} Proposals;

/* Each of the worst is a PROPOSAL_CHANGE, even one that falls short of its target. */
Proposals propose_selection(Findings findings, Selection selection);

/* Keeps those that are changes, as one step to undo, and returns how many they are. A change that
 * is waiting in the plan gives way only to one that names its level. */
size_t propose_keep_changes(Plan *plan, const MoveModel *model, const Proposals *proposals,
                            const char *note);

/* Keeps the proposals' limits in the plan, with today's date and the user's name, as one step to
 * undo. A NULL note leaves each level's note as it was. For a slid limit, pass
 * (Proposal){.version, .target, .limit}. */
void propose_keep(Plan *plan, const MoveModel *model, const Proposal *proposals, size_t count,
                  const char *note);

#endif
