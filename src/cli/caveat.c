#include "cli/caveat.h"

#include "cli/wait.h"
#include "report/moves/backtest.h"
#include "report/players/factors.h"

/* Takes the text, which may be NULL. */
static void warn(char *caveat)
{
    cli_warn(&(TextList){.items = &caveat, .count = caveat != NULL});
    free(caveat);
}

void cli_caveat(const Engine *engine, Task task)
{
    warn(factors_caveat(engine_slice(engine), engine_learner(engine, task)->model->options.kind));
}

void stretch_add(Stretch *stretch, const MoveModel *model, uint32_t version, int limit)
{
    if (moves_forecast(model, version, limit, SKILL_ALL).basis != BASIS_EXTRAPOLATED)
        return;
    const int distance = limit - model->cumulatives[version].seen;
    stretch->nearest = stretch->nearest ? MIN(stretch->nearest, distance) : distance;
    stretch->farthest = MAX(stretch->farthest, distance);
}

void cli_forecast_caveat(const MoveModel *model, Stretch stretch)
{
    const int hidden[] = {stretch.nearest, stretch.farthest};
    const int count = (stretch.nearest > 0) + (stretch.farthest > stretch.nearest);
    double held[] = {NAN, NAN};
#pragma omp parallel for
    for (int i = 0; i < count; i++)
        held[i] = backtest_spot_check(model, hidden[i]);
    const int told = isnan(held[0]);
    if (!isnan(held[told]))
        warn(backtest_too_narrow(model->slice, hidden[told], held[told]));
}
