/* The cleaning rules: what each row of a history means, and whether a filter counts it. */
#ifndef DATA_COUNTS_COUNTING_RULES_H
#define DATA_COUNTS_COUNTING_RULES_H

#include "data/versions/catalogue.h"

/* A row, settled. Totals have no number, bin or ending. */
typedef struct {
    const Row *row;
    uint32_t stratum, version;
    int number; /* the player's nth try at the level; 0 if that is not known */
    int steps;  /* what it adds to the attempts of the player's pair; 0 if it is no part of that */
    int bin;    /* in the version's histogram; NO_VALUE if it has none */
    bool totals;
    bool within;   /* the filter's dates, cohort and group */
    bool selected; /* within, and in the filter's range of tries */
    bool counted;  /* selected, and the filter counts its aid and its ending */
    bool won;      /* within the limit */
    bool quit, bought, replay;
} Play;

/* What a thread knows of the current player's tries at one level. */
typedef struct {
    uint32_t owner; /* one more than the player */
    int number;
    bool won, begun_earlier;
} Tries;

/* What all threads share. */
typedef struct {
    const Catalogue *catalogue;
    const Filter *filter;
    uint32_t group;             /* in the game's names; NO_ID for any */
    const Attribute *attribute; /* of the cohort; NULL for any */
    bool totals;                /* the game has some, so counted rows make no pairs */
} Rules;

/* One thread's room. Starts as {0}. */
typedef struct {
    Play *plays;
    size_t capacity;
    Tries *tries; /* by level */
} Settler;

/* Fails if the filter names a group or an attribute that the game lacks. */
MUST_CHECK bool rules_init(Rules *rules, const Catalogue *catalogue, const Filter *filter,
                           Error *error);

/* A play for each of the history's rows, valid until the next call. */
const Play *settler_settle(Settler *settler, const Rules *rules, const History *history);
void settler_free(Settler *settler);

/* When a player was first seen; TIME_NONE if that is not known. */
Time play_first_time(const History *history);

#endif
