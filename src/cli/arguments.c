#include "cli/arguments.h"

#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "config/file.h"

/* One option with its value. An operand is a value of the option `data`. */
typedef struct {
    const Option *option;
    const char *value;
} Word;

typedef struct {
    Word *words;
    size_t count;
    bool past_command, past_flags;
} CommandLine;

static bool refuse_flag(const Command *command, const char *flag, Error *error)
{
    Suggestion suggestion = {.word = flag + strspn(flag, "-")};
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (command_takes(command, &OPTIONS[i]))
            text_suggest(&suggestion, OPTIONS[i].flag);
    return error_set(error, ERROR_USAGE, "unknown option %s; the nearest is --%s", flag,
                     suggestion.nearest);
}

/* Reads the flag at arguments[*at], and its value, which may be the next argument. */
static bool read_flag(CommandLine *line, char *const *arguments, int *at, const Command *command,
                      Error *error)
{
    const char *argument = arguments[*at], *equals = strchr(argument, '=');
    const Label flag = text_label("%.*s", (int)strcspn(argument, "="), argument);
    const Option *option = flag.text[1] == '-' ? option_find_flag(flag.text + 2) : NULL;
    if (!option)
        return refuse_flag(command, flag.text, error);
    const char *value = equals                          ? equals + 1
                        : option->type == OPTION_SWITCH ? "true"
                                                        : arguments[++*at];
    if (!value)
        return error_set(error, ERROR_USAGE, "%s needs a value: %s", flag.text, option->argument);
    line->words[line->count++] = (Word){option, value};
    return true;
}

/* A word that is no file, but nearly a command, was meant as one. */
static bool check_not_mistyped(const char *word, Error *error)
{
    Suggestion suggestion = {.word = word};
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        text_suggest(&suggestion, COMMANDS[i]->name);
    if (suggestion.distance > 2 || strpbrk(word, "./-") || access(word, F_OK) == 0)
        return true;
    return error_set(error, ERROR_USAGE, "'%s' is neither a command nor a file; did you mean '%s'?",
                     word, suggestion.nearest);
}

static bool read_operand(CommandLine *line, const char *word, Invocation *invocation, Error *error)
{
    const bool first = !line->past_command && !line->past_flags;
    const Command *command = first ? command_find(word) : NULL;
    line->past_command = true;
    if (command) {
        invocation->command = command;
        return true;
    }
    line->words[line->count++] = (Word){option_find_key("data"), word};
    return !first || check_not_mistyped(word, error);
}

static bool read_line(CommandLine *line, int count, char *const *arguments, Invocation *invocation,
                      Error *error)
{
    bool ok = true;
    for (int i = 1; ok && i < count; i++) {
        const char *argument = arguments[i];
        if (line->past_flags || argument[0] != '-' || !argument[1])
            ok = read_operand(line, argument, invocation, error);
        else if (strcmp(argument, "--") == 0)
            line->past_flags = true;
        else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0)
            invocation->help = true;
        else if (strcmp(argument, "--help-all") == 0)
            invocation->help = invocation->help_all = true;
        else if (strcmp(argument, "--version") == 0)
            invocation->version = true;
        else
            ok = read_flag(line, arguments, &i, invocation->command, error);
    }
    return ok;
}

static bool load_config(const CommandLine *line, Config *config, Error *error)
{
    const char *named = NULL;
    for (size_t i = 0; i < line->count; i++)
        if (line->words[i].option == option_find_flag("config"))
            named = line->words[i].value;
    config->path = named ? text_copy(named) : config_find();
    return !config->path || config_load(config, config->path, error);
}

static bool check_applies(const Word *word, const Command *command, Error *error)
{
    if (!word->option->flag)
        return !command->no_data ||
               error_set(error, ERROR_USAGE, "%s reads no file, but was given '%s'", command->name,
                         word->value);
    return command_takes(command, word->option) ||
           error_set(error, ERROR_USAGE, "--%s does not apply to %s", word->option->flag,
                     command->name);
}

/* A list on the command line replaces the file's; KEY=VALUE pairs add to the file's. */
static bool apply_line(const CommandLine *line, const Command *command, Config *config,
                       Error *error)
{
    const Word *end = line->words + line->count;
    for (const Word *word = line->words; word < end; word++) {
        if (!check_applies(word, command, error))
            return false;
        list_add(&config->typed, "%s", word->option->flag ? word->option->flag : TYPED_DATA);
        if (word->option->type != OPTION_PAIRS)
            option_clear(word->option, config);
    }
    for (const Word *word = line->words; word < end; word++)
        if (!option_give(word->option, config, word->value, 0, error))
            return error_prefix(error, "--%s", word->option->flag);
    return true;
}

bool arguments_parse(int count, char *const *arguments, Invocation *invocation, Config *config,
                     Error *error)
{
    *invocation = (Invocation){.command = &command_screen};
    CommandLine line = {.words = NEW(Word, count)};
    bool ok = read_line(&line, count, arguments, invocation, error);
    if (ok && !invocation->help && !invocation->version)
        ok = load_config(&line, config, error) &&
             apply_line(&line, invocation->command, config, error);
    free(line.words);
    return ok;
}
