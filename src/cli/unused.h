/* Arguments that a command accepts and then has no use for. They get a warning and not a refusal,
 * so that scripts which pass them keep working. */
#ifndef CLI_UNUSED_H
#define CLI_UNUSED_H

#include "cli/command.h"

/* Speaks only of the command line: one config serves every command. */
void unused_warn(const Command *command, const Config *config, TextList *warnings);

#endif
