/* Whether a forecast can be trusted. This is decided here alone, as codes: every forecast carries a
 * Trust, and report/moves/forecast_words.h words it for the screen, the commands and the report. */
#ifndef MOVES_TRUST_H
#define MOVES_TRUST_H

#include "moves/reaction.h"

typedef enum { TRUST_UNCHECKED, TRUST_CHECKED, TRUST_DOUBTFUL } TrustState;

typedef enum {
    /* Not checked */
    REASON_NO_CHANGES,   /* no change of limit shipped */
    REASON_THIN_CHANGES, /* those that did are too small, or too little played, to tell */
    REASON_CONFOUNDED,   /* they cannot be told from a change in who plays */
    REASON_UNRELEASED,
    /* Checked */
    REASON_NO_REACTION,
    REASON_CORRECTED,     /* for the reaction that the changes show */
    REASON_CHANGES_ALONE, /* no moves are logged */
    /* Doubtful, for the game or the level */
    REASON_NO_FAILURES, /* are logged, so it rests on the paper's fit */
    REASON_SCATTERED,   /* no one reaction accounts for the shipped changes */
    REASON_LOOSE,       /* no moves are logged, and the changes leave much doubt */
    REASON_SPARE_MOVES, /* winners use them up, and no shipped change checks the correction */
    REASON_LATE_WINS,
    REASON_WIDENED, /* the tails missed the hidden moves */
    /* Doubtful, and out of reach */
    REASON_TOO_FAR,  /* beyond the moves that were seen */
    REASON_NO_WINS,  /* to extrapolate from */
    REASON_TOO_WIDE, /* its interval */
} TrustReason;

enum { TRUST_REASONS = REASON_TOO_WIDE + 1 };

typedef struct {
    TrustState state;
    TrustReason reason;
    int changes; /* the shipped changes that it was checked on */
} Trust;

/* What is asked of one forecast. */
typedef struct {
    const Reaction *reaction;
    int seen, beyond; /* the moves that were seen, and how far past them it goes */
    double width;     /* of its interval */
    bool observed;    /* it is today's rate, which no doubt about other limits touches */
    bool unreleased, no_wins, no_failures, late_wins, widened;
} Claim;

Trust trust_judge(Claim claim);

/* The state of a result that rests on both, such as a plan's. */
Trust trust_worse(Trust a, Trust b);

/* Whether the forecast goes further than the level's data can speak, so that no plan should. */
bool trust_is_out_of_reach(Trust trust);

/* Whether this share of some 90% intervals is too few to have held, even allowing for chance. */
bool trust_intervals_fail(double coverage, int count);

#endif
