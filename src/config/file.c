#include "config/file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "config/options.h"
#include "config/yaml.h"

/* One option being set from one file. */
typedef struct {
    Config *config;
    const Option *option;
    const char *path;
    Error *error;
} Setting;

static char *if_present(char *path)
{
    if (access(path, F_OK) == 0)
        return path;
    free(path);
    return NULL;
}

char *config_find(void)
{
    const char *folder = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    char *path = if_present(text_copy("levelscope.yaml"));
    if (path)
        return path;
    if (folder && *folder)
        return if_present(text_format("%s/levelscope/config.yaml", folder));
    return home ? if_present(text_format("%s/.config/levelscope/config.yaml", home)) : NULL;
}

static bool refuse(const Setting *setting, const Node *node, const char *expected)
{
    return error_set(setting->error, ERROR_USAGE, "%s:%d: '%s' takes %s", setting->path, node->line,
                     setting->option->key, expected);
}

static char *resolve_path(const char *file, const char *path)
{
    const char *slash = strrchr(file, '/'), *home = getenv("HOME");
    if (home && strncmp(path, "~/", 2) == 0)
        return text_format("%s%s", home, path + 1);
    if (!slash || !*path || *path == '/' || strcmp(path, "-") == 0)
        return text_copy(path);
    return text_format("%.*s/%s", (int)(slash - file), file, path);
}

/* With a key, the value is set as KEY=VALUE. */
static bool set_value(const Setting *setting, const char *key, const Node *node)
{
    const OptionType type = setting->option->type;
    if (node->kind == NODE_LIST || node->kind == NODE_MAP)
        return refuse(setting, node, "a single value here");
    const char *text = node->text ? node->text : "";
    char *value = key                                           ? text_format("%s=%s", key, text)
                  : type == OPTION_PATH || type == OPTION_PATHS ? resolve_path(setting->path, text)
                                                                : text_copy(text);
    const bool ok =
        option_give(setting->option, setting->config, value, node->line, setting->error) ||
        error_prefix(setting->error, "%s:%d: %s", setting->path, node->line, setting->option->key);
    free(value);
    return ok;
}

/* A list sets the option once for each item, as a repeated flag would. */
static bool set_values(const Setting *setting, const char *key, const Node *node)
{
    if (node->kind != NODE_LIST)
        return set_value(setting, key, node);
    for (size_t i = 0; i < node->count; i++)
        if (!set_value(setting, key, &node->children[i]))
            return false;
    return true;
}

static bool set_option(const Setting *setting, const Node *node)
{
    if (node->kind == NODE_EMPTY)
        return true;
    if (!option_repeats(setting->option))
        return set_value(setting, NULL, node);
    if (setting->option->type != OPTION_PAIRS)
        return set_values(setting, NULL, node);
    if (node->kind != NODE_MAP)
        return refuse(setting, node, "indented lines of the form 'name: value'");
    for (size_t i = 0; i < node->count; i++)
        if (!set_values(setting, node->children[i].key, &node->children[i]))
            return false;
    return true;
}

static bool refuse_key(const char *path, const Node *node, Error *error)
{
    Suggestion suggestion = {.word = node->key};
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (OPTIONS[i].key)
            text_suggest(&suggestion, OPTIONS[i].key);
    return error_set(error, ERROR_USAGE, "%s:%d: unknown key '%s'; the nearest is '%s'", path,
                     node->line, node->key, suggestion.nearest);
}

bool config_read(Config *config, FILE *stream, const char *path, Error *error)
{
    Node root;
    bool ok = node_read(&root, stream, path, error);
    if (ok && root.kind != NODE_MAP && root.kind != NODE_EMPTY)
        ok = error_set(error, ERROR_USAGE, "%s:1: expected lines of the form 'key: value'", path);
    for (size_t i = 0; ok && i < root.count; i++) {
        const Node *node = &root.children[i];
        const Setting setting = {config, option_find_key(node->key), path, error};
        ok = setting.option ? set_option(&setting, node) : refuse_key(path, node, error);
    }
    node_free(&root);
    if (!ok)
        error->kind = ERROR_USAGE;
    return ok;
}

bool config_load(Config *config, const char *path, Error *error)
{
    FILE *stream = fopen(path, "r");
    if (!stream) {
        error_from_errno(error, path);
        error->kind = ERROR_USAGE;
        return false;
    }
    const bool ok = config_read(config, stream, path, error);
    fclose(stream);
    return ok;
}
