/* YAML, and Unity's dialect of it. libyaml counts places in characters and refuses Unity's document
 * headers, so it reads a copy of the same length in which neither matters. */
#include <string.h>
#include <yaml.h>

#include "base/memory.h"
#include "base/text.h"
#include "input/levels/document.h"

/* Unity declares its tag once for all the documents, and may follow an anchor with "stripped". */
static void blank_unity_headers(char *text)
{
    static const char HEADER[] = "--- !u!";
    for (char *at = text; (at = strstr(at, HEADER)); at++)
        if (at == text || at[-1] == '\n' || at[-1] == '\r')
            memset(at + strlen("---"), ' ', strcspn(at, "\r\n") - strlen("---"));
}

/* Unity escapes a character past U+FFFF as two surrogates, which libyaml refuses. */
static void mask_surrogates(char *text)
{
    for (char *at = text; (at = strstr(at, "\\uD")); at++)
        if (at[3] && strchr("89ABCDEF", at[3]))
            *at = 'x';
}

/* The text with a letter for each byte that is not ASCII. The caller frees it. */
static char *plain_copy(const char *text)
{
    char *copy = text_copy(text);
    for (char *at = copy; *at; at++)
        if ((unsigned char)*at >= 0x7f)
            *at = 'x';
    blank_unity_headers(copy);
    mask_surrogates(copy);
    return copy;
}

typedef struct {
    Document *document;
    size_t start; /* of the copy, in the file */
    const char *copy;
    char *key; /* read, and waiting for its value */
    int depth;
    bool in_mapping[MAX_DOCUMENT_DEPTH + 1];
} Builder;

static Element read_scalar(const Builder *builder, const yaml_event_t *event)
{
    const char *value = (const char *)event->data.scalar.value;
    const yaml_scalar_style_t style = event->data.scalar.style;
    const bool plain = style == YAML_PLAIN_SCALAR_STYLE;
    const size_t quote =
        style == YAML_SINGLE_QUOTED_SCALAR_STYLE || style == YAML_DOUBLE_QUOTED_SCALAR_STYLE;
    const size_t end = event->end_mark.index - quote;
    size_t start = event->start_mark.index + quote;
    if ((event->data.scalar.anchor || event->data.scalar.tag) && end - start >= strlen(value))
        start = end - strlen(value);
    Element element = {.offset = builder->start + start,
                       .length = end - start,
                       .shared = event->data.scalar.anchor};
    const char *written = builder->document->bytes.bytes + element.offset;
    if (memcmp(written, builder->copy + start, element.length) != 0)
        element.text = text_format("%.*s", (int)element.length, written);
    else
        element.text =
            text_copy(plain && (!strcmp(value, "~") || !strcmp(value, "null")) ? "" : value);
    return element;
}

static bool refuse(const Builder *builder, yaml_mark_t mark, const char *why, Error *error)
{
    return error_set(error, ERROR_DATA, "%s:%zu: %s", builder->document->path, mark.line + 1, why);
}

static void add_element(Builder *builder, const yaml_event_t *event, Element element)
{
    if (builder->in_mapping[builder->depth] && !builder->key && element.text) {
        builder->key = element.text;
        return;
    }
    element.key = builder->key;
    element.line = event->start_mark.line + 1;
    builder->key = NULL;
    document_add(builder->document, element);
}

static bool take_event(Builder *builder, const yaml_event_t *event, Error *error)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        add_element(builder, event, read_scalar(builder, event));
        break;
    case YAML_ALIAS_EVENT:
        add_element(
            builder, event,
            (Element){.text = text_format("*%s", event->data.alias.anchor), .shared = true});
        break;
    case YAML_MAPPING_START_EVENT:
    case YAML_SEQUENCE_START_EVENT:
        if (builder->depth == MAX_DOCUMENT_DEPTH)
            return refuse(builder, event->start_mark,
                          text_label("nested more than %d deep", MAX_DOCUMENT_DEPTH).text, error);
        if (builder->in_mapping[builder->depth] && !builder->key)
            return refuse(builder, event->start_mark, "a key must be plain text", error);
        const bool mapping = event->type == YAML_MAPPING_START_EVENT;
        add_element(builder, event,
                    (Element){.shared = mapping ? event->data.mapping_start.anchor
                                                : event->data.sequence_start.anchor});
        builder->in_mapping[++builder->depth] = mapping;
        break;
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT:
        builder->depth--;
        document_close(builder->document);
        break;
    default:
        break;
    }
    return true;
}

bool document_parse_yaml(Document *document, Error *error)
{
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return error_system(error, document->path);
    char *copy = plain_copy(document->bytes.bytes + document_start(document));
    Builder builder = {.document = document, .start = document_start(document), .copy = copy};
    yaml_parser_set_input_string(&parser, (const unsigned char *)copy, strlen(copy));
    bool ok = true, ended = false;
    while (ok && !ended) {
        yaml_event_t event;
        ok = yaml_parser_parse(&parser, &event)
                 ? take_event(&builder, &event, error)
                 : refuse(&builder, parser.problem_mark,
                          parser.problem ? parser.problem : "not valid YAML", error);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    free(builder.key);
    free(copy);
    return ok;
}
