/* A level's completion rate at another limit. */
#ifndef MOVES_FORECAST_H
#define MOVES_FORECAST_H

#include "moves/trust.h"

typedef enum { SKILL_WEAK, SKILL_MIDDLE, SKILL_STRONG, SKILL_ALL } Skill;

typedef enum {
    BASIS_NONE,         /* no forecast: the numbers are NaN */
    BASIS_OBSERVED,     /* today's limit */
    BASIS_WINS,         /* counted from the wins within the new limit */
    BASIS_IMPOSED,      /* the same where there is no limit and some gave up, had they not */
    BASIS_EXTRAPOLATED, /* beyond the moves that were seen */
    BASIS_FIT,          /* the paper's curve alone, since failures are not logged */
    BASIS_CHANGES,      /* no moves are logged: from the game's shipped changes alone */
    BASIS_BOTS,         /* an unreleased level, from its bots */
    BASIS_ATTRIBUTES,   /* one with no bots, from the levels table */
} Basis;

typedef struct {
    double rate, low, high; /* wins per attempt, and its 90% interval */
    Basis basis;
    bool pooled; /* players are not known, so their mix is taken to stay as it is */
    bool tried;  /* a few attempts have moved an unreleased level's forecast */
    bool far;    /* trust_is_out_of_reach */
    Trust trust;
} Forecast;

/* Whether it still rests on other levels, for want of the level's own players. */
static inline bool forecast_is_unreleased(Forecast forecast)
{
    return forecast.basis == BASIS_BOTS || forecast.basis == BASIS_ATTRIBUTES;
}

#endif
