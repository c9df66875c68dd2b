/* One of the game's own level files as a tree of values, each of which knows where its bytes lie,
 * so that one can be changed and no other byte with it. */
#ifndef INPUT_LEVELS_DOCUMENT_H
#define INPUT_LEVELS_DOCUMENT_H

#include "base/buffer.h"
#include "input/columns/roles.h"

enum { MAX_DOCUMENT_BYTES = 256 << 20, MAX_DOCUMENT_DEPTH = 64 };

typedef enum { DOCUMENT_JSON, DOCUMENT_YAML, DOCUMENT_SHEET, DOCUMENT_UNKNOWN } DocumentSyntax;

/* An element's descendants follow it, up to `end`. */
typedef struct {
    size_t parent, end;
    char *key;             /* NULL for an item of a list */
    char *text;            /* NULL for an object or a list; "" for no value */
    size_t offset, length; /* of the text as it is written, within any quotes */
    size_t line;           /* from 1 */
    bool shared;           /* a YAML anchor or alias, which stands for other values too */
} Element;

/* Element 0 lists the file's top values: its JSON objects, its YAML documents or its rows. */
typedef struct {
    char *path;
    Buffer bytes;
    DocumentSyntax syntax;
    char separator; /* of a sheet */
    Element *elements;
    size_t count, capacity;
    size_t open; /* while it is parsed: the element that is gaining children */
} Document;

/* By the ending of the file's name. */
DocumentSyntax document_syntax(const char *path);

MUST_CHECK bool document_read_bytes(const char *path, Buffer *bytes, Error *error);

/* Takes over the bytes. A file of unknown syntax is JSON or YAML if it starts like them, and else a
 * sheet, whose header the mapping finds. The document is to be freed even after a failure. */
MUST_CHECK bool document_parse(Document *document, const char *path, Buffer *bytes,
                               const InputConfig *config, const Mapping *mapping, Error *error);
void document_free(Document *document);

/* For the parsers. An element is added to the open one, which takes over its texts; one with no
 * text is then itself open until it is closed. */
void document_add(Document *document, Element element);
void document_close(Document *document);
size_t document_start(const Document *document); /* past a byte-order mark */
MUST_CHECK bool document_parse_json(Document *document, Error *error);
MUST_CHECK bool document_parse_yaml(Document *document, Error *error);
MUST_CHECK bool document_parse_sheet(Document *document, const InputConfig *config,
                                     const Mapping *mapping, Error *error);

#endif
