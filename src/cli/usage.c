#include "cli/usage.h"

#include <string.h>

#include "base/memory.h"

enum { PAGE_WIDTH = 79, HELP_COLUMN = 28, SUMMARY_COLUMN = 12 };

static const struct {
    OptionGroup group;
    const char *title;
} HEADINGS[] = {
    {GROUP_REQUEST, "Options"},        {GROUP_TUNING, "Targets and the plan"},
    {GROUP_SCREEN, "The screen"},      {GROUP_OUTPUT, "Output"},
    {GROUP_INPUT, "Reading the data"}, {GROUP_FILTER, "Which attempts count"},
    {GROUP_MODEL, "Models"},           {GROUP_GENERAL, "General"},
};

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

static void write_options(FILE *stream, const Command *command)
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
    write_entry(stream, "--help", "show this help", HELP_COLUMN);
    write_entry(stream, "--version", "show the version", HELP_COLUMN);
}

void usage_write(const Command *command, FILE *stream)
{
    const bool screen = command == &command_screen;
    if (screen)
        fprintf(stream, "Usage: levelscope %s\n", command->usage);
    const int column = screen ? fprintf(stream, "       levelscope COMMAND")
                              : fprintf(stream, "Usage: levelscope %s", command->name);
    write_wrapped(stream, command->usage, column, column + 1);
    fputc('\n', stream);
    write_wrapped(stream, command->description ? command->description : command->summary, 0, 0);
    if (screen) {
        fputs("\nCommands, each with its own --help:\n", stream);
        for (size_t i = 0; i < COMMAND_COUNT; i++)
            write_entry(stream, COMMANDS[i]->name, COMMANDS[i]->summary, SUMMARY_COLUMN);
    }
    write_options(stream, command);
    fputs("\nThe manual is levelscope(1); levelscope-workflows(7) has worked examples.\n", stream);
}
