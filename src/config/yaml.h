/* A YAML file as a tree whose nodes know their lines: for the config and for plans. */
#ifndef CONFIG_YAML_H
#define CONFIG_YAML_H

#include <stdio.h>

#include "base/error.h"

/* libyaml's time is quadratic in nesting, so depth is counted on its events. */
enum { YAML_MAX_DEPTH = 16, YAML_MAX_KEYS = 10000, YAML_MAX_BYTES = 16 << 20 };

typedef enum { NODE_EMPTY, NODE_TEXT, NODE_LIST, NODE_MAP } NodeKind;

typedef struct Node {
    NodeKind kind; /* NODE_EMPTY for no value, "~" and "null" */
    int line;      /* from 1; in a map, the key's line */
    char *key;     /* in a map */
    char *text;    /* of NODE_TEXT */
    struct Node *children;
    size_t count, capacity;
} Node;

/* Reads one document. Repeated keys and aliases are errors. A failure is ERROR_DATA, begins with
 * "NAME:LINE: " and leaves nothing to free. */
MUST_CHECK bool node_read(Node *root, FILE *stream, const char *name, Error *error);

/* NULL if `map` has no such key, or is no map. */
const Node *node_find(const Node *map, const char *key);
void node_free(Node *node);

#endif
