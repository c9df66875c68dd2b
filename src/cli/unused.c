#include "cli/unused.h"

#include <string.h>

#include "base/memory.h"
#include "store/project.h"

/* Each member is words parted by spaces. A condition is a flag that is set, or FLAG=VALUE. */
typedef struct {
    const char *commands; /* NULL for all */
    const char *flags;
    const char *with;    /* only if one of these holds; NULL for always */
    const char *without; /* and none of these */
} Rule;

#define PLAYER_COMMANDS "factors predict cohorts bands evaluate train"
#define ONLY_TELEMETRY "header feature separator"
#define ANY_FILE "column outcome decimal quotes converter encoding time-format strict"
#define TABLES "levels players bots in-house limit-key level-key"
#define READING TYPED_DATA " " TABLES " " ANY_FILE " " ONLY_TELEMETRY " where unit"
#define FILTERS                                                                                    \
    "since until attempt aid count-quits count-replays count-cheats count-outdated cohort group "  \
    "churn-days"
#define TARGETS "target band pattern overrule"
#define LAYOUT "format filter sort select section width height"

/* clang-format off */
static const Rule RULES[] = {
    {NULL, "width height", "format=csv format=json", NULL},
    {NULL, "limit-key level-key", NULL, "levels command=apply"},
    {"levels whatif predict train import", "section height", NULL, NULL},
    {"show whatif backtest diagnose factors predict bands evaluate", "churn-days", NULL, NULL},
    {"levels", TARGETS, NULL, "select filter sort"},
    {"whatif", "fit", NULL, NULL},

    {"problems", "max-change plan", NULL, NULL},
    {"problems", "range", "level", NULL},
    {"plan", "max-change", "limit", NULL},
    {"plan", TARGETS " max-change level limit worst note", "export", NULL},
    {"plan", READING " " FILTERS " " TARGETS " " LAYOUT, "remove", NULL},
    {"plan", "max-change range level limit worst note", "remove", NULL},
    {"compare", "plan", "by before after split level", "by=plan"},
    {"apply", "unit", "limit-key", NULL},

    {PLAYER_COMMANDS, "fit attempt aid count-quits", NULL, NULL},
    {"factors predict cohorts bands train", "trees", NULL, "model=forest"},
    {"evaluate", "trees", "model", "model=forest model=auto"},
    {PLAYER_COMMANDS, "factors sweeps max-factors", "model=baseline model=forest", NULL},
    {"factors", "ahead stuck", NULL, "player"},
    {"factors", "of all-versions", "level player", NULL},
    {"factors", "section", "level", NULL},
    {"factors", "all-versions", "of=players", NULL},
    {"cohorts", "groups", NULL, "by=skill"},

    {"import", READING, "list", NULL},
    {"sql", "bots feature strict", NULL, NULL},
};
/* clang-format on */

typedef struct {
    const Command *command;
    const Config *config;
} Invoked;

static const char *flag_of(const GivenValue *value)
{
    return value->option->flag ? value->option->flag : TYPED_DATA;
}

static bool has_word(const char *words, const char *word)
{
    TextList list = {0};
    list_split(&list, words, " ");
    const bool found = list_has(&list, word);
    list_free(&list);
    return found;
}

/* The value that counts: the last that was given. NULL if none was. */
static const GivenValue *last_value(const Config *config, const char *flag)
{
    for (size_t i = config->value_count; i-- > 0;)
        if (strcmp(flag_of(&config->values[i]), flag) == 0)
            return &config->values[i];
    return NULL;
}

static bool holds(Invoked invoked, const char *condition)
{
    const char *equals = strchr(condition, '=');
    const Label flag = text_label("%.*s", (int)strcspn(condition, "="), condition);
    if (strcmp(flag.text, "command") == 0)
        return strcmp(equals + 1, invoked.command->name) == 0;
    const GivenValue *value = last_value(invoked.config, flag.text);
    return value && (!equals || text_same(value->text, equals + 1));
}

/* As it would be typed: the first condition that holds, or with `any` just the first. "" for none.
 */
static Label first_condition(Invoked invoked, const char *conditions, bool any)
{
    TextList list = {0};
    Label found = {""};
    list_split(&list, conditions ? conditions : "", " ");
    for (size_t i = list.count; i-- > 0;)
        if (any || holds(invoked, list.items[i]))
            found = text_label("--%s", list.items[i]);
    char *equals = strchr(found.text, '=');
    if (equals)
        *equals = ' ';
    list_free(&list);
    return found;
}

/* Whether the rule makes the flag useless; if so, `circumstance` says when. */
static bool rule_applies(const Rule *rule, Invoked invoked, const char *flag, Label *circumstance)
{
    if ((rule->commands && !has_word(rule->commands, invoked.command->name)) ||
        !has_word(rule->flags, flag))
        return false;
    const Label with = first_condition(invoked, rule->with, false);
    if ((rule->with && !*with.text) || *first_condition(invoked, rule->without, false).text)
        return false;
    if (rule->without && !rule->with)
        *circumstance =
            text_label(" without %s", first_condition(invoked, rule->without, true).text);
    else
        *circumstance = text_label("%s%s", rule->with ? " with " : "", with.text);
    return true;
}

static bool is_project(const GivenValue *value)
{
    return !value->option->flag && project_is(value->text);
}

/* A project's rows were read when they were imported. Other files may still need the flag. */
static bool is_past_reading(Invoked invoked, const char *flag)
{
    const Config *config = invoked.config;
    const InputConfig *input = &config->input;
    const bool files = input->levels || input->players || input->bots.count ||
                       config->request.pairs || config->request.history;
    return input->data.count == 1 && project_is(input->data.items[0]) &&
           !has_word("import sql apply", invoked.command->name) &&
           ((has_word(ONLY_TELEMETRY, flag) && !config->request.history) ||
            (has_word(ANY_FILE, flag) && !files));
}

static bool is_useless(Invoked invoked, const GivenValue *value, Label *circumstance)
{
    const char *name = invoked.command->name, *into = invoked.config->request.into;
    if (is_project(value) && strcmp(name, "import") == 0 && (!into || !strcmp(into, value->text)))
        return false;
    for (const Rule *rule = RULES; rule < RULES + COUNT_OF(RULES); rule++)
        if (rule_applies(rule, invoked, flag_of(value), circumstance))
            return true;
    const bool sql = is_project(value) && strcmp(name, "sql") == 0;
    *circumstance = text_label(sql ? ": give a sample of the table"
                                   : " with a project file; give it to import");
    return sql || is_past_reading(invoked, flag_of(value));
}

void unused_warn(const Command *command, const Config *config, TextList *warnings)
{
    for (size_t i = 0; i < config->value_count; i++) {
        const GivenValue *value = &config->values[i], *last = last_value(config, flag_of(value));
        const char *flag = value->option->flag;
        Label circumstance;
        if (value->line)
            continue;
        if (is_useless((Invoked){command, config}, value, &circumstance)) {
            if (!flag || value == last)
                list_add(warnings, "%s%s has no effect on %s%s.", flag ? "--" : "",
                         flag ? flag : value->text, command->name, circumstance.text);
        } else if (!option_repeats(value->option) && strcmp(value->text, last->text) != 0) {
            list_add(warnings, "--%s takes one value, so '%s' is used and '%s' is not.", flag,
                     last->text, value->text);
        }
    }
}
