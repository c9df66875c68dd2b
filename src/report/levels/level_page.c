#include "report/levels/level_page.h"

#include "base/buffer.h"
#include "base/stats.h"
#include "report/journey/words.h"
#include "report/levels/detail.h"
#include "report/moves/forecast_words.h"
#include "report/moves/level_chart.h"
#include "report/moves/whatif.h"

static const double TELLING_EARLY = 0.25; /* of the failures */

static void describe_fit(Buffer *text, const Fit *fit, const Version *level)
{
    if (fit->status == STATUS_NO_MOVES)
        buffer_printf(text,
                      "No moves recorded: there is no moves_used or moves_left for its wins.");
    else if (fit->status == STATUS_FEW && !level->moves.attempt_count)
        buffer_printf(text, "Too little data: no attempts are counted.");
    else if (fit->status == STATUS_FEW)
        buffer_printf(text, "Too little data: %s. Its forecast leans on the other levels.",
                      text_counted(level->moves.win_count, "win").text);
    else if (fit->status == STATUS_FAILED)
        buffer_printf(text, "No curve fits the wins: the search did not converge.");
    else if (fit->status == STATUS_GOOD)
        buffer_printf(text, "The curve fits the wins well.");
    else if (fit_is_narrow(fit))
        buffer_printf(text, "Poor fit: the wins are bunched more tightly than the curve can be.");
    else
        buffer_printf(text, "Poor fit: the wins do not follow the curve.");
}

char *level_fit_summary(const MoveModel *model, uint32_t version)
{
    const LevelFit *level = &model->levels[version];
    Buffer text = {0};
    if (moves_early_share(model, version) > TELLING_EARLY)
        buffer_printf(&text,
                      "%.0f%% of the failures end short of the limit, and no limit gains them. ",
                      100 * moves_early_share(model, version));
    describe_fit(&text, &level->fit, &model->slice->versions[version]);
    if (level->randomness > 0.5)
        buffer_printf(&text, " Its moves vary more than on %.0f%% of levels (scale %.2f).",
                      floor(100 * level->randomness), level->fit.scale);
    else if (level->randomness < 0.5)
        buffer_printf(&text, " Its moves vary less than on %.0f%% of levels (scale %.2f).",
                      floor(100 * (1 - level->randomness)), level->fit.scale);
    return buffer_release(&text);
}

static void add_fact(Page *page, const char *name, const char *title, ColumnKind kind,
                     double number)
{
    if (isfinite(number))
        page_fact(page, (Column){name, title, .kind = kind}, value_number(number));
}

static void add_share(Page *page, const char *name, const char *title, int64_t part,
                      const Version *level)
{
    if (level->all_attempts)
        page_fact(page, (Column){name, title, "of all attempts", .kind = KIND_RATE},
                  value_number((double)part / (double)level->all_attempts));
}

static void add_facts(Page *page, const MoveModel *model, uint32_t version, double target)
{
    const Slice *slice = model->slice;
    const Version *level = &slice->versions[version];
    add_fact(page, "move_limit", "Limit", KIND_COUNT, level->limit ? (double)level->limit : NAN);
    add_fact(page, "attempts", "Attempts", KIND_COUNT, (double)level->moves.attempt_count);
    if (slice->has.players)
        add_fact(page, "players", "Players", KIND_COUNT, (double)level->moves.player_count);
    add_fact(page, "completion_rate", "Completion", KIND_RATE, slice_rate(slice, version));
    add_fact(page, "attempts_per_win", "Attempts per win", KIND_NUMBER,
             1 / slice_rate(slice, version));
    if (level->quits)
        add_share(page, "quit_share", "Quit", level->quits, level);
    if (slice->has.boosters)
        add_share(page, "booster_share", "With boosters", level->boosted.attempts, level);
    if (slice->has.extra_moves)
        add_share(page, "bought_share", "With bought moves", level->bought.attempts, level);
    if (!isnan(moves_fast_bots(model, version)))
        page_fact(page,
                  (Column){"bot_moves", "Fastest 5% of bots", slice_unit_name(slice), KIND_NUMBER,
                           .decimals = 1},
                  value_number(moves_fast_bots(model, version)));
    if (model->levels[version].bots && level->limit)
        add_fact(page, "bot_rate", "Bots at this limit", KIND_RATE,
                 moves_bots_rate(model, version, level->limit));
    add_fact(page, "target", "Target", KIND_RATE, target);
    char *summary = level_fit_summary(model, version);
    page_text(page, STYLE_PLAIN, "%s", summary);
    free(summary);
}

static void add_forecast(Page *page, const MoveModel *model, uint32_t version, int limit,
                         bool by_skill)
{
    const Forecast forecast = moves_forecast(model, version, limit, SKILL_ALL);
    if (forecast.basis == BASIS_NONE || limit <= 0)
        return;
    Table *table = whatif_table(by_skill, true);
    table->columns[0].optional = true;
    whatif_add(table, model, version, limit, by_skill);
    page_section(page, "forecast", "Forecast, with its 90% interval");
    page_table(page, table);
    if (*forecast_caveat(forecast))
        page_text(page, STYLE_DIM, "%s", forecast_caveat(forecast));
    if (forecast.basis != BASIS_OBSERVED)
        page_text(page, forecast.trust.state == TRUST_DOUBTFUL ? STYLE_WARNING : STYLE_DIM,
                  "The forecast is %s. %s", trust_name(forecast.trust).text,
                  trust_reason(forecast.trust));
}

static void add_cost(Page *page, const MoveModel *model, const Journey *journey, uint32_t version,
                     int limit)
{
    if (!journey || limit == moves_limit(model, version) || !model->slice->versions[version].live)
        return;
    const LimitCost cost = limit_cost(model, journey, version, limit, (Prices){0});
    char *sentence = cost_describe(journey, &cost);
    page_section(page, "cost", NULL);
    page_text(page, STYLE_PLAIN, "%s", sentence);
    free(sentence);
}

static void add_chart(Page *page, const char *name, const char *title, Chart *chart)
{
    if (chart) {
        page_section(page, name, title);
        page_chart(page, chart);
    }
}

static bool has_other_versions(const Slice *slice, uint32_t version)
{
    const Version *level = &slice->versions[version];
    return (version > 0 && level[-1].level == level->level) ||
           (version + 1 < slice->version_count && level[1].level == level->level);
}

static Page *titled_page(const Slice *slice, uint32_t version)
{
    const char *label = slice_attribute(slice, version, "label");
    Buffer title = {0};
    buffer_printf(&title, "Level %s", slice_level_id(slice, version));
    if (has_other_versions(slice, version))
        buffer_printf(&title, " · version %s", slice->versions[version].name);
    if (label)
        buffer_printf(&title, " · %s", label);
    Page *page = page_new(buffer_text(&title));
    buffer_free(&title);
    return page;
}

/* What the page tells besides the moves; each may be NULL. */
typedef struct {
    const Targets *targets;
    const Problems *problems;
    const Journey *journey;
} Context;

static Page *build_page(const MoveModel *model, Context context, uint32_t version, int new_limit,
                        bool by_skill)
{
    static const char *const GROUPS[] = {"Weak players", "Middle players", "Strong players"};
    Page *page = titled_page(model->slice, version);
    Chart *chart = level_chart(model, version, new_limit, SKILL_ALL);
    page->main = chart ? "histogram" : "level";
    page_section(page, "level", NULL);
    if (context.problems)
        detail_add_problems(page, context.problems, model->slice, version);
    add_facts(page, model, version, context.targets ? context.targets->of[version].rate : NAN);
    add_chart(page, "histogram", NULL, chart);
    add_forecast(page, model, version, new_limit, by_skill);
    add_cost(page, model, context.journey, version, new_limit);
    for (int skill = SKILL_WEAK; by_skill && skill < SKILL_ALL; skill++)
        add_chart(page, forecast_skill_name((Skill)skill), GROUPS[skill],
                  level_chart(model, version, new_limit, (Skill)skill));
    if (model->levels[version].fit.exists)
        add_chart(page, "bots", "Bot playtests", level_bots_chart(model, version));
    return page;
}

Page *level_page(const MoveModel *model, uint32_t version, int new_limit, bool by_skill)
{
    return build_page(model, (Context){0}, version, new_limit, by_skill);
}

Page *level_page_in_full(const Engine *engine, uint32_t version, int new_limit, bool by_skill)
{
    const Context context = {engine_targets(engine), engine_problems(engine),
                             engine_journey(engine)};
    return build_page(engine_moves(engine), context, version, new_limit, by_skill);
}
