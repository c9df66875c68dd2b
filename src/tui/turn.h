/* One turn of the screen: it acts on some keys, takes in what the engine has found, and draws.
 * That happens on a thread of its own, so that the terminal is answered however long it takes. */
#ifndef TUI_TURN_H
#define TUI_TURN_H

#include <pthread.h>

#include "tui/screen.h"
#include "tui/terminal/terminal.h"

typedef struct {
    Press *items;
    size_t count, capacity;
} Presses;

typedef struct {
    Screen *screen;
    Presses presses;
    int width, height;
    bool ok;
    Error error;
    pthread_t thread;
    int pipe[2];
} Turn;

MUST_CHECK bool turn_open(Turn *turn, Screen *screen, Error *error);
void turn_close(Turn *turn);

/* Empties `presses`. Until turn_end, the caller may touch nothing of the screen but its `work`. */
MUST_CHECK bool turn_begin(Turn *turn, Presses *presses, int width, int height, Error *error);

/* Readable once the turn is over. */
int turn_descriptor(const Turn *turn);

/* Waits for it. False if the game failed to load. */
MUST_CHECK bool turn_end(Turn *turn, Error *error);

#endif
