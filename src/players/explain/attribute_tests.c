#include "players/explain/attribute_tests.h"

#include <gsl/gsl_cdf.h>
#include <string.h>

#include "base/memory.h"
#include "base/stats.h"
#include "players/models/triangle.h"

enum {
    LEAST_ROWS = 5,     /* with a trait, and without it: fewer are anecdotes */
    COMMON_VALUES = 12, /* of a column of text; the rarer ones are not tested */
    LEAST_FREEDOM = 10,
};

/* Numbers beyond this share at either end are drawn in, so that no one row makes a finding. */
static const double EXTREME_SHARE = 0.02;

/* Two traits that correlate less than this are not taken for each other. */
static const double TWINS = 0.6;

double trait_of_row(Trait trait, uint32_t row)
{
    const char *text = attribute_text(trait.column, row);
    if (!trait.value)
        return attribute_number(trait.column, row);
    return text ? (double)(strcmp(text, trait.value) == 0) : NAN;
}

static void draw_in_extremes(double *values, size_t count)
{
    const double low = stats_quantile(values, count, EXTREME_SHARE);
    const double high = stats_quantile(values, count, 1 - EXTREME_SHARE);
    for (size_t i = 0; high > low && i < count; i++)
        values[i] = isnan(values[i]) ? NAN : CLAMP(values[i], low, high);
}

static void add_trait(Traits *traits, Trait trait, const uint32_t *rows)
{
    const size_t n = traits->row_count;
    traits->traits = memory_resize(traits->traits, traits->count + 1, sizeof(Trait));
    traits->values = memory_resize(traits->values, (traits->count + 1) * n, sizeof(double));
    double *values = traits->values + traits->count * n;
    for (size_t i = 0; i < n; i++)
        values[i] = trait_of_row(trait, rows[i]);
    if (!trait.value)
        draw_in_extremes(values, n);
    const double mean = stats_mean(values, n);
    size_t above = 0, below = 0;
    for (size_t i = 0; i < n; i++) {
        above += values[i] > mean;
        below += values[i] < mean;
        values[i] = isnan(values[i]) ? mean : values[i];
    }
    if (MIN(above, below) >= LEAST_ROWS)
        traits->traits[traits->count++] = trait;
}

/* Of two values, the rarer says it all. */
static void add_values(Traits *traits, const Attribute *column, const uint32_t *rows)
{
    uint32_t *sizes = NEW(uint32_t, column->values.count), present = 0;
    for (size_t i = 0; i < traits->row_count; i++)
        if (attribute_text(column, rows[i]))
            present += sizes[column->cells[rows[i]]]++ == 0;
    for (uint32_t taken = 0; taken < MIN(present, COMMON_VALUES); taken++) {
        uint32_t commonest = 0;
        for (uint32_t value = 1; value < column->values.count; value++)
            commonest = sizes[value] > sizes[commonest] ? value : commonest;
        sizes[commonest] = 0;
        if (present > 2 || taken > 0)
            add_trait(traits, (Trait){column, names_get(&column->values, commonest)}, rows);
    }
    free(sizes);
}

Traits traits_build(const Attributes *table, const uint32_t *rows, size_t row_count,
                    const TextList *skipped)
{
    Traits traits = {.row_count = row_count};
    for (size_t c = 0; c < table->column_count; c++) {
        const Attribute *column = &table->columns[c];
        if (list_has(skipped, column->name))
            continue;
        if (column->numeric)
            add_trait(&traits, (Trait){column, NULL}, rows);
        else
            add_values(&traits, column, rows);
    }
    return traits;
}

void traits_free(Traits *traits)
{
    free(traits->traits);
    free(traits->values);
}

/* Orthonormal vectors for what is allowed for, and the measure without them. */
typedef struct {
    int rows, count;
    double *vectors, *measure, *spare;
} Allowance;

/* Copies x without what is allowed for. Returns its squared length; 0 if only rounding is left. */
static double remainder_of(const Allowance *allowance, const double *x, double *rest)
{
    const int n = allowance->rows;
    memcpy(rest, x, n * sizeof *rest);
    for (int i = 0; i < allowance->count; i++) {
        const double *vector = allowance->vectors + (size_t)i * n;
        vector_add(rest, -vector_dot(rest, vector, n), vector, n);
    }
    const double squares = vector_dot(rest, rest, n);
    return squares > 1e-18 * vector_dot(x, x, n) ? squares : 0;
}

static void allow_for(Allowance *allowance, const double *x)
{
    double *vector = allowance->vectors + (size_t)allowance->count * allowance->rows;
    const double length = sqrt(remainder_of(allowance, x, vector));
    for (int i = 0; length > 0 && i < allowance->rows; i++)
        vector[i] /= length;
    allowance->count += length > 0;
}

static const double *values_of(const Traits *traits, size_t trait)
{
    return traits->values + trait * traits->row_count;
}

/* The traits that are in the regression so far. */
typedef struct {
    const Traits *traits;
    const TraitTest *test;
    size_t chosen[ASSOCIATIONS_MOST + 1], count;
    Allowance allowance;
} Search;

/* Allows for a constant, the controls, and the chosen traits but for the one at `except`. */
static void allow_for_chosen(Search *search, size_t except)
{
    Allowance *allowance = &search->allowance;
    allowance->count = 0;
    for (int i = 0; i < allowance->rows; i++)
        allowance->spare[i] = 1;
    allow_for(allowance, allowance->spare);
    for (int i = 0; i < search->test->control_count; i++)
        allow_for(allowance, search->test->controls + (size_t)i * allowance->rows);
    for (size_t i = 0; i < search->count; i++)
        if (i != except)
            allow_for(allowance, values_of(search->traits, search->chosen[i]));
    remainder_of(allowance, search->test->measure, allowance->measure);
    draw_in_extremes(allowance->measure, allowance->rows);
}

/* The t test of a partial correlation. Two series with lag-one correlations a and b are worth
 * (1 - a b) / (1 + a b) of their rows: Bartlett, "Some Aspects of the Time-Correlation Problem". */
static Association test_trait(const Search *search, size_t trait)
{
    const Allowance *allowance = &search->allowance;
    const int n = allowance->rows;
    const double *x = allowance->spare, *y = allowance->measure;
    const double xx = remainder_of(allowance, values_of(search->traits, trait), allowance->spare);
    const double yy = vector_dot(y, y, n), xy = vector_dot(x, y, n);
    Association association = {search->traits->traits[trait], .p_value = 1};
    if (!(xx > 0 && yy > 0))
        return association;
    const double alike =
        search->test->in_order
            ? fmax(vector_dot(x, x + 1, n - 1) / xx * vector_dot(y, y + 1, n - 1) / yy, 0)
            : 0;
    const double freedom = n * (1 - alike) / (1 + alike) - allowance->count - 1;
    const double r = association.correlation = xy / sqrt(xx * yy);
    const double t = search->test->discount * fabs(r) * sqrt(freedom / fmax(1 - r * r, 1e-12));
    association.slope = xy / xx;
    if (freedom >= LEAST_FREEDOM)
        association.p_value = 2 * gsl_cdf_tdist_Q(t, freedom);
    return association;
}

static bool is_found(const TraitTest *test, Association association)
{
    return association.p_value < test->least_p &&
           fabs(association.correlation) >= test->least_correlation;
}

static bool choose_another(Search *search)
{
    allow_for_chosen(search, SIZE_MAX);
    double best = 0;
    for (size_t trait = 0; trait < search->traits->count; trait++) {
        const Association association = test_trait(search, trait);
        if (is_found(search->test, association) && fabs(association.correlation) > best + 1e-9) {
            best = fabs(association.correlation);
            search->chosen[search->count] = trait;
        }
    }
    search->count += best > 0;
    return best > 0;
}

/* The closest other trait beside which the one chosen at `place` is no longer found. */
static Trait twin_of(Search *search, size_t place)
{
    const Traits *traits = search->traits;
    const size_t trait = search->chosen[place];
    Trait twin = {0};
    double closest = TWINS;
    for (size_t other = 0; other < traits->count; other++) {
        const double r = fabs(
            stats_pearson(values_of(traits, trait), values_of(traits, other), traits->row_count));
        if (traits->traits[other].column == traits->traits[trait].column || !(r > closest))
            continue;
        search->chosen[place] = other;
        allow_for_chosen(search, SIZE_MAX);
        if (!is_found(search->test, test_trait(search, trait))) {
            closest = r;
            twin = traits->traits[other];
        }
    }
    search->chosen[place] = trait;
    return twin;
}

size_t traits_associate(const Traits *traits, const TraitTest *test,
                        Association found[ASSOCIATIONS_MOST])
{
    const size_t n = traits->row_count;
    double *room = NEW(double, (4 + test->control_count + ASSOCIATIONS_MOST) * n);
    Search search = {traits, test, .allowance = {(int)n, 0, room + 2 * n, room, room + n}};
    for (size_t trait = 0; trait < traits->count && !search.count; trait++)
        if (traits->traits[trait].column == test->held)
            search.chosen[search.count++] = trait;
    const size_t held = search.count;
    while (search.count < held + ASSOCIATIONS_MOST && choose_another(&search))
        continue;

    size_t count = 0;
    for (size_t i = 0; i < search.count && count < ASSOCIATIONS_MOST; i++) {
        const size_t place = (i + held) % search.count; /* the held column last */
        allow_for_chosen(&search, place);
        found[count] = test_trait(&search, search.chosen[place]);
        found[count].twin = twin_of(&search, place);
        count += is_found(test, found[count]);
    }
    free(room);
    return count;
}
