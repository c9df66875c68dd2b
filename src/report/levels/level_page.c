#include "report/levels/level_page.h"

#include "base/buffer.h"
#include "base/stats.h"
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
        buffer_printf(text, "The fit did not converge: its search ended on a bound.");
    else if (fit->status == STATUS_GOOD)
        buffer_printf(text, "Good fit.");
    else if (fit_is_narrow(fit))
        buffer_printf(
            text, "Poor fit: the wins are bunched more tightly than a negative binomial can be.");
    else
        buffer_printf(text, "Poor fit: the wins do not follow a negative binomial.");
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
        buffer_printf(&text, " More random than %.0f%% of this game's levels (scale %.2f).",
                      floor(100 * level->randomness), level->fit.scale);
    else if (level->randomness < 0.5)
        buffer_printf(&text, " Less random than %.0f%% of this game's levels (scale %.2f).",
                      floor(100 * (1 - level->randomness)), level->fit.scale);
    return buffer_release(&text);
}

static void add_fact(Page *page, const char *name, const char *title, ColumnKind kind,
                     double number)
{
    if (isfinite(number))
        page_fact(page, (Column){name, title, .kind = kind}, value_number(number));
}

static void add_facts(Page *page, const MoveModel *model, uint32_t version)
{
    const Slice *slice = model->slice;
    const Version *level = &slice->versions[version];
    const double all = (double)level->all_attempts;
    page_section(page, "level", NULL);
    add_fact(page, "move_limit", "Limit", KIND_COUNT, level->limit ? (double)level->limit : NAN);
    add_fact(page, "attempts", "Attempts", KIND_COUNT, (double)level->moves.attempt_count);
    if (slice->has.players)
        add_fact(page, "players", "Players", KIND_COUNT, (double)level->moves.player_count);
    add_fact(page, "completion_rate", "Completion", KIND_RATE, slice_rate(slice, version));
    add_fact(page, "attempts_per_win", "Attempts per win", KIND_NUMBER,
             1 / slice_rate(slice, version));
    if (level->quits)
        add_fact(page, "quit_share", "Quit", KIND_RATE, (double)level->quits / all);
    if (slice->has.boosters)
        add_fact(page, "booster_share", "With boosters", KIND_RATE,
                 (double)level->boosted.attempts / all);
    if (slice->has.extra_moves)
        add_fact(page, "bought_share", "Bought moves", KIND_RATE,
                 (double)level->bought.attempts / all);
    if (!isnan(moves_fast_bots(model, version)))
        page_fact(page,
                  (Column){"bot_moves", "Fastest 5% of bots", slice_unit_name(slice), KIND_NUMBER,
                           .decimals = 1},
                  value_number(moves_fast_bots(model, version)));
    if (model->levels[version].bots && level->limit)
        add_fact(page, "bot_rate", "Bots at this limit", KIND_RATE,
                 moves_bots_rate(model, version, level->limit));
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

Page *level_page(const MoveModel *model, uint32_t version, int new_limit, bool by_skill)
{
    static const char *const GROUPS[] = {"Weak players", "Middle players", "Strong players"};
    const Slice *slice = model->slice;
    const char *label = slice_attribute(slice, version, "label");
    Buffer title = {0};
    buffer_printf(&title, "Level %s", slice_level_id(slice, version));
    if (has_other_versions(slice, version))
        buffer_printf(&title, " · version %s", slice->versions[version].name);
    if (label)
        buffer_printf(&title, " · %s", label);
    Page *page = page_new(buffer_text(&title));
    buffer_free(&title);

    Chart *chart = level_chart(model, version, new_limit, SKILL_ALL);
    page->main = chart ? "histogram" : "level";
    add_facts(page, model, version);
    add_chart(page, "histogram", NULL, chart);
    add_forecast(page, model, version, new_limit, by_skill);
    for (int skill = SKILL_WEAK; by_skill && skill < SKILL_ALL; skill++)
        add_chart(page, forecast_skill_name((Skill)skill), GROUPS[skill],
                  level_chart(model, version, new_limit, (Skill)skill));
    if (model->levels[version].fit.exists)
        add_chart(page, "bots", "Bot playtests", level_bots_chart(model, version));
    return page;
}
