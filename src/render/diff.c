#include "render/diff.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"
#include "base/text.h"

enum {
    CONTEXT_LINES = 3,
    LONG_LINE = 240, /* bytes: three rows of a terminal */
    BYTES_BEFORE = 60,
    BYTES_AFTER = 12,
};

typedef struct {
    const char *text;
    size_t length; /* with its line end */
} Line;

typedef struct {
    Line *before, *after;
    size_t count;
    bool for_person;
    FILE *stream;
} Diff;

static Line *split_lines(const char *text, size_t *count)
{
    Line *lines = NULL;
    size_t capacity = 0;
    for (*count = 0; *text; text += lines[(*count)++].length) {
        const size_t length = strcspn(text, "\n");
        RESERVE(lines, capacity, *count + 1);
        lines[*count] = (Line){text, length + (text[length] == '\n')};
    }
    return lines;
}

static bool differs(const Diff *diff, size_t line)
{
    const Line a = diff->before[line], b = diff->after[line];
    return a.length != b.length || memcmp(a.text, b.text, a.length) != 0;
}

/* Tabs, and the return of a CRLF, are part of the line that a patch must match. */
static void write_clean(const char *text, size_t length, FILE *stream)
{
    char *clean = text_format("%.*s", (int)length, text);
    text_clean(clean);
    for (size_t i = 0; i < length; i++)
        if (text[i] == '\t' || text[i] == '\n' || (text[i] == '\r' && text[i + 1] == '\n'))
            clean[i] = text[i];
    fputs(clean, stream);
    free(clean);
}

static void write_excerpt(char mark, Line line, size_t around, FILE *stream)
{
    const size_t length = strcspn(line.text, "\r\n");
    const size_t start = around - MIN(around, (size_t)BYTES_BEFORE);
    const size_t end = MAX(start, MIN(length, around + BYTES_AFTER));
    fprintf(stream, "%c%s", mark, start ? "..." : "");
    write_clean(line.text + start, end - start, stream);
    fputs(end < length ? "...\n" : "\n", stream);
}

/* The changes are runs of digits, so the two lines fall into step again after each. */
static void write_excerpts(Line before, Line after, FILE *stream)
{
    static const char NUMBER[] = "-0123456789nul";
    for (size_t a = 0, b = 0; a < before.length && b < after.length; a++, b++) {
        if (before.text[a] == after.text[b])
            continue;
        write_excerpt('-', before, a, stream);
        write_excerpt('+', after, b, stream);
        a += strspn(before.text + a, NUMBER);
        b += strspn(after.text + b, NUMBER);
    }
}

static void write_line(const Diff *diff, char mark, Line line)
{
    if (diff->for_person && line.length > LONG_LINE) {
        write_excerpt(mark, line, BYTES_BEFORE, diff->stream);
        return;
    }
    fputc(mark, diff->stream);
    write_clean(line.text, line.length, diff->stream);
    if (line.text[line.length - 1] != '\n')
        fputs("\n\\ No newline at end of file\n", diff->stream);
}

static void write_hunk(const Diff *diff, size_t first, size_t end)
{
    fprintf(diff->stream, "@@ -%zu,%zu +%zu,%zu @@\n", first + 1, end - first, first + 1,
            end - first);
    for (size_t line = first; line < end; line++) {
        if (!differs(diff, line)) {
            write_line(diff, ' ', diff->before[line]);
        } else if (diff->for_person && diff->before[line].length > LONG_LINE) {
            write_excerpts(diff->before[line], diff->after[line], diff->stream);
        } else {
            write_line(diff, '-', diff->before[line]);
            write_line(diff, '+', diff->after[line]);
        }
    }
}

/* A tab ends a name that has spaces. */
static void write_names(const char *path, FILE *stream)
{
    char *name = text_copy(path);
    text_clean(name);
    const char *end = strchr(name, ' ') ? "\t" : "";
    fprintf(stream, "--- %s%s\n+++ %s%s\n", name, end, name, end);
    free(name);
}

void diff_write(const char *path, const char *before, const char *after, bool for_person,
                FILE *stream)
{
    Diff diff = {.for_person = for_person, .stream = stream};
    diff.before = split_lines(before, &diff.count);
    diff.after = split_lines(after, &diff.count);
    if (strcmp(before, after) != 0)
        write_names(path, stream);
    for (size_t line = 0; line < diff.count; line++) {
        if (!differs(&diff, line))
            continue;
        size_t last = line;
        for (size_t next = line; next < diff.count && next <= last + 2 * CONTEXT_LINES + 1; next++)
            last = differs(&diff, next) ? next : last;
        write_hunk(&diff, line - MIN(line, (size_t)CONTEXT_LINES),
                   MIN(diff.count, last + CONTEXT_LINES + 1));
        line = last;
    }
    free(diff.before);
    free(diff.after);
}
