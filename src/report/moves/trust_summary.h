/* The states of many forecasts, or of a whole game's, in a few sentences. */
#ifndef REPORT_MOVES_TRUST_SUMMARY_H
#define REPORT_MOVES_TRUST_SUMMARY_H

#include "base/buffer.h"
#include "moves/model.h"

/* The levels whose forecasts have one reason. */
typedef struct {
    Trust trust;
    Buffer levels;    /* the first few */
    const char *last; /* borrowed */
    size_t forecasts, level_count;
} TrustGroup;

/* Starts as {0}. */
typedef struct {
    TrustGroup groups[TRUST_REASONS];
} TrustSummary;

/* A forecast of BASIS_NONE adds nothing. A level's forecasts must come together. */
void trust_summary_add(TrustSummary *summary, Forecast forecast, const char *level);

/* Adds a sentence or two for each reason, and frees the summary. With `warnings`, only for those
 * that are doubtful in a way that no forecast's basis shows. */
void trust_summary_finish(TrustSummary *summary, bool warnings, TextList *sentences);

/* The game's state, and what its players' reaction is worth. The caller frees it. */
char *trust_describe_game(const MoveModel *model);

#endif
