#include "input/rows/summary_funnel.h"

#include <math.h>

#include "base/memory.h"
#include "input/columns/first_rows.h"
#include "input/text/bounds.h"

/* With fewer levels, every reading fits by chance. */
enum { LEAST_STEPS = 4 };

/* A column that was worked out from the players fits its own reading to within rounding, and a
 * level's own leavers fit all three about as badly. */
#define CLEARLY_BETTER 3.0

typedef struct {
    double players;
    double stay; /* the share of them, by the column */
} FunnelStep;

typedef struct {
    FunnelStep *steps;
    size_t count, capacity;
} SummaryFunnel;

/* Rows with the same patch, group and date are one funnel. */
static Label funnel_name(const FileCell *cells, const int *roles)
{
    static const Role PARTS[] = {ROLE_VERSION, ROLE_GROUP, ROLE_TIME};
    Label name = {""};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        if (roles[PARTS[i]] != NO_COLUMN)
            name = text_label("%s %s", name.text, cells[roles[PARTS[i]]].text);
    return name;
}

/* A dashboard sorted by another column is put back in the order of play by its players. */
static int compare_steps(const void *left, const void *right)
{
    const FunnelStep *a = left, *b = right;
    return (a->players < b->players) - (a->players > b->players);
}

static SummaryFunnel first_funnel(const Rivals *file, const int *roles, Role role, MeasureUnit unit,
                                  Notation notation)
{
    SummaryFunnel funnel = {0};
    Label name = {""};
    FirstRows rows = first_rows_open(file->reader, MAX_LINE_BYTES);
    for (const FileCell *cells; (cells = first_rows_next(&rows));) {
        const double players = measure_number(cells[roles[ROLE_PLAYERS]], notation, true);
        if (!funnel.count)
            name = funnel_name(cells, roles);
        if (!(players > 0) || strcmp(name.text, funnel_name(cells, roles).text) != 0)
            continue;
        const double whole = unit == AS_COUNT ? players : unit == AS_PERCENT ? 100 : 1;
        const double share = measure_number(cells[roles[role]], notation, unit == AS_COUNT) / whole;
        RESERVE(funnel.steps, funnel.capacity, funnel.count + 1);
        funnel.steps[funnel.count++] = (FunnelStep){players, role == ROLE_LEFT ? 1 - share : share};
    }
    first_rows_close(&rows);
    if (funnel.count)
        qsort(funnel.steps, funnel.count, sizeof *funnel.steps, compare_steps);
    return funnel;
}

bool funnel_is_of_other_levels(const Rivals *file, const int *roles, Role role, MeasureUnit unit,
                               Notation notation)
{
    const SummaryFunnel funnel = first_funnel(file, roles, role, unit, notation);
    const FunnelStep *steps = funnel.steps;
    double own = 0, from_previous = 0, from_first = 0; /* how far off each reading is */
    for (size_t i = 1; funnel.count >= LEAST_STEPS && i + 1 < funnel.count; i++) {
        if (isnan(steps[i].stay))
            continue;
        const double opening = isnan(steps[0].stay) ? 1 : steps[0].stay;
        const double on_arrival = opening * steps[i].players / steps[0].players;
        const double on_leaving = opening * steps[i + 1].players / steps[1].players;
        const double lost = steps[i - 1].players - steps[i].players;
        own += fabs(steps[i].stay - steps[i + 1].players / steps[i].players);
        from_previous += fabs(1 - steps[i].stay - lost / steps[i - (unit != AS_COUNT)].players);
        from_first += fmin(fabs(steps[i].stay - on_arrival), fabs(steps[i].stay - on_leaving));
    }
    free(funnel.steps);
    const double rounding = 0.005;
    return own > rounding && (own > CLEARLY_BETTER * from_first ||
                              (role != ROLE_PASSED && own > CLEARLY_BETTER * from_previous));
}
