#include "moves/forecast.h"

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

const char *forecast_skill_name(Skill skill)
{
    static const char *const NAMES[] = {"weak", "middle", "strong", "all"};
    return NAMES[skill];
}
