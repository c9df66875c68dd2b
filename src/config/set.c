/* Fills in a Config by the table of options: its defaults, and each value that a user gives. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "config/config.h"
#include "config/options.h"

const Option *option_find_flag(const char *flag)
{
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (OPTIONS[i].flag && strcmp(OPTIONS[i].flag, flag) == 0)
            return &OPTIONS[i];
    return NULL;
}

const Option *option_find_key(const char *key)
{
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (OPTIONS[i].key && strcmp(OPTIONS[i].key, key) == 0)
            return &OPTIONS[i];
    return NULL;
}

/* The word's place among "a|b|c", or -1. */
static int find_choice(const char *choices, const char *word)
{
    TextList words = {0};
    list_split(&words, choices, "|");
    int found = (int)words.count - 1;
    while (found >= 0 && !text_same(words.items[found], word))
        found--;
    list_free(&words);
    return found;
}

Label option_choice(const char *flag, int value)
{
    TextList words = {0};
    list_split(&words, option_find_flag(flag)->argument, "|");
    const Label word = text_label("%s", words.items[value]);
    list_free(&words);
    return word;
}

/* A share may be written as a percentage. */
static bool read_number(const Option *option, const char *value, double *number)
{
    const size_t length = strlen(value);
    if (option->high > 1 || !length || value[length - 1] != '%')
        return text_to_number(value, number);
    const bool ok = text_to_number(text_label("%.*s", (int)length - 1, value).text, number);
    *number /= 100;
    return ok;
}

static bool parse_number(const Option *option, const char *value, double *number, Error *error)
{
    const bool whole = option->type == OPTION_INTEGER;
    if (read_number(option, value, number) && *number >= option->low && *number <= option->high &&
        (!whole || *number == floor(*number)))
        return true;
    return error_set(error, ERROR_USAGE, "'%s' is not a %snumber from %.10g to %.10g", value,
                     whole ? "whole " : "", option->low, option->high);
}

bool option_repeats(const Option *option)
{
    return option->type >= OPTION_PATHS;
}

bool option_set(const Option *option, Config *config, const char *value, Error *error)
{
    void *field = (char *)config + option->offset;
    double number;
    int choice;
    if (option->flag && !list_has(&config->given, option->flag))
        list_add(&config->given, "%s", option->flag);
    switch (option->type) {
    case OPTION_SWITCH:
        if ((choice = find_choice("false|true|no|yes|off|on|0|1", value)) < 0)
            return error_set(error, ERROR_USAGE, "'%s' is neither true nor false", value);
        *(bool *)field = choice % 2;
        break;
    case OPTION_INTEGER:
        if (!parse_number(option, value, &number, error))
            return false;
        *(int *)field = (int)number;
        break;
    case OPTION_NUMBER:
        return parse_number(option, value, field, error);
    case OPTION_CHOICE:
        if ((choice = find_choice(option->argument, value)) < 0)
            return error_set(error, ERROR_USAGE, "'%s' is not one of %s", value, option->argument);
        *(int *)field = choice;
        break;
    case OPTION_TEXT:
    case OPTION_PATH:
        option_clear(option, config);
        *(char **)field = *value ? text_copy(value) : NULL;
        break;
    case OPTION_WORDS:
        list_split(field, value, ",");
        break;
    case OPTION_PAIRS:
        if (value[0] == '=' || !strchr(value, '='))
            return error_set(error, ERROR_USAGE, "'%s' is not %s", value, option->argument);
        /* fall through */
    case OPTION_TEXTS:
        list_add(field, "%s", value);
        break;
    case OPTION_PATHS:
        if (*value) /* so that an empty one sets the config's paths aside */
            list_add(field, "%s", value);
        break;
    }
    return true;
}

bool option_give(const Option *option, Config *config, const char *value, int line, Error *error)
{
    RESERVE(config->values, config->value_capacity, config->value_count + 1);
    config->values[config->value_count++] = (GivenValue){option, text_copy(value), line};
    return option_set(option, config, value, error);
}

void option_clear(const Option *option, Config *config)
{
    void *field = (char *)config + option->offset;
    if (option->type == OPTION_TEXT || option->type == OPTION_PATH) {
        free(*(char **)field);
        *(char **)field = NULL;
    } else if (option_repeats(option)) {
        list_free(field);
    }
}

void config_init(Config *config)
{
    *config = (Config){0};
    Error error;
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (OPTIONS[i].initial && !option_set(&OPTIONS[i], config, OPTIONS[i].initial, &error))
            abort(); /* a default outside its own range */
    list_free(&config->given);
}

void config_free(Config *config)
{
    for (size_t i = 0; i < OPTION_COUNT; i++)
        option_clear(&OPTIONS[i], config);
    for (size_t i = 0; i < config->value_count; i++)
        free(config->values[i].text);
    free(config->values);
    list_free(&config->typed);
    list_free(&config->given);
}

bool config_set(Config *config, const char *name, const char *value, Error *error)
{
    const Option *option = option_find_flag(name);
    if (!option)
        return error_set(error, ERROR_USAGE, "unknown option --%s", name);
    return option_set(option, config, value, error) || error_prefix(error, "--%s", name);
}

bool config_integers(const TextList *texts, const char *name, int low, int high, int *numbers,
                     size_t room, Error *error)
{
    if (texts->count > room)
        return error_set(error, ERROR_USAGE, "--%s takes at most %zu numbers", name, room);
    const Option item = {.type = OPTION_INTEGER, .low = low, .high = high};
    for (size_t i = 0; i < texts->count; i++) {
        double number;
        if (!parse_number(&item, texts->items[i], &number, error))
            return error_prefix(error, "--%s", name);
        numbers[i] = (int)number;
    }
    return true;
}
