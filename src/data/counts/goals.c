#include "data/counts/goals.h"

#include <math.h>

#include "base/memory.h"

/* The place of the highest bit, and the two bits below it. */
int goals_bin(int32_t goal_left)
{
    if (!goal_left)
        return 0;
    const int highest = 31 - __builtin_clz((unsigned)goal_left);
    return 1 + 4 * highest + (int)((((int64_t)goal_left << 2) >> highest) & 3);
}

double goals_middle(int bin)
{
    return bin ? ldexp(1 + ((bin - 1) % 4 + 0.5) / 4, (bin - 1) / 4) : 0;
}

void goals_add(Goals **sum, const Goals *part)
{
    if (!part)
        return;
    if (!*sum)
        *sum = NEW(Goals, 1);
    for (int bin = 0; bin < GOAL_BINS; bin++) {
        (*sum)->at_limit[bin] += part->at_limit[bin];
        (*sum)->after_buying[bin] += part->after_buying[bin];
    }
}
