#include "moves/trust.h"

#include "base/stats.h"

/* Judgements, not fitted. A third is twice as far as the tail is tested on hidden moves, and an
 * interval of 30 points no longer tells a hard level from an easy one. */
enum { FAR_PART = 3 };
static const double WIDEST = 0.3;

/* The least coverage that the benchmarks accept of 90% intervals. */
static const double POOR_COVERAGE = 0.8;

/* A judgement: with an error of this share of the multiplier, a change that is forecast to gain 10
 * points may well gain 3 or 17. */
static const double MOST_RELATIVE_ERROR = 0.4;

static TrustReason by_changes(const Reaction *reaction)
{
    if (reaction->confounded)
        return reaction->prior.guessed ? REASON_LOOSE : REASON_CONFOUNDED;
    if (!reaction->checked)
        return reaction->changes ? REASON_THIN_CHANGES : REASON_NO_CHANGES;
    if (reaction->prior.guessed)
        return REASON_CHANGES_ALONE;
    return reaction->clear || reaction->prior.inflation > 1 ? REASON_CORRECTED : REASON_NO_REACTION;
}

/* Shipped changes test all that the other signs only hint at, so they overrule those. */
static TrustReason find_reason(Claim claim)
{
    const Reaction *reaction = claim.reaction;
    if (claim.no_failures && !claim.unreleased)
        return REASON_NO_FAILURES;
    if (claim.observed)
        return by_changes(reaction);
    if (claim.no_wins)
        return REASON_NO_WINS;
    if (claim.beyond > MAX(claim.seen / FAR_PART, 1))
        return REASON_TOO_FAR;
    if (claim.width > WIDEST)
        return REASON_TOO_WIDE;
    if (claim.unreleased)
        return REASON_UNRELEASED;
    if (reaction->checked && reaction_relative_error(reaction) > MOST_RELATIVE_ERROR)
        return reaction->prior.guessed ? REASON_LOOSE : REASON_SCATTERED;
    if (reaction->checked)
        return by_changes(reaction);
    if (reaction->prior.inflation > 1)
        return REASON_SPARE_MOVES;
    if (claim.late_wins)
        return REASON_LATE_WINS;
    return claim.widened ? REASON_WIDENED : by_changes(reaction);
}

Trust trust_judge(Claim claim)
{
    const TrustReason reason = find_reason(claim);
    if (reason >= REASON_NO_FAILURES)
        return (Trust){TRUST_DOUBTFUL, reason, 0};
    if (reason >= REASON_NO_REACTION)
        return (Trust){TRUST_CHECKED, reason, claim.reaction->changes};
    return (Trust){TRUST_UNCHECKED, reason, 0};
}

Trust trust_worse(Trust a, Trust b)
{
    if (a.state == b.state)
        return b.reason > a.reason ? b : a;
    return a.state == TRUST_CHECKED || b.state == TRUST_DOUBTFUL ? b : a;
}

bool trust_is_out_of_reach(Trust trust)
{
    return trust.reason >= REASON_TOO_FAR;
}

bool trust_intervals_fail(double coverage, int count)
{
    return count > 0 && stats_wilson(coverage * count, count, Z_95).high < POOR_COVERAGE;
}
