/* JSON, with the comments and the trailing commas that games' own readers allow. json-c cannot say
 * where a value lies, so the structure is followed here, and json-c only decodes escapes. */
#include <json-c/json.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "input/levels/document.h"

typedef struct {
    Document *document;
    const char *at;
    size_t line;
    Error *error;
} Scanner;

static bool expected(const Scanner *scanner, const char *what)
{
    return error_set(scanner->error, ERROR_DATA, "%s:%zu: not valid JSON: expected %s%s",
                     scanner->document->path, scanner->line, what,
                     *scanner->at ? "" : ", but the file ends");
}

static void advance(Scanner *scanner, const char *to)
{
    for (; scanner->at < to; scanner->at++)
        scanner->line += *scanner->at == '\n' || (*scanner->at == '\r' && scanner->at[1] != '\n');
}

/* Passes spaces and comments, and gives the next character. */
static char peek(Scanner *scanner)
{
    for (;;) {
        advance(scanner, scanner->at + strspn(scanner->at, " \t\r\n"));
        const char *at = scanner->at, *close;
        if (at[0] == '/' && at[1] == '/')
            advance(scanner, at + strcspn(at, "\r\n"));
        else if (at[0] == '/' && at[1] == '*' && (close = strstr(at + 2, "*/")))
            advance(scanner, close + 2);
        else
            return *at;
    }
}

static bool take(Scanner *scanner, char wanted)
{
    const bool found = peek(scanner) == wanted;
    scanner->at += found;
    return found;
}

/* What lies between the quotes, decoded; NULL for a bad escape. */
static char *decode_string(const char *inside, size_t length)
{
    if (!memchr(inside, '\\', length))
        return text_format("%.*s", (int)length, inside);
    char *quoted = text_format("\"%.*s\"", (int)length, inside);
    json_object *string = json_tokener_parse(quoted);
    char *text = string ? text_copy(json_object_get_string(string)) : NULL;
    json_object_put(string);
    free(quoted);
    return text;
}

static bool read_string(Scanner *scanner, Element *element)
{
    const char *inside = scanner->at + 1, *close = inside;
    while (*close && *close != '"' && *close != '\n')
        close += 1 + (close[0] == '\\' && close[1]);
    if (*close != '"')
        return expected(scanner, "a closing quote");
    element->offset = inside - scanner->document->bytes.bytes;
    element->length = close - inside;
    if (!(element->text = decode_string(inside, element->length)))
        return expected(scanner, "a known escape after the backslash");
    advance(scanner, close + 1);
    return true;
}

static bool read_word(Scanner *scanner, Element *element)
{
    element->offset = scanner->at - scanner->document->bytes.bytes;
    element->length = strcspn(scanner->at, ",:]}/ \t\r\n");
    char *word = text_format("%.*s", (int)element->length, scanner->at);
    double number;
    if (strcmp(word, "null") == 0) {
        *word = '\0';
    } else if (!text_to_number(word, &number) && strcmp(word, "true") != 0 &&
               strcmp(word, "false") != 0 && strcmp(word, "NaN") != 0 &&
               !strstr(word, "Infinity")) {
        free(word);
        return expected(scanner, "a value");
    }
    element->text = word;
    scanner->at += element->length;
    return true;
}

static bool read_value(Scanner *scanner, char *key, int depth);

static bool read_member(Scanner *scanner, int depth)
{
    Element key = {0};
    if (peek(scanner) != '"')
        return expected(scanner, "a key in double quotes");
    if (!read_string(scanner, &key))
        return false;
    if (take(scanner, ':'))
        return read_value(scanner, key.text, depth);
    free(key.text);
    return expected(scanner, "a colon after the key");
}

static bool read_children(Scanner *scanner, int depth)
{
    const bool object = *scanner->at++ == '{';
    const char closer = object ? '}' : ']';
    if (depth > MAX_DOCUMENT_DEPTH)
        return error_set(scanner->error, ERROR_DATA, "%s:%zu: nested more than %d deep",
                         scanner->document->path, scanner->line, MAX_DOCUMENT_DEPTH);
    while (!take(scanner, closer)) {
        if (!(object ? read_member(scanner, depth) : read_value(scanner, NULL, depth)))
            return false;
        if (!take(scanner, ',') && peek(scanner) != closer)
            return expected(scanner, object ? "a comma or }" : "a comma or ]");
    }
    document_close(scanner->document);
    return true;
}

/* Takes over the key. */
static bool read_value(Scanner *scanner, char *key, int depth)
{
    const char first = peek(scanner);
    const bool nests = first == '{' || first == '[';
    Element element = {.key = key, .line = scanner->line};
    if (!nests && !(first == '"' ? read_string : read_word)(scanner, &element)) {
        free(key);
        return false;
    }
    document_add(scanner->document, element);
    return !nests || read_children(scanner, depth + 1);
}

bool document_parse_json(Document *document, Error *error)
{
    Scanner scanner = {document, document->bytes.bytes + document_start(document), 1, error};
    while (peek(&scanner))
        if (!read_value(&scanner, NULL, 0))
            return false;
    return true;
}
