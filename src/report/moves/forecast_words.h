/* The move model's codes in a designer's words. */
#ifndef REPORT_MOVES_FORECAST_WORDS_H
#define REPORT_MOVES_FORECAST_WORDS_H

#include "base/text.h"
#include "moves/fit.h"
#include "moves/forecast.h"

/* "checked on 20 shipped changes", "not checked on a shipped change" or "doubtful" */
Label trust_name(Trust trust);

/* The same to start a sentence. */
Label trust_title(Trust trust);

/* Why, in one sentence that fits beside the slider. */
const char *trust_reason(Trust trust);

/* "observed", "from wins (pooled)", "extrapolated (too far)" and so on; "" for none. */
Label forecast_basis_name(Forecast forecast);

/* What an unusual basis means, in a sentence; otherwise "". */
const char *forecast_caveat(Forecast forecast);

/* "weak", "middle", "strong" or "all" */
const char *forecast_skill_name(Skill skill);

/* "good", "poor fit", "too little data", "no moves recorded" or "did not converge" */
const char *fit_status_name(FitStatus status);

/* "among the most random", "typical randomness" or "among the least random"; "" for NaN. */
const char *fit_randomness_name(double randomness);

#endif
