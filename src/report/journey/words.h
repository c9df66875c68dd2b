/* What the journey's forecasts rest on, and what one change costs, in a designer's words. */
#ifndef REPORT_JOURNEY_WORDS_H
#define REPORT_JOURNEY_WORDS_H

#include "base/text.h"
#include "tuning/keep_players.h"
#include "tuning/plan_journey.h"

/* "differences between levels", "20 shipped changes", "no time column" */
Label journey_basis(const Journey *journey);

/* The same as a sentence or two, for the caller to free. */
char *journey_describe_basis(const Journey *journey);

/* Why there are no purchases or no boosters: "no boosters column". NULL if there are some. */
const char *journey_gap(const Journey *journey, Measure measure);

/* Adds a sentence for each thing that the data lacks, besides what the basis names. */
void journey_add_gaps(const Journey *journey, TextList *notes);

/* A number per player, as so many of 1,000: "962", "3.5". */
Label per_thousand(double each);

/* The two lines under the slider, per 1,000 who reach the level. */
typedef struct {
    Label figure;
    Label remarks[2]; /* for where they fit */
    double change;    /* its sign is the figure's; 0 at today's limit */
} CostLine;

CostLine cost_players(const Journey *journey, const LimitCost *cost, bool changed);
CostLine cost_spending(const Journey *journey, const LimitCost *cost, bool changed);

/* "Of 1,000 who reach it, 12 more would pass, with 14 fewer purchases and 30 fewer boosters." The
 * caller frees it. */
char *cost_describe(const Journey *journey, const LimitCost *cost);

/* Why a search for the changes that keep most players found none, if so, and which levels it left
 * alone; "" if there is nothing to say. The caller frees it. */
char *keep_describe(const Journey *journey, size_t changes, KeepSkipped skipped);

#endif
