#include "report/tuning/ab_test.h"

#include "tuning/plan_state.h"

enum { YEAR = 365 };

static Label describe_days(TestSize size)
{
    if (isnan(size.days))
        return (Label){""};
    return text_label(" (%s)", size.days > YEAR ? "over a year"
                                                : text_counted((int64_t)size.days, "day").text);
}

char *ab_test_describe(AbTest test)
{
    if (isnan(test.completion.players))
        return text_copy("");
    Buffer text = {0};
    buffer_printf(&text, "An A/B test needs %s players",
                  text_count((int64_t)test.completion.players).text);
    buffer_printf(&text, "%s for completion", describe_days(test.completion).text);
    if (!isnan(test.churn.players))
        buffer_printf(&text, ", %s%s for churn", text_count((int64_t)test.churn.players).text,
                      describe_days(test.churn).text);
    buffer_printf(&text, ".");
    return buffer_release(&text);
}

void ab_test_add_section(Page *page, const Plan *plan, const MoveModel *model,
                         const Journey *journey)
{
    static const Column COLUMNS[] = {
        {"level", "level", "the level's id", .kind = KIND_ID},
        {"new_limit", "new", "the limit that the second group would have", .kind = KIND_COUNT},
        {"daily_players", "players a day", "who have lately reached the level", .kind = KIND_COUNT},
        {"completion_players", "for completion", "players in both groups together",
         .kind = KIND_COUNT},
        {"completion_days", "days", "for that many to reach the level", .kind = KIND_COUNT},
        {"churn_players", "for churn", "players in both groups together", .kind = KIND_COUNT},
        {"churn_days", "days", "for that many to reach it, and then to be seen leaving",
         .kind = KIND_COUNT},
        {"completion_single_look", "completion, one look",
         "players, if the test is looked at only once", KIND_COUNT, .optional = true},
        {"churn_single_look", "churn, one look", "players, if the test is looked at only once",
         KIND_COUNT, .optional = true},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    bool waiting = false, churn = false;
    for (const Change *change = plan->changes; change < plan->changes + plan->count; change++) {
        const uint32_t version = slice_find(model->slice, change->level, NULL);
        if (version == NO_ID || !plan_waiting(plan, model->slice, version))
            continue;
        const AbTest test = ab_test_size(model, journey, version, change->new_limit);
        waiting = true;
        churn |= !isnan(test.churn.players);
        if (!isnan(test.completion.players))
            TABLE_ADD(table, value_text(change->level), value_number(change->new_limit),
                      value_number(round(test.daily_players)),
                      value_number(test.completion.players), value_number(test.completion.days),
                      value_number(test.churn.players), value_number(test.churn.days),
                      value_number(test.completion.single_look),
                      value_number(test.churn.single_look));
    }
    page_section(page, "test", waiting ? "Players needed to A/B test each change" : NULL);
    if (waiting && !table->row_count)
        page_text(page, STYLE_DIM, "Not known, since hardly any player has won these levels yet.");
    page_table(page, table);
    if (table->row_count)
        page_text(page, STYLE_DIM,
                  "With these, split evenly, compare finds the forecast change 4 times in 5.%s",
                  churn ? "" : " No change in churn is forecast, so a test of it has no size.");
}
