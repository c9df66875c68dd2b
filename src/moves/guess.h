/* A level's completion rate at every limit, guessed from levels like it. The curve is
 *
 *     rate(limit) = ceiling x Phi(score),    score = (log limit - centre) / spread,
 *
 * and its three numbers are regressed on what is known of a level before release. None of that is
 * the level's own limit: designers choose a limit to meet a target, so a regression of the rate on
 * it would learn their aim, and not what a move is worth. */
#ifndef MOVES_GUESS_H
#define MOVES_GUESS_H

#include "base/stats.h"
#include "players/models/features.h"

typedef struct {
    double centre, spread, ceiling;
    double anchor;   /* the score at which the curve is surest */
    double variance; /* of the score there */
    double stretch;  /* what that gains for each squared unit of score away from there */
} Guess;

/* What is known of one level. Absent numbers are NaN. */
typedef struct {
    double bots_centre, bots_spread; /* of the bots' own curve */
    /* For a released level that teaches the others: its rate at its limit, and at one other. */
    double limit, rate, other_limit, other_rate;
    double ceiling; /* the share of its attempts that do not fail short of the limit */
} KnownLevel;

/* A guess for each row of `features`. One for a level that teaches comes from the other levels
 * alone. The centres are NaN where too few levels teach. */
void guess_all(const FeatureBlock *features, const KnownLevel *levels, Guess *guesses);

static inline bool guess_exists(const Guess *guess)
{
    return guess->spread > 0 && isfinite(guess->centre);
}

double guess_rate(const Guess *guess, double limit);
Interval guess_interval(const Guess *guess, double limit); /* 90% */

/* The score of a rate. */
double guess_score(const Guess *guess, double rate);

/* How many independent attempts would say as much as the guess does. */
double guess_worth(const Guess *guess);

/* Attempts made at one limit, by people whose score is `lead` above the players'. */
typedef struct {
    double limit, wins, attempts;
    double lead;
} Trials;

/* The guess, moved by Bayes's rule. `heed`, from 0 to 1, is the share of its own weight that it
 * keeps. */
Guess guess_update(const Guess *guess, Trials trials, double heed);

#endif
