/* The signals that reach a program on a terminal. Those that can wait arrive through a pipe; those
 * that cannot put the terminal right on the spot, as does a library's call of exit. */
#ifndef TUI_TERMINAL_SIGNALS_H
#define TUI_TERMINAL_SIGNALS_H

#include <termios.h>

#include "base/error.h"

/* The modes and the reset sequence are what restores the terminal on standard output. */
MUST_CHECK bool signals_catch(const struct termios *modes, Error *error);
void signals_set_reset(const char *reset_sequence);
void signals_release(void);

/* Readable when signals_next has one. */
int signals_descriptor(void);

/* The next signal that has arrived, or 0. */
int signals_next(void);

/* Does what the signal would have done: for SIGTSTP, returns once the process is continued. */
void signals_obey(int number);

#endif
