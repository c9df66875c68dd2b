/* How the game's wins ran over time, against what each level's own rate would give. */
#ifndef DATA_VERSIONS_TIMELINE_H
#define DATA_VERSIONS_TIMELINE_H

#include "data/versions/setups.h"

enum {
    HOURS = 24,    /* in a day */
    NEAR_DAYS = 3, /* on each side of a midnight: short enough that players hardly learn in it */
};

#define TIME_HOUR (TIME_DAY / HOURS)

/* Over attempts whose level has the rate p. surplus / weight is a change in log odds. */
typedef struct {
    double surplus; /* the sum of won - p */
    double weight;  /* the sum of p (1 - p), its variance */
    double attempts;
} Surplus;

/* The change in log odds across a midnight, for the same players on both sides. NaN without any. */
typedef struct {
    double change, error;
} Jump;

typedef struct {
    Time start; /* a midnight */
    int days;
    Surplus *hours; /* running sums: element h holds all before hour h */
    Surplus *deep;  /* the same by day, on the later levels that hold half of the attempts */
    Jump *jumps;    /* by the day that the midnight begins */
} Timeline;

/* Takes at most the two years up to `end`. To be freed even after a failure. */
MUST_CHECK bool timeline_build(Timeline *timeline, const Histories *histories, const Setups *setups,
                               Time end, Progress *progress, Error *error);

/* What running sums hold from `first` up to `end`. */
Surplus surplus_between(const Surplus *running, int first, int end);
void timeline_free(Timeline *timeline);

#endif
