/* A level file of the demo game, so that a plan made on its screen can be tried with apply. */
#ifndef CLI_DEMO_LEVELS_H
#define CLI_DEMO_LEVELS_H

#include "engine/engine.h"

#define DEMO_LEVELS_PATH "levelscope-demo-levels.json"

/* If the demo's plan has changes, writes the file unless it is there, and says what to run. */
MUST_CHECK bool demo_levels_leave(Engine *engine, Error *error);

#endif
