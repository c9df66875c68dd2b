/* What every command that lists a model's numbers must say of them. */
#ifndef CLI_CAVEAT_H
#define CLI_CAVEAT_H

#include "engine/engine.h"

/* Warns if the model of this task, which is ready, left out pairs with no win. */
void cli_caveat(const Engine *engine, Task task);

/* How far past the moves that were seen a command's forecasts go; zero while none does. */
typedef struct {
    int nearest, farthest;
} Stretch;

void stretch_add(Stretch *stretch, const MoveModel *model, uint32_t version, int limit);

/* Back-tests the forecast at both ends of the stretch, and warns if its intervals fail. */
void cli_forecast_caveat(const MoveModel *model, Stretch stretch);

#endif
