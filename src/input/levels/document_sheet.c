/* A CSV or TSV sheet: an object for each row, with its header found as for any other table. */
#include "base/memory.h"
#include "base/stats.h"
#include "base/text.h"
#include "input/columns/header.h"
#include "input/levels/document.h"

static const char *skip_spaces(const char *at, char separator)
{
    while (*at != separator && (*at == ' ' || *at == '\t'))
        at++;
    return at;
}

/* Notes where the text of the field at `at` lies, and gives the start of the next field. The
 * splitter has found the record sound, but cannot say where a quoted field was. */
static const char *place_field(const Document *document, const char *at, const char *end,
                               Element *element)
{
    at = skip_spaces(at, document->separator);
    const bool quoted = at < end && *at == '"';
    at = skip_spaces(at + quoted, document->separator);
    element->offset = at - document->bytes.bytes;
    element->length = strlen(element->text);
    while (quoted && at < end && (*at++ != '"' || (*at == '"' && at++)))
        continue;
    const char *next = at < end ? memchr(at, document->separator, end - at) : NULL;
    return next ? next + 1 : end;
}

static void add_row(Document *document, const Header *header, const Splitter *splitter,
                    const char *record, const char *end, size_t line)
{
    document_add(document, (Element){.line = line});
    for (size_t i = 0; i < MIN(splitter->count, header->columns.count); i++) {
        Element element = {.key = text_copy(header->columns.items[i]),
                           .text = text_copy(splitter->cells[i].text),
                           .line = line};
        record = place_field(document, record, end, &element);
        document_add(document, element);
    }
    document_close(document);
}

/* `rows` is a copy of the file's end, which the splitter overwrites. */
static bool read_rows(Document *document, const Header *header, Buffer *rows, Error *error)
{
    const char *original = document->bytes.bytes + document->bytes.length - rows->length;
    Splitter *splitter = NEW(Splitter, 1);
    splitter_init(splitter, header->syntax);
    char *at = rows->bytes, *end = at + rows->length;
    bool ok = true;
    for (size_t line = header->lines + 1; ok && at < end; line += 1 + splitter->breaks) {
        const char *record = original + (at - rows->bytes);
        ok = splitter_next(splitter, &at, end) == SPLIT_DONE ||
             error_set(error, ERROR_DATA, "%s:%zu: a quote is out of place", document->path, line);
        if (ok)
            add_row(document, header, splitter, record, original + (at - rows->bytes), line);
    }
    splitter_free(splitter);
    free(splitter);
    return ok;
}

bool document_parse_sheet(Document *document, const InputConfig *config, const Mapping *mapping,
                          Error *error)
{
    Buffer rows = {0};
    buffer_add(&rows, document->bytes.bytes, document->bytes.length);
    Header header;
    bool ok = header_read(&header, &(FileStart){document->path, mapping, &rows, true, false},
                          config, error);
    document->separator = header.syntax.separator;
    if (ok && header.columns.count)
        ok = document->separator ? read_rows(document, &header, &rows, error)
                                 : document_parse_json(document, error);
    list_free(&header.columns);
    buffer_free(&rows);
    return ok;
}
