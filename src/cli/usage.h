/* --help, from the tables of commands and options. */
#ifndef CLI_USAGE_H
#define CLI_USAGE_H

#include <stdio.h>

#include "cli/command.h"

void usage_write(const Command *command, FILE *stream);

#endif
