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

Label trust_title(Trust trust)
{
    return text_capitalised(trust_name(trust).text);
}

const char *trust_reason(Trust trust)
{
    static const char *const REASONS[] = {
        [REASON_NO_CHANGES] = "It assumes that players do not react to the limit.",
        [REASON_THIN_CHANGES] = "The shipped changes are too slight to check it on.",
        [REASON_CONFOUNDED] = "New players could explain what the changes did.",
        [REASON_UNRELEASED] = "The level is new, so it rests on other levels.",
        [REASON_NO_REACTION] = "They show no clear reaction to the limit.",
        [REASON_CORRECTED] = "Players react to the limit, and it allows for that.",
        [REASON_CHANGES_ALONE] = "No moves are logged, so it rests on those alone.",
        [REASON_NO_FAILURES] = "No failures are logged, so it can be far off.",
        [REASON_SCATTERED] = "The shipped changes did not go as forecast.",
        [REASON_LOOSE] = "No moves are logged, and the changes say little.",
        [REASON_SPARE_MOVES] = "Winners use up spare moves, which blurs the curve.",
        [REASON_LATE_WINS] = "Wins bunch at the limit, and may move with it.",
        [REASON_WIDENED] = "It missed in the back-test, so its range is wider.",
        [REASON_TOO_FAR] = "This is too far beyond the data to trust.",
        [REASON_NO_WINS] = "The level has no wins to go on from.",
        [REASON_TOO_WIDE] = "Its range is too wide to act on.",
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
        [BASIS_CHANGES] = "from shipped changes",
        [BASIS_BOTS] = "from bots",
        [BASIS_ATTRIBUTES] = "from attributes",
    };
    if (forecast_is_unreleased(forecast))
        return text_label("%s%s", NAMES[forecast.basis], forecast.tried ? " and first tries" : "");
    return text_label("%s%s%s", NAMES[forecast.basis], forecast.pooled ? " (pooled)" : "",
                      forecast.far && forecast.basis >= BASIS_EXTRAPOLATED ? " (too far)" : "");
}

const char *forecast_caveat(Forecast forecast)
{
    switch (forecast.basis) {
    case BASIS_FIT:
        return "Only wins are logged, so this rests on the paper's fit, which can be far off.";
    case BASIS_IMPOSED:
        return "The level has no limit. This is the rate under one, had nobody given up.";
    case BASIS_BOTS:
        return forecast.tried ? "Few have tried it, so this still leans on its bots."
                              : "No player has tried it. This comes from its bots, and from how "
                                "players did beside bots on the released levels.";
    case BASIS_ATTRIBUTES:
        return forecast.tried ? "Few have tried it, so this still leans on levels like it."
                              : "No player or bot has tried it. This is a guess from the released "
                                "levels that are most like it in the levels table.";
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
