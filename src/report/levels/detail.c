#include "report/levels/detail.h"

#include "base/stats.h"
#include "data/counts/churn.h"
#include "report/data/summary_notes.h"
#include "report/tuning/problems.h"

/* "of 1,204 attempts" stands beside the share. It is left out if the data cannot give it. */
static void add_share(Page *page, bool known, const char *name, const char *title, int64_t part,
                      int64_t whole, const char *noun)
{
    if (!known)
        return;
    char *remark = text_format("of %s %s", text_count(whole).text, noun);
    page_fact(page, (Column){name, title, remark, .kind = KIND_RATE},
              value_number(stats_ratio(part, whole)));
    free(remark);
}

static void add_rates(Page *page, const Slice *slice, uint32_t v, Target target)
{
    const Version *level = &slice->versions[v];
    const Support has = slice->has;
    const bool aid = !has.summary && (has.boosters || has.extra_moves);
    const bool unaided = level->unaided.attempts == level->moves.attempt_count &&
                         level->unaided.wins == level->moves.win_count;
    const Label attempts =
        text_label("of %s", text_counted(level->moves.attempt_count, "attempt").text);
    page_fact(page, (Column){"completion_rate", "Completion", attempts.text, .kind = KIND_RATE},
              value_number(slice_rate(slice, v)));
    const Label band = target.low < target.high ? target_describe(target) : (Label){""};
    if (!isnan(target.rate))
        page_fact(page,
                  (Column){"target", "Target", *band.text ? band.text : NULL, .kind = KIND_RATE},
                  value_number(target.rate));
    add_share(page, has.failures && level->first_try.attempts, "first_attempt_rate",
              "Won at first attempt", level->first_try.wins, level->first_try.attempts, "attempts");
    add_share(page, has.failures && aid && !unaided, "unaided_rate", "Won without aid",
              level->unaided.wins, level->unaided.attempts, "attempts");
    add_share(page, has.failures && aid && has.boosters, "boosted_rate", "Won with boosters",
              level->boosted.wins, level->boosted.attempts, "attempts");
    add_share(page, has.failures && aid && has.extra_moves, "bought_rate", "Won on bought moves",
              level->bought.wins, level->bought.attempts, "attempts");
}

static const char *moves_left_title(const Slice *slice)
{
    return slice->unit == UNIT_SECONDS ? "Seconds left on a win" : "Moves left on a win";
}

/* A summary counts these, and not the players who made them. */
static void add_spending(Page *page, bool known, const char *name, int64_t count,
                         const Version *level)
{
    if (known)
        page_fact(page,
                  (Column){name, text_capitalised(name).text, "in 100 attempts", KIND_NUMBER,
                           .decimals = 1},
                  value_number(100 * stats_ratio(count, level->all_attempts)));
}

static void add_endings(Page *page, const Slice *slice, const Version *level)
{
    const Support has = slice->has;
    if (has.moves && level->limit)
        page_fact(page,
                  (Column){"moves_left", moves_left_title(slice), "on average", KIND_NUMBER,
                           .decimals = 1},
                  value_number(moves_left(level).mean));
    add_share(page, has.goal_left, "near_misses", "Near misses", level->near_misses,
              level->goals_known, "failures");
    add_share(page, level->quits, "quits", "Quit", level->quits, level->all_attempts, "attempts");
    add_share(page, has.players && has.boosters, "boosting", "Players who boosted",
              level->boosting_players, level->reached, "players");
    add_share(page, has.players && has.extra_moves, "buying", "Players who bought",
              level->buying_players, level->reached, "players");
    add_spending(page, has.summary && has.extra_moves, "purchases", level->bought.attempts, level);
    add_spending(page, has.summary && has.boosters, "boosters", level->boosted.attempts, level);
    if (churn_is_known(slice))
        page_fact(page,
                  (Column){"churn", "Players who left",
                           text_label("of %s players", text_count(level->reached).text).text,
                           .kind = KIND_RATE},
                  value_number(churn_share(slice, level)));
}

static void add_shortcomings(Page *page, const Slice *slice)
{
    const Support has = slice->has;
    if (has.summary) {
        page_section(page, "missing", NULL);
        page_text(page, STYLE_DIM, "%s", no_histogram_reason(slice));
        return;
    }
    const char *missing[] = {has.players ? NULL : "player", has.times ? NULL : "time",
                             has.moves ? NULL : "moves_used", has.boosters ? NULL : "boosters",
                             has.goal_left ? NULL : "goal_left"};
    Buffer names = {0};
    for (size_t i = 0; i < COUNT_OF(missing); i++)
        if (missing[i])
            buffer_printf(&names, "%s%s", names.length ? ", " : "", missing[i]);
    if (names.length) {
        page_section(page, "missing", NULL);
        page_text(page, STYLE_DIM, "More detail would need these columns: %s.",
                  buffer_text(&names));
    }
    buffer_free(&names);
}

/* Bars of each count's share, at `first`, `first` + 1, ...; NULL if all are 0. Frees the counts. */
static Chart *share_chart(const char *x_title, const char *y_title, double *counts, int size,
                          int first)
{
    double total = 0;
    int used = 0;
    for (int i = 0; i < size; i++) {
        total += counts[i];
        used = counts[i] > 0 ? i + 1 : used;
    }
    double *x = NEW(double, used);
    for (int i = 0; i < used; i++) {
        x[i] = first + i;
        counts[i] /= total;
    }
    Chart *chart = used ? chart_new(NULL, (Axis){x_title, .kind = AXIS_WHOLE},
                                    (Axis){y_title, .kind = AXIS_PERCENT})
                        : NULL;
    if (chart)
        chart_add(chart, (Series){SERIES_BARS, NULL, STYLE_DATA, used, .x = x, .y = counts});
    free(x);
    free(counts);
    return chart;
}

static void add_attempts_chart(Page *page, const Version *level)
{
    double *counts = NEW(double, ATTEMPTS_CAP);
    for (int tries = 1; tries <= ATTEMPTS_CAP; tries++)
        counts[tries - 1] = level->tries[tries];
    const Label title =
        level->tries[ATTEMPTS_CAP]
            ? text_label("attempts to pass (the last bar: %d or more)", ATTEMPTS_CAP)
            : text_label("attempts to pass");
    Chart *chart = share_chart(title.text, "share of players who passed", counts, ATTEMPTS_CAP, 1);
    if (chart)
        page_section(page, "attempts", "Attempts needed to pass");
    page_chart(page, chart);
}

static void add_moves_left_chart(Page *page, const Slice *slice, const Version *level)
{
    double *counts = NEW(double, level->limit + 1);
    for (int moves = 0; level->limit && moves < MIN(level->moves.size, level->limit + 1); moves++)
        counts[level->limit - moves] = histogram_at(&level->moves, moves).wins;
    Chart *chart = share_chart(text_label("%s left", slice_unit_name(slice)).text, "share of wins",
                               counts, level->limit + 1, 0);
    if (chart)
        page_section(page, "moves_left", moves_left_title(slice));
    page_chart(page, chart);
}

char *detail_describe_problem(const Problem *problem, const Slice *slice, bool advise)
{
    return text_format("%s: %s.%s%s", text_capitalised(problem_kind_name(problem->kind)).text,
                       problem_evidence(problem, slice).text, advise ? " " : "",
                       advise ? problem_advice(problem, slice) : "");
}

void detail_add_problems(Page *page, const Problems *problems, const Slice *slice, uint32_t version)
{
    for (const Problem *problem = NULL; (problem = problems_of(problems, version, problem));) {
        char *text = detail_describe_problem(problem, slice, true);
        page_text(page, STYLE_BAD, "%s", text);
        free(text);
    }
}

Page *detail_page(const MoveModel *model, const Targets *targets, const Problems *problems,
                  uint32_t version)
{
    const Slice *slice = model->slice;
    const Version *level = &slice->versions[version];
    const char *label = slice_attribute(slice, version, "label");
    Buffer title = {0};
    buffer_printf(&title, "Level %s%s%s", slice_level_id(slice, version), label ? " · " : "",
                  label ? label : "");
    if (level->limit)
        buffer_printf(&title, " · %d %s", level->limit, slice_unit_name(slice));
    Page *page = page_new(buffer_text(&title));
    buffer_free(&title);

    page_section(page, "detail", NULL);
    detail_add_problems(page, problems, slice, version);
    add_rates(page, slice, version, targets->of[version]);
    add_endings(page, slice, level);
    add_attempts_chart(page, level);
    add_moves_left_chart(page, slice, level);
    add_shortcomings(page, slice);
    return page;
}
