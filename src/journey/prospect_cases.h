/* The players who were active on some dates in the past: where each stood, and what they then did.
 */
#ifndef JOURNEY_PROSPECT_CASES_H
#define JOURNEY_PROSPECT_CASES_H

#include "journey/prospect.h"

typedef enum { DEED_LEAVING, DEED_BUYING, DEED_COUNT } Deed;

typedef struct {
    uint32_t player;
    int date;
    PlayerState state; /* only a held-out player keeps their visits */
    bool settled;      /* they have since left, or gone past those levels */
    bool did[DEED_COUNT];
} ProspectCase;

typedef struct {
    ProspectCase *items; /* by player, and all settled */
    size_t count;
    int date_count;
} ProspectCases;

typedef struct {
    const Journey *journey; /* which sees leaving */
    const Pauses *pauses;
    uint32_t held_out; /* as for journey_build */
    uint32_t stride;   /* of every `held_out` players in a row, one run in this many takes part */
    uint32_t ahead;
} CaseRule;

bool case_rule_takes(const CaseRule *rule, uint32_t player);

/* To be freed even after a failure. */
MUST_CHECK bool prospect_cases_find(ProspectCases *cases, const CaseRule *rule, Progress *progress,
                                    Error *error);
void prospect_cases_free(ProspectCases *cases);

#endif
