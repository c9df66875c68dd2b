#include "input/starter.h"

#include <string.h>

#include "base/memory.h"
#include "config/options.h"
#include "input/rows/outcomes.h"

static void add_scalar(Buffer *yaml, const char *text)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./-";
    if (*text && *text != '-' && !text[strspn(text, plain)] && !cell_is_null(cell_of(text))) {
        buffer_printf(yaml, "%s", text);
        return;
    }
    buffer_printf(yaml, "\"");
    for (const char *at = text, *start; *(start = at);) {
        const uint32_t code = text_next(&at);
        if (text_is_control(code) || (code >= 0xfffe && code <= 0xffff) || code == TEXT_INVALID)
            buffer_printf(yaml, "\\u%04x", (unsigned)code);
        else
            buffer_printf(yaml, "%s%.*s", code == '"' || code == '\\' ? "\\" : "",
                          (int)(at - start), start);
    }
    buffer_printf(yaml, "\"");
}

static void add_path(Buffer *yaml, const char *path)
{
    char *whole = realpath(path, NULL);
    add_scalar(yaml, whole ? whole : path);
    buffer_printf(yaml, "\n");
    free(whole);
}

static void add_list(Buffer *yaml, const char *key, const TextList *items)
{
    for (size_t i = 0; i < items->count; i++) {
        buffer_printf(yaml, i ? ", " : "%s: [", key);
        add_scalar(yaml, items->items[i]);
    }
    if (items->count)
        buffer_printf(yaml, "]\n");
}

static void add_text(Buffer *yaml, const char *key, const char *text)
{
    if (!text)
        return;
    buffer_printf(yaml, "%s: ", key);
    add_scalar(yaml, text);
    buffer_printf(yaml, "\n");
}

static void add_table(Buffer *yaml, const char *key, const char *path, const char *holds)
{
    if (!path) {
        buffer_printf(yaml, "# %s: %s.csv  # %s\n", key, key, holds);
        return;
    }
    buffer_printf(yaml, "%s: ", key);
    add_path(yaml, path);
}

static void add_files(Buffer *yaml, const InputConfig *config)
{
    buffer_printf(yaml, "\n# What to open when the command line names nothing.\ndata:\n");
    for (size_t i = 0; i < config->data.count; i++) {
        const bool piped = strcmp(config->data.items[i], "-") == 0;
        buffer_printf(yaml, piped ? "  # - " : "  - ");
        add_path(yaml, piped ? "attempts.csv" : config->data.items[i]);
    }
    add_table(yaml, "levels", config->levels, "limits, order, targets, labels, attributes");
    add_table(yaml, "players", config->players, "attributes for features and cohorts");
    if (config->bots.count < 2)
        add_table(yaml, "bots", config->bots.count ? config->bots.items[0] : NULL, "playtests");
    for (size_t i = 0; config->bots.count >= 2 && i < config->bots.count; i++) {
        buffer_printf(yaml, i ? "  - " : "bots:\n  - ");
        add_path(yaml, config->bots.items[i]);
    }
}

/* The column that plays a role in the first telemetry that has it; NULL if none does. */
static const char *column_in_role(const InputReport *report, Role role)
{
    for (const Source *source = report->sources; source < report->sources + report->count; source++)
        if (source->roles[role] != NO_COLUMN && source->kind == FILE_TELEMETRY && !source->reduced)
            return source->columns.items[source->roles[role]];
    return NULL;
}

static void add_unused(Buffer *yaml, const Source *source)
{
    const char *lead = "  # Not used: ";
    for (size_t i = 0; i < source->columns.count; i++) {
        if (role_in(source->roles, (int)i) == ROLE_NONE && *source->columns.items[i]) {
            buffer_printf(yaml, "%s", lead);
            add_scalar(yaml, source->columns.items[i]);
            lead = ", ";
        }
    }
    if (*lead == ',')
        buffer_printf(yaml, "\n");
}

static void add_columns(Buffer *yaml, const InputConfig *config, const InputReport *report,
                        const Error *failure)
{
    Mapping telemetry, levels;
    Error ignored; /* the files could not have been opened with bad terms */
    if (!mapping_parse(&telemetry, FILE_TELEMETRY, &config->columns, &ignored) ||
        !mapping_parse(&levels, FILE_LEVELS, &config->columns, &ignored))
        return;
    buffer_printf(yaml,
                  "\n# The column that plays each role. \"\" switches a role off.\ncolumns:\n");
    for (Role role = 0; role < ROLE_NONE; role++) {
        const bool in_table = role >= ROLE_ORDER;
        const char *stated = (in_table ? levels : telemetry).stated[role];
        const char *column = column_in_role(report, role);
        if (!column && stated && (in_table || !*stated))
            column = stated;
        /* Writing down a role that the failure asks about would answer it unseen. */
        const bool asked =
            failure && !stated &&
            strstr(failure->message, text_label("--column %s=", role_name(role)).text);
        if (column)
            add_text(yaml, text_label(asked ? "  # %s" : "  %s", role_name(role)).text, column);
        else if (!in_table &&
                 (!role_is_of_summaries(role) || report->sources[0].shape == SHAPE_SUMMARY))
            buffer_printf(yaml, "  # %-23s # %s\n", text_label("%s: NAME", role_name(role)).text,
                          role_meaning(role));
    }
    add_unused(yaml, &report->sources[0]);
}

static void list_unknown_outcomes(const InputReport *report, TextList *values)
{
    for (const Source *source = report->sources; source < report->sources + report->count; source++)
        for (size_t i = 0; i < source->rejection_count; i++)
            if (strstr(source->rejections[i].reason, UNKNOWN_OUTCOME) &&
                columns_find(values, source->rejections[i].value) == NO_COLUMN)
                list_add(values, "%s", source->rejections[i].value);
}

static void add_outcomes(Buffer *yaml, const InputConfig *config, const InputReport *report)
{
    Outcomes outcomes = {0};
    TextList unknown = {0};
    Error ignored;
    list_unknown_outcomes(report, &unknown);
    if (outcomes_parse(&outcomes, &config->outcomes, &ignored) &&
        config->outcomes.count + unknown.count > 0) {
        buffer_printf(yaml, "\n# Outcomes beyond the usual spellings, as win, fail or quit.\n"
                            "outcomes:\n");
        for (OutcomeMeaning meaning = MEANS_FAIL; meaning < MEANS_START; meaning++)
            add_list(yaml, text_label("  %s", meaning_name(meaning)).text,
                     &outcomes.stated[meaning]);
        add_list(yaml, "  # Still to be placed under win, fail or quit", &unknown);
    }
    list_free(&unknown);
    outcomes_free(&outcomes);
}

static void add_reading(Buffer *yaml, const InputConfig *config)
{
    buffer_printf(yaml, "\n");
    if (!config->where.count)
        buffer_printf(yaml, "# where: [event_name=level_end]  # in a log of many events\n");
    add_list(yaml, "where", &config->where);
    add_list(yaml, "header", &config->header);
    add_list(yaml, "features", &config->features);
    add_text(yaml, "separator", config->separator);
    add_text(yaml, "encoding", config->encoding);
    add_text(yaml, "time_format", config->time_format);
    if (config->quotes != QUOTES_AUTO)
        add_text(yaml, "quotes", option_choice("quotes", config->quotes).text);
    for (size_t i = 0; i < config->converters.count; i++) {
        const char *term = config->converters.items[i], *equals = strchr(term, '=');
        buffer_printf(yaml, "%s", i ? "" : "converters:\n");
        add_text(yaml, text_label("  %.*s", (int)(equals - term), term).text, equals + 1);
    }
    if (config->decimal != DECIMAL_AUTO)
        add_text(yaml, "decimal", option_choice("decimal", config->decimal).text);
    if (config->unit != UNIT_AUTO)
        add_text(yaml, "unit", option_choice("unit", config->unit).text);
    add_text(yaml, "strict", config->strict ? "true" : NULL);
    add_text(yaml, "simulated", config->simulated ? "true" : NULL);
}

static void add_failure(Buffer *yaml, const Error *failure)
{
    TextList lines = {0};
    list_split(&lines, failure->message, "\n");
    buffer_printf(yaml,
                  "#\n# The files cannot be read as they are. Edit this config to mend that:\n");
    for (size_t i = 0; i < lines.count; i++)
        buffer_printf(yaml, "#   %s\n", lines.items[i]);
    list_free(&lines);
}

char *starter_config(const InputConfig *config, const InputReport *report, const Error *failure)
{
    Buffer yaml = {0};
    buffer_printf(&yaml, "# Save this as levelscope.yaml, then run 'levelscope check'.\n");
    if (failure)
        add_failure(&yaml, failure);
    add_files(&yaml, config);
    add_columns(&yaml, config, report, failure);
    add_outcomes(&yaml, config, report);
    add_reading(&yaml, config);
    return buffer_release(&yaml);
}
