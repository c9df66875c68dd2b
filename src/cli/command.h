/* A command is one file, cmd_NAME.c, and one line in the list below. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "config/options.h"
#include "engine/engine.h"

enum { GROUPS_DATA = GROUP_INPUT | GROUP_FILTER }; /* for a command that reads DATA */

typedef struct {
    const char *name;
    const char *usage;       /* after the name: "--level ID [--limit N] DATA" */
    const char *summary;     /* one line, for the list of commands */
    const char *description; /* a paragraph for --help; may be NULL */
    unsigned groups;         /* OptionGroup bits; every command takes GROUP_GENERAL */
    const char *options;     /* its other flags, parted by spaces: "level limit"; may be NULL */
    bool no_data;            /* it takes no DATA */

    void (*adjust)(Config *config); /* before the engine sees it; may be NULL */

    /* The engine has loaded nothing yet. DATA is in config->input.data. */
    bool (*run)(Engine *engine, const Config *config, Error *error);
} Command;

/* In the order of --help. */
/* clang-format off */
#define EACH_COMMAND(X) \
    X(demo) X(levels) X(show) X(whatif) \
    X(problems) X(plan) X(journey) X(apply) X(compare) X(report) \
    X(factors) X(predict) X(cohorts) X(bands) \
    X(backtest) X(diagnose) X(evaluate) \
    X(check) X(init) X(import) X(train) X(sql) X(simulate)
/* clang-format on */

#define DECLARE_COMMAND(name) extern const Command command_##name;
EACH_COMMAND(DECLARE_COMMAND)

/* What runs when no command is named. */
extern const Command command_screen;

extern const Command *const COMMANDS[];
extern const size_t COMMAND_COUNT;

/* NULL if there is none. */
const Command *command_find(const char *name);
bool command_takes(const Command *command, const Option *option);

#endif
