#include "moves/trust.h"

#include "base/stats.h"

/* Judgements, not fitted. A third is twice as far as the tail is tested on hidden moves, and an
 * interval of 30 points no longer tells a hard level from an easy one. */
enum { FAR_PART = 3 };
static const double WIDEST = 0.3;

/* The least coverage that the benchmarks accept of 90% intervals. */
static const double POOR_COVERAGE = 0.8;

static Trust doubtful(TrustReason reason)
{
    return (Trust){TRUST_DOUBTFUL, .reason = reason};
}

Trust trust_judge(Claim claim)
{
    if (claim.no_failures)
        return doubtful(REASON_NO_FAILURES);
    if (claim.beyond > 0 && claim.no_wins)
        return doubtful(REASON_NO_WINS);
    if (claim.beyond > MAX(claim.seen / FAR_PART, 1))
        return doubtful(REASON_TOO_FAR);
    if (claim.width > WIDEST)
        return doubtful(REASON_TOO_WIDE);
    return (Trust){TRUST_UNCHECKED, .reason = REASON_NO_CHANGES};
}

bool trust_is_out_of_reach(Trust trust)
{
    return trust.reason == REASON_TOO_FAR || trust.reason == REASON_NO_WINS ||
           trust.reason == REASON_TOO_WIDE;
}

bool trust_intervals_fail(double coverage, int count)
{
    return count > 0 && stats_wilson(coverage * count, count, Z_95).high < POOR_COVERAGE;
}
