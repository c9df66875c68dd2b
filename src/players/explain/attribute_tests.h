/* The columns of the levels table or the players table as numbers to test, and which of them go
 * with some measure of those rows. */
#ifndef PLAYERS_EXPLAIN_ATTRIBUTE_TESTS_H
#define PLAYERS_EXPLAIN_ATTRIBUTE_TESTS_H

#include "base/list.h"
#include "data/rows/attributes.h"

enum { ASSOCIATIONS_MOST = 3 };

/* A numeric column, or one value of a column of text, which is then 1 or 0. */
typedef struct {
    const Attribute *column; /* NULL for no trait */
    const char *value;       /* NULL for a numeric column */
} Trait;

/* NaN if the cell is absent. */
double trait_of_row(Trait trait, uint32_t row);

typedef struct {
    size_t row_count, count;
    Trait *traits;
    double *values; /* by trait, then by row; an absent cell holds the mean */
} Traits;

/* Of these rows of the table, which may be NO_ID. A trait that nearly all rows share, or lack, is
 * left out, and so are the columns named in `skipped`. */
Traits traits_build(const Attributes *table, const uint32_t *rows, size_t row_count,
                    const TextList *skipped);
void traits_free(Traits *traits);

typedef struct {
    const double *measure;  /* by row */
    const double *controls; /* what is allowed for: by control, then by row */
    int control_count;
    const Attribute *held; /* a column that is allowed for even if it is not found; may be NULL */
    bool in_order;         /* neighbouring rows may be alike, and then count as fewer */
    double discount;       /* of the test statistic: 1, or less if it is known to be inflated */
    double least_p, least_correlation;
} TraitTest;

/* All of these allow for the controls and for the other traits that were found. */
typedef struct {
    Trait trait;
    Trait twin;   /* goes so closely with it that either could be the cause */
    double slope; /* of the measure, for each unit of the trait */
    double correlation, p_value;
} Association;

/* By stepwise regression, so that a trait which only goes with another is not named too. Returns
 * how many, the strongest first. */
size_t traits_associate(const Traits *traits, const TraitTest *test,
                        Association found[ASSOCIATIONS_MOST]);

#endif
