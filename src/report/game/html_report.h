/* The whole game in one HTML file, for people who never open a terminal. */
#ifndef REPORT_GAME_HTML_REPORT_H
#define REPORT_GAME_HTML_REPORT_H

#include <stdio.h>

#include "engine/engine.h"
#include "tuning/plan_journey.h"

typedef struct {
    const Engine *engine; /* with its ranking ready; the back-test and insights may have failed */
    const char *name;     /* of the game; may be NULL */
    const Plan *plan;
    const PlanJourney *effect; /* of the plan */
    Range range;               /* of the curve and the problems */

    /* The versions that get a chapter. With none, a few of the planned and the worst do. */
    const uint32_t *versions;
    size_t version_count;
} HtmlReport;

/* The caller checks ferror. */
void html_report_write(const HtmlReport *report, FILE *stream);

#endif
