/* The completion rate that each level is meant to have. */
#ifndef TUNING_TARGETS_H
#define TUNING_TARGETS_H

#include "data/counts/slice.h"

/* A band, or one rate with low = rate = high. All are NaN for a level with no target. */
typedef struct {
    double rate, low, high;
} Target;

/* Reads "0.4", "40%", "2.5 attempts", or two of these as LOW..HIGH. A bare number above 1 is
 * attempts per win up to 10 and refused beyond, where it could be a percentage. */
MUST_CHECK bool target_parse(Target *target, const char *text, Error *error);

/* Targets that repeat. */
typedef struct {
    Target *steps; /* the caller frees them, unless the reading fails */
    size_t count;
} Pattern;

/* Reads targets parted by commas, or else by spaces. In "70,55,35%" the one sign serves all. */
MUST_CHECK bool pattern_parse(Pattern *pattern, const char *text, Error *error);

/* How far a rate lies above (+) or below (-) the band; 0 within it, NaN without a target. */
double target_miss(Target target, double rate);

/* "40.0%" or "35.0-45.0%" */
Label target_describe(Target target);

typedef struct {
    Target *of;        /* by version */
    uint32_t count;    /* live versions that have one */
    TextList warnings; /* cells of the levels table that are no target, and the like */
} Targets;

/* The first that applies: the config's one target, the levels table's `target`, the band of the
 * level's `label`, a pattern; but with `overrule` a pattern, then a band, come first. Bands and
 * patterns that were `typed` for this run get a warning where they are not used. Fails, with
 * ERROR_USAGE, only for a malformed config. */
MUST_CHECK Targets *targets_build(const Slice *slice, const TuningConfig *config, bool typed,
                                  Error *error);
void targets_free(Targets *targets);

/* Positions in the level order, inclusive. */
typedef struct {
    uint32_t first, last;
} Range;

#define RANGE_ALL ((Range){0, UINT32_MAX})

/* Reads FIRST..LAST or one level, by id. Either end may be left out, and NULL is every level. */
MUST_CHECK bool range_parse(Range *range, const Slice *slice, const char *text, Error *error);
bool range_holds(Range range, const Slice *slice, uint32_t version);

enum { ANY_LIMIT = -1 };

/* How many established versions with this limit a version's level has; an A/B test has several. */
int live_versions(const Slice *slice, uint32_t version, int limit);

#endif
