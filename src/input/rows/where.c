#include "input/rows/where.h"

#include "base/memory.h"
#include "base/text.h"
#include "data/rows/ids.h"

/* Takes the column's name. */
static Condition *condition_on(Where *where, char *column, bool negated)
{
    for (size_t i = 0; i < where->count; i++) {
        Condition *condition = &where->conditions[i];
        if (condition->negated == negated && strcmp(condition->column, column) == 0) {
            free(column);
            return condition;
        }
    }
    RESERVE(where->conditions, where->capacity, where->count + 1);
    where->conditions[where->count] = (Condition){.column = column, .negated = negated};
    return &where->conditions[where->count++];
}

/* Like cells, values are trimmed and narrowed, and an empty one counts. */
static void add_values(TextList *values, const char *text)
{
    for (const char *at = text;; at++) {
        at += strspn(at, " ");
        int length = (int)strcspn(at, ",");
        while (length > 0 && at[length - 1] == ' ')
            length--;
        char *value = text_format("%.*s", length, at), *room = text_copy(value);
        list_add(values, "%s", cell_narrow(cell_of(value), room).text);
        free(room);
        free(value);
        if (!(at = strchr(at, ',')))
            return;
    }
}

bool where_parse(Where *where, const TextList *terms, Error *error)
{
    for (size_t i = 0; i < terms->count; i++) {
        const char *term = terms->items[i], *equals = strchr(term, '=');
        const bool negated = equals && equals > term && equals[-1] == '!';
        int length = equals ? (int)(equals - term) - negated : 0;
        while (length > 0 && term[length - 1] == ' ')
            length--;
        if (length == 0)
            return error_set(error, ERROR_USAGE,
                             "--where %s: expected COLUMN=VALUE or COLUMN!=VALUE", term);
        Condition *condition = condition_on(where, text_format("%.*s", length, term), negated);
        add_values(&condition->values, equals + 1);
    }
    return true;
}

bool condition_holds(const Condition *condition, FileCell cell)
{
    size_t length = cell.length;
    id_plain(cell.text, &length);
    for (size_t i = 0; i < condition->values.count; i++) {
        const char *value = condition->values.items[i];
        if (*value ? strncmp(value, cell.text, length) == 0 &&
                         (!value[length] || strcmp(value, cell.text) == 0)
                   : cell_is_null(cell))
            return !condition->negated;
    }
    return condition->negated;
}

bool where_holds(const Where *where, const int *columns, const FileCell *cells)
{
    for (size_t i = 0; i < where->count; i++)
        if (!condition_holds(&where->conditions[i], cells[columns[i]]))
            return false;
    return true;
}

void where_free(Where *where)
{
    for (size_t i = 0; i < where->count; i++) {
        free(where->conditions[i].column);
        list_free(&where->conditions[i].values);
    }
    free(where->conditions);
    *where = (Where){0};
}
