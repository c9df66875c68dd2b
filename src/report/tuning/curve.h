/* The difficulty curve: attempts per win over the level order, as it is, as it is meant to be and
 * as it is planned. Point or row i is the slice's live[i]. */
#ifndef REPORT_TUNING_CURVE_H
#define REPORT_TUNING_CURVE_H

#include "render/chart.h"
#include "tuning/propose.h"

enum { CURVE_WINDOW = 12 }; /* levels in the moving mean */

/* Both copy what they need. The plan may be empty. */
Chart *curve_chart(Findings findings);
Table *curve_table(Findings findings);

#endif
