#include "store/plan_yaml.h"

#include <math.h>
#include <string.h>
#include <yaml.h>

#include "base/memory.h"
#include "base/stats.h"
#include "config/yaml.h"
#include "data/rows/batch.h"

#define FORMAT_KEY "levelscope_plan"
#define CHANGES_KEY "changes"
#define SWAPS_KEY "swaps"

typedef enum { FIELD_TEXT, FIELD_LIMIT, FIELD_RATE, FIELD_DATE } FieldKind;

typedef struct {
    const char *key;
    FieldKind kind;
    size_t offset;
} Field;

/* These lists end with {0}. */
static const Field CHANGE_FIELDS[] = {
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
    {0},
};

static const Field SWAP_FIELDS[] = {
    {"level", FIELD_TEXT, offsetof(Swap, level)},
    {"with", FIELD_TEXT, offsetof(Swap, with)},
    {"move_limit", FIELD_LIMIT, offsetof(Swap, limit)},
    {"with_limit", FIELD_LIMIT, offsetof(Swap, with_limit)},
    {"date", FIELD_DATE, offsetof(Swap, date)},
    {"author", FIELD_TEXT, offsetof(Swap, author)},
    {"note", FIELD_TEXT, offsetof(Swap, note)},
    {0},
};

/* Format 1 has no key for a motive and refuses unknown ones, so the motive heads the note. */
static const char *const MOTIVE_TAGS[] = {
    [MOTIVE_UNSTATED] = "",
    [MOTIVE_SPIKE] = "[spike]",
    [MOTIVE_KEEPS_PLAYERS] = "[keeps players]",
    [MOTIVE_EARNS_PURCHASES] = "[earns purchases]",
};

static void take_motive(Change *change)
{
    for (Motive motive = MOTIVE_SPIKE; change->note && motive < COUNT_OF(MOTIVE_TAGS); motive++) {
        const size_t length = strlen(MOTIVE_TAGS[motive]);
        if (strncmp(change->note, MOTIVE_TAGS[motive], length) == 0) {
            change->motive = motive;
            change->note += length + (change->note[length] == ' ');
            return;
        }
    }
}

/* The record, a Change or a Swap, borrows the node's text. */
static bool parse_field(void *record, const Field *field, char *text)
{
    void *place = (char *)record + field->offset;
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

static bool read_field(void *record, const Field *fields, const Node *node, const char *name,
                       Error *error)
{
    static const char *const EXPECTED[] = {[FIELD_TEXT] = "text",
                                           [FIELD_LIMIT] = "a whole number up to 10000",
                                           [FIELD_RATE] = "a rate from 0 to 1",
                                           [FIELD_DATE] = "a date such as 2026-01-31"};
    Suggestion suggestion = {.word = node->key};
    for (const Field *field = fields; field->key; field++) {
        if (strcmp(field->key, node->key) == 0)
            return node->kind == NODE_EMPTY ||
                   (node->kind == NODE_TEXT && parse_field(record, field, node->text)) ||
                   error_set(error, ERROR_DATA, "%s:%d: %s must be %s", name, node->line,
                             field->key, EXPECTED[field->kind]);
        text_suggest(&suggestion, field->key);
    }
    return error_set(error, ERROR_DATA, "%s:%d: unknown key '%s'; the nearest is '%s'", name,
                     node->line, node->key, suggestion.nearest);
}

static bool read_record(void *record, const Field *fields, const Node *node, const char *name,
                        Error *error)
{
    for (size_t i = 0; node->kind == NODE_MAP && i < node->count; i++)
        if (!read_field(record, fields, &node->children[i], name, error))
            return false;
    return true;
}

typedef struct {
    Change change;
    int line;
} Entry;

static bool read_change(Entry *entry, const Node *node, const char *name, Error *error)
{
    *entry = (Entry){{.old_limit = -1, .date = TIME_NONE}, node->line};
    Change *change = &entry->change;
    change->old_rate = change->target = change->rate = change->low = change->high = NAN;
    if (!read_record(change, CHANGE_FIELDS, node, name, error))
        return false;
    take_motive(change);
    return (change->level && change->old_limit >= 0 && change->new_limit >= 1) ||
           error_set(error, ERROR_DATA,
                     "%s:%d: a change needs a level, a move_limit and a new_limit above 0", name,
                     node->line);
}

static int by_level_then_date(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    const int order = plan_compare_levels(a->change.level, b->change.level);
    if (order)
        return order;
    return a->change.date != b->change.date ? (a->change.date < b->change.date ? -1 : 1)
                                            : a->line - b->line;
}

/* The first release could save a change beside an older one under another spelling of the id. Such
 * a plan opens with the later change: by date, and then by line. */
static bool adopt_entry(Plan *plan, Entry *entry, const char *name, Error *error)
{
    Change *change = &entry->change;
    const Change *older = plan_find(plan, change->level);
    const int line = older ? MAX(entry->line, entry[-1].line) : 0;
    const bool differs = older && older->new_limit != change->new_limit;
    if (older && strcmp(older->level, change->level) == 0)
        return error_set(error, ERROR_DATA, "%s:%d: level %s is planned twice", name, line,
                         change->level);
    change->rival_limit = differs ? older->new_limit : 0;
    plan_adopt(plan, change->level, change);
    return true;
}

/* In order, each change goes at the plan's end, which moves no other. */
static bool read_changes(Plan *plan, const Node *list, const char *name, Error *error)
{
    Entry *entries = NEW(Entry, list->count);
    bool ok = true;
    for (size_t i = 0; ok && i < list->count; i++)
        ok = read_change(&entries[i], &list->children[i], name, error);
    if (ok)
        qsort(entries, list->count, sizeof *entries, by_level_then_date);
    for (size_t i = 0; ok && i < list->count; i++)
        ok = adopt_entry(plan, &entries[i], name, error);
    free(entries);
    return ok;
}

static bool read_swap(Plan *plan, const Node *node, const char *name, Error *error)
{
    Swap swap = {.date = TIME_NONE, .read = true};
    if (!read_record(&swap, SWAP_FIELDS, node, name, error))
        return false;
    if (!swap.level || !swap.with || !plan_compare_levels(swap.level, swap.with))
        return error_set(error, ERROR_DATA, "%s:%d: a swap needs a level, and another under 'with'",
                         name, node->line);
    const char *twice = plan_find_swap(plan, swap.level)  ? swap.level
                        : plan_find_swap(plan, swap.with) ? swap.with
                                                          : NULL;
    if (twice)
        return error_set(error, ERROR_DATA, "%s:%d: level %s is swapped twice", name, node->line,
                         twice);
    plan_adopt_swap(plan, swap.level, &swap);
    return true;
}

static bool read_swaps(Plan *plan, const Node *list, const char *name, Error *error)
{
    if ((list->kind != NODE_LIST && list->kind != NODE_EMPTY) || list->count > PLAN_MOST_SWAPS)
        return error_set(error, ERROR_DATA, "%s:%d: " SWAPS_KEY " must be a list, of %d at most",
                         name, list->line, PLAN_MOST_SWAPS);
    for (size_t i = 0; i < list->count; i++)
        if (!read_swap(plan, &list->children[i], name, error))
            return false;
    return true;
}

/* 0 for one that cannot be read. */
static int read_format(const Node *root, const char *name, Error *error)
{
    const Node *format = node_find(root, FORMAT_KEY);
    double number;
    if (!format || format->kind != NODE_TEXT || !text_to_number(format->text, &number) ||
        number < PLAN_FORMAT)
        error_format(error, ERROR_DATA, "%s:1: not a plan: it lacks '" FORMAT_KEY ": %d'", name,
                     PLAN_FORMAT);
    else if (number != PLAN_FORMAT && number != PLAN_FORMAT_SWAPS)
        error_format(
            error, ERROR_DATA,
            "%s:%d: a plan of format %s, from a newer levelscope; this one reads formats %d and %d",
            name, format->line, format->text, PLAN_FORMAT, PLAN_FORMAT_SWAPS);
    else
        return (int)number;
    return 0;
}

static bool read_plan(Plan *plan, const Node *root, const char *name, Error *error)
{
    const int format = read_format(root, name, error);
    if (!format)
        return false;
    const Node *changes = node_find(root, CHANGES_KEY), *swaps = node_find(root, SWAPS_KEY);
    for (const Node *node = root->children; node < root->children + root->count; node++)
        if (strcmp(node->key, FORMAT_KEY) != 0 && node != changes && node != swaps)
            return error_set(error, ERROR_DATA, "%s:%d: unknown key '%s'", name, node->line,
                             node->key);
    if (!changes || (changes->kind != NODE_LIST && changes->kind != NODE_EMPTY))
        return error_set(error, ERROR_DATA, "%s:%d: a plan needs a list of " CHANGES_KEY, name,
                         changes ? changes->line : 1);
    if (swaps && format < PLAN_FORMAT_SWAPS)
        return error_set(error, ERROR_DATA, "%s:%d: a plan with swaps needs '" FORMAT_KEY ": %d'",
                         name, swaps->line, PLAN_FORMAT_SWAPS);
    return read_changes(plan, changes, name, error) &&
           (!swaps || read_swaps(plan, swaps, name, error));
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
static const char *format_field(const void *record, const Field *field, Label *room)
{
    const void *place = (const char *)record + field->offset;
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

static bool add_record(yaml_document_t *document, int list, const void *record, const Field *fields)
{
    const int map = yaml_document_add_mapping(document, NULL, YAML_BLOCK_MAPPING_STYLE);
    bool ok = map && yaml_document_append_sequence_item(document, list, map);
    for (const Field *field = fields; field->key && ok; field++) {
        Label room;
        const char *text = format_field(record, field, &room);
        ok = !*text || add_pair(document, map, field->key,
                                add_scalar(document, text, field->kind == FIELD_TEXT));
    }
    return ok;
}

static bool add_change(yaml_document_t *document, int list, Change change)
{
    change.note = text_format("%s%s%s", MOTIVE_TAGS[change.motive],
                              change.motive && *change.note ? " " : "", change.note);
    const bool ok = add_record(document, list, &change, CHANGE_FIELDS);
    free(change.note);
    return ok;
}

static bool add_swaps(yaml_document_t *document, int root, const Swaps *swaps)
{
    const int list = yaml_document_add_sequence(document, NULL, YAML_BLOCK_SEQUENCE_STYLE);
    bool ok = add_pair(document, root, SWAPS_KEY, list);
    for (size_t i = 0; i < swaps->count && ok; i++)
        ok = add_record(document, list, &swaps->items[i], SWAP_FIELDS);
    return ok;
}

static bool add_plan(yaml_document_t *document, const Plan *plan)
{
    const int root = yaml_document_add_mapping(document, NULL, YAML_BLOCK_MAPPING_STYLE);
    const int format = add_scalar(
        document, text_label("%d", plan->swaps.count ? PLAN_FORMAT_SWAPS : PLAN_FORMAT).text,
        false);
    const int list = yaml_document_add_sequence(document, NULL, YAML_BLOCK_SEQUENCE_STYLE);
    bool ok = root && add_pair(document, root, FORMAT_KEY, format) &&
              add_pair(document, root, CHANGES_KEY, list);
    for (size_t i = 0; i < plan->count && ok; i++)
        ok = add_change(document, list, plan->changes[i]);
    return ok && (!plan->swaps.count || add_swaps(document, root, &plan->swaps));
}

static int add_text(void *text, unsigned char *bytes, size_t length)
{
    buffer_add(text, bytes, length);
    return 1;
}

bool plan_yaml_write(const Plan *plan, Buffer *text, const char *name, Error *error)
{
    yaml_document_t document;
    yaml_emitter_t emitter;
    if (!yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1))
        return error_system(error, name);
    if (!add_plan(&document, plan) || !yaml_emitter_initialize(&emitter)) {
        yaml_document_delete(&document);
        return error_set(error, ERROR_DATA, "%s: a level's id is not UTF-8", name);
    }
    yaml_emitter_set_output(&emitter, add_text, text);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);

    /* Dumping deletes the document, even when it fails. */
    const bool ok = (yaml_emitter_dump(&emitter, &document) && yaml_emitter_close(&emitter)) ||
                    error_system(error, name);
    yaml_emitter_delete(&emitter);
    return ok && (text->length <= YAML_MAX_BYTES ||
                  error_set(error, ERROR_DATA, "%s: a plan may take %d MB at most", name,
                            YAML_MAX_BYTES >> 20));
}
