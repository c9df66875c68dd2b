#include "report/moves/forecast_words.h"

#include <math.h>

static const double HIGH_RANK = 0.8, LOW_RANK = 0.2;

Label trust_name(Trust trust)
{
    if (trust.state == TRUST_CHECKED)
        return text_label("checked on %s", text_counted(trust.changes, "shipped change").text);
    return text_label(trust.state == TRUST_DOUBTFUL ? "doubtful"
                                                    : "not checked on a shipped change");
}

const char *trust_reason(Trust trust)
{
    static const char *const REASONS[] = {
        [REASON_NO_CHANGES] = "This assumes that players do not change how they play.",
        [REASON_TOO_FAR] = "This is too far beyond the data to trust.",
        [REASON_NO_WINS] = "This is too far beyond the data to trust.",
        [REASON_TOO_WIDE] = "This is too far beyond the data to trust.",
        [REASON_NO_FAILURES] =
            "No failures are logged, so this rests on the paper's fit, which can be far off.",
    };
    return REASONS[trust.reason];
}

Label forecast_basis_name(Forecast forecast)
{
    static const char *const NAMES[] = {
        [BASIS_NONE] = "",
        [BASIS_OBSERVED] = "observed",
        [BASIS_WINS] = "from wins",
        [BASIS_IMPOSED] = "if nobody gave up",
        [BASIS_EXTRAPOLATED] = "extrapolated",
        [BASIS_FIT] = "from the fit",
        [BASIS_BOTS] = "from bots",
    };
    return text_label("%s%s%s", NAMES[forecast.basis], forecast.pooled ? " (pooled)" : "",
                      forecast.far ? " (too far)" : "");
}

const char *forecast_caveat(Forecast forecast)
{
    switch (forecast.basis) {
    case BASIS_WINS:
    case BASIS_EXTRAPOLATED:
    case BASIS_FIT:
        return trust_reason(forecast.trust);
    case BASIS_IMPOSED:
        return "The level has no limit. This is the rate under one, had nobody given up.";
    case BASIS_BOTS:
        return "No player has tried it: this comes from bots, calibrated on the live levels.";
    default:
        return "";
    }
}

const char *forecast_skill_name(Skill skill)
{
    static const char *const NAMES[] = {"weak", "middle", "strong", "all"};
    return NAMES[skill];
}

const char *fit_status_name(FitStatus status)
{
    static const char *const NAMES[] = {
        [STATUS_GOOD] = "good",
        [STATUS_POOR] = "poor fit",
        [STATUS_FEW] = "too little data",
        [STATUS_NO_MOVES] = "no moves recorded",
        [STATUS_FAILED] = "did not converge",
    };
    return NAMES[status];
}

const char *fit_randomness_name(double randomness)
{
    if (isnan(randomness))
        return "";
    if (randomness > HIGH_RANK)
        return "among the most random";
    return randomness < LOW_RANK ? "among the least random" : "typical randomness";
}
