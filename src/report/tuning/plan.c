#include "report/tuning/plan.h"

#include <string.h>

#include "report/journey/totals.h"
#include "report/moves/forecast_words.h"
#include "report/tuning/ab_test.h"
#include "report/tuning/change_columns.h"
#include "report/tuning/proposals.h"
#include "report/tuning/score.h"
#include "report/tuning/swaps.h"
#include "tuning/plan_effect.h"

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

static void warn_of_swaps(const Plan *plan, const Slice *slice, TextList *warnings)
{
    for (size_t i = 0; i < plan->swaps.count; i++) {
        const Swap *swap = &plan->swaps.items[i];
        if (plan_swap_state(plan, swap, slice) == CHANGE_UNKNOWN)
            list_add(warnings,
                     "Levels %s and %s are to be swapped, but the data lacks one of them.",
                     swap->level, swap->with);
    }
}

void plan_warn(const Plan *plan, const Slice *slice, TextList *warnings)
{
    warn_of_swaps(plan, slice, warnings);
    for (size_t i = 0; i < plan->count; i++) {
        const Change *change = &plan->changes[i];
        const ChangeState state = plan_change_state(change, slice);
        if (change->rival_limit)
            list_add(warnings,
                     "Level %s is in the plan under two spellings. The later change, to %d, "
                     "stands; the next save drops the one to %d.",
                     change->level, change->new_limit, change->rival_limit);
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

static Label describe_state(const Change *change, const Slice *slice, ChangeScore score)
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

/* The live version of a change that is yet to ship; else NO_ID. */
static uint32_t pending_version(const Change *change, const Plan *plan, const Slice *slice)
{
    const uint32_t version = slice_find(slice, change->level, NULL);
    return version != NO_ID && plan_waiting(plan, slice, version) ? version : NO_ID;
}

static Label describe_motive(const Change *change, const MoveModel *model)
{
    const uint32_t version = slice_find(model->slice, change->level, NULL);
    const bool eases = change->new_limit > change->old_limit;
    if (version != NO_ID && propose_is_unreleased(model, version))
        return text_label("%s", proposal_source(model, version).text);
    if (change->motive == MOTIVE_SPIKE)
        return text_label("spike");
    if (change->motive == MOTIVE_KEEPS_PLAYERS)
        return text_label("keeps players");
    if (change->motive == MOTIVE_EARNS_PURCHASES)
        return text_label("earns purchases");
    if (!change->old_limit)
        return text_label("first limit");
    if (eases ? change->old_rate < change->target : change->old_rate > change->target)
        return text_label(eases ? "too hard" : "too easy");
    return text_label(eases ? "made easier" : "made harder");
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
        {"reason", "why", "what the change is for", .kind = KIND_TEXT},
        {"trust", "trust", "how far the forecast can be trusted", .kind = KIND_TEXT},
        {"trust_reason", "because", "why that is", .kind = KIND_TEXT},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (size_t i = 0; i < plan->count; i++) {
        const Change *change = &plan->changes[i];
        const ChangeScore score = score_change(model->slice, change);
        const Label status =
            saved ? describe_state(change, model->slice, score) : text_label("proposed");
        const uint32_t version = pending_version(change, plan, model->slice);
        const bool pending = version != NO_ID;
        const Trust trust = pending
                                ? moves_forecast(model, version, change->new_limit, SKILL_ALL).trust
                                : (Trust){0};
        TABLE_ADD(table, CHANGE_VALUES(change), value_number(change->old_rate),
                  value_text(status.text), value_text(change->note), value_text(change->filter),
                  value_number(change->old_limit ? change->new_limit - change->old_limit : NAN),
                  value_number(score.actual.rate), value_text(change->author),
                  value_number(change->date == TIME_NONE ? NAN : (double)change->date),
                  value_text(describe_motive(change, model).text),
                  value_text(pending ? trust_name(trust).text : NULL),
                  value_text(pending ? trust_reason(trust) : NULL));
    }
    return table;
}

Table *plan_table(const Plan *plan, const MoveModel *model)
{
    return changes_table(plan, model, true);
}

char *plan_describe_change(const Change *change, const MoveModel *model, Target listed)
{
    Buffer text = {0};
    buffer_printf(&text, "Planned: %d %s (%s), for a completion of %s.", change->new_limit,
                  slice_unit_name(model->slice), describe_motive(change, model).text,
                  text_percent(change->rate).text);
    if (!isnan(change->target))
        buffer_printf(&text, " Its target is %s%s.", text_percent(change->target).text,
                      fabs(change->target - listed.rate) >= PLAN_PRECISION
                          ? ", which the plan sets in place of the usual one"
                          : "");
    return buffer_release(&text);
}

TrustSummary plan_trust(const Plan *plan, const MoveModel *model)
{
    TrustSummary summary = {0};
    for (const Change *change = plan->changes; change < plan->changes + plan->count; change++) {
        const uint32_t version = pending_version(change, plan, model->slice);
        if (version != NO_ID)
            trust_summary_add(&summary,
                              moves_forecast(model, version, change->new_limit, SKILL_ALL),
                              change->level);
    }
    return summary;
}

static char *describe_trust(const Plan *plan, const MoveModel *model)
{
    TrustSummary summary = plan_trust(plan, model);
    TextList sentences = {0};
    trust_summary_finish(&summary, false, &sentences);
    char *text = list_join(&sentences, "\n");
    list_free(&sentences);
    return text;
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

static char *describe_effect(Effect effect, const Slice *slice)
{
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

PlanTotals plan_describe_totals(Findings findings, Range span, Range journey_span, Prices prices)
{
    PlanJourney journey = {0};
    if (findings.journey)
        journey =
            plan_journey(findings.plan, findings.model, findings.journey, journey_span, prices);
    const bool known = journey.changed && !isnan(journey.totals.of[MEASURE_ATTEMPTS].change);
    PlanTotals totals;
    totals.whole = known ? totals_describe(&journey)
                         : describe_effect(plan_effect(findings, span), findings.model->slice);
    totals.brief = known ? totals_headline(&journey) : text_copy(totals.whole);
    plan_journey_free(&journey);
    return totals;
}

void plan_totals_free(PlanTotals *totals)
{
    free(totals->whole);
    free(totals->brief);
    *totals = (PlanTotals){0};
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

/* Hides the columns that are empty, or that people are told in a sentence. */
static void tidy(Table *table)
{
    for (size_t c = 0; c < table->column_count; c++) {
        Column *column = &table->columns[c];
        bool empty = strcmp(column->name, "filter") == 0 || strcmp(column->name, "note") == 0;
        for (size_t row = 0; empty && row < table->row_count; row++)
            empty = value_is_missing(table_get(table, row, c), column->kind);
        column->optional |= empty || strncmp(column->name, "trust", strlen("trust")) == 0;
    }
}

Table *plan_screen_table(const Plan *plan, const MoveModel *model)
{
    Table *table = plan_table(plan, model);
    tidy(table);
    bool waiting = true;
    for (const Change *change = plan->changes; change < plan->changes + plan->count; change++)
        waiting &= plan_change_state(change, model->slice) == CHANGE_PENDING;
    for (Column *column = table->columns; column < table->columns + table->column_count; column++)
        column->optional |= waiting && strcmp(column->name, "status") == 0;
    return table;
}

char *plan_describe_forecast(const char *level, Trust trust)
{
    const bool doubtful = trust.state == TRUST_DOUBTFUL;
    return text_format("Level %s%s %s.%s%s", level, doubtful ? ":" : "'s forecast is",
                       trust_name(trust).text, doubtful ? " " : "",
                       doubtful ? trust_reason(trust) : "");
}

static void add_remarks(Page *page, const Plan *listed, const Plan *plan, const MoveModel *model)
{
    char *trust = describe_trust(listed, model);
    if (*trust)
        page_text(page, STYLE_DIM, "%s", trust);
    free(trust);
    TextList warnings = {0};
    plan_warn(plan, model->slice, &warnings);
    for (size_t i = 0; i < warnings.count; i++)
        page_text(page, STYLE_WARNING, "%s", warnings.items[i]);
    list_free(&warnings);
    if (plan->count > listed->count)
        page_text(page, STYLE_PLAIN, "The plan holds %s in all, and the total is of them all.",
                  text_counted((int64_t)plan->count, "change").text);
}

Page *plan_page(PlanOutline outline, const MoveModel *model)
{
    const Plan *plan = outline.plan, *listed = outline.listed ? outline.listed : plan;
    Page *page =
        page_new(outline.proposed ? "Proposed changes (not saved: add --save)" : "Planned changes");
    page_section(page, "changes", NULL);
    if (!listed->count)
        page_text(page, STYLE_DIM, plan->swaps.count ? "No limit changes." : "There are none.");
    Table *table = changes_table(listed, model, !outline.proposed);
    if (outline.for_people)
        tidy(table);
    page_table(page, table);
    add_remarks(page, listed, plan, model);
    const Journey *journey = outline.journey ? outline.journey->journey : NULL;
    if (plan->swaps.count)
        swaps_add_section(page, plan, model, journey, !outline.proposed);
    const Effect effect =
        plan_effect((Findings){model, .plan = plan, .journey = journey}, outline.range);
    if (effect.changed)
        add_effect(page, effect, model->slice);
    if (outline.journey && outline.journey->changed)
        totals_add_section(page, outline.journey);
    ab_test_add_section(page, listed, model, journey);
    return page;
}
