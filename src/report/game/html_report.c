#include "report/game/html_report.h"

#include <string.h>

#include "render/html.h"
#include "report/game/briefing.h"
#include "report/game/warnings.h"
#include "report/journey/funnel.h"
#include "report/journey/usual.h"
#include "report/levels/level_page.h"
#include "report/moves/backtest.h"
#include "report/moves/whatif.h"
#include "report/players/factors.h"
#include "report/tuning/curve.h"
#include "report/tuning/plan.h"
#include "report/tuning/problems.h"
#include "report/tuning/proposals.h"

enum { USUAL_LEVELS = 6, OTHER_CHAPTERS = 8 };

static void add_words(Page *page, const char *title, const char *text)
{
    page_fact(page, (Column){title, .kind = KIND_TEXT}, value_text(text));
}

static Page *summary(const HtmlReport *report, size_t warning_count)
{
    const Slice *slice = engine_slice(report->engine);
    char *title =
        report->name ? text_format("%s: level report", report->name) : text_copy("Level report");
    Page *page = page_new(title);
    free(title);
    if (slice->game->simulated)
        page_text(page, STYLE_WARNING,
                  "This game is simulated: no real player made these numbers.");
    Buffer text = {0};
    buffer_printf(&text, "%s", text_counted(slice->level_count, "level").text);
    if (slice->has.players)
        buffer_printf(&text, " · %s", text_counted(slice->player_count, "player").text);
    if (slice->has.times)
        buffer_printf(&text, " · %s to %s", calendar_format_date(slice->first_time).text,
                      calendar_format_date(slice->last_time).text);
    char *terms = filter_describe(&slice->filter);
    page_text(page, STYLE_DIM, "%s%s%s", buffer_text(&text), *terms ? " · " : "", terms);
    free(terms);
    buffer_free(&text);
    briefing_add(page, report->engine, report->range, report->plan, report->effect);
    if (warning_count)
        page_text(page, STYLE_DIM, "The last chapter has %s about the data.",
                  text_counted((int64_t)warning_count, "warning").text);
    return page;
}

static Page *data_chapter(const HtmlReport *report, const TextList *warnings)
{
    const Slice *slice = engine_slice(report->engine);
    char *terms = filter_describe(&slice->filter);
    Page *page = page_new("The data");
    add_words(page, "Source", engine_source_name(report->engine));
    page_fact(page, (Column){"Attempts", .kind = KIND_COUNT},
              value_number((double)slice->attempt_count));
    add_words(page, "Counted", *terms ? terms : "attempts without boosters, leaving out quits");
    add_words(page, "Made by", "levelscope " PACKAGE_VERSION);
    for (size_t i = 0; i < warnings->count; i++)
        page_text(page, STYLE_WARNING, "%s", warnings->items[i]);
    free(terms);
    return page;
}

static Page *journey_chapter(const PlanJourney *effect)
{
    Page *page = page_new("Where players leave");
    char *sentence = funnel_describe(effect);
    page_text(page, STYLE_PLAIN, "%s", sentence);
    free(sentence);
    page_chart(page, funnel_chart(effect, MEASURE_KEPT));
    usual_add_section(page, effect);
    return page;
}

static Page *curve_chapter(const HtmlReport *report)
{
    const Slice *slice = engine_slice(report->engine);
    const Engine *engine = report->engine;
    Chart *chart =
        curve_chart((Findings){engine_moves(engine), engine_targets(engine),
                               engine_problems(engine), report->plan, engine_journey(engine)});
    chart->x.low = chart->x.high = NAN;
    for (uint32_t i = 0; i < slice->live_count; i++) {
        if (range_holds(report->range, slice, slice->live[i])) {
            chart->x.low = fmin(chart->x.low, i - 0.5);
            chart->x.high = i + 0.5;
        }
    }
    Page *page = page_new("Difficulty curve");
    page_text(page, STYLE_PLAIN, "How many attempts each level takes for a win. Higher is harder.");
    page_chart(page, chart);
    return page;
}

static Chart *problems_chart(const HtmlReport *report)
{
    const Problems *problems = engine_problems(report->engine);
    double by_kind[PROBLEM_KINDS] = {0}, counts[PROBLEM_KINDS];
    for (size_t i = 0; i < problems->count; i++)
        by_kind[problems->items[i].kind] +=
            range_holds(report->range, engine_slice(report->engine), problems->items[i].version);
    const char *names[PROBLEM_KINDS];
    size_t count = 0;
    for (ProblemKind kind = 0; kind < PROBLEM_KINDS; kind++) {
        names[count] = problem_kind_name(kind);
        counts[count] = by_kind[kind];
        count += by_kind[kind] > 0;
    }
    if (count == 0)
        return NULL;
    Chart *chart = chart_new("Problems by kind", (Axis){"problems", .kind = AXIS_WHOLE},
                             (Axis){.labels = names, .label_count = count});
    chart_add(chart, (Series){SERIES_ROWS, .style = STYLE_BAD, .count = count, .x = counts});
    return chart;
}

/* The forecasts are those made at planning, as in the plan's table. */
static Chart *plan_chart(const Plan *plan)
{
    const size_t count = plan->count;
    if (count == 0)
        return NULL;
    const char **ids = NEW(const char *, count);
    double *was = NEW(double, 5 * count), *target = was + count, *rate = target + count,
           *low = rate + count, *high = low + count;
    for (size_t i = 0; i < count; i++) {
        const Change *change = &plan->changes[i];
        ids[i] = change->level;
        was[i] = change->old_rate;
        target[i] = change->target;
        rate[i] = change->rate;
        low[i] = change->low;
        high[i] = change->high;
    }
    Chart *chart = chart_new("Completion before and after",
                             (Axis){"level", .labels = ids, .label_count = count},
                             (Axis){"completion rate", .kind = AXIS_PERCENT});
    chart_add(chart, (Series){SERIES_POINTS, "before", STYLE_DATA, count, .y = was});
    if (!isnan(stats_mean(target, count)))
        chart_add(chart, (Series){SERIES_POINTS, "target", STYLE_TARGET, count, .y = target});
    chart_add(chart, (Series){SERIES_POINTS, "forecast, with its 90% interval", STYLE_PLAN, count,
                              .y = rate, .low = low, .high = high, .mark = GLYPH_DIAMOND});
    free(was);
    free(ids);
    return chart;
}

static Page *under_chart(Chart *chart, Page *rest)
{
    Page *page = page_new(rest->title);
    page_chart(page, chart);
    page_append(page, rest);
    return page;
}

static Page *plan_chapter(const HtmlReport *report)
{
    const MoveModel *model = engine_moves(report->engine);
    const PlanOutline outline = {report->plan, .range = plan_range(report->plan, model->slice),
                                 .for_people = true, .journey = report->effect};
    return under_chart(plan_chart(report->plan), plan_page(outline, model));
}

/* The reader has no slider, so the level's table of forecasts gains a few more limits. */
static void add_other_limits(Page *page, const MoveModel *model, uint32_t version, int shown)
{
    static const int CHANGES[] = {-5, -2, 2, 5};
    for (const Section *section = page->sections; section < page->sections + page->count;
         section++) {
        const Piece *piece = section_find(section, PIECE_TABLE);
        for (size_t i = 0; piece && strcmp(section->name, "forecast") == 0 && i < COUNT_OF(CHANGES);
             i++) {
            const int limit = moves_limit(model, version) + CHANGES[i];
            if (limit > 0 && limit != shown)
                whatif_add(piece->table, model, version, limit, false);
        }
    }
}

static void add_proposal(Page *page, const HtmlReport *report, uint32_t version)
{
    const MoveModel *model = engine_moves(report->engine);
    const Target target = engine_targets(report->engine)->of[version];
    const Change *change = plan_find(report->plan, slice_level_id(model->slice, version));
    const Proposal proposal = propose_limit(model, version, target, 0);
    if (!change && (proposal.status == PROPOSAL_NO_TARGET || proposal.status == PROPOSAL_NO_MOVES))
        return;
    char *sentence =
        change ? plan_describe_change(change, model, target) : proposal_describe(&proposal, model);
    page_text(page, STYLE_PLAIN, "%s", sentence);
    free(sentence);
}

/* The histogram is drawn at the planned limit, if the level has one. */
static Page *level_chapter(const HtmlReport *report, uint32_t version)
{
    const MoveModel *model = engine_moves(report->engine);
    const Problems *problems = engine_problems(report->engine);
    const Change *change = plan_find(report->plan, slice_level_id(model->slice, version));
    const int limit = change ? change->new_limit : moves_limit(model, version);
    Page *rest = level_page(model, version, limit, false);
    add_other_limits(rest, model, version, limit);
    Page *page = page_new(rest->title);
    const Targets *targets = engine_targets(report->engine);
    const bool retargeted =
        plan_target(report->plan, targets, model->slice, version).rate != targets->of[version].rate;
    for (const Problem *problem = NULL; (problem = problems_of(problems, version, problem));)
        if (!retargeted || problem->kind > PROBLEM_TOO_EASY)
            page_text(page, STYLE_WARNING, "Problem, %s: %s.", problem_kind_name(problem->kind),
                      problem_evidence(problem, model->slice).text);
    add_proposal(page, report, version);
    page_append(page, rest);
    return page;
}

static size_t choose(const HtmlReport *report, uint32_t version, uint32_t *chosen, size_t count)
{
    if (version == NO_ID || !range_holds(report->range, engine_slice(report->engine), version))
        return count;
    for (size_t i = 0; i < count; i++)
        if (chosen[i] == version)
            return count;
    chosen[count] = version;
    return count + 1;
}

/* Planned levels take at most half of the places. */
static size_t choose_levels(const HtmlReport *report, uint32_t chosen[USUAL_LEVELS])
{
    const Slice *slice = engine_slice(report->engine);
    const Problems *problems = engine_problems(report->engine);
    size_t count = 0;
    for (size_t i = 0; i < report->plan->count && count < USUAL_LEVELS / 2; i++)
        count =
            choose(report, slice_find(slice, report->plan->changes[i].level, NULL), chosen, count);
    for (size_t i = 0; i < problems->count && count < USUAL_LEVELS; i++)
        count = choose(report, problems->items[i].version, chosen, count);
    return count;
}

/* A chapter that says why a task gave nothing. */
static Page *excuse(const HtmlReport *report, const char *title, Task task)
{
    const Error *error = engine_status(report->engine, task).error;
    Page *page = page_new(title);
    page_text(page, STYLE_DIM, "Not in this report: %s", error->message);
    return page;
}

void html_report_write(const HtmlReport *report, FILE *stream)
{
    const Engine *engine = report->engine;
    const MoveModel *model = engine_moves(engine);
    uint32_t usual[USUAL_LEVELS];
    const uint32_t *versions = report->version_count ? report->versions : usual;
    const size_t levels =
        report->version_count ? report->version_count : choose_levels(report, usual);

    TextList warnings = {0};
    game_warnings(engine, &warnings);
    Page **pages = NEW(Page *, OTHER_CHAPTERS + levels);
    size_t count = 0;
    pages[count++] = summary(report, warnings.count);
    pages[count++] =
        under_chart(problems_chart(report),
                    problems_page(engine_problems(engine), model->slice, report->range, true));
    if (report->plan->count + report->plan->swaps.count > 0)
        pages[count++] = plan_chapter(report);
    pages[count++] = journey_chapter(report->effect);
    pages[count++] = curve_chapter(report);
    for (size_t i = 0; i < levels; i++)
        pages[count++] = level_chapter(report, versions[i]);

    pages[count++] = engine_insights(engine) ? factors_page(engine_insights(engine), OF_LEVELS)
                                             : excuse(report, "Factors", TASK_INSIGHTS);
    pages[count++] = engine_backtest(engine) ? backtest_page(model, engine_backtest(engine))
                                             : excuse(report, "Forecasts", TASK_BACKTEST);
    pages[count++] = data_chapter(report, &warnings);
    html_write(pages, count, stream);
    for (size_t i = 0; i < count; i++)
        page_free(pages[i]);
    free(pages);
    list_free(&warnings);
}
