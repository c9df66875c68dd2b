/* Filters such as: rate<30% size=big,"very big" id=100..150 status!~done */
#include "render/listing.h"

#include <string.h>

#include "base/calendar.h"

/* An operator accepts some of these results of comparing a cell with a value. */
enum { BELOW = 1, EQUAL = 2, ABOVE = 4, HOLDS = 8 };

typedef struct {
    const char *sign;
    int accepts;
    bool negated;
} Operator;

/* Longer signs first. */
static const Operator OPERATORS[] = {
    {"<=", BELOW | EQUAL, false}, {">=", ABOVE | EQUAL, false}, {"==", EQUAL, false},
    {"!=", EQUAL, true},          {"!~", HOLDS, true},          {"<", BELOW, false},
    {">", ABOVE, false},          {"=", EQUAL, false},          {"~", HOLDS, false},
};

/* One value has equal ends. */
typedef struct {
    Value low, high;
} Span;

typedef struct {
    size_t index;
    const Column *column;
    const Operator *test;
    TextList words; /* owns the text of the spans */
    Span *spans;    /* none stands for a missing value */
    size_t span_count, capacity;
} Term;

static double day_of(double time)
{
    return floor(time / TIME_DAY);
}

static bool parse_flag(const char *word, double *number)
{
    static const char *const WORDS[] = {"no", "yes", "false", "true", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        *number = (double)(i % 2);
        if (text_same(word, WORDS[i]))
            return true;
    }
    return false;
}

static bool parse_number(const Column *column, const char *word, double *number, Error *error)
{
    const bool fraction =
        column->kind == KIND_RATE || column->kind == KIND_POINTS || column->kind == KIND_ERROR;
    char *end;
    *number = strtod(word, &end);
    const bool percent = fraction && strcmp(end, "%") == 0;
    if (end == word || (*end && !percent) || !isfinite(*number))
        return error_set(error, ERROR_USAGE, "%s is a number, and '%s' is not", column->name, word);
    if (fraction && !percent && fabs(*number) > 1)
        return error_set(error, ERROR_USAGE, "%s is a fraction: write %s%% or %g", column->name,
                         word, *number / 100);
    *number /= percent ? 100 : 1;
    return true;
}

static bool parse_value(const Column *column, const char *word, Value *value, Error *error)
{
    *value = value_text(word);
    if (kind_is_text(column->kind))
        return true;
    if (column->kind == KIND_FLAG)
        return parse_flag(word, &value->number) ||
               error_set(error, ERROR_USAGE, "%s is yes or no, not '%s'", column->name, word);
    if (column->kind != KIND_DATE)
        return parse_number(column, word, &value->number, error);
    const Time time = calendar_parse(word);
    value->number = (double)time;
    return time != TIME_NONE ||
           error_set(error, ERROR_USAGE, "%s is a date such as 2026-01-31, not '%s'", column->name,
                     word);
}

/* Reads one value, or LOW..HIGH, and moves past it. */
static bool parse_span(Term *term, const char **text, Error *error)
{
    const char quote = **text == '"' || **text == '\'' ? *(*text)++ : '\0';
    const size_t length = strcspn(*text, quote ? (char[]){quote, '\0'} : ", \t");
    if (quote && (*text)[length] != quote)
        return error_set(error, ERROR_USAGE, "a quote is not closed");
    list_add(&term->words, "%.*s", (int)length, *text);
    *text += length + (quote != '\0');
    char *low = term->words.items[term->words.count - 1];
    char *dots = quote || term->test->accepts != EQUAL ? NULL : strstr(low, "..");
    if (dots)
        *dots = '\0';
    RESERVE(term->spans, term->capacity, term->span_count + 1);
    Span *span = &term->spans[term->span_count++];
    return parse_value(term->column, low, &span->low, error) &&
           parse_value(term->column, dots ? dots + 2 : low, &span->high, error);
}

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t");
}

/* Reads the column and the operator. Spaces may stand on both sides of the operator, but not only
 * after it: "target= label=hard" asks for a missing target. */
static bool parse_head(const Table *table, Term *term, const char **text, Error *error)
{
    const size_t length = strcspn(*text, "<>=!~ \t");
    const char *sign = skip_spaces(*text + length);
    for (size_t i = 0; i < COUNT_OF(OPERATORS) && !term->test; i++)
        if (strncmp(sign, OPERATORS[i].sign, strlen(OPERATORS[i].sign)) == 0)
            term->test = &OPERATORS[i];
    if (!term->test || length == 0)
        return error_set(error, ERROR_USAGE, "'%s' is not a term such as %s=7 or %s>10", *text,
                         table->columns[0].name, table->columns[0].name);
    list_add(&term->words, "%.*s", (int)length, *text);
    if (!table_find(table, term->words.items[0], &term->index, error))
        return false;
    term->column = &table->columns[term->index];
    const char *after = sign + strlen(term->test->sign);
    *text = sign > *text + length || term->test->accepts != EQUAL ? skip_spaces(after) : after;
    if (term->test->accepts == HOLDS && !kind_is_text(term->column->kind))
        return error_set(error, ERROR_USAGE, "~ needs text, and %s is not", term->column->name);
    return true;
}

static bool parse_term(const Table *table, Term *term, const char **text, Error *error)
{
    if (!parse_head(table, term, text, error))
        return false;
    if (strcspn(*text, " \t") == 0)
        return term->test->accepts == EQUAL || error_set(error, ERROR_USAGE, "%s%s needs a value",
                                                         term->column->name, term->test->sign);
    while (parse_span(term, text, error)) {
        if (**text != ',')
            return true;
        if (!(term->test->accepts == EQUAL || term->test->accepts == HOLDS))
            return error_set(error, ERROR_USAGE, "%s%s takes one value, without commas",
                             term->column->name, term->test->sign);
        ++*text;
    }
    return false;
}

static int compare(ColumnKind kind, Value cell, Value value)
{
    double order = cell.number - value.number;
    if (kind == KIND_DATE)
        order = day_of(cell.number) - day_of(value.number);
    else if (kind_is_text(kind))
        order = text_compare_natural(cell.text, value.text);
    /* Words match in any case, and 55.1% matches 0.551, which it is not exactly. */
    if (kind == KIND_TEXT ? text_same(cell.text, value.text)
                          : fabs(order) <= 1e-12 * fabs(value.number) && kind != KIND_DATE)
        return EQUAL;
    return order < 0 ? BELOW : order > 0 ? ABOVE : EQUAL;
}

static bool span_accepts(const Term *term, const Span *span, Value cell)
{
    const ColumnKind kind = term->column->kind;
    if (term->test->accepts == HOLDS)
        return text_contains(cell.text, span->low.text);
    if (term->test->accepts == EQUAL)
        return compare(kind, cell, span->low) != BELOW && compare(kind, cell, span->high) != ABOVE;
    return compare(kind, cell, span->low) & term->test->accepts;
}

static bool term_accepts(Value cell, const void *context)
{
    const Term *term = context;
    const bool missing = value_is_missing(cell, term->column->kind);
    bool found = missing && term->span_count == 0;
    for (size_t i = 0; i < term->span_count && !missing && !found; i++)
        found = span_accepts(term, &term->spans[i], cell);
    return found != term->test->negated;
}

/* Reads one term, and drops the rows that do not meet it. */
static bool narrow(const Listing *listing, const char **text, bool *listed, Error *error)
{
    Term term = {0};
    const bool ok = parse_term(listing->table, &term, text, error);
    if (ok)
        listing_test(listing, term.index, term_accepts, &term, listed, false);
    list_free(&term.words);
    free(term.spans);
    return ok;
}

bool listing_filter(Listing *listing, const char *terms, Error *error)
{
    bool *listed = NEW(bool, listing->table->row_count), ok = true;
    memset(listed, true, listing->table->row_count * sizeof *listed);
    for (terms = skip_spaces(terms); ok && *terms; terms = skip_spaces(terms))
        ok = narrow(listing, &terms, listed, error);
    if (ok)
        listing_keep(listing, listed);
    free(listed);
    return ok;
}
