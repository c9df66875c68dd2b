/* What the shells' completions ask, so that they always agree with the installed program. */
#ifndef CLI_COMPLETE_H
#define CLI_COMPLETE_H

#include <stdio.h>

/* The last word is the one being typed. Writes a line "CANDIDATE<tab>HELP" for each way to finish
 * it, and the line ":files" if it may be a path. */
void complete_write(int count, char *const *words, FILE *stream);

#endif
