#include "input/rows/rival_columns.h"

#include "base/memory.h"
#include "input/columns/first_rows.h"
#include "input/text/number.h"
#include "input/text/timestamp.h"

typedef struct {
    int column;
    NameFit fit;
    size_t filled, numbers; /* among the first rows */
} Candidate;

static bool is_id(Role role)
{
    return role == ROLE_PLAYER || role == ROLE_LEVEL || role == ROLE_VERSION || role == ROLE_GROUP;
}

static bool pair_ids(RivalIds *ids, size_t place, FileCell chosen, FileCell other)
{
    return names_add(&ids->chosen[place], chosen.text, chosen.length) ==
           names_add(&ids->other[place], other.text, other.length);
}

static bool mean_the_same(const Rivals *rivals, Role role, FileCell first, FileCell second)
{
    if (role == ROLE_OUTCOME) {
        const OutcomeMeaning meaning = outcomes_meaning(rivals->outcomes, first);
        return meaning != MEANS_UNKNOWN && meaning == outcomes_meaning(rivals->outcomes, second);
    }
    if (role == ROLE_TIME) {
        Time a, b;
        return timestamp_parse(first, rivals->time_format, &a) == TIMESTAMP_READ &&
               timestamp_parse(second, rivals->time_format, &b) == TIMESTAMP_READ &&
               llabs(a - b) <= TIME_SECOND;
    }
    double a, b;
    return text_to_number(first.text, &a) && text_to_number(second.text, &b) && a == b;
}

static bool agree(const Rivals *rivals, size_t place, const FileCell *cells, RivalIds *ids)
{
    const Rival *rival = &rivals->items[place];
    if (rival->chosen == NO_COLUMN)
        return cell_is_null(cells[rival->other]);
    const FileCell chosen = cells[rival->chosen], other = cells[rival->other];
    if (cell_is_null(other) || cell_is_null(chosen))
        return cell_is_null(other);
    if (is_id(rival->role))
        return !ids || pair_ids(ids, place, chosen, other);
    return strcmp(chosen.text, other.text) == 0 ||
           mean_the_same(rivals, rival->role, chosen, other);
}

static const FileCell *next_wanted(const Rivals *rivals, FirstRows *rows)
{
    const FileCell *cells;
    do
        cells = first_rows_next(rows);
    while (cells && rivals->where && !where_holds(rivals->where, rivals->conditions, cells));
    return cells;
}

static bool agree_in_first_rows(const Rivals *rivals, size_t first)
{
    RivalIds ids = {0};
    bool alike = true;
    FirstRows rows = first_rows_open(rivals->reader, MAX_LINE_BYTES);
    for (const FileCell *cells; alike && (cells = next_wanted(rivals, &rows));)
        for (size_t place = first; alike && place < rivals->count; place++)
            alike = agree(rivals, place, cells, &ids);
    first_rows_close(&rows);
    rival_ids_free(&ids);
    return alike;
}

static size_t find_candidates(const Rivals *rivals, Role role, Candidate *candidates)
{
    const bool any = role == ROLE_PLAYER || role == ROLE_TIME || role == ROLE_OUTCOME;
    const int worst = any ? FIT_NONE : FIT_FALLBACK; /* other roles' fallbacks are too loose */
    const TextList *columns = &rivals->reader->columns;
    size_t count = 0;
    for (int column = 0; column < (int)columns->count && count < MAX_RIVALS; column++) {
        const char *name = columns->items[column];
        const NameFit fit = mapping_fit(rivals->mapping, role, name);
        if (fit.rank < worst && mapping_recognise(rivals->mapping, name) == role)
            candidates[count++] = (Candidate){.column = column, .fit = fit};
    }
    return count;
}

/* event_name stands in for an empty outcome only if it names endings. */
static bool is_filled(const Rivals *rivals, Role role, const Candidate *candidate, FileCell cell)
{
    if (role == ROLE_OUTCOME && candidate->fit.rank >= FIT_FALLBACK)
        return outcomes_meaning(rivals->outcomes, cell) < MEANS_START;
    return !cell_is_null(cell);
}

static void count_values(const Rivals *rivals, Role role, Candidate *candidates, size_t count)
{
    FirstRows rows = first_rows_open(rivals->reader, MAX_LINE_BYTES);
    for (const FileCell *cells; (cells = next_wanted(rivals, &rows));)
        for (Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
            candidate->filled += is_filled(rivals, role, candidate, cells[candidate->column]);
            candidate->numbers += number_small(cells[candidate->column]) >= 0;
        }
    first_rows_close(&rows);
}

/* Levels that are numbers come in their order. */
static bool is_better(Role role, const Candidate *a, const Candidate *b)
{
    if (!a->filled != !b->filled)
        return a->filled;
    if (a->fit.rank != b->fit.rank)
        return a->fit.rank < b->fit.rank;
    if (a->filled != b->filled)
        return a->filled > b->filled;
    if (role == ROLE_LEVEL && a->numbers != b->numbers)
        return a->numbers > b->numbers;
    return a->fit.place < b->fit.place;
}

/* The role's column; NO_COLUMN to leave that to the names. */
static int settle(Rivals *rivals, Role role)
{
    Candidate candidates[MAX_RIVALS];
    const size_t count = find_candidates(rivals, role, candidates), first = rivals->count;
    if (count < 2 || first + count > MAX_RIVALS)
        return NO_COLUMN;
    count_values(rivals, role, candidates, count);
    const Candidate *best = candidates;
    for (size_t i = 1; i < count; i++)
        best = is_better(role, &candidates[i], best) ? &candidates[i] : best;
    for (const Candidate *other = candidates; other < candidates + count; other++)
        if (other != best && other->fit.rank <= best->fit.rank)
            rivals->items[rivals->count++] = (Rival){role, best->column, other->column};
    if (rivals->count == first || agree_in_first_rows(rivals, first))
        return best->column;
    rivals->count = first;
    return NO_COLUMN;
}

bool rivals_assign(Rivals *rivals, int roles[ROLE_NONE], Error *error)
{
    const TextList *columns = &rivals->reader->columns;
    Mapping settled = *rivals->mapping;
    for (Role role = 0; role < ROLE_NONE; role++) {
        const char *stated = settled.stated[role];
        const bool open = !stated || columns_find(columns, stated) == NO_COLUMN;
        const int column = open ? settle(rivals, role) : NO_COLUMN;
        if (column == NO_COLUMN)
            continue;
        settled.stated[role] = columns->items[column];
        settled.agreed[role] = columns_find(columns, columns->items[column]) == column;
    }
    return mapping_assign(&settled, columns, roles, error);
}

bool rivals_expect_empty(Rivals *rivals, Role role, int column)
{
    if (rivals->count == MAX_RIVALS)
        return false;
    rivals->items[rivals->count++] = (Rival){role, NO_COLUMN, column};
    return true;
}

static bool ask_which(const Rivals *rivals, size_t place, Error *error)
{
    const Rival *rival = &rivals->items[place];
    char *const *names = rivals->reader->columns.items;
    if (rival->chosen == NO_COLUMN)
        return error_set(error, ERROR_DATA,
                         "'%s' has its first value here, far into the file. Leave it out with %s, "
                         "or fill it in for every row",
                         names[rival->other], role_flag(rival->role, "").text);
    return columns_refuse_rivals(rival->role, names[rival->chosen], names[rival->other], error);
}

/* Either of two ids is a fair one for a player, and there are too many to keep twice. */
bool rivals_check(const Rivals *rivals, const FileCell *cells, RivalIds *ids, Error *error)
{
    for (size_t place = 0; place < rivals->count; place++)
        if (!agree(rivals, place, cells, rivals->items[place].role == ROLE_PLAYER ? NULL : ids))
            return ask_which(rivals, place, error);
    return true;
}

bool rivals_absorb(const Rivals *rivals, RivalIds *all, RivalIds *chunk, Error *error)
{
    for (size_t place = 0; place < rivals->count; place++) {
        for (uint32_t id = 0; id < chunk->chosen[place].count; id++)
            if (!pair_ids(all, place, cell_of(names_get(&chunk->chosen[place], id)),
                          cell_of(names_get(&chunk->other[place], id))))
                return ask_which(rivals, place, error);
        names_clear(&chunk->chosen[place]);
        names_clear(&chunk->other[place]);
    }
    return true;
}

void rival_ids_free(RivalIds *ids)
{
    for (size_t place = 0; place < MAX_RIVALS; place++) {
        names_free(&ids->chosen[place]);
        names_free(&ids->other[place]);
    }
}
