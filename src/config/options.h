/* The one table of options, behind the flags, the YAML file, --help and the completions. */
#ifndef CONFIG_OPTIONS_H
#define CONFIG_OPTIONS_H

#include <stddef.h>

#include "base/text.h"
#include "config/config.h"

typedef enum {
    OPTION_SWITCH,
    OPTION_INTEGER,
    OPTION_NUMBER,
    OPTION_CHOICE,
    OPTION_TEXT,
    OPTION_PATH,  /* in the YAML file, relative to that file */
    OPTION_PATHS, /* repeated */
    OPTION_TEXTS, /* repeated */
    OPTION_WORDS, /* repeated, or parted by commas */
    OPTION_PAIRS, /* repeated KEY=VALUE; a mapping in the YAML file */
} OptionType;

/* A command takes whole groups of options, and names the others that it takes. */
typedef enum {
    GROUP_REQUEST = 0,
    GROUP_GENERAL = 1 << 0,
    GROUP_INPUT = 1 << 1,
    GROUP_FILTER = 1 << 2,
    GROUP_MODEL = 1 << 3,
    GROUP_TUNING = 1 << 4,
    GROUP_OUTPUT = 1 << 5,
    GROUP_SCREEN = 1 << 6,
} OptionGroup;

typedef struct Option {
    const char *flag;     /* without its dashes; NULL if only the YAML file sets it */
    const char *key;      /* in the YAML file; NULL if only a flag sets it */
    const char *argument; /* its name in the help; for a choice, the choices parted by '|' */
    const char *initial;  /* the default, as a user would write it */
    const char *help;
    OptionType type;
    OptionGroup group;
    size_t offset; /* in a Config */
    double low, high;
} Option;

extern const Option OPTIONS[];
extern const size_t OPTION_COUNT;

/* NULL if there is none. */
const Option *option_find_flag(const char *flag);
const Option *option_find_key(const char *key);

/* Whether the option is a list, which grows each time it is set. */
bool option_repeats(const Option *option);

/* Checks and stores a value. The message does not name the option. */
MUST_CHECK bool option_set(const Option *option, Config *config, const char *value, Error *error);

/* The same for a user's value, whose line it keeps for later messages; 0 is the command line. */
MUST_CHECK bool option_give(const Option *option, Config *config, const char *value, int line,
                            Error *error);

/* Empties a list or a text. */
void option_clear(const Option *option, Config *config);

/* The word for one value of a choice: option_choice("model", MODEL_FM) is "fm". */
Label option_choice(const char *flag, int value);

#endif
