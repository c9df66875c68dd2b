/* A simulated game played over time, with the things that happen to a live one. What is not set
 * does not happen. Shares of moves are in logarithms, so 0.1 is about a tenth. */
#ifndef TESTS_SEASON_H
#define TESTS_SEASON_H

#include "support/sample.h"

enum { SEASON_LEVELS = 40, SEASON_DAYS = 56, SEASON_LIMIT = 25 }; /* day 0 is a Thursday */

typedef struct {
    int players;
    int retuned; /* so many of the first levels gain a move on weaker_day */
    uint64_t seed;
    bool anonymous; /* the rows name no player */
    bool launch;    /* all start within the first two days, and play slowly */

    double patch, patch_day, patch_end; /* every level needs this much less; an end of 0 is none */
    double weaker, weaker_day;          /* those who start from then on need this much more */
    double learning;                    /* needed less after 100 attempts */
    double drift;                       /* needed less by the last day, little by little */
    double weekend;                     /* needed less on Saturdays and Sundays */

    /* The first players are farmers, who replay each level that they find easy; the next cheat. */
    int farmers, cheats;
    double cheating; /* the share of its levels that a cheat wins in 1 to 3 moves */
} Season;

/* Levels are named from 1, and players from 0. Adds each level's first clears by honest players
 * to `first_clears`, unless that is NULL. */
Sample *season_play(Season season, Tally first_clears[SEASON_LEVELS]);

/* Days since the season began. */
double season_day(Time time);

/* The furthest that any level's rate lies from its tally's. */
double season_worst_gap(const Slice *slice, const Tally tallies[SEASON_LEVELS]);

#endif
