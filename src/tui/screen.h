/* The whole screen, without the terminal: keys go in, and a grid comes out. */
#ifndef TUI_SCREEN_H
#define TUI_SCREEN_H

#include "tui/widgets/view.h"

/* Fails for a bad key binding; close the screen either way. */
MUST_CHECK bool screen_open(Screen *screen, Engine *engine, const Config *config, Error *error);
void screen_close(Screen *screen);

/* Has the game loaded, and takes in what the engine has finished. False if the game failed to load.
 */
MUST_CHECK bool screen_collect(Screen *screen, Error *error);

void screen_key(Screen *screen, Key key);
void screen_click(Screen *screen, int x, int y);

/* Closes a prompt or a menu. False if none was open. */
bool screen_cancel(Screen *screen);

#endif
