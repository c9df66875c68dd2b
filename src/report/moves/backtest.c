#include "report/moves/backtest.h"

#include "base/memory.h"
#include "report/moves/trust_summary.h"

enum { TELLING_DISTANCE = 5 }; /* the summary speaks of the last distance up to this one */

static const char *const METHODS[] = {"forecast", "paper", "rule", "no reaction"};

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
    {"move_limit", "from", "the old version's limit", .kind = KIND_COUNT},
    {"new_limit", "to", "the new version's", .kind = KIND_COUNT},
    {"actual", "seen", "the new version's completion rate", .kind = KIND_RATE},
    {"forecast", "forecast", "the forecast from the old version", .kind = KIND_RATE},
    {"low", "low", "the 90% interval's lower end", .kind = KIND_RATE},
    {"high", "high", "its upper end", .kind = KIND_RATE},
    {"covered", "held", "it held the real rate, allowing for chance in that", .kind = KIND_FLAG},
    {"paper", "paper", "the paper's fit", .kind = KIND_RATE},
    {"rule", "rule", "2 points a move", .kind = KIND_RATE},
    {"real", "real", "the rate seen, less what changed on the levels nearby", .kind = KIND_RATE},
    {"before", "before", "the old version's completion rate", KIND_RATE, .optional = true},
    {"no_reaction", "no reaction", "the forecast, had players not reacted", KIND_RATE,
     .optional = true},
    {"date", "date", "the new version's first day", KIND_DATE, .optional = true},
};

static void add_scores(Table *table, double hidden, const Score *scores, Method last)
{
    for (Method method = 0; method <= last; method++)
        TABLE_ADD(table, value_number(hidden), value_text(METHODS[method]),
                  value_number(scores[method].levels), value_number(scores[method].error),
                  value_number(scores[method].bias), value_number(scores[method].coverage));
}

static const char *one_unit(const Slice *slice)
{
    return slice->unit == UNIT_SECONDS ? "second" : "move";
}

/* The forecast learns from these same misses, so its own intervals are the wider. */
static void tell_of_widening(Page *page, const Backtest *backtest, const MoveModel *model)
{
    for (int i = 0; i < backtest->distance_count; i++) {
        const Distance *distance = &backtest->distances[i];
        const Score score = distance->scores[METHOD_FORECAST];
        if (!trust_intervals_fail(score.coverage, score.levels))
            continue;
        page_text(page, STYLE_WARNING,
                  "With %s hidden, only %.0f%% of the intervals held. The forecast sees those %s "
                  "too, and widens its intervals for what it learns from them.",
                  text_counted(distance->hidden, one_unit(model->slice)).text, 100 * score.coverage,
                  slice_unit_name(model->slice));
        return;
    }
}

/* False if no level could be scored. */
static bool tell_of_hidden_moves(Page *page, const MoveModel *model, const Backtest *backtest)
{
    const Distance *told = NULL;
    for (int i = 0; i < backtest->distance_count; i++) {
        const Distance *distance = &backtest->distances[i];
        if (distance->scores[METHOD_FORECAST].levels &&
            (!told || distance->hidden <= TELLING_DISTANCE))
            told = distance;
    }
    if (!told) {
        page_text(page, STYLE_WARNING, "Nothing to test: %s.",
                  model->slice->has.moves
                      ? "no level keeps 5 wins and a failure once moves are hidden"
                      : "this needs a moves_used or moves_left column");
        return false;
    }
    const Score *scores = told->scores;
    const char *unit = one_unit(model->slice);
    page_text(page, STYLE_PLAIN,
              "With %s hidden on %s, the forecast was off by %.1f points on average, and its 90%% "
              "interval held for %.0f%% of them. The rule of 2 points a %s was off by %.1f.",
              text_counted(told->hidden, unit).text,
              text_counted(scores[METHOD_FORECAST].levels, "level").text,
              100 * scores[METHOD_FORECAST].error, 100 * scores[METHOD_FORECAST].coverage, unit,
              100 * scores[METHOD_RULE].error);
    tell_of_widening(page, backtest, model);
    page_text(page, STYLE_DIM,
              "Each level is cut short of its limit (or, with no limit, at its median win), fitted "
              "again, and forecast at the %ss that were hidden. This tests the curve, and cannot "
              "show whether players react to a limit. A bias above 0 means too hopeful.",
              unit);
    return true;
}

static Chart *error_chart(const MoveModel *model, const Backtest *backtest)
{
    static const Style STYLES[] = {STYLE_FIT, STYLE_OTHER, STYLE_TARGET};
    static const char *const HELPS[] = {"the slider's forecast", "the published paper's fit",
                                        "the rule of thumb of 2 points a move"};
    const Label across = text_label("%s hidden", slice_unit_name(model->slice));
    Chart *chart = chart_new("Mean error", (Axis){across.text, .kind = AXIS_WHOLE},
                             (Axis){"points", AXIS_NUMBER, .from_zero = true});
    double hidden[BACKTEST_MOST_DISTANCES], errors[BACKTEST_MOST_DISTANCES];
    for (int method = METHOD_RULE; method >= 0; method--) {
        for (int i = 0; i < backtest->distance_count; i++) {
            hidden[i] = backtest->distances[i].hidden;
            errors[i] = 100 * backtest->distances[i].scores[method].error;
        }
        chart_add(chart,
                  (Series){SERIES_LINE, METHODS[method], STYLES[method], backtest->distance_count,
                           .x = hidden, .y = errors, .help = HELPS[method]});
    }
    return chart;
}

static Table *changes_table(const Slice *slice, const Backtest *backtest)
{
    Table *table = table_new(CHANGE_COLUMNS, COUNT_OF(CHANGE_COLUMNS));
    for (size_t i = 0; i < backtest->change_count; i++) {
        const ScoredChange *change = &backtest->changes[i];
        const Time date = slice->versions[change->after].first_time;
        TABLE_ADD(table, value_text(slice_level_id(slice, change->after)),
                  value_number(slice->versions[change->before].limit),
                  value_number(slice->versions[change->after].limit),
                  value_number(slice_rate(slice, change->after)),
                  value_number(change->forecast.rate), value_number(change->forecast.low),
                  value_number(change->forecast.high), value_number(change->covered),
                  value_number(change->rates[METHOD_PAPER]),
                  value_number(change->rates[METHOD_RULE]), value_number(change->real),
                  value_number(slice_rate(slice, change->before)),
                  value_number(change->rates[METHOD_NO_REACTION]),
                  date == TIME_NONE ? VALUE_NONE : value_number((double)date));
    }
    return table;
}

static Chart *changes_chart(const Slice *slice, const Backtest *backtest)
{
    const size_t count = backtest->change_count;
    double *forecast = NEW(double, count), *real = NEW(double, count), ends[] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const ScoredChange *change = &backtest->changes[i];
        forecast[i] = 100 * (change->forecast.rate - slice_rate(slice, change->before));
        real[i] = 100 * (change->real - slice_rate(slice, change->before));
        ends[0] = fmin(ends[0], forecast[i]);
        ends[1] = fmax(ends[1], forecast[i]);
    }
    Chart *chart = chart_new("Forecast and outcome", (Axis){"points forecast", .kind = AXIS_NUMBER},
                             (Axis){"points really gained", .kind = AXIS_NUMBER});
    chart_add(chart,
              (Series){SERIES_POINTS, "a change", STYLE_DATA, count, .x = forecast, .y = real,
                       .mark = GLYPH_DISC, .peaks = true, .help = "a shipped change of limit"});
    chart_add(chart, (Series){SERIES_LINE, "as forecast", STYLE_FIT, 2, .x = ends, .y = ends,
                              .help = "where a change lies if the forecast was right"});
    free(forecast);
    free(real);
    return chart;
}

Chart *backtest_chart(const MoveModel *model, const Backtest *backtest)
{
    if (backtest->change_count > 2)
        return changes_chart(model->slice, backtest);
    const bool scored =
        backtest->distance_count > 1 && backtest->distances[0].scores[METHOD_FORECAST].levels;
    return scored ? error_chart(model, backtest) : NULL;
}

static void add_summary(Page *page, const MoveModel *model, const Backtest *backtest)
{
    const Score *scores = backtest->change_scores;
    char *state = trust_describe_game(model);
    page_section(page, "summary", NULL);
    page_text(page, moves_trust(model).state == TRUST_DOUBTFUL ? STYLE_WARNING : STYLE_STRONG, "%s",
              state);
    free(state);
    if (!backtest->change_count)
        return;
    page_text(
        page, STYLE_PLAIN,
        "On %s, each forecast from the others alone, it was off by %.1f points on average, and "
        "its 90%% interval held for %.0f%% of them. The rule of 2 points a %s was off by %.1f.",
        text_counted(scores[METHOD_FORECAST].levels, "shipped change").text,
        100 * scores[METHOD_FORECAST].error, 100 * scores[METHOD_FORECAST].coverage,
        one_unit(model->slice), 100 * scores[METHOD_RULE].error);
}

static void add_changes(Page *page, const MoveModel *model, const Backtest *backtest)
{
    page_section(page, "change_scores", "Limits that really changed");
    if (!backtest->change_count) {
        page_text(page, STYLE_DIM,
                  "%s Only a shipped change can show how players react to a limit.",
                  model->shipped.count ? "None can be forecast from the others."
                                       : "No limit changed with enough attempts before and after.");
        return;
    }
    const Reaction *reaction = &model->shipped.reaction;
    const bool corrected =
        model->slice->has.moves && (reaction->clear || reaction->prior.inflation > 1);
    page_text(
        page, STYLE_DIM,
        "The old version's forecast is set against the real rate: the one that was seen, less "
        "what changed for the same players on the unchanged levels nearby. The errors include "
        "chance in that rate. Beside it stand the published paper's fit and the rule of thumb.");
    Table *scores = table_new(SCORE_COLUMNS, COUNT_OF(SCORE_COLUMNS));
    scores->columns[0].optional = true;
    add_scores(scores, NAN, backtest->change_scores, corrected ? METHOD_NO_REACTION : METHOD_RULE);
    page_table(page, scores);
    if (backtest->change_count > 2) {
        page_section(page, "outcomes", NULL);
        page_chart(page, changes_chart(model->slice, backtest));
    }
    page_section(page, "changes", "Each change");
    page_table(page, changes_table(model->slice, backtest));
}

static void add_hidden_moves(Page *page, const MoveModel *model, const Backtest *backtest)
{
    page_section(page, "hidden",
                 text_label("With the last %s hidden", slice_unit_name(model->slice)).text);
    const bool scored = tell_of_hidden_moves(page, model, backtest);
    Table *table = table_new(SCORE_COLUMNS, COUNT_OF(SCORE_COLUMNS));
    for (const Distance *at = backtest->distances;
         at < backtest->distances + backtest->distance_count; at++)
        if (at->scores[METHOD_FORECAST].levels)
            add_scores(table, at->hidden, at->scores, METHOD_RULE);
    page_table(page, table);
    if (scored && backtest->distance_count > 1) {
        page_section(page, "errors", NULL);
        page_chart(page, error_chart(model, backtest));
    }
}

Page *backtest_page(const MoveModel *model, const Backtest *backtest)
{
    Page *page = page_new("How far the forecast can be trusted");
    if (!model->slice->has.moves && !model->shipped.count) {
        page_section(page, "summary", NULL);
        page_text(page, STYLE_WARNING, "The back-test needs a moves_used or moves_left column.");
        return page;
    }
    page->main = model->slice->has.moves ? "hidden" : "change_scores";
    add_summary(page, model, backtest);
    add_changes(page, model, backtest);
    add_hidden_moves(page, model, backtest);
    backtest_add_unreleased(page, backtest);
    return page;
}
