#include "input/text/delimited.h"

#include <endian.h>
#include <stdint.h>

#include "base/stats.h"

/* As in libcsv, a quote opens a field only at its start; elsewhere it is an inch mark. */
static bool opens_field(Syntax syntax, const char *text, const char *quote)
{
    while (quote > text && quote[-1] != syntax.separator && (quote[-1] == ' ' || quote[-1] == '\t'))
        quote--;
    return quote == text || quote[-1] == syntax.separator || quote[-1] == syntax.newline;
}

/* The offset past the quote that closes the one at `open`; 0 if none does. */
static size_t past_quotes(Syntax syntax, const char *text, size_t open, size_t length)
{
    for (size_t at = open + 1; at < length; at++) {
        if (text[at] == '"' && (++at == length || text[at] != '"'))
            return at;
        at += text[at] == '\\' && syntax.quotes == QUOTES_BACKSLASH;
    }
    return 0;
}

size_t delimited_whole(Syntax syntax, const char *text, size_t length)
{
    const bool quoted = syntax.separator && syntax.quotes != QUOTES_NONE;
    size_t whole = 0;
    for (size_t at = 0; at < length;) {
        const char *quote = quoted ? memchr(text + at, '"', length - at) : NULL;
        const size_t stop = quote ? (size_t)(quote - text) : length;
        size_t line = stop;
        while (line > at && text[line - 1] != syntax.newline)
            line--;
        if (line > at)
            whole = line;
        if (!quote)
            break;
        at = opens_field(syntax, text, quote) ? past_quotes(syntax, text, stop, length) : stop + 1;
        if (at == 0)
            break;
    }
    return whole;
}

Buffer delimited_sample(Syntax syntax, const Buffer *text, size_t size, bool whole)
{
    size_t length = MIN(text->length, size);
    if (length < text->length || !whole)
        length = delimited_whole(syntax, text->bytes, length);
    Buffer sample = {0};
    buffer_add(&sample, text->bytes, length);
    return sample;
}

static bool is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

__attribute__((noinline)) static FileCell trim_spaces(const char *start, char *end)
{
    while (start < end && is_space(*start))
        start++;
    while (start < end && is_space(end[-1]))
        end--;
    *end = '\0';
    return (FileCell){start, end - start};
}

/* Few cells have spaces around them. */
static inline FileCell trim(const char *start, char *end)
{
    *end = '\0';
    if ((unsigned char)*start <= ' ' || (unsigned char)end[-1] <= ' ')
        return trim_spaces(start, end);
    return (FileCell){start, end - start};
}

static void take_field(void *field, size_t length, void *context)
{
    Splitter *splitter = context;
    if (splitter->count < MAX_COLUMNS) {
        splitter->cells[splitter->count].length = length;
        buffer_add(&splitter->unquoted, field, length);
        splitter->unquoted.length++; /* keeps the NUL */
    }
    splitter->count++;
}

/* The record is already cut from its neighbours. */
static int never_ends(unsigned char c)
{
    (void)c;
    return 0;
}

/* Finds the length of a record that has quotes, and counts the lines within it. */
static SplitStatus measure_quoted(Splitter *splitter, const char *text, size_t room, size_t *length)
{
    const Syntax syntax = splitter->syntax;
    SplitStatus status = SPLIT_DONE;
    size_t at = 0;
    while (at < room && text[at] != syntax.newline) {
        if (text[at] != '"' || !opens_field(syntax, text, text + at)) {
            at++;
            continue;
        }
        const size_t past = past_quotes(syntax, text, at, room);
        if (!past) {
            *length = room;
            return SPLIT_OPEN_QUOTE;
        }
        for (; at < past; at++)
            splitter->breaks += text[at] == syntax.newline;
        while (at < room && is_space(text[at]) && text[at] != syntax.separator &&
               text[at] != syntax.newline)
            at++;
        if (at < room && text[at] != syntax.separator && text[at] != syntax.newline)
            status = SPLIT_STRAY_QUOTE;
    }
    *length = at;
    return status;
}

/* A stray quote closes at the next one, and takes the rows between for part of its field. Lines of
 * prose differ from rows in having no tabs, fewer commas, and a space after each. */
static bool swallows_rows(const Splitter *splitter, const char *text, size_t length)
{
    const Syntax syntax = splitter->syntax;
    const char *first = memchr(text, syntax.separator, length);
    const bool spaced = first && first[1] == ' ', tabs = syntax.separator == '\t';
    const size_t least = tabs ? 1 : splitter->width - 1;
    size_t marks = 0, tight = 0, least_tight = 0, rows = 0, lines = 0;
    for (size_t at = 0, start = 0; at <= length; at++) {
        if (at < length && text[at] != syntax.newline) {
            marks += text[at] == syntax.separator;
            tight += text[at] == syntax.separator && text[at + 1] != ' ';
            continue;
        }
        if (start == 0 && marks < least)
            return false;
        if (start == 0) {
            least_tight = spaced ? 0 : MIN(tight, least);
        } else if (at > start + 1) {
            lines++;
            rows += marks >= least && tight >= least_tight;
        }
        marks = tight = 0;
        start = at + 1;
    }
    return rows > 0 && 2 * rows >= lines;
}

static bool has_escapes(const char *text, size_t length)
{
    for (const char *at = text; (at = memchr(at, '\\', text + length - at));)
        if (*++at == '"')
            return true;
    return false;
}

/* libcsv knows only doubled quotes. Returns the new length. */
static size_t unescape(char *text, size_t length)
{
    size_t kept = 0;
    for (size_t at = 0; at < length; at++) {
        if (text[at] == '\\' && at + 1 < length && text[at + 1] == '\\') {
            text[kept++] = text[at++];
        } else if (text[at] == '\\' && at + 1 < length && text[at + 1] == '"') {
            text[kept++] = text[++at];
            text[kept++] = '"';
        } else {
            text[kept++] = text[at];
        }
    }
    return kept;
}

static SplitStatus split_quoted(Splitter *splitter, char **at, const char *end)
{
    const Quotes quotes = splitter->syntax.quotes;
    char *text = *at;
    size_t length;
    SplitStatus status = measure_quoted(splitter, text, end - text, &length);
    splitter->escapes = quotes == QUOTES_AUTO && has_escapes(text, length);
    if (status == SPLIT_DONE && splitter->breaks && splitter->width > 1 && quotes == QUOTES_AUTO &&
        swallows_rows(splitter, text, length))
        status = SPLIT_SWALLOWED;
    *at += length + (text + length < end);
    splitter->count = splitter->unquoted.length = 0;
    if (status != SPLIT_DONE)
        return status;
    while (length > 0 && text[length - 1] == '\r')
        length--;
    if (quotes == QUOTES_BACKSLASH)
        length = unescape(text, length);
    csv_parse(&splitter->parser, text, length, take_field, NULL, splitter);
    csv_fini(&splitter->parser, take_field, NULL, splitter);
    char *field = splitter->unquoted.bytes;
    for (size_t i = 0; i < splitter->count && i < MAX_COLUMNS; i++) {
        char *stop = field + splitter->cells[i].length;
        splitter->cells[i] = trim(field, stop);
        field = stop + 1;
    }
    return SPLIT_DONE;
}

/* The top bit of each byte of the word that equals `byte`. */
static inline uint64_t bytes_equal(uint64_t word, char byte)
{
    const uint64_t ones = UINT64_C(0x0101010101010101), low = 0x7f * ones;
    const uint64_t difference = word ^ (ones * (unsigned char)byte);
    return ~(((difference & low) + low) | difference | low);
}

/* The eight bytes at `at`, with 0xff for those from `stop` on. All up to `end` can be read. */
static inline uint64_t load_word(const char *at, const char *stop, const char *end)
{
    uint64_t word;
    if (stop - at >= 8) {
        memcpy(&word, at, 8);
        return le64toh(word);
    }
    if (end - at >= 8) {
        memcpy(&word, at, 8);
        return le64toh(word) | UINT64_MAX << 8 * (stop - at);
    }
    for (word = UINT64_MAX; stop > at;)
        word = word << 8 | (unsigned char)*--stop;
    return word;
}

/* Looks for separators eight bytes at a time: this loop sees every byte of the telemetry. */
static void split_plain(Splitter *splitter, char *line, char *stop, const char *end)
{
    const char separator = splitter->syntax.separator;
    const char *start = line;
    size_t count = 0;
    for (char *word = line; word < stop; word += 8) {
        uint64_t found = bytes_equal(load_word(word, stop, end), separator);
        for (; found; found &= found - 1, count++) {
            char *mark = word + (unsigned)__builtin_ctzll(found) / 8;
            if (count < MAX_COLUMNS)
                splitter->cells[count] = trim(start, mark);
            start = mark + 1;
        }
    }
    if (count < MAX_COLUMNS)
        splitter->cells[count] = trim(start, stop);
    splitter->count = count + 1;
}

/* Where quotes join nothing, a pair around a whole field is still no part of it. */
static void strip_quotes(Splitter *splitter, char *line)
{
    for (size_t i = 0; i < splitter->count && i < MAX_COLUMNS; i++) {
        char *text = line + (splitter->cells[i].text - line);
        const size_t length = splitter->cells[i].length;
        if (length >= 2 && text[0] == '"' && text[length - 1] == '"')
            splitter->cells[i] = trim(text + 1, text + length - 1);
    }
}

void splitter_init(Splitter *splitter, Syntax syntax)
{
    splitter->syntax = syntax;
    splitter->unquoted = (Buffer){0};
    splitter->width = 0;
    csv_init(&splitter->parser, 0);
    csv_set_delim(&splitter->parser, syntax.separator);
    csv_set_term_func(&splitter->parser, never_ends);
    csv_set_blk_size(&splitter->parser, MAX_LINE_BYTES / 16);
}

SplitStatus splitter_next(Splitter *splitter, char **at, char *end)
{
    char *line = *at, *newline = memchr(line, splitter->syntax.newline, end - line);
    char *stop = newline ? newline : end;
    splitter->breaks = 0;
    splitter->escapes = false;
    const bool quoted = memchr(line, '"', stop - line);
    if (quoted && splitter->syntax.quotes != QUOTES_NONE)
        return split_quoted(splitter, at, end);
    split_plain(splitter, line, stop, end);
    if (quoted)
        strip_quotes(splitter, line);
    *at = newline ? newline + 1 : end;
    return SPLIT_DONE;
}

void splitter_free(Splitter *splitter)
{
    csv_free(&splitter->parser);
    buffer_free(&splitter->unquoted);
}
