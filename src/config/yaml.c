#include "config/yaml.h"

#include <string.h>
#include <yaml.h>

#include "base/memory.h"
#include "base/text.h"

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event; /* the current one */
    const char *name;
    Error *error;
} Reader;

static bool refuse(const Reader *reader, size_t line, const char *why)
{
    return error_set(reader->error, ERROR_DATA, "%s:%zu: %s", reader->name, line + 1, why);
}

static bool refuse_event(const Reader *reader, const char *why)
{
    return refuse(reader, reader->event.start_mark.line, why);
}

static bool next_event(Reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return true;
    const yaml_mark_t at = parser->error == YAML_READER_ERROR ? parser->mark : parser->problem_mark;
    return refuse(reader, at.line, parser->problem ? parser->problem : "not valid YAML");
}

static void read_scalar(const yaml_event_t *event, Node *node)
{
    const char *text = (const char *)event->data.scalar.value;
    if (event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
        (!*text || strcmp(text, "~") == 0 || strcmp(text, "null") == 0))
        return;
    node->kind = NODE_TEXT;
    node->text = text_copy(text);
}

static bool read_key(Reader *reader, const Node *map, Node *child)
{
    if (reader->event.type != YAML_SCALAR_EVENT)
        return refuse_event(reader, "a key must be plain text");
    const char *key = (const char *)reader->event.data.scalar.value;
    const Node *earlier = node_find(map, key);
    if (earlier)
        return error_set(reader->error, ERROR_DATA, "%s:%d: '%s' is already set on line %d",
                         reader->name, child->line, key, earlier->line);
    child->key = text_copy(key);
    return next_event(reader);
}

/* Reads the node that starts at the current event. */
static bool read_node(Reader *reader, Node *node, int depth)
{
    const yaml_event_type_t type = reader->event.type;
    if (type == YAML_SCALAR_EVENT) {
        read_scalar(&reader->event, node);
        return true;
    }
    if (type == YAML_ALIAS_EVENT)
        return refuse_event(reader, "aliases are not supported: write the value out, in quotes");
    if (depth == YAML_MAX_DEPTH)
        return refuse_event(reader, text_label("nested more than %d deep", YAML_MAX_DEPTH).text);

    node->kind = type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST;
    while (next_event(reader)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT ||
            reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (node->kind == NODE_MAP && node->count == YAML_MAX_KEYS)
            return refuse_event(reader, text_label("more than %d keys", YAML_MAX_KEYS).text);
        Node child = {.line = (int)reader->event.start_mark.line + 1};
        const bool ok = (node->kind == NODE_LIST || read_key(reader, node, &child)) &&
                        read_node(reader, &child, depth + 1);
        RESERVE(node->children, node->capacity, node->count + 1);
        node->children[node->count++] = child;
        if (!ok)
            break;
    }
    return false;
}

static bool read_document(Reader *reader, Node *root)
{
    int documents = 0;
    while (next_event(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT)
            return true;
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        if (documents++)
            return refuse_event(reader, "a second document begins here");
        if (!next_event(reader) || !read_node(reader, root, 0))
            break;
    }
    return false;
}

bool node_read(Node *root, FILE *stream, const char *name, Error *error)
{
    *root = (Node){.line = 1};
    unsigned char *bytes = NEW(unsigned char, YAML_MAX_BYTES + 1);
    const size_t length = fread(bytes, 1, YAML_MAX_BYTES + 1, stream);
    Reader reader = {.name = name, .error = error};
    bool ok;
    if (ferror(stream) || !yaml_parser_initialize(&reader.parser)) {
        ok = error_system(error, name);
    } else if (length > YAML_MAX_BYTES) {
        ok = refuse(&reader, 0, text_label("larger than %d MB", YAML_MAX_BYTES >> 20).text);
    } else {
        yaml_parser_set_input_string(&reader.parser, bytes, length);
        ok = read_document(&reader, root);
    }
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    free(bytes);
    if (!ok)
        node_free(root);
    return ok;
}

const Node *node_find(const Node *map, const char *key)
{
    for (size_t i = 0; map->kind == NODE_MAP && i < map->count; i++)
        if (strcmp(map->children[i].key, key) == 0)
            return &map->children[i];
    return NULL;
}

void node_free(Node *node)
{
    for (size_t i = 0; i < node->count; i++)
        node_free(&node->children[i]);
    free(node->children);
    free(node->key);
    free(node->text);
    *node = (Node){0};
}
