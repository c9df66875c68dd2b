#include "store/plan_yaml.h"

#include <math.h>
#include <string.h>
#include <yaml.h>

#include "base/memory.h"
#include "config/yaml.h"
#include "data/rows/batch.h"

#define FORMAT_KEY "levelscope_plan"
#define CHANGES_KEY "changes"

typedef enum { FIELD_TEXT, FIELD_LIMIT, FIELD_RATE, FIELD_DATE } FieldKind;

typedef struct {
    const char *key;
    FieldKind kind;
    size_t offset;
} Field;

static const Field FIELDS[] = {
    {"level", FIELD_TEXT, offsetof(Change, level)},
    {"move_limit", FIELD_LIMIT, offsetof(Change, old_limit)},
    {"new_limit", FIELD_LIMIT, offsetof(Change, new_limit)},
    {"target", FIELD_RATE, offsetof(Change, target)},
    {"old_rate", FIELD_RATE, offsetof(Change, old_rate)},
    {"completion_rate", FIELD_RATE, offsetof(Change, rate)},
    {"low", FIELD_RATE, offsetof(Change, low)},
    {"high", FIELD_RATE, offsetof(Change, high)},
    {"filter", FIELD_TEXT, offsetof(Change, filter)},
    {"date", FIELD_DATE, offsetof(Change, date)},
    {"author", FIELD_TEXT, offsetof(Change, author)},
    {"note", FIELD_TEXT, offsetof(Change, note)},
};

/* The change borrows the node's text. */
static bool parse_field(Change *change, const Field *field, char *text)
{
    void *place = (char *)change + field->offset;
    double number = NAN;
    switch (field->kind) {
    case FIELD_TEXT:
        *(char **)place = text;
        return true;
    case FIELD_DATE:
        *(Time *)place = calendar_parse(text);
        return *(Time *)place != TIME_NONE;
    case FIELD_RATE:
        return text_to_number(text, place) && *(double *)place >= 0 && *(double *)place <= 1;
    case FIELD_LIMIT:
        if (!text_to_number(text, &number) || number < 0 || number > MAX_MOVES)
            return false;
        *(int *)place = (int)number;
        return number == floor(number);
    }
    return false;
}

static bool read_field(Change *change, const Node *node, const char *name, Error *error)
{
    static const char *const EXPECTED[] = {[FIELD_TEXT] = "text",
                                           [FIELD_LIMIT] = "a whole number up to 10000",
                                           [FIELD_RATE] = "a rate from 0 to 1",
                                           [FIELD_DATE] = "a date such as 2026-01-31"};
    Suggestion suggestion = {.word = node->key};
    for (const Field *field = FIELDS; field < FIELDS + COUNT_OF(FIELDS); field++) {
        if (strcmp(field->key, node->key) == 0)
            return node->kind == NODE_EMPTY ||
                   (node->kind == NODE_TEXT && parse_field(change, field, node->text)) ||
                   error_set(error, ERROR_DATA, "%s:%d: %s must be %s", name, node->line,
                             field->key, EXPECTED[field->kind]);
        text_suggest(&suggestion, field->key);
    }
    return error_set(error, ERROR_DATA, "%s:%d: unknown key '%s'; the nearest is '%s'", name,
                     node->line, node->key, suggestion.nearest);
}

static bool read_change(Plan *plan, const Node *node, const char *name, Error *error)
{
    Change change = {.old_limit = -1, .date = TIME_NONE};
    change.old_rate = change.target = change.rate = change.low = change.high = NAN;
    for (size_t i = 0; node->kind == NODE_MAP && i < node->count; i++)
        if (!read_field(&change, &node->children[i], name, error))
            return false;
    if (!change.level || change.old_limit < 0 || change.new_limit < 1)
        return error_set(error, ERROR_DATA,
                         "%s:%d: a change needs a level, a move_limit and a new_limit above 0",
                         name, node->line);
    if (plan_find(plan, change.level))
        return error_set(error, ERROR_DATA, "%s:%d: level %s is planned twice", name, node->line,
                         change.level);
    plan_adopt(plan, change.level, &change);
    return true;
}

static bool check_format(const Node *root, const char *name, Error *error)
{
    const Node *format = node_find(root, FORMAT_KEY);
    double number;
    if (!format || format->kind != NODE_TEXT || !text_to_number(format->text, &number) ||
        number < PLAN_FORMAT)
        return error_set(error, ERROR_DATA, "%s:1: not a plan: it lacks '" FORMAT_KEY ": %d'", name,
                         PLAN_FORMAT);
    return number == PLAN_FORMAT ||
           error_set(
               error, ERROR_DATA,
               "%s:%d: a plan of format %s, from a newer levelscope; this one reads format %d",
               name, format->line, format->text, PLAN_FORMAT);
}

static bool read_plan(Plan *plan, const Node *root, const char *name, Error *error)
{
    if (!check_format(root, name, error))
        return false;
    for (const Node *node = root->children; node < root->children + root->count; node++)
        if (strcmp(node->key, FORMAT_KEY) != 0 && strcmp(node->key, CHANGES_KEY) != 0)
            return error_set(error, ERROR_DATA, "%s:%d: unknown key '%s'", name, node->line,
                             node->key);
    const Node *changes = node_find(root, CHANGES_KEY);
    if (!changes || (changes->kind != NODE_LIST && changes->kind != NODE_EMPTY))
        return error_set(error, ERROR_DATA, "%s:%d: a plan needs a list of " CHANGES_KEY, name,
                         changes ? changes->line : 1);
    for (size_t i = 0; i < changes->count; i++)
        if (!read_change(plan, &changes->children[i], name, error))
            return false;
    return true;
}

bool plan_yaml_read(Plan *plan, FILE *stream, const char *name, Error *error)
{
    Node root;
    if (!node_read(&root, stream, name, error))
        return false;
    const bool ok = root.kind == NODE_EMPTY || read_plan(plan, &root, name, error);
    node_free(&root);
    return ok;
}

/* Users' text is quoted, so that no reader takes "20" for a number or "no" for false. Returns the
 * node, or 0 for text that is not UTF-8, as do the functions below. */
static int add_scalar(yaml_document_t *document, const char *text, bool quoted)
{
    return yaml_document_add_scalar(document, NULL, (const yaml_char_t *)text, -1,
                                    quoted ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
                                           : YAML_PLAIN_SCALAR_STYLE);
}

static bool add_pair(yaml_document_t *document, int map, const char *key, int value)
{
    const int name = add_scalar(document, key, false);
    return name && value && yaml_document_append_mapping_pair(document, map, name, value);
}

/* Empty for a value that is not known. */
static const char *format_field(const Change *change, const Field *field, Label *room)
{
    const void *place = (const char *)change + field->offset;
    *room = (Label){""};
    if (field->kind == FIELD_TEXT)
        return *(char *const *)place;
    if (field->kind == FIELD_LIMIT)
        *room = text_label("%d", *(const int *)place);
    else if (field->kind == FIELD_DATE)
        *room = calendar_format_date(*(const Time *)place);
    else if (!isnan(*(const double *)place))
        *room = text_label("%.4f", *(const double *)place);
    return room->text;
}

static bool add_change(yaml_document_t *document, int list, const Change *change)
{
    const int map = yaml_document_add_mapping(document, NULL, YAML_BLOCK_MAPPING_STYLE);
    bool ok = map && yaml_document_append_sequence_item(document, list, map);
    for (const Field *field = FIELDS; field < FIELDS + COUNT_OF(FIELDS) && ok; field++) {
        Label room;
        const char *text = format_field(change, field, &room);
        ok = !*text || add_pair(document, map, field->key,
                                add_scalar(document, text, field->kind == FIELD_TEXT));
    }
    return ok;
}

static bool add_plan(yaml_document_t *document, const Plan *plan)
{
    const int root = yaml_document_add_mapping(document, NULL, YAML_BLOCK_MAPPING_STYLE);
    const int format = add_scalar(document, text_label("%d", PLAN_FORMAT).text, false);
    const int list = yaml_document_add_sequence(document, NULL, YAML_BLOCK_SEQUENCE_STYLE);
    bool ok = root && add_pair(document, root, FORMAT_KEY, format) &&
              add_pair(document, root, CHANGES_KEY, list);
    for (size_t i = 0; i < plan->count && ok; i++)
        ok = add_change(document, list, &plan->changes[i]);
    return ok;
}

bool plan_yaml_write(const Plan *plan, FILE *stream, const char *name, Error *error)
{
    yaml_document_t document;
    yaml_emitter_t emitter;
    if (!yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1))
        return error_system(error, name);
    if (!add_plan(&document, plan) || !yaml_emitter_initialize(&emitter)) {
        yaml_document_delete(&document);
        return error_set(error, ERROR_DATA, "%s: a level's id is not UTF-8", name);
    }
    yaml_emitter_set_output_file(&emitter, stream);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);

    /* Dumping deletes the document, even when it fails. */
    const bool ok = (yaml_emitter_dump(&emitter, &document) && yaml_emitter_close(&emitter)) ||
                    error_system(error, name);
    yaml_emitter_delete(&emitter);
    return ok && (ftell(stream) <= YAML_MAX_BYTES ||
                  error_set(error, ERROR_DATA, "%s: a plan may take %d MB at most", name,
                            YAML_MAX_BYTES >> 20));
}
