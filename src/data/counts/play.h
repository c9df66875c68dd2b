/* What each row of a history counts as: its version, its ending, which try it was, and whether the
 * filter lets it in. Every sum is taken over these, never over the rows as logged. */
#ifndef DATA_COUNTS_PLAY_H
#define DATA_COUNTS_PLAY_H

#include "data/counts/filter.h"
#include "data/counts/version.h"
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
    bool replay;   /* a single attempt at a level that the player had won */
    bool outdated; /* made before a game-wide step, on a version that is still live */
    bool aside;    /* it would be within, but its player is set aside */

    /* Each of these holds only if the one above it does. */
    bool within;   /* the filter's dates, cohort and group */
    bool selected; /* the filter counts this try, replay or not, and it is not outdated */
    bool counted;  /* the filter counts its aid and its ending */

    bool eligible; /* it is counted, or would be were it not outdated */
    Ending ending;
} Play;

/* What a thread knows of the current player's tries at one level. */
typedef struct {
    uint32_t owner; /* one more than the player */
    int number;
    bool begun_earlier;
} Tries;

/* What all threads share. */
typedef struct {
    const Catalogue *catalogue;
    const Filter *filter;
    uint32_t group;             /* in the game's names; NO_ID for any */
    const Attribute *attribute; /* of the cohort; NULL for any */
    const Attribute *in_house;  /* the players table's column; NULL if it has none */
    int *least_moves;           /* by setup: see data/counts/cheats.h */
    Time *outdated_before;      /* by version; TIME_NONE where no attempt is */
} PlayRules;

typedef enum { PLAYER_REAL, PLAYER_CHEAT, PLAYER_IN_HOUSE } PlayerKind;

/* One thread's room. Starts as {0}. */
typedef struct {
    Play *plays;
    size_t capacity;
    Tries *tries;    /* by level */
    PlayerKind kind; /* of the last history */
} Classifier;

/* Fails if the filter names a group or an attribute that the game lacks. The rules are to be freed
 * even then. */
MUST_CHECK bool play_rules_init(PlayRules *rules, const Catalogue *catalogue, const Filter *filter,
                                Error *error);

/* Makes attempts outdated if they came before that time: on the live versions that are not carried
 * over, or on all if `versions` is NULL. */
void play_rules_outdate(PlayRules *rules, const Version *versions, Time before);
void play_rules_free(PlayRules *rules);

/* A play for each of the history's rows, valid until the next call. */
const Play *classifier_run(Classifier *classifier, const PlayRules *rules, const History *history);
void classifier_free(Classifier *classifier);

#endif
