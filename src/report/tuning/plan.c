#include "report/tuning/plan.h"

#include <string.h>

#include "tuning/plan_effect.h"
#include "tuning/score.h"

/* clang-format off */
#define CHANGE_COLUMNS \
    {"level", "level", "the level's id", .kind = KIND_ID}, \
    {"move_limit", "limit", "the limit when it was planned", .kind = KIND_COUNT}, \
    {"new_limit", "new", "the planned limit", .kind = KIND_COUNT}, \
    {"target", "target", "the completion rate that is wanted", .kind = KIND_RATE}, \
    {"completion_rate", "forecast", "at the new limit", .kind = KIND_RATE}, \
    {"low", "low", "of the forecast's 90% interval", .kind = KIND_RATE}, \
    {"high", "high", "of the forecast's 90% interval", .kind = KIND_RATE}
/* clang-format on */

#define CHANGE_VALUES(change)                                                                      \
    value_text((change)->level), value_limit((change)->old_limit),                                 \
        value_limit((change)->new_limit), value_number((change)->target),                          \
        value_number((change)->rate), value_number((change)->low), value_number((change)->high)

static Value value_limit(int limit)
{
    return value_number(limit ? limit : NAN);
}

const char *proposal_status_name(ProposalStatus status)
{
    static const char *const NAMES[] = {
        [PROPOSAL_CHANGE] = "change",
        [PROPOSAL_ON_TARGET] = "on target",
        [PROPOSAL_OUT_OF_REACH] = "out of reach",
        [PROPOSAL_THIN] = "too little data",
        [PROPOSAL_SPLIT] = "several versions live",
        [PROPOSAL_NO_MOVES] = "no moves or no limit",
        [PROPOSAL_NO_TARGET] = "no target",
    };
    return NAMES[status];
}

static const char *result_name(Result result)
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

static void warn_of_rollback(const Change *change, const Slice *slice, TextList *warnings)
{
    const Version *trial = &slice->versions[plan_rolled_back(change, slice)];
    list_add(warnings,
             "Level %s had %d %s from %s to %s, and was rolled back to %d. This change would "
             "ship it again.",
             change->level, change->new_limit, slice_unit_name(slice),
             calendar_format_date(trial->first_time).text,
             calendar_format_date(trial->last_time).text, change->old_limit);
}

void plan_warn(const Plan *plan, const Slice *slice, TextList *warnings)
{
    for (size_t i = 0; i < plan->count; i++) {
        const Change *change = &plan->changes[i];
        const ChangeState state = plan_change_state(change, slice);
        if (state == CHANGE_UNKNOWN)
            list_add(warnings, "Level %s is in the plan but not in the data.", change->level);
        else if (state == CHANGE_ROLLED_BACK)
            warn_of_rollback(change, slice, warnings);
        else if (state == CHANGE_STALE)
            list_add(warnings,
                     "Level %s was planned from %d to %d %s, but its live limit is now %d.",
                     change->level, change->old_limit, change->new_limit, slice_unit_name(slice),
                     slice->versions[slice_find(slice, change->level, NULL)].limit);
        else if (*change->filter && !plan_same_players(change, slice))
            list_add(warnings,
                     "Level %s was planned under the filter %s: its rates are not everyone's.",
                     change->level, change->filter);
    }
}

void proposals_warn(const Proposals *proposals, const Plan *plan, const Slice *slice,
                    TextList *warnings)
{
    for (size_t i = 0; i < proposals->count; i++) {
        const Proposal *proposal = &proposals->items[i];
        const Change *earlier = plan_waiting(plan, slice, proposal->version);
        if (proposal->status == PROPOSAL_CHANGE && earlier && earlier->new_limit != proposal->limit)
            list_add(warnings, "Level %s was already planned at %d%s%s; %s %d.", earlier->level,
                     earlier->new_limit, *earlier->author ? " by " : "", earlier->author,
                     proposals->named ? "it is now" : "name it with --level to make it",
                     proposal->limit);
    }
}

static Label describe_state(const Change *change, const Slice *slice, Score score)
{
    switch (plan_change_state(change, slice)) {
    case CHANGE_SHIPPED:
        return text_label("%s", result_name(score.result));
    case CHANGE_ROLLED_BACK:
        return text_label("rolled back");
    case CHANGE_STALE:
        return text_label("limit is now %d",
                          slice->versions[slice_find(slice, change->level, NULL)].limit);
    case CHANGE_UNKNOWN:
        return text_label("no such level");
    default:
        return text_label("to ship");
    }
}

static Table *changes_table(const Plan *plan, const MoveModel *model, bool saved)
{
    static const Column COLUMNS[] = {
        CHANGE_COLUMNS,
        {"old_rate", "was", "the completion rate when it was planned", .kind = KIND_RATE},
        {"status", "status", "whether it has shipped, and how it did", .kind = KIND_TEXT},
        {"note", "note", "the designer's note", .kind = KIND_TEXT},
        {"filter", "filter", "whose attempts the rates speak of, if not everyone's",
         .kind = KIND_TEXT},
        {"delta", "change", "of the limit", KIND_CHANGE, .optional = true},
        {"actual", "actual", "the completion rate since it shipped", KIND_RATE, .optional = true},
        {"author", "by", "who planned it", KIND_TEXT, .optional = true},
        {"date", "date", "when it was planned", KIND_DATE, .optional = true},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (size_t i = 0; i < plan->count; i++) {
        const Change *change = &plan->changes[i];
        const Score score = score_change(model->slice, change);
        const Label status =
            saved ? describe_state(change, model->slice, score) : text_label("proposed");
        TABLE_ADD(table, CHANGE_VALUES(change), value_number(change->old_rate),
                  value_text(status.text), value_text(change->note), value_text(change->filter),
                  value_number(change->old_limit ? change->new_limit - change->old_limit : NAN),
                  value_number(score.actual.rate), value_text(change->author),
                  value_number(change->date == TIME_NONE ? NAN : (double)change->date));
    }
    return table;
}

Table *plan_table(const Plan *plan, const MoveModel *model)
{
    return changes_table(plan, model, true);
}

static Label describe_interval(Effect effect)
{
    return isfinite(effect.interval.high)
               ? text_label(" (%.1f–%.1f)", effect.interval.low, effect.interval.high)
               : (Label){""};
}

static Label describe_change(Effect effect)
{
    const double change = effect.planned / effect.today - 1;
    return text_label("%s %s", text_percent(fabs(change)).text, change < 0 ? "fewer" : "more");
}

char *plan_describe_effect(const Plan *plan, const MoveModel *model, Range range)
{
    const Effect effect = plan_effect(plan, model, range);
    const Slice *slice = model->slice;
    if (!effect.levels)
        return text_copy("No level here has a win, so the attempts to get through are not known.");
    Buffer text = {0};
    buffer_printf(&text, "Getting through level%s %s", effect.levels > 1 ? "s" : "",
                  slice_level_id(slice, effect.first));
    if (effect.levels > 1)
        buffer_printf(&text, " to %s", slice_level_id(slice, effect.last));
    buffer_printf(&text, " takes %.1f attempts today", effect.today);
    if (effect.changed)
        buffer_printf(&text, " and %.1f%s as planned: %s", effect.planned,
                      describe_interval(effect).text, describe_change(effect).text);
    buffer_printf(&text, ".");
    return buffer_release(&text);
}

char *proposal_describe(const Proposal *proposal, const MoveModel *model)
{
    const char *level = slice_level_id(model->slice, proposal->version);
    const char *unit = slice_unit_name(model->slice);
    const Label target = target_describe(proposal->target),
                rate = text_percent(proposal->forecast.rate);
    if (isnan(proposal->target.low) && !isnan(proposal->target.rate))
        return text_format("Level %s comes closest to the levels around it (%s) with %d %s: %s.",
                           level, target.text, proposal->limit, unit, rate.text);
    switch (proposal->status) {
    case PROPOSAL_CHANGE:
        return text_format("Level %s comes closest to its target of %s with %d %s: %s.", level,
                           target.text, proposal->limit, unit, rate.text);
    case PROPOSAL_ON_TARGET:
        return text_format("Level %s is as close to its target of %s as a limit can bring it.",
                           level, target.text);
    case PROPOSAL_OUT_OF_REACH:
        return text_format("Level %s cannot reach %s: the nearest is %s, with %d %s.", level,
                           target.text, rate.text, proposal->limit, unit);
    case PROPOSAL_THIN:
        return text_format("Level %s has too little data to choose a limit.", level);
    case PROPOSAL_SPLIT:
        return text_format(
            "Level %s has several versions live (an A/B test?): set its limit by hand.", level);
    case PROPOSAL_NO_MOVES:
        return model->slice->versions[proposal->version].moves.size
                   ? text_format("Level %s has no limit to change.", level)
                   : text_format("Level %s has no moves_used recorded.", level);
    default:
        return text_format("Level %s has no target.", level);
    }
}

static void add_effect(Page *page, Effect effect, const Slice *slice)
{
    char *span =
        text_format("from %s to %s, of which %s changed", slice_level_id(slice, effect.first),
                    slice_level_id(slice, effect.last), text_count(effect.changed).text);
    const Label interval = describe_interval(effect);
    char *remark = text_format("%s%s%s", interval.text + (*interval.text == ' '),
                               *interval.text ? ", " : "", describe_change(effect).text);
    page_section(page, "effect", "Total effect");
    page_fact(page,
              (Column){"levels", "Levels", effect.levels > 1 ? span : NULL, .kind = KIND_COUNT},
              value_number(effect.levels));
    page_fact(page,
              (Column){"attempts", "Attempts today", "for a player to get through them unaided",
                       KIND_NUMBER, .decimals = 1},
              value_number(effect.today));
    page_fact(
        page,
        (Column){"planned_attempts", "Attempts as planned", remark, KIND_NUMBER, .decimals = 1},
        value_number(effect.planned));
    free(span);
    free(remark);
}

static Page *changes_page(const Plan *plan, const MoveModel *model, Range range, bool saved)
{
    Page *page = page_new(saved ? "Planned changes" : "Proposed changes (not saved: add --save)");
    page_section(page, "changes", NULL);
    if (!plan->count)
        page_text(page, STYLE_DIM, "There are none.");
    page_table(page, changes_table(plan, model, saved));
    TextList warnings = {0};
    plan_warn(plan, model->slice, &warnings);
    for (size_t i = 0; i < warnings.count; i++)
        page_text(page, STYLE_WARNING, "%s", warnings.items[i]);
    list_free(&warnings);

    const Effect effect = plan_effect(plan, model, range);
    if (effect.changed)
        add_effect(page, effect, model->slice);
    return page;
}

Page *plan_page(const Plan *plan, const MoveModel *model, Range range)
{
    return changes_page(plan, model, range, true);
}

Page *proposals_page(const Plan *plan, const MoveModel *model, Range range)
{
    return changes_page(plan, model, range, false);
}

void plan_table_tidy(Table *table, const Plan *plan)
{
    bool empty = true;
    for (size_t i = 0; i < plan->count; i++)
        empty &= !*plan->changes[i].filter;
    for (size_t i = 0; i < table->column_count; i++)
        if (strcmp(table->columns[i].name, "filter") == 0)
            table->columns[i].optional = empty;
}

void plan_page_tidy(Page *page, const Plan *plan)
{
    plan_table_tidy(section_find(&page->sections[0], PIECE_TABLE)->table, plan);
}

/* Those that the table of levels left alone does not hold. */
static void add_others(Page *page, const Proposal *proposals, size_t count, const Slice *slice)
{
    enum { MOST_NAMED = 8 };
    int64_t on_target = 0, untargeted = 0;
    Buffer names = {0};
    for (size_t i = 0; i < count; i++) {
        on_target += proposals[i].status == PROPOSAL_ON_TARGET;
        if (proposals[i].status == PROPOSAL_NO_TARGET && untargeted++ < MOST_NAMED)
            buffer_printf(&names, "%s%s", names.length ? ", " : "",
                          slice_level_id(slice, proposals[i].version));
    }
    if (on_target)
        page_text(page, STYLE_PLAIN, "On target: %s.", text_counted(on_target, "level").text);
    if (untargeted)
        page_text(page, STYLE_WARNING, "No target: %s (%s%s). Give --target to plan them.",
                  text_counted(untargeted, "level").text, buffer_text(&names),
                  untargeted > MOST_NAMED ? ", …" : "");
    buffer_free(&names);
}

void plan_add_left_alone(Page *page, const Proposal *proposals, size_t count,
                         const MoveModel *model)
{
    static const Column COLUMNS[] = {
        {"level", "level", "the level's id", .kind = KIND_ID},
        {"move_limit", "limit", "today's limit", .kind = KIND_COUNT},
        {"completion_rate", "win%", "today's completion rate", .kind = KIND_RATE},
        {"target", "target", "the completion rate that is wanted", .kind = KIND_RATE},
        {"nearest_rate", "nearest", "the closest to it within reach", .kind = KIND_RATE},
        {"nearest_limit", "at limit", "the limit that gives it", .kind = KIND_COUNT},
        {"reason", "why", "why it is left alone", .kind = KIND_TEXT},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (const Proposal *proposal = proposals; proposal < proposals + count; proposal++) {
        const ProposalStatus status = proposal->status;
        if (!propose_gave_up(status))
            continue;
        const bool forecast = status != PROPOSAL_NO_MOVES && !isnan(proposal->forecast.rate);
        TABLE_ADD(table, value_text(slice_level_id(model->slice, proposal->version)),
                  value_limit(model->slice->versions[proposal->version].limit),
                  value_number(slice_rate(model->slice, proposal->version)),
                  value_number(proposal->target.rate),
                  value_number(forecast ? proposal->forecast.rate : NAN),
                  value_limit(forecast ? proposal->limit : 0),
                  value_text(proposal_status_name(status)));
    }
    page_section(page, "left_alone", "Left alone");
    if (!model->slice->has.moves)
        page_text(page, STYLE_WARNING, "Limits cannot be forecast: there is no moves_used column.");
    size_t changes = 0;
    for (size_t i = 0; i < count; i++)
        changes += proposals[i].status == PROPOSAL_CHANGE;
    if (changes == count)
        page_text(page, STYLE_DIM, "None.");
    page_table(page, table);
    add_others(page, proposals, count, model->slice);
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
        const Score score = score_change(slice, change);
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
