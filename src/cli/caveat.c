#include "cli/caveat.h"

#include "cli/wait.h"
#include "report/factors.h"

void cli_caveat(const Engine *engine, Task task)
{
    char *caveat =
        factors_caveat(engine_slice(engine), engine_learner(engine, task)->model->options.kind);
    cli_warn(&(TextList){.items = &caveat, .count = caveat != NULL});
    free(caveat);
}
