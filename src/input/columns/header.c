#include "input/columns/header.h"

#include <inttypes.h>

#include "base/memory.h"
#include "base/stats.h"
#include "data/rows/names.h"
#include "input/text/jsonl.h"
#include "input/text/number.h"

enum { SEARCHED_LINES = 50 }; /* room for a title and an export's details */

#define SPACES " \t\r\n"

static void drop(Buffer *text, size_t length)
{
    memmove(text->bytes, text->bytes + length, text->length - length + 1);
    text->length -= length;
}

/* A line, split by one separator, that may be the header. */
typedef struct {
    char separator;
    uint64_t line, next_line;
    size_t end;        /* the offset past it */
    int roles;         /* how many it names; 0 without the key role */
    size_t filled;     /* its cells that are not empty */
    size_t count;      /* all its cells */
    uint64_t row_line; /* an earlier line that is as full as it is; 0 if there is none */
    bool has_number;
    TextList names;
} Candidate;

static Candidate judge_line(const Splitter *splitter, const Mapping *mapping)
{
    Candidate line = {.separator = splitter->syntax.separator, .count = splitter->count};
    bool named[ROLE_NONE + 1] = {0};
    for (size_t i = 0; i < MIN(splitter->count, (size_t)MAX_COLUMNS); i++) {
        line.filled += splitter->cells[i].length > 0;
        line.has_number |= number_small(splitter->cells[i]) >= 0;
        named[mapping_recognise(mapping, splitter->cells[i].text)] = true;
    }
    for (Role role = 0; role < ROLE_NONE && named[mapping_key_role(mapping)]; role++)
        line.roles += named[role];
    return line;
}

static bool is_better(const Candidate *line, const Candidate *best)
{
    if (line->roles != best->roles)
        return line->roles > best->roles;
    if (line->filled != best->filled && (line->roles || line->line == best->line))
        return line->filled > best->filled;
    /* With no name to go by, the first line that has several cells. */
    if ((line->filled > 1) != (best->filled > 1) || !best->filled)
        return line->filled > best->filled;
    return line->line < best->line;
}

/* Tries the first lines with one separator, and improves on `best` if it can. */
static void search_lines(const FileStart *file, Syntax syntax, Candidate *best)
{
    Splitter *splitter = NEW(Splitter, 1);
    splitter_init(splitter, syntax);
    char *text = COPY(char, file->text->bytes, file->text->length + 1), *at = text;
    char *end = text + file->text->length;
    Candidate fullest = {0};
    for (uint64_t number = 1; at < end && number <= SEARCHED_LINES; number++) {
        if (best->roles > 1 && number > best->line)
            break;
        const bool split = splitter_next(splitter, &at, end) == SPLIT_DONE;
        Candidate line = split ? judge_line(splitter, file->mapping) : (Candidate){0};
        line.line = number;
        line.next_line = (number += splitter->breaks) + 1;
        line.end = at - text;
        line.row_line = line.filled > 2 && fullest.filled >= line.filled ? fullest.line : 0;
        if (line.filled > fullest.filled)
            fullest = line;
        if (!is_better(&line, best))
            continue;
        list_free(&best->names);
        *best = line;
        for (size_t i = 0; i < MIN(line.count, (size_t)MAX_COLUMNS); i++)
            list_add(&best->names, "%s", splitter->cells[i].text);
    }
    free(text);
    splitter_free(splitter);
    free(splitter);
}

static bool parse_separator(const char *stated, char *separator, Error *error)
{
    const bool tab = strcmp(stated, "tab") == 0 || strcmp(stated, "\\t") == 0;
    *separator = (char)(tab ? '\t' : stated[0]);
    if (!tab && (strlen(stated) != 1 || strchr("\"\r\n", *separator)))
        return error_set(error, ERROR_USAGE, "--separator %s: expected one character, or 'tab'",
                         stated);
    return true;
}

static bool check_size(const FileStart *file, const Candidate *best, Error *error)
{
    if (best->count > MAX_COLUMNS)
        return error_set(error, ERROR_DATA, "%s:%" PRIu64 ": more than %d columns", file->name,
                         best->line, MAX_COLUMNS);
    if (best->end > MAX_LINE_BYTES)
        return error_set(error, ERROR_DATA, "%s:%" PRIu64 ": the line is longer than %d bytes",
                         file->name, best->line, MAX_LINE_BYTES);
    return true;
}

static bool read_delimited(Header *header, const FileStart *file, const InputConfig *config,
                           Error *error)
{
    char separators[] = ",\t;|";
    header->syntax.quotes = file->converted ? QUOTES_DOUBLE : config->quotes;
    if (config->separator && file->mapping->kind == FILE_TELEMETRY && !file->converted) {
        separators[1] = '\0';
        if (!parse_separator(config->separator, &separators[0], error))
            return false;
    }
    Candidate best = {.separator = separators[0]};
    for (const char *separator = separators; *separator; separator++)
        search_lines(file, (Syntax){*separator, header->syntax.newline, header->syntax.quotes},
                     &best);
    header->syntax.separator = best.separator;
    const bool has_its_own = best.roles > 1 && !best.has_number;
    if (config->header.count && file->mapping->kind == FILE_TELEMETRY && !has_its_own) {
        list_free(&best.names);
        for (size_t i = 0; i < config->header.count; i++)
            list_add(&header->columns, "%s", config->header.items[i]);
        best = (Candidate){.line = 1, .count = config->header.count};
        return check_size(file, &best, error);
    }
    header->columns = best.names;
    if (!best.filled)
        return error_set(error, ERROR_DATA, "%s: no header in the first %d lines", file->name,
                         SEARCHED_LINES);
    header->lines = best.next_line - 1;
    header->lost_line = best.row_line;
    drop(file->text, best.end);
    return check_size(file, &best, error);
}

typedef struct {
    JsonVisitor visitor;
    const Mapping *mapping;
    Names paths;
} PathCollector;

/* An object is no column, unless it lists boosters: {"magnet": 1, "toss": 0}. */
static bool collect_path(JsonVisitor *self, const char *path, JsonObject *value, Error *error)
{
    PathCollector *collector = (PathCollector *)self;
    if (!jsonl_is_object(value) || role_is_boosters(mapping_recognise(collector->mapping, path)))
        names_add(&collector->paths, path, strlen(path));
    return collector->paths.count <= MAX_COLUMNS ||
           error_set(error, ERROR_DATA, "more than %d columns", MAX_COLUMNS);
}

static bool read_json_paths(Header *header, const FileStart *file, Error *error)
{
    PathCollector collector = {.visitor = {collect_path}, .mapping = file->mapping};
    JsonLine json = {0};
    Buffer sample = delimited_sample(header->syntax, file->text, file->text->length, file->whole);
    uint64_t line = 0;
    bool ok = true;
    for (char *at = sample.bytes, *end = at + sample.length; ok && at < end; line++) {
        char *newline = memchr(at, header->syntax.newline, end - at);
        const FileCell text = {at, (newline ? newline : end) - at};
        at[text.length] = '\0';
        ok = jsonl_read(&json, text, &collector.visitor, error) != JSON_REFUSED;
        at += text.length + 1;
    }
    for (uint32_t i = 0; i < collector.paths.count; i++)
        list_add(&header->columns, "%s", names_get(&collector.paths, i));
    names_free(&collector.paths);
    jsonl_free(&json);
    buffer_free(&sample);
    if (!ok)
        return error_prefix(error, "%s:%" PRIu64, file->name, line);
    return header->columns.count > 0 ||
           error_set(error, ERROR_DATA,
                     "%s:1: expected one whole JSON object on each line, of up to %d bytes. "
                     "This makes them: jq -c . FILE",
                     file->name, MAX_LINE_BYTES);
}

/* A comment or a code fence above JSON does not make it delimited text. */
static const char *skip_remarks(const char *text, char newline)
{
    while (*text && strchr(JSON_REMARKS, *text) && strchr(text, newline)) {
        text = strchr(text, newline);
        text += strspn(text, SPACES);
    }
    return text;
}

bool header_read(Header *header, const FileStart *file, const InputConfig *config, Error *error)
{
    Buffer *head = file->text;
    *header = (Header){0};
    if (strncmp(head->bytes, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        drop(head, strlen(BYTE_ORDER_MARK));
    const bool only_returns = !strchr(head->bytes, '\n') && strchr(head->bytes, '\r');
    header->syntax.newline = only_returns ? '\r' : '\n';

    const char *first = head->bytes + strspn(head->bytes, SPACES);
    if (first == head->bytes + head->length && file->whole) {
        drop(head, head->length);
        return true;
    }
    first = skip_remarks(first, header->syntax.newline);
    const char *second = *first ? first + 1 + strspn(first + 1, SPACES) : first;
    if (*first == '[' && *second == '{')
        return error_set(error, ERROR_DATA,
                         "%s: this is one JSON array, not JSON Lines. Pipe it: jq -c '.[]' FILE | "
                         "levelscope -",
                         file->name);
    if (*first == '{' && (*second == '"' || *second == '}'))
        return read_json_paths(header, file, error);
    return read_delimited(header, file, config, error);
}
