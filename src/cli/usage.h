/* --help, from the tables of commands and options. */
#ifndef CLI_USAGE_H
#define CLI_USAGE_H

#include <stdio.h>

#include "cli/command.h"

/* With `all`, every option is explained. */
void usage_write(const Command *command, bool all, FILE *stream);

#endif
