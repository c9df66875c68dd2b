/* Two sides of one level, and the differences between them. */
#ifndef TUNING_COMPARISON_H
#define TUNING_COMPARISON_H

#include "base/stats.h"
#include "data/counts/slice.h"

typedef struct {
    const Slice *slice;
    uint32_t version;
    double rate;
    Interval interval; /* 90%, as are the others here */
} Side;

/* One measure on both sides. Its numbers are NaN where the data cannot tell. */
typedef struct {
    double before, after, difference;
    Interval interval;
    double log_evidence; /* of a difference, as tuning/sequential.h has it */
    bool clear;          /* not noise, however many levels are compared and however often */
} Difference;

#define DIFFERENCE_UNKNOWN ((Difference){NAN, NAN, NAN, {NAN, NAN}, NAN, false})

/* What players do at a level besides winning, for each of them who met it. */
typedef enum { BEHAVIOUR_CHURN, BEHAVIOUR_PURCHASES, BEHAVIOUR_BOOSTERS, BEHAVIOURS } Behaviour;

typedef struct {
    uint32_t level; /* in the slice's levels */
    Side before, after;
    double difference; /* of the completion rate: after less before */
    Interval interval;
    double
        mix; /* the part of it that the same players show on unchanged levels; NaN if not known */

    /* Completion for like players, on which the verdict rests. Its interval holds at every look. */
    Difference like;
    Difference behaviours[BEHAVIOURS]; /* of two groups only */
    bool concurrent;                   /* two groups, or two versions that are both live */
} Comparison;

/* Each judges the pair as if it were the only one. The versions may be of different levels. */
Comparison compare_versions(const Slice *slice, uint32_t before, uint32_t after);
Comparison compare_sides(Side before, Side after);

/* Whether the sides met different versions, so that a difference is to be expected. */
bool comparison_is_of_change(const Comparison *comparison);

/* With a rate of NaN if the version has none, or is NO_ID. */
Side side_of(const Slice *slice, uint32_t version);

/* Of the second rate less the first. */
Interval side_difference(Side before, Side after);

#endif
