/* One line of text being typed, with the shell's editing keys. */
#ifndef TUI_WIDGETS_PROMPT_H
#define TUI_WIDGETS_PROMPT_H

#include "render/grid.h"
#include "tui/terminal/keys.h"

enum { PROMPT_MOST_BYTES = 1024 };

/* Starts as {0}. */
typedef struct {
    char *question; /* NULL while it is closed */
    char *help;
    char text[PROMPT_MOST_BYTES];
    size_t cursor; /* in bytes */
} Prompt;

void prompt_open(Prompt *prompt, const char *question, const char *text, const char *help);
void prompt_key(Prompt *prompt, Key key);

/* The text without the spaces around it. The caller frees it. */
char *prompt_result(const Prompt *prompt);

/* Returns the cursor's x. */
int prompt_draw(const Prompt *prompt, Grid line);
void prompt_close(Prompt *prompt);

#endif
