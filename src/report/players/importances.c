#include "report/players/importances.h"

#include <string.h>

/* The paper charts four features. */
static const Style STYLES[] = {STYLE_DATA, STYLE_FIT, STYLE_PLAN, STYLE_TARGET};

static int compare_weights(const void *a, const void *b)
{
    const FeatureWeight *x = a, *y = b;
    double first = fmax(x->importance.mean, 0), second = fmax(y->importance.mean, 0);
    return first == second ? strcmp(x->feature, y->feature) : first < second ? 1 : -1;
}

/* The weights of the last step, the weightiest first, for the caller to free. */
static FeatureWeight *rank_features(const Evaluation *evaluation, size_t *count)
{
    FeatureWeight *ranked = NEW(FeatureWeight, evaluation->weight_count);
    *count = 0;
    for (size_t i = 0; i < evaluation->weight_count; i++)
        if (evaluation->weights[i].observed == evaluation->observed[evaluation->step_count - 1])
            ranked[(*count)++] = evaluation->weights[i];
    qsort(ranked, *count, sizeof *ranked, compare_weights);
    return ranked;
}

/* NaN at a step where the feature was constant, and so left out. */
static double share_at(const Evaluation *evaluation, const char *feature, int step)
{
    for (size_t i = 0; i < evaluation->weight_count; i++) {
        const FeatureWeight *weight = &evaluation->weights[i];
        if (weight->observed == evaluation->observed[step] && strcmp(weight->feature, feature) == 0)
            return weight->importance.mean;
    }
    return NAN;
}

static Table *importance_table(const Evaluation *evaluation, const FeatureWeight *ranked,
                               size_t count)
{
    static const Column COLUMNS[] = {
        {"feature", "feature", "of the player or of the level", .kind = KIND_TEXT},
        {"importance", "importance",
         "its share of the error that the trees remove, with the most levels observed",
         .kind = KIND_RATE},
        {"deviation", "±", "the standard deviation of that share between trees", .kind = KIND_RATE},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (int step = 0; step < evaluation->step_count - 1; step++) {
        Label name = text_label("at_%d", evaluation->observed[step]),
              title = text_label("at %d", evaluation->observed[step]);
        table_add_column(table,
                         (Column){name.text, title.text, "its share with that many levels observed",
                                  .kind = KIND_RATE});
    }
    for (const FeatureWeight *weight = ranked; weight < ranked + count; weight++) {
        Value values[COUNT_OF(COLUMNS) + EVALUATION_STEPS] = {
            value_text(weight->feature), value_number(weight->importance.mean),
            value_number(weight->importance.deviation)};
        for (int step = 0; step < evaluation->step_count - 1; step++)
            values[COUNT_OF(COLUMNS) + step] =
                value_number(share_at(evaluation, weight->feature, step));
        table_add_row(table, values, table->column_count);
    }
    return table;
}

static Chart *importance_chart(const Evaluation *evaluation, const FeatureWeight *ranked,
                               size_t count)
{
    Chart *chart =
        chart_new("The most important features", (Axis){"levels seen", .kind = AXIS_WHOLE},
                  (Axis){"importance", AXIS_PERCENT, .from_zero = true});
    for (size_t rank = 0; rank < MIN(count, COUNT_OF(STYLES)); rank++) {
        double x[EVALUATION_STEPS], y[EVALUATION_STEPS];
        for (int step = 0; step < evaluation->step_count; step++) {
            x[step] = evaluation->observed[step];
            y[step] = share_at(evaluation, ranked[rank].feature, step);
        }
        chart_add(chart, (Series){evaluation->step_count > 1 ? SERIES_LINE : SERIES_POINTS,
                                  ranked[rank].feature, STYLES[rank], evaluation->step_count,
                                  .x = x, .y = y});
    }
    return chart;
}

Page *importances_page(const Evaluation *evaluation)
{
    size_t count;
    FeatureWeight *ranked = rank_features(evaluation, &count);
    Page *page = page_new(NULL);
    page_section(page, "importances", "What the forest goes by");
    page_chart(page, importance_chart(evaluation, ranked, count));
    page_table(page, importance_table(evaluation, ranked, count));
    free(ranked);
    return page;
}
