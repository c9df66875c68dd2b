/* What a per-level summary cannot give, and what would. */
#ifndef REPORT_DATA_SUMMARY_NOTES_H
#define REPORT_DATA_SUMMARY_NOTES_H

#include "data/counts/slice.h"

/* Why data without moves has no histogram, and which columns would bring one. */
const char *no_histogram_reason(const Slice *slice);

/* The same for its forecast, when its changes of limit do not support one. */
const char *no_forecast_reason(const Slice *slice);

/* The same for the player models. */
const char *no_players_reason(const Slice *slice);

/* Adds nothing for other data. */
void summary_warn(const Slice *slice, TextList *warnings);

#endif
