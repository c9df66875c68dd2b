/* The few changes of limit that keep the most players, within a budget of purchases. */
#ifndef TUNING_KEEP_PLAYERS_H
#define TUNING_KEEP_PLAYERS_H

#include "journey/journey.h"
#include "tuning/propose.h"

typedef struct {
    Range range; /* of the levels to change; the players are kept to the game's end */
    int changes, max_change;
    double max_purchase_loss; /* a share of today's purchases */
    const Plan *waiting;      /* the levels that it changes or swaps are left alone; may be NULL */
    Progress *progress;       /* may be NULL; once it is cancelled, the result is of no use */
} KeepRequest;

static inline KeepRequest keep_request(const TuningConfig *config, Range range, const Plan *waiting)
{
    return (KeepRequest){
        range, config->changes, config->max_change, config->max_purchase_loss, waiting, NULL};
}

/* Why levels were not considered. */
typedef struct {
    uint32_t thin, doubtful, held_by_target;
} KeepSkipped;

/* In level order. None where the journey shows no link from failing to leaving. */
Proposals keep_players(Findings findings, const Journey *journey, KeepRequest request,
                       KeepSkipped *skipped);

#endif
