/* Two sides of one level, and the difference between their completion rates. */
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

typedef struct {
    uint32_t level; /* in the slice's levels */
    Side before, after;
    double difference; /* of the completion rate: after less before */
    Interval interval;
    double mix;      /* the part of it that a different mix of players explains; NaN if not known */
    bool clear;      /* not noise, even allowing for the number of levels compared */
    bool concurrent; /* two groups, or two versions that are both live */
} Comparison;

/* Any two versions, also of different levels, with no word on the mix. */
Comparison compare_versions(const Slice *slice, uint32_t before, uint32_t after);

Comparison compare_sides(Side before, Side after);

/* With a rate of NaN if the version has none, or is NO_ID. */
Side side_of(const Slice *slice, uint32_t version);

/* Of the second rate less the first. */
Interval side_difference(Side before, Side after);

#endif
