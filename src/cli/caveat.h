/* What every command that lists a player model's numbers must say of them. */
#ifndef CLI_CAVEAT_H
#define CLI_CAVEAT_H

#include "engine/engine.h"

/* Warns if the model of this task, which is ready, left out pairs with no win. */
void cli_caveat(const Engine *engine, Task task);

#endif
