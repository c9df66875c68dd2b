#include "input/sql/text.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* An expression that goes around, or between, its operands. */
typedef struct {
    const char *before, *between, *after;
} Form;

static const struct {
    char quote, group_mark;
    const char *text_type, *number_type, *every_match, *fence;
    Form matches;
} DIALECTS[] = {
    [DIALECT_SPARK] = {'`', '$', "STRING", "DOUBLE", "", "", {"", " RLIKE ", ""}},
    [DIALECT_POSTGRES] =
        {'"', '\\', "TEXT", "DOUBLE PRECISION", ", 'g'", " OFFSET 0", {"", " ~ ", ""}},
    [DIALECT_DUCKDB] =
        {'"', '\\', "VARCHAR", "DOUBLE", ", 'g'", "", {"regexp_matches(", ", ", ")"}},
};

void sql_add(Sql *sql, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&sql->text, format, arguments);
    va_end(arguments);
}

static const char *keep(Sql *sql, Buffer *piece)
{
    list_add(&sql->pieces, "%s", buffer_text(piece));
    buffer_free(piece);
    return sql->pieces.items[sql->pieces.count - 1];
}

const char *sql_piece(Sql *sql, const char *format, ...)
{
    Buffer piece = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&piece, format, arguments);
    va_end(arguments);
    return keep(sql, &piece);
}

/* The text goes to a terminal, and Spark substitutes ${...} before it looks at quotes. */
static void check_safety(Sql *sql, const char *text)
{
    bool safe = sql->dialect != DIALECT_SPARK || !strstr(text, "${");
    for (const char *at = text; safe && *at;) {
        const uint32_t code = text_next(&at);
        safe = !text_is_control(code) && code != TEXT_INVALID;
    }
    if (!safe && !sql->unsafe)
        sql->unsafe = sql_piece(sql, "%s", text);
}

/* Doubles each of the `doubled` characters; Spark's strings escape their quote instead. */
static const char *quote(Sql *sql, const char *opening, const char *text, const char *doubled)
{
    check_safety(sql, text);
    const char closing = opening[strlen(opening) - 1];
    const bool escapes = sql->dialect == DIALECT_SPARK && closing == '\'';
    Buffer piece = {0};
    buffer_printf(&piece, "%s", opening);
    for (; *text; text++) {
        if (*text == closing || strchr(doubled, *text))
            buffer_add(&piece, escapes ? "\\" : text, 1);
        buffer_add(&piece, text, 1);
    }
    buffer_add(&piece, &closing, 1);
    return keep(sql, &piece);
}

const char *sql_name(Sql *sql, const char *name)
{
    return quote(sql, (char[]){DIALECTS[sql->dialect].quote, '\0'}, name, "");
}

const char *sql_table(Sql *sql, const char *dotted_name)
{
    TextList parts = {0};
    list_split(&parts, dotted_name, ".");
    Buffer piece = {0};
    for (size_t i = 0; i < parts.count; i++)
        buffer_printf(&piece, "%s%s", i ? "." : "", sql_name(sql, parts.items[i]));
    list_free(&parts);
    return keep(sql, &piece);
}

/* PostgreSQL's E'' reads a backslash the same way whatever standard_conforming_strings says. */
const char *sql_string(Sql *sql, const char *value)
{
    if (sql->dialect == DIALECT_DUCKDB || !strchr(value, '\\'))
        return quote(sql, "'", value, "");
    return quote(sql, sql->dialect == DIALECT_POSTGRES ? "E'" : "'", value, "\\");
}

const char *sql_strings(Sql *sql, const TextList *values)
{
    enum { LINE_WIDTH = 70 };
    Buffer piece = {0};
    for (size_t i = 0, line_start = 0; i < values->count; i++) {
        const bool wraps = piece.length - line_start > LINE_WIDTH;
        line_start = wraps ? piece.length : line_start;
        buffer_printf(&piece, "%s%s",
                      !i      ? "("
                      : wraps ? ",\n        "
                              : ", ",
                      sql_string(sql, values->items[i]));
    }
    buffer_printf(&piece, ")");
    return keep(sql, &piece);
}

const char *sql_as_text(Sql *sql, const char *value)
{
    return sql_piece(sql, "coalesce(trim(CAST(%s AS %s)), '')", value,
                     DIALECTS[sql->dialect].text_type);
}

const char *sql_as_number(Sql *sql, const char *text)
{
    return sql_piece(sql, "CAST(%s AS %s)", text, DIALECTS[sql->dialect].number_type);
}

const char *sql_row_place(const Sql *sql)
{
    return sql->dialect == DIALECT_SPARK ? "monotonically_increasing_id()" : "row_number() OVER ()";
}

const char *sql_lower(Sql *sql, const char *text)
{
    return sql_piece(
        sql, "translate(%s, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz')", text);
}

const char *sql_matches(Sql *sql, const char *text, const char *pattern)
{
    const Form *form = &DIALECTS[sql->dialect].matches;
    return sql_piece(sql, "%s%s%s%s%s", form->before, text, form->between, sql_string(sql, pattern),
                     form->after);
}

const char *sql_replace(Sql *sql, const char *text, const char *pattern, const char *with)
{
    char *marked = text_copy(with);
    for (char *mark = marked; (mark = strchr(mark, '\\')); mark++)
        *mark = DIALECTS[sql->dialect].group_mark;
    const char *call =
        sql_piece(sql, "regexp_replace(%s, %s, %s%s)", text, sql_string(sql, pattern),
                  sql_string(sql, marked), DIALECTS[sql->dialect].every_match);
    free(marked);
    return call;
}

const char *sql_without(Sql *sql, const char *text, const char *pattern)
{
    return sql_replace(sql, text, pattern, "");
}

void sql_next_step(Sql *sql, const char *name)
{
    sql_add(sql, "\n  FROM %s%s\n), %s AS (\n", sql->from, DIALECTS[sql->dialect].fence, name);
    sql->from = sql->step;
    sql->step = name;
}

void sql_free(Sql *sql)
{
    buffer_free(&sql->text);
    list_free(&sql->pieces);
}
