/* What every command that lists a model's numbers must say of them. */
#ifndef CLI_CAVEAT_H
#define CLI_CAVEAT_H

#include "engine/engine.h"
#include "report/moves/trust_summary.h"

/* Warns if the model of this task, which is ready, left out pairs with no win. */
void cli_caveat(const Engine *engine, Task task);

/* For CSV and JSON, which a script may read without their states. It frees the summary. */
void cli_warn_of_doubt(TrustSummary *summary);

#endif
