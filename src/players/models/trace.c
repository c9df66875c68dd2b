#include "players/models/trace.h"

#include <stdbool.h>

#include "base/stats.h"

enum { FEWEST_SWEEPS = 20 }; /* after the burn-in */

static const double R_HAT_LIMIT = 1.1; /* Gelman and others, "Bayesian Data Analysis" */

/* Millions of pairs make a trace so smooth that R-hat sees drifts which no prediction feels. */
static const double NEGLIGIBLE_DRIFT = 0.002;

Convergence trace_convergence(const Trace *trace)
{
    const uint32_t half = (trace->count - trace->burn_in) / 2;
    if (2 * half < FEWEST_SWEEPS)
        return (Convergence){TRACE_TOO_SHORT, NAN};
    const double *late = trace->values + trace->count - half, *early = late - half;
    const double level = stats_mean(late, half), drift = level - stats_mean(early, half);
    const double within = (stats_variance(early, half) + stats_variance(late, half)) / 2;
    const double r_hat = within > 0 ? sqrt((half - 1.0) / half + drift * drift / 2 / within) : 1;
    const bool settled = r_hat < R_HAT_LIMIT || fabs(drift) <= NEGLIGIBLE_DRIFT * level;
    return (Convergence){settled ? TRACE_SETTLED : TRACE_MOVING, r_hat};
}
