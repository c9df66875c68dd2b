/* A small game whose players leave and pay, with the true journey under any plan. It shares no form
 * with the journey's model: levels differ in how much skill counts, there are two sorts of
 * patience, payers are more patient, and everyone grows attached. */
#ifndef TESTS_TRAVELLERS_H
#define TESTS_TRAVELLERS_H

#include "journey/scenario.h"
#include "moves/model.h"
#include "support/sample.h"

enum { TRAVEL_LEVELS = 60, TRAVEL_DAYS = 60 };

typedef enum {
    LEAVE_BY_STREAK, /* the likelier, the more often they have failed this level */
    LEAVE_BY_SIGHT,  /* on meeting a level that looks hard, whatever their luck */
    LEAVE_AT_RANDOM, /* after a level's first attempt, won or not */
    LEAVE_BY_BOARD,  /* the same, but boards that began as hard ones are disliked at any limit */
} Leaving;

typedef struct {
    int players, seed;
    Leaving leaving;
    bool ships;   /* every other level gets 5 more moves halfway through the data */
    bool breaks;  /* players sometimes stay away for two weeks, and come back */
    int disliked; /* a level, from 1, that loses five times its share; or 0 */
    bool no_players, no_times, totals;
} Travellers;

typedef struct {
    Sample *sample;
    MoveModel *moves;
    Journey *journey;
} Travel;

/* Plays the game for TRAVEL_DAYS, with players joining throughout, and learns its journey. */
Travel travel_new(Travellers rules);
void travel_free(Travel *travel);

/* At the end of the data. Levels count from 0 here. */
int travel_limit(Travellers rules, int level);

/* Per player who starts, with these changes of limit or NULL, by Measure up to the boosters. */
void travel_truth(Travellers rules, const int *changes, double totals[MEASURE_COUNT]);

/* The journey's forecast for the same changes. */
Totals travel_forecast(const Travel *travel, const int *changes);

#endif
