#include "report/tuning/score.h"

#include "report/tuning/change_columns.h"
#include "tuning/plan_state.h"

const char *result_name(Result result)
{
    static const char *const NAMES[] = {
        [RESULT_NOT_SHIPPED] = "not shipped",
        [RESULT_TOO_EARLY] = "too early to say",
        [RESULT_OTHER_FILTER] = "planned under another filter",
        [RESULT_NO_FORECAST] = "had no forecast",
        [RESULT_AS_FORECAST] = "as forecast",
        [RESULT_EASIER] = "easier than forecast",
        [RESULT_HARDER] = "harder than forecast",
    };
    return NAMES[result];
}

static void add_measure(Table *table, const char *level, int m, const MeasureScore *score)
{
    static const char *const NAMES[MEASURE_COUNT] = {[MEASURE_LEFT] = "leavers",
                                                     [MEASURE_PURCHASES] = "purchases",
                                                     [MEASURE_BOOSTERS] = "boosters"};
    if (isnan(score->forecast))
        return;
    const char *result = score->result == RESULT_EASIER   ? "more than forecast"
                         : score->result == RESULT_HARDER ? "fewer than forecast"
                                                          : result_name(score->result);
    TABLE_ADD(table, value_text(level), value_text(NAMES[SCORED[m]]),
              value_number(1000 * score->before), value_number(1000 * score->forecast),
              value_number(1000 * score->interval.low), value_number(1000 * score->interval.high),
              value_number(1000 * score->actual), value_text(result),
              value_number(round(score->players)));
}

static void add_journey(Page *page, const Plan *plan, const JourneyScores *scores)
{
    static const Column COLUMNS[] = {
        {"level", "level", "the level's id, or all for the changed levels together",
         .kind = KIND_ID},
        {"measure", "measure", "for each 1,000 players who reach the level", .kind = KIND_TEXT},
        {"before", "before", "at the old limit", KIND_NUMBER, .decimals = 1},
        {"forecast", "forecast", "at the new limit", KIND_NUMBER, .decimals = 1},
        {"low", "low", "of the forecast's 90% interval", KIND_NUMBER, .decimals = 1},
        {"high", "high", "of the forecast's 90% interval", KIND_NUMBER, .decimals = 1},
        {"actual", "actual", "since it shipped", KIND_NUMBER, .decimals = 1},
        {"result", "result", "allowing for noise in both", .kind = KIND_TEXT},
        {"players", "players", "since it shipped", KIND_COUNT, .optional = true},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    double scored = 0, held = 0;
    for (int m = 0; m < SCORED_MEASURES; m++)
        add_measure(table, "all", m, &scores->together[m]);
    for (size_t i = 0; i < plan->count; i++) {
        for (int m = 0; m < SCORED_MEASURES; m++) {
            add_measure(table, plan->changes[i].level, m, &scores->changes[i][m]);
            scored += scores->changes[i][m].result >= RESULT_AS_FORECAST;
            held += scores->changes[i][m].result == RESULT_AS_FORECAST;
        }
    }
    page_section(page, "journey", "Leavers, purchases and boosters, per 1,000 who reach the level");
    page_table(page, table);
    if (table->row_count)
        page_text(page, STYLE_PLAIN,
                  "%.0f of the levels' %.0f figures were as forecast, and 9 in 10 should be. The "
                  "forecasts use only the data from before %s.",
                  held, scored, calendar_format_date(scores->known_until).text);
    else
        page_text(page, STYLE_DIM,
                  "None to score. That needs a shipped change, with players and times from before "
                  "and after it.");
}

static void add_summary(Page *page, double scored, double held, double error)
{
    page_section(page, "summary", NULL);
    page_fact(page, (Column){"scored", "Shipped and played enough", .kind = KIND_COUNT},
              value_number(scored));
    page_fact(page, (Column){"as_forecast", "As forecast", "9 in 10 should be", .kind = KIND_COUNT},
              value_number(held));
    page_fact(page,
              (Column){"mean_error", "Mean error", "points of completion", .kind = KIND_ERROR},
              value_number(stats_ratio(error, scored)));
}

Page *plan_score_page(const Plan *plan, const Slice *slice, Range range,
                      const JourneyScores *journey)
{
    static const Column COLUMNS[] = {
        CHANGE_COLUMNS,
        {"actual", "actual", "the completion rate since it shipped", .kind = KIND_RATE},
        {"error", "off by", "actual less forecast", .kind = KIND_POINTS},
        {"result", "result", "allowing for chance and for who played", .kind = KIND_TEXT},
        {"attempts", "attempts", "since it shipped", KIND_COUNT, .optional = true},
        {"note", "note", "the designer's note", KIND_TEXT, .optional = true},
        {"mix", "mix", "the part of the miss that is due to who played since", .kind = KIND_POINTS},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    double scored = 0, held = 0, error = 0;
    bool mixed = false;
    for (size_t i = 0; i < plan->count; i++) {
        const Change *change = &plan->changes[i];
        const uint32_t version = slice_find(slice, change->level, NULL);
        if (version != NO_ID && !range_holds(range, slice, version))
            continue;
        const ChangeScore score = score_change(slice, change);
        const Side actual = score.actual;
        const bool undone = plan_change_state(change, slice) == CHANGE_ROLLED_BACK;
        const Label result =
            text_label("%s%s", undone ? "rolled back: " : "", result_name(score.result));
        TABLE_ADD(
            table, CHANGE_VALUES(change), value_number(actual.rate),
            value_number(score.result == RESULT_OTHER_FILTER ? NAN : actual.rate - change->rate),
            value_text(result.text),
            value_number(actual.version == NO_ID
                             ? NAN
                             : slice->versions[actual.version].moves.attempt_count),
            value_text(change->note), value_number(score.mix));
        mixed |= !isnan(score.mix);
        if (score.result >= RESULT_AS_FORECAST) {
            scored++;
            held += score.result == RESULT_AS_FORECAST;
            error += fabs(actual.rate - change->rate);
        }
    }
    Page *page = page_new("The plan's forecasts against what happened");
    page_section(page, "scores", NULL);
    page_table(page, table);
    if (mixed)
        page_text(page, STYLE_DIM,
                  "\"mix\" is the part of \"off by\" that the same players show on unchanged "
                  "levels too. The result allows for it.");
    add_summary(page, scored, held, error);
    add_journey(page, plan, journey);
    return page;
}
