/* What each row of a history counts as: its version, its ending, which try it was, and whether the
 * filter lets it in. Every sum is taken over these, never over the rows as logged. */
#ifndef DATA_COUNTS_PLAY_H
#define DATA_COUNTS_PLAY_H

#include "data/counts/filter.h"
#include "data/rows/ending.h"
#include "data/versions/catalogue.h"

/* Totals have no number or bin, and of an ending only `boosted`. */
typedef struct {
    const Row *row;
    uint32_t setup, version;
    int number; /* the player's nth try at the level; 0 if that is not known */
    int steps;  /* what it adds to the attempts of the player's pair; 0 if it is no part of that */
    int bin;    /* in the version's histogram; NO_VALUE if it has none */
    bool totals;
    bool within;   /* the filter's dates, cohort and group */
    bool selected; /* within, and in the filter's range of tries */
    bool counted;  /* selected, and the filter counts its aid and its ending */
    bool replay;
    Ending ending;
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
} Rules;

/* One thread's room. Starts as {0}. */
typedef struct {
    Play *plays;
    size_t capacity;
    Tries *tries; /* by level */
} Classifier;

/* Fails if the filter names a group or an attribute that the game lacks. */
MUST_CHECK bool rules_init(Rules *rules, const Catalogue *catalogue, const Filter *filter,
                           Error *error);

/* A play for each of the history's rows, valid until the next call. */
const Play *classifier_run(Classifier *classifier, const Rules *rules, const History *history);
void classifier_free(Classifier *classifier);

#endif
