/* A message about a value quotes it, or names its option. So the line is found from the message,
 * and no folder below needs to know where its settings came from. */
#include "config/blame.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "config/options.h"

enum { NAMES_OPTION = 1, QUOTES_PIECE = 2, HAS_WHOLE = 2 };

static bool is_word_part(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '-';
}

static bool has_word(const char *message, const char *before, const char *word, const char *after)
{
    char *wanted = text_format("%s%s%s", before, word, after);
    const char *at = message;
    while (*word && (at = strstr(at, wanted)) &&
           ((at > message && is_word_part(at[-1])) || is_word_part(at[strlen(wanted)])))
        at++;
    free(wanted);
    return *word && at;
}

static bool names_option(const char *message, const Option *option)
{
    const char *key = option->key ? option->key : option->flag;
    const size_t length = strlen(key);
    return (option->flag && has_word(message, "--", option->flag, "")) ||
           has_word(message, "filtering by ", key, "") ||
           (strncmp(message, key, length) == 0 && !is_word_part(message[length]));
}

static bool quotes_piece(const char *message, const char *value)
{
    TextList pieces = {0};
    list_split(&pieces, value, "=");
    list_split(&pieces, value, "=,: ");
    bool quoted = has_word(message, "'", value, "'");
    for (size_t i = 0; i < pieces.count; i++)
        quoted |= has_word(message, "'", pieces.items[i], "'");
    list_free(&pieces);
    return quoted;
}

static bool is_missing_file(const char *message, const char *path)
{
    const size_t length = strlen(path);
    return length && strncmp(message, path, length) == 0 && message[length] == ':' &&
           strcmp(path, "-") != 0 && access(path, F_OK) != 0;
}

/* How surely the error is about the value; 0 if it is not. A message about the data may quote
 * anything, and its hints name options, so it must do both. */
static int suspicion(const GivenValue *value, const Error *error)
{
    const Option *option = value->option;
    if (option->type < OPTION_TEXT)
        return 0;
    if (option->type == OPTION_PATH || option->type == OPTION_PATHS)
        return is_missing_file(error->message, value->text) ? HAS_WHOLE : 0;
    char *first_line = text_format("%.*s", (int)strcspn(error->message, "\n"), error->message);
    const bool named = names_option(first_line, option);
    const bool quoted = quotes_piece(first_line, value->text);
    const bool whole = strpbrk(value->text, "=.") && has_word(first_line, "", value->text, "");
    free(first_line);
    if (error->kind != ERROR_USAGE && !(named && quoted))
        return 0;
    return NAMES_OPTION * named + QUOTES_PIECE * quoted + HAS_WHOLE * whole;
}

static bool is_overruled(const Config *config, const GivenValue *value)
{
    const Option *option = value->option;
    return value->line && option->type != OPTION_PAIRS &&
           list_has(&config->typed, option->flag ? option->flag : TYPED_DATA);
}

bool config_blame(const Config *config, Error *error)
{
    const GivenValue *culprit = NULL;
    int most = 0;
    for (size_t i = 0; i < config->value_count; i++) {
        const GivenValue *value = &config->values[i];
        const int own = is_overruled(config, value) ? 0 : suspicion(value, error);
        if (own > most || (own && own == most && !value->line)) {
            culprit = value;
            most = own;
        }
    }
    return culprit && culprit->line && error_prefix(error, "%s:%d", config->path, culprit->line);
}
