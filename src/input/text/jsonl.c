#include "input/text/jsonl.h"

#include <json-c/json.h>

bool jsonl_is_object(const JsonObject *value)
{
    return json_object_is_type(value, json_type_object);
}

bool jsonl_is_nested(const JsonObject *value)
{
    return jsonl_is_object(value) || json_object_is_type(value, json_type_array);
}

FileCell jsonl_cell(JsonObject *value)
{
    return cell_of(value ? json_object_get_string(value) : "");
}

const char *const TYPED_MEMBERS[] = {
    "string_value", "int_value",  "double_value", "float_value", "stringValue", "intValue",
    "doubleValue",  "floatValue", "bool_value",   "boolValue",   NULL};

/* The member of {"int_value": 20, "string_value": null} that holds the value. Some tools write ""
 * or 0 for those that do not. An object with no such members is the value itself. */
static JsonObject *typed_value(JsonObject *typed)
{
    JsonObject *blank = typed, *member;
    for (const char *const *name = TYPED_MEMBERS; *name; name++) {
        if (!json_object_object_get_ex(typed, *name, &member))
            continue;
        const char *text = jsonl_cell(member).text;
        if (text[strspn(text, "0.")])
            return member;
        if (blank == typed || !*jsonl_cell(blank).text)
            blank = member;
    }
    return blank;
}

/* Firebase keeps an event's parameters as [{"key": "level", "value": {"int_value": "20"}}]. */
static bool is_parameter(JsonObject *item, const char **key, JsonObject **value)
{
    JsonObject *name;
    if (!json_object_object_get_ex(item, "key", &name) || !name ||
        !json_object_object_get_ex(item, "value", value))
        return false;
    *key = json_object_get_string(name);
    *value = typed_value(*value);
    return true;
}

typedef struct {
    Buffer *path;
    FileCell text;
    JsonVisitor *visitor;
    Error *error;
} Walk;

static bool walk_members(const Walk *walk, JsonObject *parent);

/* json-c clamps an integer that 64 bits cannot hold, which would merge different ids. */
static bool is_clamped(const Walk *walk, JsonObject *value)
{
    return json_object_is_type(value, json_type_int) &&
           (json_object_get_uint64(value) == UINT64_MAX ||
            json_object_get_int64(value) == INT64_MIN) &&
           !strstr(walk->text.text, json_object_get_string(value));
}

static bool walk_member(const Walk *walk, const char *key, JsonObject *value)
{
    Buffer *path = walk->path;
    const size_t parent_length = path->length;
    if (parent_length)
        buffer_add(path, ".", 1);
    buffer_add(path, key, strlen(key));
    if (is_clamped(walk, value))
        return error_set(walk->error, ERROR_DATA,
                         "%.80s is an integer of over 64 bits: export it as a string", path->bytes);
    const bool ok = walk->visitor->visit(walk->visitor, path->bytes, value, walk->error) &&
                    walk_members(walk, value);
    path->length = parent_length;
    return ok;
}

static bool walk_members(const Walk *walk, JsonObject *parent)
{
    if (jsonl_is_object(parent)) {
        for (struct lh_entry *entry = lh_table_head(json_object_get_object(parent)); entry;
             entry = lh_entry_next(entry))
            if (!walk_member(walk, lh_entry_k(entry), lh_entry_v(entry)))
                return false;
    } else if (json_object_is_type(parent, json_type_array)) {
        for (size_t i = 0; i < json_object_array_length(parent); i++) {
            const char *key;
            JsonObject *value;
            if (is_parameter(json_object_array_get_idx(parent, i), &key, &value) &&
                !walk_member(walk, key, value))
                return false;
        }
    }
    return true;
}

JsonStatus jsonl_read(JsonLine *line, FileCell text, JsonVisitor *visitor, Error *error)
{
    if (!line->tokener)
        line->tokener = json_tokener_new_ex(MAX_JSON_DEPTH + 1); /* a value is a level to json-c */
    json_tokener_reset(line->tokener);
    json_object_put(line->root);
    line->root = json_tokener_parse_ex(line->tokener, text.text, (int)text.length);
    if (json_tokener_get_error(line->tokener) == json_tokener_error_depth) {
        error_format(error, ERROR_DATA, "the JSON is nested more than %d deep", MAX_JSON_DEPTH);
        return JSON_REFUSED;
    }
    if (!jsonl_is_object(line->root) || json_tokener_get_parse_end(line->tokener) < text.length)
        return JSON_MALFORMED;
    line->path.length = 0;
    const Walk walk = {.path = &line->path, .text = text, .visitor = visitor, .error = error};
    return walk_members(&walk, line->root) ? JSON_READ : JSON_REFUSED;
}

static bool route_from(JsonObject *parent, const char *path, JsonRoute *route);

static bool route_through(const char *key, JsonObject *value, JsonStep step, const char *path,
                          JsonRoute *route)
{
    const size_t length = strlen(key);
    if (strncmp(path, key, length) != 0 || (path[length] && path[length] != '.') ||
        route->count == MAX_JSON_DEPTH)
        return false;
    step.length = (int)length;
    route->steps[route->count++] = step;
    if (!path[length] || route_from(value, path + length + 1, route))
        return true;
    route->count--;
    return false;
}

static bool route_from(JsonObject *parent, const char *path, JsonRoute *route)
{
    if (jsonl_is_object(parent)) {
        for (struct lh_entry *entry = lh_table_head(json_object_get_object(parent)); entry;
             entry = lh_entry_next(entry))
            if (route_through(lh_entry_k(entry), lh_entry_v(entry), (JsonStep){0}, path, route))
                return true;
    } else if (json_object_is_type(parent, json_type_array)) {
        for (size_t i = 0; i < json_object_array_length(parent); i++) {
            const char *key;
            JsonObject *item = json_object_array_get_idx(parent, i), *value;
            if (!is_parameter(item, &key, &value))
                continue;
            const JsonStep step = {.listed = true,
                                   .typed = value != json_object_object_get(item, "value")};
            if (route_through(key, value, step, path, route))
                return true;
        }
    }
    return false;
}

void jsonl_route(const JsonLine *line, const char *path, JsonRoute *route)
{
    route->count = 0;
    route_from(line->root, path, route);
}

void jsonl_free(JsonLine *line)
{
    if (line->tokener)
        json_tokener_free(line->tokener);
    json_object_put(line->root);
    buffer_free(&line->path);
}
