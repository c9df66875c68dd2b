#include "report/players/evaluation.h"

#include "report/players/importances.h"
#include "report/players/prospects.h"

enum { MOVING_MEAN = 12 }; /* levels, as in the paper's Fig. 7 */

/* Past this share of test pairs with no win, errors on the rest mislead. */
static const double MANY_UNWON = 0.05;

static const Style STYLES[] = {STYLE_DIM,  STYLE_TARGET, STYLE_DATA,
                               STYLE_PLAN, STYLE_FIT,    STYLE_OTHER};

static const struct {
    const char *name, *low, *high, *title, *help;
} METRICS[METRIC_COUNT + 1] = {
    {"rmse", "rmse_low", "rmse_high", "typical miss",
     "in attempts to pass, with large misses weighing more: the root mean square error"},
    {"mae", "mae_low", "mae_high", "mean miss", "in attempts to pass: the mean absolute error"},
    {"deviance", "deviance_low", "deviance_high", "relative miss",
     "with misses on hard levels weighing less: the mean Poisson deviance"},
    {"log_loss", "log_loss_low", "log_loss_high", "surprise",
     "at each attempt's outcome, on levels never passed too: the log loss"},
    {"change", "change_low", "change_high", "change", "its typical miss minus the baseline's"},
};

static Table *test_table(bool by_factors)
{
    const Column head[] = {
        {"model", "model", "the player model", .kind = KIND_TEXT},
        {"factors", "factors", "of a factorization machine", KIND_COUNT, .optional = !by_factors},
        {"observed", "seen", "levels observed of each held-out player", KIND_COUNT,
         .optional = by_factors},
    };
    Table *table = table_new(head, COUNT_OF(head));
    for (size_t m = 0; m < COUNT_OF(METRICS); m++) {
        const char *const names[] = {METRICS[m].name, METRICS[m].low, METRICS[m].high};
        for (size_t i = 0; i < COUNT_OF(names); i++)
            table_add_column(table, (Column){names[i],
                                             i == 0   ? METRICS[m].title
                                             : i == 1 ? "low"
                                                      : "high",
                                             i ? "of a 95% interval" : METRICS[m].help, KIND_NUMBER,
                                             .optional = m > METRIC_MAE, .decimals = i ? 2 : 3});
    }
    return table;
}

static void add_test(Table *table, const ModelTest *test)
{
    Value values[3 + 3 * (METRIC_COUNT + 1)] = {
        value_text(model_name(test->kind)),
        model_has_factors(test->kind) ? value_number(test->factors) : VALUE_NONE,
        value_number(test->observed)};
    for (int m = 0; m <= METRIC_COUNT; m++) {
        Estimate estimate = m < METRIC_COUNT ? test->scores[m] : test->changes[METRIC_RMSE];
        values[3 + 3 * m] = value_number(estimate.value);
        values[4 + 3 * m] = value_number(estimate.low);
        values[5 + 3 * m] = value_number(estimate.high);
    }
    table_add_row(table, values, COUNT_OF(values));
}

static double final_rmse(const Evaluation *evaluation, ModelKind kind)
{
    return evaluation->tests[kind][evaluation->step_count - 1].scores[METRIC_RMSE].value;
}

static Table *summary_table(const Evaluation *evaluation)
{
    static const Column COLUMNS[] = {
        {"model", "model", "the player model", .kind = KIND_TEXT},
        {"beats_baseline", "beats baseline", "clearly, by its typical miss", .kind = KIND_FLAG},
        {"levels_needed", "levels needed", "the fewest observed levels from which on it does",
         .kind = KIND_COUNT},
        {"rmse", "typical miss", "with the most levels seen: the root mean square error",
         KIND_NUMBER, .decimals = 3},
        {"gain", "saves", "the share of the baseline's typical miss that it saves there",
         .kind = KIND_RATE},
        {"log_loss", "surprise", "at each attempt's outcome, lower is better: the log loss",
         KIND_NUMBER, .decimals = 3},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    int last = evaluation->step_count - 1;
    double baseline = final_rmse(evaluation, MODEL_BASELINE);
    for (ModelKind kind = 0; kind < MODEL_AUTO; kind++) {
        if (!evaluation->tests[kind])
            continue;
        const ModelTest *test = &evaluation->tests[kind][last];
        int needed = evaluation->levels_needed[kind];
        bool rival = kind != MODEL_BASELINE;
        TABLE_ADD(table, value_text(model_name(kind)),
                  rival && !isnan(test->changes[METRIC_RMSE].high) ? value_number(needed > 0)
                                                                   : VALUE_NONE,
                  needed ? value_number(needed) : VALUE_NONE,
                  value_number(final_rmse(evaluation, kind)),
                  rival ? value_number(stats_ratio(-test->changes[METRIC_RMSE].value, baseline))
                        : VALUE_NONE,
                  value_number(test->scores[METRIC_LOG_LOSS].value));
    }
    return table;
}

static void add_best_model(Page *page, const Evaluation *evaluation)
{
    int kinds = 0, last = evaluation->step_count - 1;
    for (ModelKind kind = 0; kind < MODEL_AUTO; kind++)
        kinds += evaluation->tests[kind] != NULL;
    if (kinds == 1)
        page_text(page, STYLE_PLAIN, "Only the baseline, each level's mean, was tested.");
    else if (evaluation->best != MODEL_BASELINE)
        page_text(page, STYLE_GOOD,
                  "%s predicts best. It beats the baseline, each level's mean, once it has seen %s "
                  "of a player.",
                  model_name(evaluation->best),
                  text_counted(evaluation->levels_needed[evaluation->best], "level").text);
    else if (isnan(evaluation->tests[MODEL_BASELINE][last].changes[METRIC_RMSE].high))
        page_text(
            page, STYLE_WARNING,
            "Too few players to tell whether any model beats the baseline: that takes %d held out.",
            LOSSES_LEAST_PLAYERS);
    else
        page_text(page, STYLE_WARNING,
                  "No model beats the baseline on this game: knowing the player does not clearly "
                  "predict their attempts better than each level's mean does.");
}

static void add_unwon(Page *page, const Evaluation *evaluation)
{
    double unwon =
        stats_ratio((double)evaluation->unwon_test_pairs, (double)evaluation->test_pairs);
    if (unwon > 0)
        page_text(
            page, unwon > MANY_UNWON ? STYLE_WARNING : STYLE_DIM,
            "Misses count only levels that were passed: %s of those tested were never passed.",
            text_percent(unwon).text);
    const ModelTest *logit = evaluation->tests[MODEL_FM_LOGIT];
    if (unwon > MANY_UNWON && logit)
        page_text(page, STYLE_PLAIN,
                  "fm-logit also predicts for those who never won, so judge it by its surprise at "
                  "each attempt, which counts them. On that it %s the baseline.",
                  estimate_is_gain(logit[evaluation->step_count - 1].changes[METRIC_LOG_LOSS])
                      ? "clearly beats"
                      : "does not clearly beat");
}

static void add_summary(Page *page, const Evaluation *evaluation)
{
    const SplitRule *rule = &evaluation->rule;
    page_section(page, "summary", NULL);
    add_best_model(page, evaluation);
    add_unwon(page, evaluation);
    page_table(page, summary_table(evaluation));
    page_text(page, STYLE_DIM,
              "The typical miss is how many attempts off a prediction is. Surprise is how unlikely "
              "the model thought each win and failure. For both, lower is better.");
    page_fact(page, (Column){"players", "Players", .kind = KIND_COUNT},
              value_number(evaluation->players));
    page_fact(page, (Column){"held_out", "Held out", "as new players", .kind = KIND_COUNT},
              value_number(evaluation->held_out));
    page_fact(page,
              (Column){"test_after", "Tested after",
                       rule->in_order ? "levels of the game" : "levels of their own",
                       .kind = KIND_COUNT},
              value_number(rule->test_after));
    page_fact(page,
              (Column){"test_pairs", "Predictions", "each of one player on one level",
                       .kind = KIND_COUNT},
              value_number((double)evaluation->test_pairs));
    if (rule->in_order)
        page_text(page, STYLE_DIM, "Only players who got %s into the game take part.",
                  text_counted(rule->reach, "level").text);
    else
        page_text(page, STYLE_DIM,
                  "The players' histories do not run through the levels in order, so each held-out "
                  "player's levels are taken in a random order.");
    if (rule->stride > 1)
        page_text(page, STYLE_DIM, "The game is large, so one player in %u takes part.",
                  rule->stride);
}

/* The best model; if none beats the baseline, the one that comes nearest. */
static ModelKind shown_kind(const Evaluation *evaluation)
{
    ModelKind shown = evaluation->best;
    for (ModelKind kind = MODEL_BASELINE + 1;
         evaluation->best == MODEL_BASELINE && kind < MODEL_AUTO; kind++)
        if (evaluation->tests[kind] &&
            (shown == MODEL_BASELINE ||
             final_rmse(evaluation, kind) < final_rmse(evaluation, shown)))
            shown = kind;
    return shown;
}

static Chart *error_chart(const Evaluation *evaluation, Metric metric)
{
    Label title = text_label("The %s, by levels seen", METRICS[metric].title);
    Chart *chart = chart_new(title.text, (Axis){"levels seen", .kind = AXIS_WHOLE},
                             (Axis){METRICS[metric].title, .kind = AXIS_NUMBER});
    double x[EVALUATION_STEPS], y[EVALUATION_STEPS], low[EVALUATION_STEPS], high[EVALUATION_STEPS];
    for (ModelKind kind = 0; kind < MODEL_AUTO; kind++) {
        if (!evaluation->tests[kind])
            continue;
        for (int step = 0; step < evaluation->step_count; step++) {
            Estimate estimate = evaluation->tests[kind][step].scores[metric];
            x[step] = evaluation->observed[step];
            y[step] = estimate.value;
            Estimate change = evaluation->tests[kind][step].changes[metric];
            low[step] = estimate.value - change.value + change.low;
            high[step] = estimate.value - change.value + change.high;
        }
        /* Five bands would hide each other. */
        bool banded = kind != MODEL_BASELINE && kind == shown_kind(evaluation);
        chart_add(chart, (Series){evaluation->step_count > 1 ? SERIES_LINE : SERIES_POINTS,
                                  model_name(kind), STYLES[kind % COUNT_OF(STYLES)],
                                  evaluation->step_count, x, y, .low = banded ? low : NULL,
                                  .high = banded ? high : NULL});
    }
    return chart;
}

static void add_errors(Page *page, const Evaluation *evaluation)
{
    page_section(page, "errors", "How far off, on players that it had not met");
    page_chart(page, error_chart(evaluation, METRIC_RMSE));
    page_chart(page, error_chart(evaluation, METRIC_MAE));
    if (shown_kind(evaluation) != MODEL_BASELINE)
        page_text(page, STYLE_DIM,
                  "The band is the 95%% interval of the gap between %s and the baseline: where it "
                  "lies wholly below the baseline, the gain is clear.",
                  model_name(shown_kind(evaluation)));
    Table *table = test_table(false);
    for (ModelKind kind = 0; kind < MODEL_AUTO; kind++)
        for (int step = 0; evaluation->tests[kind] && step < evaluation->step_count; step++)
            add_test(table, &evaluation->tests[kind][step]);
    page_table(page, table);
    page_text(page, STYLE_DIM,
              "Intervals are 95%%, from resampling the held-out players. Most of the error is "
              "luck, which no model can predict.");
}

static void add_levels(Page *page, const Evaluation *evaluation, const ModelTest *tests)
{
    Label title = text_label("%s's mean miss minus the baseline's", model_name(tests->kind));
    Chart *chart = chart_new(title.text, (Axis){"level order", .kind = AXIS_WHOLE},
                             (Axis){"attempts to pass", .kind = AXIS_NUMBER});
    chart_rule(chart, (Rule){"baseline", 0, STYLE_FRAME, .horizontal = true, .dotted = true});
    size_t count = evaluation->level_count;
    double *x = NEW(double, 2 * count), *y = x + count;
    /* More than three lines are a tangle. */
    int stride = (evaluation->step_count + 2) / 3;
    for (int step = (evaluation->step_count - 1) % stride; step < evaluation->step_count;
         step += stride) {
        stats_moving_mean(tests[step].by_level, count, evaluation->rule.in_order ? MOVING_MEAN : 1,
                          y);
        for (size_t place = 0; place < count; place++)
            x[place] = isnan(tests[step].by_level[place]) ? NAN : place + 1.0;
        Label name = text_label("%d seen", tests[step].observed);
        chart_add(chart, (Series){SERIES_LINE, name.text, STYLES[1 + step / stride], count, .x = x,
                                  .y = y});
    }
    free(x);
    page_section(page, "levels", "How far ahead it helps");
    page_text(page, STYLE_DIM, "Below zero, the model beats the baseline on those levels.%s",
              evaluation->rule.in_order ? " The lines are smoothed over neighbouring levels." : "");
    page_chart(page, chart);
}

Table *evaluation_level_table(const Evaluation *evaluation, const Slice *slice)
{
    static const Column COLUMNS[] = {
        {"model", "model", "the player model", .kind = KIND_TEXT},
        {"observed", "seen", "levels observed of each held-out player", .kind = KIND_COUNT},
        {"level", "level", "the level's id", .kind = KIND_ID},
        {"mae_change", "change", "its mean miss there minus the baseline's", .kind = KIND_NUMBER},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (ModelKind kind = MODEL_BASELINE + 1; kind < MODEL_AUTO; kind++) {
        for (int step = 0; evaluation->tests[kind] && step < evaluation->step_count; step++) {
            const ModelTest *test = &evaluation->tests[kind][step];
            for (uint32_t v = 0; v < slice->version_count; v++) {
                uint32_t place = slice->versions[v].position;
                if ((v == 0 || slice->versions[v - 1].position != place) &&
                    !isnan(test->by_level[place]))
                    TABLE_ADD(table, value_text(model_name(kind)), value_number(test->observed),
                              value_text(slice_level_id(slice, v)),
                              value_number(test->by_level[place]));
            }
        }
    }
    return table;
}

static void add_factors(Page *page, const Evaluation *evaluation)
{
    Table *table = test_table(true);
    size_t count = evaluation->factor_test_count, best = 0;
    double *x = NEW(double, 2 * count), *y = x + count;
    for (size_t i = 0; i < count; i++) {
        add_test(table, &evaluation->factor_tests[i]);
        x[i] = evaluation->factor_tests[i].factors;
        y[i] = evaluation->factor_tests[i].scores[METRIC_RMSE].value;
        best = y[i] < y[best] ? i : best;
    }
    Chart *chart = chart_new("The typical miss, by factors", (Axis){"factors", .kind = AXIS_WHOLE},
                             (Axis){"typical miss", .kind = AXIS_NUMBER});
    chart_add(chart, (Series){SERIES_LINE, NULL, STYLE_FIT, count, .x = x, .y = y});
    const ModelTest *test = &evaluation->factor_tests[best];
    page_section(page, "factors", "How many factors");
    page_text(page, STYLE_PLAIN, "With %s observed, %s has the least error with %s.",
              text_counted(test->observed, "level").text, model_name(test->kind),
              text_counted(test->factors, "factor").text);
    page_chart(page, chart);
    page_table(page, table);
    free(x);
}

const char *trace_sentence(TraceState state)
{
    static const char *const SENTENCES[] = {
        [TRACE_TOO_SHORT] =
            "Training was too short to tell whether the model has settled: raise --sweeps.",
        [TRACE_MOVING] = "The model was still changing when it stopped: raise --sweeps.",
        [TRACE_SETTLED] = "The model has settled: more training would not change it.",
    };
    return SENTENCES[state];
}

Chart *trace_chart(const Trace *trace, ModelKind kind)
{
    if (trace->count == 0)
        return NULL;
    const char *measure = kind == MODEL_FM_LOGIT ? "surprise at the attempts it learns from"
                                                 : "error on the attempts it learns from";
    Label title = text_label("How %s settled", model_name(kind));
    Chart *chart = chart_new(title.text, (Axis){"rounds of training (sweeps)", .kind = AXIS_WHOLE},
                             (Axis){measure, .kind = AXIS_NUMBER});
    double *sweeps = NEW(double, trace->count);
    for (uint32_t i = 0; i < trace->count; i++)
        sweeps[i] = i + 1;
    chart_add(chart,
              (Series){SERIES_LINE, NULL, STYLE_FIT, trace->count, sweeps, .y = trace->values});
    chart_rule(chart, (Rule){"warm-up ends", trace->burn_in, STYLE_DIM, .dotted = true});
    free(sweeps);
    return chart;
}

static void add_convergence(Page *page, const Evaluation *evaluation)
{
    static const Column COLUMNS[] = {
        {"model", "model", "the player model", .kind = KIND_TEXT},
        {"sweeps", "sweeps", "of the sampler", .kind = KIND_COUNT},
        {"settled", "settled", "its fit had stopped moving", .kind = KIND_FLAG},
        {"r_hat", "steadiness", "1 is best: R-hat between the halves of the sweeps used",
         KIND_NUMBER, .decimals = 3},
    };
    Table *table = NULL;
    for (ModelKind kind = 0; kind < MODEL_AUTO; kind++) {
        const Trace *trace = &evaluation->traces[kind];
        if (trace->count == 0)
            continue;
        if (!table) {
            page_section(page, "convergence", "Whether training ran long enough");
            table = table_new(COLUMNS, COUNT_OF(COLUMNS));
        }
        Convergence convergence = trace_convergence(trace);
        bool settled = convergence.state == TRACE_SETTLED;
        page_text(page, settled ? STYLE_PLAIN : STYLE_WARNING, "%s: %s", model_name(kind),
                  trace_sentence(convergence.state));
        TABLE_ADD(table, value_text(model_name(kind)), value_number(trace->count),
                  convergence.state == TRACE_TOO_SHORT ? VALUE_NONE : value_number(settled),
                  value_number(convergence.r_hat));
    }
    page_table(page, table);
    for (ModelKind kind = 0; kind < MODEL_AUTO; kind++)
        page_chart(page, trace_chart(&evaluation->traces[kind], kind));
}

Page *evaluation_page(const Evaluation *evaluation, const ProspectCheck *check)
{
    Page *page = page_new("How far the player models can be trusted");
    page->main = "errors";
    add_summary(page, evaluation);
    if (check)
        page_append(page, prospect_check_page(check));
    add_errors(page, evaluation);
    if (evaluation->weight_count > 0)
        page_append(page, importances_page(evaluation));

    if (shown_kind(evaluation) != MODEL_BASELINE)
        add_levels(page, evaluation, evaluation->tests[shown_kind(evaluation)]);
    if (evaluation->factor_test_count > 0)
        add_factors(page, evaluation);
    add_convergence(page, evaluation);
    return page;
}
