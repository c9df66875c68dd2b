/* JSON Lines: each line is an object, and the dotted path to each of its values is a column. */
#ifndef INPUT_TEXT_JSONL_H
#define INPUT_TEXT_JSONL_H

#include "base/buffer.h"
#include "input/text/bounds.h"
#include "input/text/cell.h"

typedef struct json_object JsonObject;

/* Sees each value of a line, and each object ahead of its members. */
typedef struct JsonVisitor {
    bool (*visit)(struct JsonVisitor *self, const char *path, JsonObject *value, Error *error);
} JsonVisitor;

/* Starts as {0}. */
typedef struct {
    struct json_tokener *tokener;
    JsonObject *root;
    Buffer path;
} JsonLine;

typedef enum { JSON_READ, JSON_MALFORMED, JSON_REFUSED } JsonStatus;

/* Parses a line and visits it. The error is set for JSON_REFUSED: the line is past a limit, or
 * the visitor failed. */
JsonStatus jsonl_read(JsonLine *line, FileCell text, JsonVisitor *visitor, Error *error);

/* A value as text, until the next line is read; null is an empty cell. */
FileCell jsonl_cell(JsonObject *value);
bool jsonl_is_object(const JsonObject *value);
bool jsonl_is_nested(const JsonObject *value); /* an object or an array */

/* What a comment or a code fence starts with. */
#define JSON_REMARKS "/#`"

/* Where Firebase keeps a parameter's value, ending with NULL. */
extern const char *const TYPED_MEMBERS[];

/* How a dotted path divides into keys, which may have dots of their own. */
typedef struct {
    int length;
    bool listed; /* the key is in an array of keys and values */
    bool typed;  /* and its value is in one of the TYPED_MEMBERS */
} JsonStep;

typedef struct {
    JsonStep steps[MAX_JSON_DEPTH];
    int count;
} JsonRoute;

/* The route has no steps if the line that was read last has no such path. */
void jsonl_route(const JsonLine *line, const char *path, JsonRoute *route);
void jsonl_free(JsonLine *line);

#endif
