/* The interactive screen. */
#ifndef TUI_TUI_H
#define TUI_TUI_H

#include "base/error.h"
#include "config/config.h"

typedef struct Engine Engine;

/* Shows the engine's game, and the progress of loading it, until the user quits. Keys come from
 * /dev/tty, since the data may be on standard input. The terminal is sane again on return.
 *
 * False for a bad theme or key binding, no terminal, or a game that fails to load. Ctrl-C,
 * SIGTERM and a dropped connection end the process by their signal, with the plan saved. */
MUST_CHECK bool tui_run(Engine *engine, const Config *config, Error *error);

#endif
