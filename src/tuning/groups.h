/* What two A/B groups differ in besides completion: churn, purchases, boosters, and their size. */
#ifndef TUNING_GROUPS_H
#define TUNING_GROUPS_H

#include "tuning/comparison.h"

/* Sets the behaviours of comparisons between two groups' slices, where the data has players. */
MUST_CHECK bool groups_measure(Comparison *items, size_t count, Progress *progress, Error *error);

/* The one group that plays a version beside another that is live; NULL if there is no such. */
const char *groups_owner(const Slice *slice, uint32_t version);

/* Whether the groups' sizes are as far from the intended split as a fault in the assignment or in
 * the logging would make them. */
typedef struct {
    double players[2];
    double chance; /* of a split at least this far from the intended; NaN without players */
    bool mismatch;
} GroupSizes;

/* `intended` is the first group's share of the two. */
GroupSizes groups_check_sizes(double first, double second, double intended);

/* The first group's share, from such as "90:10"; a half for NULL. */
MUST_CHECK bool groups_parse_split(double *intended, const char *text, Error *error);

#endif
