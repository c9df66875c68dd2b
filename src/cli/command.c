#include "cli/command.h"

#include <string.h>

#define LIST_COMMAND(name) &command_##name,

const Command *const COMMANDS[] = {EACH_COMMAND(LIST_COMMAND)};
const size_t COMMAND_COUNT = sizeof COMMANDS / sizeof(const Command *);

const Command *command_find(const char *name)
{
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(COMMANDS[i]->name, name) == 0)
            return COMMANDS[i];
    return NULL;
}

bool command_takes(const Command *command, const Option *option)
{
    if (!option->flag)
        return false;
    if (option->group & (command->groups | GROUP_GENERAL))
        return true;
    TextList named = {0};
    list_split(&named, command->options ? command->options : "", " ");
    const bool found = list_has(&named, option->flag);
    list_free(&named);
    return found;
}
