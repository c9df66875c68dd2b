#include "report/game/overview.h"

#include "report/data/summary_notes.h"
#include "report/game/anchors.h"
#include "report/game/last_week.h"
#include "report/game/trust.h"
#include "report/journey/words.h"
#include "report/levels/detail.h"
#include "report/moves/forecast_words.h"
#include "report/tuning/problems.h"

enum { BRIEF = 3 }; /* a page of so few levels has no room for every remedy and reason */

const Task OVERVIEW_TASKS[] = {TASK_RANKING, TASK_BACKTEST, TASK_LAST_WEEK};

static Label level_label(const Slice *slice, uint32_t version)
{
    return text_label("Level %s", slice_level_id(slice, version));
}

static void describe_mending(Buffer *text, const JourneyLevel *level)
{
    if (level->lost > level->lost_expected)
        buffer_printf(text, " A fix would keep about %s of them, with no new limit.",
                      per_thousand(level->lost - level->lost_expected).text);
}

/* What to do, and what that would cost. The limit is 0 if none would mend it. */
static void describe_remedy(Buffer *text, Findings findings, const Problem *problem, int limit)
{
    const MoveModel *model = findings.model;
    const Journey *journey = findings.journey;
    const uint32_t version = problem->version;
    if (!limit) {
        buffer_printf(text, "%s", problem_advice(problem, model->slice));
        if (problem->kind == PROBLEM_CHURN && journey)
            describe_mending(text, &journey->levels[problem->version]);
        return;
    }
    const Forecast forecast =
        propose_forecast(model, version, limit, propose_shift(findings, version));
    buffer_printf(text, "%s %d → %d %s: completion %s.",
                  plan_pending_limit(findings.plan, model->slice, version) ? "Planned" : "Try",
                  moves_limit(model, version), limit, slice_unit_name(model->slice),
                  text_percent(forecast.rate).text);
    if (journey && (journey->link > LINK_NONE || journey->has_purchases || journey->has_boosters)) {
        const LimitCost cost = limit_cost(model, journey, version, limit, (Prices){0});
        char *sentence = cost_describe(journey, &cost);
        buffer_printf(text, " %s", sentence);
        free(sentence);
    }
}

static void describe_loss(Buffer *text, const Problem *problem, const Journey *journey)
{
    if (isnan(problem->lost))
        return;
    const Label lost = per_thousand(problem->lost / 1000);
    if (problem->last_version != problem->version)
        buffer_printf(text, "Lose %s in all. ", lost.text);
    else
        buffer_printf(text, "Loses %s%s. ", lost.text,
                      journey && journey_worst_level(journey) == problem->version
                          ? ", the most of any level"
                          : "");
}

/* The limit that is planned, or else the one proposed; 0 if neither. */
static int remedy_limit(Findings findings, const Problem *problem, int max_change)
{
    const int planned = plan_pending_limit(findings.plan, findings.model->slice, problem->version);
    if (planned || problem->kind > PROBLEM_RUN) /* no limit mends the later kinds */
        return planned;
    const Proposal proposal = propose_for_problem(findings, problem, max_change);
    return proposal.status == PROPOSAL_CHANGE ? proposal.limit : 0;
}

/* Gives the remedy if `advise`, or if it is a limit and `*proposed` is still false. */
static void add_problem(Page *page, Findings findings, const TuningConfig *tuning,
                        const Problem *problem, bool advise, bool *proposed)
{
    const Slice *slice = findings.model->slice;
    const Label label = problem->last_version == problem->version
                            ? level_label(slice, problem->version)
                            : text_label("%s–%s", slice_level_id(slice, problem->version),
                                         slice_level_id(slice, problem->last_version));
    Buffer text = {0}, remedy = {0};
    describe_loss(&text, problem, findings.journey);
    char *fault = detail_describe_problem(problem, slice, false);
    buffer_printf(&text, "%s", fault);
    free(fault);
    const int limit = remedy_limit(findings, problem, tuning->max_change);
    page_item(page, (Anchor){ANCHOR_LEVEL, problem->version, limit}, label.text, STYLE_PLAIN, "%s",
              buffer_text(&text));
    if (advise || (limit && !*proposed)) {
        describe_remedy(&remedy, findings, problem, limit);
        page_item_continue(page, STYLE_GOOD, buffer_text(&remedy));
    }
    *proposed |= limit != 0;
    buffer_free(&text);
    buffer_free(&remedy);
}

/* Early levels lose many players with nothing wrong, so the worst of all may be no problem. */
static void add_worst_level(Page *page, const Journey *journey, const Problems *problems)
{
    const uint32_t worst = journey_worst_level(journey);
    if (worst != NO_ID && !problems_of(problems, worst, NULL))
        page_item(page, (Anchor){.kind = ANCHOR_JOURNEY}, level_label(journey->slice, worst).text,
                  STYLE_DIM, "Loses %s, the most of any one level, but shows no fault.",
                  per_thousand(journey->levels[worst].lost).text);
}

static void add_problems(Page *page, Findings findings, const TuningConfig *tuning, int most)
{
    const Problems *problems = findings.problems;
    page_section(page, "problems",
                 problems->has_losses ? "Problems that cost the most players, of 1,000 who start"
                                      : "The worst problems");
    const Problem *urgent = problems_most_urgent(problems, findings.model->slice);
    bool proposed = false;
    if (urgent)
        add_problem(page, findings, tuning, urgent, true, &proposed);
    int named = 1;
    int64_t others = 0;
    for (const Problem *problem = problems->items; problem < problems->items + problems->count;
         problem++) {
        if ((urgent && problem->version == urgent->version) ||
            problems_of(problems, problem->version, NULL) != problem)
            continue;
        if (named++ < most)
            add_problem(page, findings, tuning, problem, most > BRIEF, &proposed);
        else
            others++;
    }
    if (problems->count == 0)
        page_item(page, (Anchor){.kind = ANCHOR_CURVE}, "None", STYLE_PLAIN, "%s",
                  problems_describe_none(problems));
    if (findings.journey)
        add_worst_level(page, findings.journey, problems);
    if (others)
        page_item(page, (Anchor){.kind = ANCHOR_PROBLEMS}, "The rest", STYLE_DIM,
                  "%s more, in the Plan view.", text_count(others).text);
}

static void add_change(Page *page, const Slice *slice, const ScoredChange *change)
{
    page_item(page, (Anchor){ANCHOR_COMPARISON, .id = change->after},
              level_label(slice, change->after).text, STYLE_PLAIN,
              "%d → %d %s: completion %s → %s, forecast %s%s.",
              slice->versions[change->before].limit, slice->versions[change->after].limit,
              slice_unit_name(slice), text_percent(slice_rate(slice, change->before)).text,
              text_percent(change->real).text, text_percent(change->forecast.rate).text,
              change->covered ? "" : ": a miss");
}

static int misses_first(const void *left, const void *right)
{
    const ScoredChange *a = left, *b = right;
    const double gap = fabs(b->real - b->forecast.rate) - fabs(a->real - a->forecast.rate);
    return a->covered != b->covered ? a->covered - b->covered
           : gap != 0               ? (gap > 0) - (gap < 0)
                                    : (int)a->after - (int)b->after;
}

static void add_shipped(Page *page, const Engine *engine, int most)
{
    const Anchor all = {.kind = ANCHOR_BACKTEST};
    page_section(page, "shipped", "How shipped changes did");
    if (task_add_absence(page, engine, TASK_BACKTEST, all, "Changes"))
        return;
    const Backtest *backtest = engine_backtest(engine);
    const size_t count = backtest->change_count;
    if (!count) {
        const Slice *slice = engine_slice(engine);
        page_item(page, (Anchor){0}, "None", STYLE_DIM, "%s",
                  slice->version_count > slice->live_count
                      ? "No change of limit has enough attempts before and after it."
                      : "The data shows no change of limit.");
        return;
    }
    const Score score = backtest->change_scores[METHOD_FORECAST];
    page_item(page, all, text_counted((int64_t)count, "change").text, STYLE_PLAIN,
              "%s went as forecast; the average miss was %.1f points.",
              score.coverage == 1 ? "All" : text_count(llround(score.coverage * score.levels)).text,
              100 * score.error);
    ScoredChange *changes = COPY(ScoredChange, backtest->changes, count);
    qsort(changes, count, sizeof *changes, misses_first);
    for (size_t i = 0; i < MIN(count, (size_t)most); i++)
        add_change(page, engine_slice(engine), &changes[i]);
    free(changes);
}

static void add_trust(Page *page, const MoveModel *model, bool brief)
{
    const Anchor anchor = {.kind = ANCHOR_TRUST};
    const Trust trust = moves_trust(model);
    page_section(page, "trust", "How far the forecasts can be trusted");
    if (!moves_can_forecast(model))
        page_item(page, anchor, "Forecasts", STYLE_DIM, "%s", no_forecast_reason(model->slice));
    else
        page_item(page, anchor, "Forecasts",
                  trust.state == TRUST_DOUBTFUL ? STYLE_WARNING : STYLE_PLAIN, "%s. %s",
                  trust_title(trust).text,
                  brief && trust.state == TRUST_CHECKED ? "" : trust_reason(trust));
}

Page *overview_page(const Engine *engine, const Plan *plan, const TuningConfig *tuning, int most)
{
    Page *page = page_new(NULL);
    const Findings findings = {engine_moves(engine), engine_targets(engine),
                               engine_problems(engine), plan, engine_journey(engine)};
    add_problems(page, findings, tuning, most);
    last_week_add_section(page, engine, MAX(most - 2, 1));
    add_shipped(page, engine, MAX(most - 3, 0));
    add_trust(page, engine_moves(engine), most <= BRIEF);
    return page;
}

Chart *overview_chart(const Engine *engine, uint32_t marked)
{
    const Journey *journey = engine_journey(engine);
    if (!journey || journey_worst_level(journey) == NO_ID)
        return NULL;
    const size_t count = journey->length;
    const char **ids = NEW(const char *, count);
    double *lost = NEW(double, 2 * count), *faulty = lost + count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t version = journey->path[i];
        ids[i] = slice_level_id(journey->slice, version);
        lost[i] = 1000 * journey->levels[version].lost;
        faulty[i] = problems_of(engine_problems(engine), version, NULL) ? lost[i] : NAN;
    }
    Chart *chart = chart_new(
        "Where players leave", (Axis){"level", AXIS_WHOLE, .labels = ids, .label_count = count},
        (Axis){"players lost, of 1,000 who start", AXIS_NUMBER, .from_zero = true});
    chart_add(chart, (Series){SERIES_BARS, "a level", STYLE_DATA, count, .y = lost, .peaks = true});
    chart_add(chart, (Series){SERIES_SHADE, "a level with a problem", STYLE_BAD, count, .y = faulty,
                              .mark = GLYPH_MEDIUM, .peaks = true});
    if (marked != NO_ID)
        chart->cursor_x = journey->slice->versions[marked].position;
    free(lost);
    free(ids);
    return chart;
}
