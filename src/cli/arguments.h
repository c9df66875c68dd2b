/* The command line, laid over the config file. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/command.h"

typedef struct {
    const Command *command; /* never NULL, even after a failure */
    bool help, help_all, version;
} Invocation;

/* Options may stand anywhere, as --NAME VALUE or --NAME=VALUE, until "--". Unlike getopt_long,
 * this takes no abbreviations, so that a new option cannot break a script. */
MUST_CHECK bool arguments_parse(int count, char *const *arguments, Invocation *invocation,
                                Config *config, Error *error);

#endif
