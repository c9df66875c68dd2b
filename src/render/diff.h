/* Two states of a text as a unified diff, which patch and git apply read. */
#ifndef RENDER_DIFF_H
#define RENDER_DIFF_H

#include <stdbool.h>
#include <stdio.h>

/* The two must have as many lines. Control characters are shown as '?'. For a person, rather than a
 * program, a long line is cut down to what lies around its changes. */
void diff_write(const char *path, const char *before, const char *after, bool for_person,
                FILE *stream);

#endif
