#include "cli/caveat.h"

#include "cli/wait.h"
#include "report/players/factors.h"

void cli_caveat(const Engine *engine, Task task)
{
    char *caveat =
        factors_caveat(engine_slice(engine), engine_learner(engine, task)->model->options.kind);
    cli_warn(&(TextList){.items = &caveat, .count = caveat != NULL});
    free(caveat);
}

void cli_warn_of_doubt(TrustSummary *summary)
{
    TextList warnings = {0};
    trust_summary_finish(summary, true, &warnings);
    cli_warn(&warnings);
    list_free(&warnings);
}
