/* A test that may be looked at every day. Its evidence is the likelihood of an estimate under a
 * normal prior on the effect, over that under no effect. With no effect, the chance that it ever
 * reaches E is at most 1 / E. Johari, Koomen, Pekelis and Walsh, "Peeking at A/B Tests".
 *
 * `scale` is the prior's standard deviation, in the estimate's units: the size of effect that the
 * test finds soonest. */
#ifndef TUNING_SEQUENTIAL_H
#define TUNING_SEQUENTIAL_H

#include <stddef.h>

#define SEQUENTIAL_FALSE_SHARE 0.1 /* as for the 90% intervals */

/* In log odds of completion, about what two moves are worth; as a share of the mean for others. */
#define SEQUENTIAL_SCALE 0.3

typedef struct {
    double estimate, variance, scale;
} Reading;

/* The log of the evidence; 0 for a reading with a NaN or no variance. */
double sequential_log_evidence(Reading reading);

/* The half-width of an interval that holds the truth at every look, 9 times in 10. It leaves out 0
 * just when one test alone would find the effect. */
double sequential_margin(double variance, double scale);

/* The least log evidence that counts as a finding among these, so that at most `false_share` of the
 * findings are false. NaN is a test not made. Wang and Ramdas, "False Discovery Rate Control with
 * E-values". */
double sequential_threshold(const double *log_evidence, size_t count, double false_share);

/* For a reading whose variance is that of one player in each group: the players a group that find
 * the effect 4 times in 5, by this test at that false share, or by one two-sided look at the 10%
 * level. */
double sequential_players(Reading reading, double false_share);
double single_look_players(Reading reading);

#endif
