/* Whether a forecast can be trusted. This is decided here alone, as codes: every forecast carries a
 * Trust, and report/moves/forecast_words.h words it for the screen, the commands and the report. */
#ifndef MOVES_TRUST_H
#define MOVES_TRUST_H

#include <stdbool.h>

typedef enum { TRUST_UNCHECKED, TRUST_CHECKED, TRUST_DOUBTFUL } TrustState;

typedef enum {
    /* Not checked */
    REASON_NO_CHANGES, /* no change of limit shipped */
    /* Doubtful */
    REASON_TOO_FAR,     /* beyond the moves that were seen */
    REASON_NO_WINS,     /* to extrapolate from */
    REASON_TOO_WIDE,    /* its interval */
    REASON_NO_FAILURES, /* are logged, so it rests on the paper's fit */
} TrustReason;

typedef struct {
    TrustState state;
    TrustReason reason;
    int changes; /* the shipped changes that it was checked on */
} Trust;

/* What is asked of one forecast. */
typedef struct {
    int seen, beyond; /* the moves that were seen, and how far past them it goes */
    bool no_wins, no_failures;
    double width; /* of its interval */
} Claim;

Trust trust_judge(Claim claim);

/* Whether the forecast goes further than the level's data can speak, so that no plan should. */
bool trust_is_out_of_reach(Trust trust);

/* Whether this share of some 90% intervals is too few to have held, even allowing for chance. */
bool trust_intervals_fail(double coverage, int count);

#endif
