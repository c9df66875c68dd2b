/* Apart from terminal.c, since term.h makes macros of common words such as `lines`. */
#ifndef TUI_TERMINAL_TERMINFO_H
#define TUI_TERMINAL_TERMINFO_H

#include <stdbool.h>

/* Whether a description of the terminal is installed. newterm would tell too, but leaks if not. */
bool terminfo_has(const char *name);

#endif
