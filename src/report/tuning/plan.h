/* A plan's changes and swaps, and their effect. */
#ifndef REPORT_TUNING_PLAN_H
#define REPORT_TUNING_PLAN_H

#include "render/page.h"
#include "report/moves/trust_summary.h"
#include "tuning/plan_journey.h"
#include "tuning/propose.h"

/* Row i is plan->changes[i], with the forecast as it was planned and, once the change has shipped,
 * what came of it. This is also the export for the game's level files. */
Table *plan_table(const Plan *plan, const MoveModel *model);

/* Adds a sentence for each change or swap that no longer fits the game, or is under another filter.
 */
void plan_warn(const Plan *plan, const Slice *slice, TextList *warnings);

typedef struct {
    char *whole, *brief;
} PlanTotals;

/* What the findings' plan does to players and purchases over `journey_span`; or, where that is not
 * known, to the attempts needed to get through `span`. */
PlanTotals plan_describe_totals(Findings findings, Range span, Range journey_span, Prices prices);
void plan_totals_free(PlanTotals *totals);

/* How far the forecasts that are yet to ship can be trusted. */
TrustSummary plan_trust(const Plan *plan, const MoveModel *model);

/* A sentence on one level's change, for the caller to free. */
char *plan_describe_change(const Change *change, const MoveModel *model, Target listed);

typedef struct {
    const Plan *plan;
    const Plan *listed;         /* the part of it whose rows are shown; NULL for all */
    Range range;                /* of the total */
    bool proposed;              /* it is in no plan file */
    bool for_people;            /* scripts want the same columns whatever the plan holds */
    const PlanJourney *journey; /* what it does to players and purchases; may be NULL */
} PlanOutline;

/* The changes and swaps, what is stale among them, and their effect on the range. */
Page *plan_page(PlanOutline outline, const MoveModel *model);

/* plan_table for a narrow screen: it shows the status only once that tells changes apart. */
Table *plan_screen_table(const Plan *plan, const MoveModel *model);

/* One line on how far a level's forecast can be trusted. The caller frees it. */
char *plan_describe_forecast(const char *level, Trust trust);

#endif
