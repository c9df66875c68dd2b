#include "cli/usage.h"

#include <string.h>

#include "base/memory.h"

enum { PAGE_WIDTH = 79, HELP_COLUMN = 28, SUMMARY_COLUMN = 12 };

static const struct {
    const char *title, *commands;
} JOBS[] = {
    {"See what is wrong", "demo levels show problems journey"},
    {"Change it", "whatif plan apply"},
    {"See how it did, and share it", "compare report"},
    {"Know the players", "factors predict cohorts bands"},
    {"Bring in your data", "check init import train sql simulate"},
    {"For analysts: test the models", "backtest diagnose evaluate"},
};

static const struct {
    OptionGroup group;
    const char *title;
} HEADINGS[] = {
    {GROUP_REQUEST, "Options"},        {GROUP_TUNING, "Targets and the plan"},
    {GROUP_SCREEN, "The screen"},      {GROUP_OUTPUT, "Output"},
    {GROUP_INPUT, "Reading the data"}, {GROUP_FILTER, "Which attempts count"},
    {GROUP_MODEL, "Models"},           {GROUP_GENERAL, "General"},
};

/* The short help explains these, and what a command's own request takes. It only names the rest. */
static const char EVERYDAY_OPTIONS[] = "levels bots since until target plan format";

/* Writes words from `indent`, with the line already filled up to `column`. */
static void write_wrapped(FILE *stream, const char *text, int column, int indent)
{
    while (*text) {
        const int length = (int)strcspn(text, " ");
        if (column > 0 && column + 1 + length > PAGE_WIDTH) {
            fputc('\n', stream);
            column = 0;
        }
        const int gap = column < indent ? indent - column : column > 0;
        column += fprintf(stream, "%*s%.*s", gap, "", length, text);
        text += length + strspn(text + length, " ");
    }
    fputc('\n', stream);
}

static bool has_word(const char *words, const char *word)
{
    TextList list = {0};
    list_split(&list, words, " ");
    const bool found = list_has(&list, word);
    list_free(&list);
    return found;
}

static void write_entry(FILE *stream, const char *term, const char *text, int indent)
{
    int column = fprintf(stream, "  %s", term);
    if (column + 2 > indent) {
        fputc('\n', stream);
        column = 0;
    }
    write_wrapped(stream, text, column, indent);
}

static void write_option(FILE *stream, const Option *option)
{
    char *term = option->argument ? text_format("--%s %s", option->flag, option->argument)
                                  : text_format("--%s", option->flag);
    char *help = option->initial ? text_format("%s (default: %s)", option->help, option->initial)
                                 : text_copy(option->help);
    write_entry(stream, term, help, HELP_COLUMN);
    free(term);
    free(help);
}

static void write_all_options(FILE *stream, const Command *command)
{
    for (size_t h = 0; h < COUNT_OF(HEADINGS); h++) {
        int written = 0;
        for (size_t i = 0; i < OPTION_COUNT; i++) {
            if (OPTIONS[i].group != HEADINGS[h].group || !command_takes(command, &OPTIONS[i]))
                continue;
            if (!written++)
                fprintf(stream, "\n%s:\n", HEADINGS[h].title);
            write_option(stream, &OPTIONS[i]);
        }
    }
    write_entry(stream, "--help", "show the commands and the everyday options", HELP_COLUMN);
    write_entry(stream, "--help-all", "explain every option", HELP_COLUMN);
    write_entry(stream, "--version", "show the version", HELP_COLUMN);
}

static bool is_everyday(const Command *command, const Option *option)
{
    return option->group == GROUP_REQUEST || has_word(EVERYDAY_OPTIONS, option->flag) ||
           strstr(command->usage, text_label("--%s ", option->flag).text);
}

static void write_everyday_options(FILE *stream, const Command *command)
{
    char *others = text_copy("");
    int written = 0;
    for (size_t h = 0; h < COUNT_OF(HEADINGS); h++) {
        for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
            if (option->group != HEADINGS[h].group || !command_takes(command, option))
                continue;
            if (!is_everyday(command, option)) {
                char *longer = text_format("%s--%s ", others, option->flag);
                free(others);
                others = longer;
                continue;
            }
            if (!written++)
                fputs("\nEveryday options:\n", stream);
            write_option(stream, option);
        }
    }
    fputs("\n--help-all also explains:\n", stream);
    write_wrapped(stream, others, 0, 2);
    free(others);
}

static void write_commands(FILE *stream)
{
    for (size_t job = 0; job < COUNT_OF(JOBS); job++) {
        fprintf(stream, "\n%s:\n", JOBS[job].title);
        for (size_t i = 0; i < COMMAND_COUNT; i++)
            if (has_word(JOBS[job].commands, COMMANDS[i]->name))
                write_entry(stream, COMMANDS[i]->name, COMMANDS[i]->summary, SUMMARY_COLUMN);
    }
}

void usage_write(const Command *command, bool all, FILE *stream)
{
    const bool screen = command == &command_screen;
    if (screen)
        fprintf(stream, "Usage: levelscope %s\n", command->usage);
    const int column = screen ? fprintf(stream, "       levelscope COMMAND")
                              : fprintf(stream, "Usage: levelscope %s", command->name);
    write_wrapped(stream, command->usage, column, column + 1);
    fputc('\n', stream);
    write_wrapped(stream, command->description ? command->description : command->summary, 0, 0);
    if (screen)
        write_commands(stream);
    (all ? write_all_options : write_everyday_options)(stream, command);
    fputs("\nThe manual is levelscope(1); levelscope-workflows(7) has worked examples.\n", stream);
}
