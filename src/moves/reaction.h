/* How a game's players react to a limit, as its shipped changes show. The real change in log odds
 * is regressed through the origin on two forecasts of it: that of the wins, and that of the plain
 * tail. More moves and fewer are learnt apart. */
#ifndef MOVES_REACTION_H
#define MOVES_REACTION_H

#include <stdbool.h>
#include <stdint.h>

#include "moves/matrix2.h"
#include "moves/scatter.h"

typedef enum { DIRECTION_DOWN, DIRECTION_UP, DIRECTIONS } Direction;

/* Two forecasts of a change in log odds, if players did not react. */
typedef struct {
    Gap wins, plain;
} Shifts;

/* A shipped change in one direction: from the old limit to the new, or back. */
typedef struct {
    Shifts forecast; /* NaN if there is none */
    Gap real;
    double shared; /* what one standard deviation of an error that all changes share adds to it */
} Trial;

/* The real change is weights . (wins, plain). */
typedef struct {
    Vector weights;
    Symmetric doubt; /* their covariance */
    double scatter;  /* the variance between levels of real / forecast */
} Correction;

/* What is expected before any change is heard. */
typedef struct {
    double inflation; /* as in moves/failures.h */
    bool guessed;     /* no moves are logged, so the forecasts are only a usual slope */
    double swelling;  /* as in moves/late_wins.h */
} ReactionPrior;

typedef struct {
    ReactionPrior prior;
    int changes;     /* that it was learnt from */
    bool checked;    /* they are large and busy enough to show a reaction, were there one */
    bool clear;      /* they do show one */
    bool confounded; /* they would be enough, if what else changed with them were known */
    Correction corrections[DIRECTIONS];

    /* By level, or NULL: how far its own changes put its multiplier from the game's. The variance
     * is infinite for a level with none. */
    Gap *departures;
} Reaction;

/* Whether the changes say enough to forecast from where no moves are logged, if only loosely. */
static inline bool reaction_is_telling(const Reaction *reaction)
{
    return reaction->checked || reaction->confounded;
}

/* The likelihood of every reaction, from which any one change can be taken out again. */
typedef struct ReactionFit ReactionFit;

ReactionFit *reaction_fit_new(ReactionPrior prior);
void reaction_fit_add(ReactionFit *fit, const Trial trials[DIRECTIONS]);

/* `without` is a change that was added, or NULL. */
Reaction reaction_fit_result(const ReactionFit *fit, const Trial without[DIRECTIONS]);
void reaction_fit_free(ReactionFit *fit);

/* False where the wins' forecast stands as it is. `late_wins` is for a level that has them. */
bool reaction_correction(const Reaction *reaction, uint32_t level, bool up, bool late_wins,
                         Correction *correction);

/* What one change says of its level's departure. Not finite if it says nothing. */
Gap reaction_departure(const Correction *correction, const Trial *trial);

/* The standard deviation of the multiplier at one level, over the multiplier; the worse
 * direction's. */
double reaction_relative_error(const Reaction *reaction);

/* The change that a correction expects, and the variance that its doubt and its scatter add. */
Gap reaction_apply(const Correction *correction, Shifts shifts);

#endif
