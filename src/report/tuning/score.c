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

Page *plan_score_page(const Plan *plan, const Slice *slice)
{
    static const Column COLUMNS[] = {
        CHANGE_COLUMNS,
        {"actual", "actual", "the completion rate since it shipped", .kind = KIND_RATE},
        {"error", "off by", "actual less forecast", .kind = KIND_POINTS},
        {"result", "result", "allowing for noise in both", .kind = KIND_TEXT},
        {"attempts", "attempts", "since it shipped", KIND_COUNT, .optional = true},
        {"note", "note", "the designer's note", KIND_TEXT, .optional = true},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    double scored = 0, held = 0, error = 0;
    for (size_t i = 0; i < plan->count; i++) {
        const Change *change = &plan->changes[i];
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
            value_text(change->note));
        if (score.result >= RESULT_AS_FORECAST) {
            scored++;
            held += score.result == RESULT_AS_FORECAST;
            error += fabs(actual.rate - change->rate);
        }
    }
    Page *page = page_new("The plan's forecasts against what happened");
    page_section(page, "scores", NULL);
    page_table(page, table);
    page_section(page, "summary", NULL);
    page_fact(page, (Column){"scored", "Shipped and played enough", .kind = KIND_COUNT},
              value_number(scored));
    page_fact(page, (Column){"as_forecast", "As forecast", "9 in 10 should be", .kind = KIND_COUNT},
              value_number(held));
    page_fact(page,
              (Column){"mean_error", "Mean error", "points of completion", .kind = KIND_ERROR},
              value_number(stats_ratio(error, scored)));
    return page;
}
