#include "report/moves/backtest.h"

enum { TELLING_DISTANCE = 5 }; /* the summary speaks of the last distance up to this one */

static const char *const METHODS[] = {"forecast", "paper", "rule"};

static const Column SCORE_COLUMNS[] = {
    {"hidden", "hidden", "moves that were hidden", .kind = KIND_COUNT},
    {"method", "method", "our forecast, the paper's fit, or 2 points a move", .kind = KIND_TEXT},
    {"levels", "levels", "levels that were scored", .kind = KIND_COUNT},
    {"error", "error", "mean absolute error, in points", KIND_ERROR, .decimals = 2},
    {"bias", "bias", "mean of forecast less actual, in points", KIND_POINTS, .decimals = 2},
    {"coverage", "90% held", "intervals that held the actual rate", .kind = KIND_RATE},
};

static const Column CHANGE_COLUMNS[] = {
    {"level", "level", "the level's id", .kind = KIND_ID},
    {"move_limit", "old limit", "the old version's limit", .kind = KIND_COUNT},
    {"new_limit", "new limit", "the new version's", .kind = KIND_COUNT},
    {"actual", "actual", "the new version's completion rate", .kind = KIND_RATE},
    {"forecast", "forecast", "the forecast from the old version", .kind = KIND_RATE},
    {"low", "low", "the 90% interval's lower end", .kind = KIND_RATE},
    {"high", "high", "its upper end", .kind = KIND_RATE},
    {"covered", "held", "it held, allowing for chance in the actual rate", .kind = KIND_FLAG},
    {"paper", "paper", "the paper's fit", .kind = KIND_RATE},
    {"rule", "rule", "2 points a move", .kind = KIND_RATE},
};

static void add_scores(Table *table, double hidden, const Score *scores)
{
    for (int method = 0; method < METHOD_COUNT; method++)
        TABLE_ADD(table, value_number(hidden), value_text(METHODS[method]),
                  value_number(scores[method].levels), value_number(scores[method].error),
                  value_number(scores[method].bias), value_number(scores[method].coverage));
}

static const char *one_unit(const Slice *slice)
{
    return slice->unit == UNIT_SECONDS ? "second" : "move";
}

char *backtest_too_narrow(const Slice *slice, int hidden, double held)
{
    return text_format(
        "The intervals are too narrow for this game: with %s hidden, only %.0f%% held.",
        text_counted(hidden, one_unit(slice)).text, 100 * held);
}

static void warn_of_narrow_intervals(Page *page, const Backtest *backtest, const Slice *slice)
{
    for (int i = 0; i < backtest->distance_count; i++) {
        const int hidden = backtest->distances[i].hidden;
        const double held = backtest_poor_coverage(backtest, hidden);
        if (isnan(held))
            continue;
        char *warning = backtest_too_narrow(slice, hidden, held);
        page_text(page, STYLE_WARNING, "%s", warning);
        free(warning);
        return;
    }
}

/* False if no level could be scored. */
static bool add_summary(Page *page, const MoveModel *model, const Backtest *backtest)
{
    const Distance *told = NULL;
    for (int i = 0; i < backtest->distance_count; i++) {
        const Distance *distance = &backtest->distances[i];
        if (distance->scores[METHOD_FORECAST].levels &&
            (!told || distance->hidden <= TELLING_DISTANCE))
            told = distance;
    }
    page_section(page, "summary", NULL);
    if (!told) {
        page_text(page, STYLE_WARNING,
                  "Nothing to test: no level keeps 5 wins and a failure once moves are hidden.");
        return false;
    }
    const Score *scores = told->scores;
    const char *unit = one_unit(model->slice);
    page_text(page, STYLE_STRONG,
              "With %s hidden on %s, the forecast was off by %.1f points on average, and its 90%% "
              "interval held for %.0f%% of them. The rule of 2 points a %s was off by %.1f.",
              text_counted(told->hidden, unit).text,
              text_counted(scores[METHOD_FORECAST].levels, "level").text,
              100 * scores[METHOD_FORECAST].error, 100 * scores[METHOD_FORECAST].coverage, unit,
              100 * scores[METHOD_RULE].error);
    warn_of_narrow_intervals(page, backtest, model->slice);
    page_text(page, STYLE_DIM,
              "Each level is cut short of its limit (or, with no limit, at its median win), fitted "
              "again, and forecast at the %ss that were hidden. This tests the curve. It cannot "
              "tell whether players would play differently under another limit.",
              unit);
    return true;
}

static Chart *error_chart(const MoveModel *model, const Backtest *backtest)
{
    static const Style STYLES[] = {STYLE_FIT, STYLE_OTHER, STYLE_TARGET};
    const Label across = text_label("%s hidden", slice_unit_name(model->slice));
    Chart *chart = chart_new("Mean error", (Axis){across.text, .kind = AXIS_WHOLE},
                             (Axis){"points", AXIS_NUMBER, .from_zero = true});
    double hidden[BACKTEST_MOST_DISTANCES], errors[BACKTEST_MOST_DISTANCES];
    for (int method = METHOD_COUNT - 1; method >= 0; method--) {
        for (int i = 0; i < backtest->distance_count; i++) {
            hidden[i] = backtest->distances[i].hidden;
            errors[i] = 100 * backtest->distances[i].scores[method].error;
        }
        chart_add(chart, (Series){SERIES_LINE, METHODS[method], STYLES[method],
                                  backtest->distance_count, .x = hidden, .y = errors});
    }
    return chart;
}

static Table *changes_table(const Slice *slice, const Backtest *backtest)
{
    Table *table = table_new(CHANGE_COLUMNS, COUNT_OF(CHANGE_COLUMNS));
    for (size_t i = 0; i < backtest->change_count; i++) {
        const LimitChange *change = &backtest->changes[i];
        TABLE_ADD(table, value_text(slice_level_id(slice, change->after)),
                  value_number(slice->versions[change->before].limit),
                  value_number(slice->versions[change->after].limit), value_number(change->actual),
                  value_number(change->forecast.rate), value_number(change->forecast.low),
                  value_number(change->forecast.high), value_number(change->covered),
                  value_number(change->rates[METHOD_PAPER]),
                  value_number(change->rates[METHOD_RULE]));
    }
    return table;
}

static void add_changes(Page *page, const Slice *slice, const Backtest *backtest)
{
    page_section(page, "change_scores", "Limits that really changed");
    if (!backtest->change_count) {
        page_text(page, STYLE_DIM, "No limit changed with enough attempts before and after.");
        return;
    }
    page_text(
        page, STYLE_DIM,
        "The old version's forecast against the new version's rate. The errors include chance "
        "in that rate, and any change in who was playing.");
    Table *scores = table_new(SCORE_COLUMNS, COUNT_OF(SCORE_COLUMNS));
    scores->columns[0].optional = true;
    add_scores(scores, NAN, backtest->change_scores);
    page_table(page, scores);
    page_section(page, "changes", "Each change");
    page_table(page, changes_table(slice, backtest));
}

Page *backtest_page(const MoveModel *model, const Backtest *backtest)
{
    Page *page = page_new("How far the forecast can be trusted");
    if (!model->slice->has.moves) {
        page_section(page, "summary", NULL);
        page_text(page, STYLE_WARNING, "The back-test needs a moves_used or moves_left column.");
        return page;
    }
    page->main = "hidden";
    const bool scored = add_summary(page, model, backtest);
    Table *table = table_new(SCORE_COLUMNS, COUNT_OF(SCORE_COLUMNS));
    for (int i = 0; i < backtest->distance_count; i++)
        if (backtest->distances[i].scores[METHOD_FORECAST].levels)
            add_scores(table, backtest->distances[i].hidden, backtest->distances[i].scores);
    page_section(page, "hidden", "Error in points, by what was hidden");
    if (scored)
        page_text(page, STYLE_DIM,
                  "The methods are the slider's forecast, the published paper's fit, and the rule "
                  "of thumb. A bias above 0 means too hopeful; \"90%% held\" should be near 90%%.");
    page_table(page, table);
    if (scored && backtest->distance_count > 1) {
        page_section(page, "errors", NULL);
        page_chart(page, error_chart(model, backtest));
    }
    add_changes(page, model->slice, backtest);
    return page;
}
