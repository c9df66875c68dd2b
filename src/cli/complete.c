#include "cli/complete.h"

#include <string.h>

#include "cli/command.h"

typedef struct {
    const char *typed;
    FILE *stream;
} Completion;

static void offer(const Completion *completion, const char *prefix, const char *word,
                  const char *help)
{
    const Label candidate = text_label("%s%s", prefix, word);
    if (strncmp(candidate.text, completion->typed, strlen(completion->typed)) == 0)
        fprintf(completion->stream, "%s\t%s\n", candidate.text, help);
}

static void offer_values(const Completion *completion, const Option *option, const char *prefix)
{
    TextList choices = {0};
    if (option->type == OPTION_PATH)
        fputs(":files\n", completion->stream);
    else if (option->argument && strchr(option->argument, '|'))
        list_split(&choices, option->argument, "|");
    for (size_t i = 0; i < choices.count; i++)
        offer(completion, prefix, choices.items[i], "");
    list_free(&choices);
}

static void offer_flags(const Completion *completion, const Command *command)
{
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (command_takes(command, &OPTIONS[i]))
            offer(completion, "--", OPTIONS[i].flag, OPTIONS[i].help);
    offer(completion, "--", "help", "show the help");
    offer(completion, "--", "help-all", "explain every option");
    offer(completion, "--", "version", "show the version");
}

/* The option of "--NAME" or "--NAME=VALUE"; NULL for any other word. */
static const Option *option_of(const char *word)
{
    return strncmp(word, "--", 2) == 0
               ? option_find_flag(text_label("%.*s", (int)strcspn(word + 2, "="), word + 2).text)
               : NULL;
}

void complete_write(int count, char *const *words, FILE *stream)
{
    const Completion completion = {count ? words[count - 1] : "", stream};
    const Command *command = NULL;
    const Option *awaited = NULL; /* whose value comes next */
    for (int i = 0; i < count - 1; i++) {
        if (!awaited && !command && words[i][0] != '-')
            command = command_find(words[i]) ? command_find(words[i]) : &command_screen;
        awaited = awaited || strchr(words[i], '=') ? NULL : option_of(words[i]);
        if (awaited && awaited->type == OPTION_SWITCH)
            awaited = NULL;
    }

    const Option *typed = strchr(completion.typed, '=') ? option_of(completion.typed) : NULL;
    if (awaited) {
        offer_values(&completion, awaited, "");
    } else if (typed) {
        offer_values(&completion, typed, text_label("--%s=", typed->flag).text);
    } else if (completion.typed[0] == '-') {
        offer_flags(&completion, command ? command : &command_screen);
    } else {
        for (size_t i = 0; !command && i < COMMAND_COUNT; i++)
            offer(&completion, "", COMMANDS[i]->name, COMMANDS[i]->summary);
        if (!command || !command->no_data)
            fputs(":files\n", stream);
    }
}
