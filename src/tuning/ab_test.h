/* How many players and days an A/B test of a new limit needs, with half of the level's players in
 * each group, for `compare` to find the forecast change 4 times in 5. */
#ifndef TUNING_AB_TEST_H
#define TUNING_AB_TEST_H

#include "journey/journey.h"
#include "moves/model.h"

/* NaN where there is no change to find, or the data cannot tell. */
typedef struct {
    double players; /* in both groups together */
    double days;
    double single_look; /* the players if the test is looked at only once, at its end */
} TestSize;

typedef struct {
    double daily_players; /* who have lately reached the level */
    TestSize completion, churn;
} AbTest;

/* The journey may be NULL, which leaves churn out. */
AbTest ab_test_size(const MoveModel *model, const Journey *journey, uint32_t version, int limit);

#endif
