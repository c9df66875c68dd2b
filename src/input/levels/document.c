#include "input/levels/document.h"

#include <stdio.h>

#include "base/memory.h"
#include "base/text.h"
#include "input/columns/header.h"

DocumentSyntax document_syntax(const char *path)
{
    static const char *const ENDINGS[] = {[DOCUMENT_JSON] = "json jsonc jsonl ndjson",
                                          [DOCUMENT_YAML] = "asset prefab yaml yml",
                                          [DOCUMENT_SHEET] = "csv tsv"};
    const char *dot = strrchr(path, '.');
    const Key ending = key_of(dot ? dot : "");
    DocumentSyntax syntax = 0;
    while (syntax < DOCUMENT_UNKNOWN && key_place(&ending, ENDINGS[syntax]) < 0)
        syntax++;
    return syntax;
}

bool document_read_bytes(const char *path, Buffer *bytes, Error *error)
{
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return error_system(error, path);
    char piece[1 << 16];
    size_t length;
    do {
        length = fread(piece, 1, sizeof piece, stream);
        buffer_add(bytes, piece, length);
    } while (length && bytes->length <= MAX_DOCUMENT_BYTES);
    const bool ok = !ferror(stream) || error_system(error, path);
    fclose(stream);
    return ok && (bytes->length <= MAX_DOCUMENT_BYTES ||
                  error_set(error, ERROR_DATA, "%s: a level file may take %d MB at most", path,
                            MAX_DOCUMENT_BYTES >> 20));
}

size_t document_start(const Document *document)
{
    const size_t length = strlen(BYTE_ORDER_MARK);
    return strncmp(document->bytes.bytes, BYTE_ORDER_MARK, length) == 0 ? length : 0;
}

void document_add(Document *document, Element element)
{
    element.parent = document->open;
    element.end = document->count + 1;
    if (!element.text)
        document->open = document->count;
    RESERVE(document->elements, document->capacity, document->count + 1);
    document->elements[document->count++] = element;
}

void document_close(Document *document)
{
    Element *element = &document->elements[document->open];
    element->end = document->count;
    document->open = element->parent;
}

/* Unity keeps JSON as .txt or .bytes, to load it as a text asset. */
static DocumentSyntax syntax_by_content(const Document *document)
{
    const char *first = document->bytes.bytes + document_start(document);
    first += strspn(first, " \t\r\n");
    if (*first == '{' || *first == '[')
        return DOCUMENT_JSON;
    return strncmp(first, "%YAML", strlen("%YAML")) == 0 ? DOCUMENT_YAML : DOCUMENT_SHEET;
}

bool document_parse(Document *document, const char *path, Buffer *bytes, const InputConfig *config,
                    const Mapping *mapping, Error *error)
{
    buffer_add(bytes, "", 0);
    *document =
        (Document){.path = text_copy(path), .bytes = *bytes, .syntax = document_syntax(path)};
    *bytes = (Buffer){0};
    if (strlen(document->bytes.bytes) < document->bytes.length)
        return error_set(error, ERROR_DATA,
                         "%s: this is binary, or UTF-16. Level files must be plain text: save it "
                         "as UTF-8 (in Unity, set Asset Serialization to Force Text).",
                         path);
    if (document->syntax == DOCUMENT_UNKNOWN)
        document->syntax = syntax_by_content(document);
    document_add(document, (Element){.line = 1});
    const bool ok = document->syntax == DOCUMENT_JSON ? document_parse_json(document, error)
                    : document->syntax == DOCUMENT_YAML
                        ? document_parse_yaml(document, error)
                        : document_parse_sheet(document, config, mapping, error);
    document_close(document);
    return ok;
}

void document_free(Document *document)
{
    for (size_t i = 0; i < document->count; i++) {
        free(document->elements[i].key);
        free(document->elements[i].text);
    }
    free(document->elements);
    free(document->path);
    buffer_free(&document->bytes);
    *document = (Document){0};
}
