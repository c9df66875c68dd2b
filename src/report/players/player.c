#include "report/players/player.h"

#include "base/buffer.h"
#include "players/explain/cohorts.h"
#include "report/players/factors.h"
#include "report/players/findings.h"
#include "report/players/meanings.h"
#include "report/players/prospects.h"

/* The levels that the chart shows: two columns each at 80x24. The tables have them all. */
enum { CHARTED_PLAYED = 14, CHARTED_AHEAD = 7 };

/* One level of a player's, played or ahead. */
typedef struct {
    uint32_t version;
    Pair pair; /* with no attempts for a level ahead */
    Prediction prediction;
} Stop;

typedef struct {
    Stop *stops;
    size_t played, count; /* those played come first */
} Timeline;

static Timeline timeline_of(const Slice *slice, const Learner *predictor, uint32_t player,
                            int ahead)
{
    Pair *history = NEW(Pair, pairs_observed(&slice->pairs, player));
    size_t played = pairs_history(&slice->pairs, player, history);
    Timeline timeline = {NEW(Stop, played + slice->live_count), played, played};
    for (size_t i = 0; i < played; i++)
        timeline.stops[i] = (Stop){history[i].version, .pair = history[i]};

    uint32_t next = cohorts_next_place(slice, history, played);
    for (uint32_t i = 0; i < slice->live_count && timeline.count < played + ahead; i++) {
        uint32_t place = slice->versions[slice->live[i]].position;
        if (place >= next && !cohorts_has_passed(slice, history, played, place))
            timeline.stops[timeline.count++].version = slice->live[i];
    }
    free(history);

    Profile *profile = model_profile(predictor->model, &predictor->training, player);
    for (Stop *stop = timeline.stops; stop < timeline.stops + timeline.count; stop++)
        stop->prediction = model_predict(predictor->model, profile, stop->version);
    free(profile);
    return timeline;
}

static void add_skill(Page *page, const Insights *insights, uint32_t player)
{
    const Factors *factors = insights->factors;
    const bool judged = insights_can_judge(insights, OF_PLAYERS, player);
    if (!judged)
        page_text(page, STYLE_WARNING, "Too few levels to judge: that takes %u.",
                  insights->least_levels);
    page_fact(page,
              (Column){"percentile", "Better than", judged ? "of the players" : "as a rough guess",
                       .kind = KIND_RATE},
              value_number(insights->percentiles[player]));
    page_fact(page,
              (Column){"observed", factors_counts_all(insights) ? "Levels played" : "Levels passed",
                       .kind = KIND_COUNT},
              value_number(factors->players.observed[player]));
    page_fact(page, (Column){"attempts", "So far", "attempts to pass", .kind = KIND_NUMBER},
              value_number(factors->players.attempts[player]));
    page_fact(page,
              (Column){"predicted", "Whole game", "if they played it all", .kind = KIND_NUMBER},
              value_number(factors->skill[player]));
}

/* The groups that the player is in. The bare factors are for programs to read. */
static void add_factors(Page *page, const Insights *insights, uint32_t player)
{
    const Factors *factors = insights->factors;
    Buffer values = {0};
    Label room;
    for (int parameter = 0; parameter <= factors->factors; parameter++)
        buffer_printf(
            &values, "%s%s %s", parameter ? "  " : "", parameter_name(parameter).text,
            value_format(value_number(factors_column(&factors->players, parameter)[player]),
                         &(Column){.kind = KIND_NUMBER}, &room));
    page_fact(page, (Column){"factors", "Factors", .kind = KIND_TEXT, .for_programs = true},
              value_text(buffer_text(&values)));
    buffer_free(&values);
    if (factors->drift)
        page_fact(
            page,
            (Column){"drift", "Drift", "below 0 improves faster than others", .kind = KIND_NUMBER},
            value_number(factors->drift[player]));
    char *groups = findings_of_player(insights, player);
    if (*groups)
        page_text(page, STYLE_PLAIN, "%s", groups);
    free(groups);
}

static void add_meanings(Page *page, const Insights *insights, uint32_t player)
{
    const Factors *factors = insights->factors;
    page_section(page, "parameters", "The model's numbers for this player");
    for (int parameter = 0; parameter <= factors->factors; parameter++) {
        const Label name = parameter_name(parameter);
        char *meaning = meaning_brief(insights, OF_PLAYERS, parameter);
        page_fact(page, (Column){name.text, meaning, .kind = KIND_NUMBER},
                  value_number(factors_column(&factors->players, parameter)[player]));
        free(meaning);
    }
}

static Chart *timeline_chart(const Slice *slice, const Timeline *timeline)
{
    size_t skipped = timeline->played - MIN(timeline->played, CHARTED_PLAYED);
    size_t played = timeline->played - skipped;
    size_t count = played + MIN(timeline->count - timeline->played, CHARTED_AHEAD);
    const char **ids = NEW(const char *, count);
    double *predicted = NEW(double, 5 * count), *won = predicted + count, *unwon = won + count;
    double *low = unwon + count, *high = low + count;
    for (size_t i = 0; i < count; i++) {
        const Stop *stop = &timeline->stops[skipped + i];
        ids[i] = slice_level_id(slice, stop->version);
        predicted[i] = stop->prediction.attempts;
        const Interval likely = prediction_interval(stop->prediction);
        low[i] = likely.low;
        high[i] = fmin(likely.high, ATTEMPTS_CAP);
        won[i] = pair_target(stop->pair);
        unwon[i] = stop->pair.wins ? NAN : fmin(stop->pair.attempts, ATTEMPTS_CAP);
    }
    Chart *chart = chart_new(NULL, (Axis){"level", .labels = ids, .label_count = count},
                             (Axis){"attempts to pass", AXIS_LOG, .from_zero = true, .base = 1});
    chart_add(chart, (Series){SERIES_POINTS, "passed", STYLE_STRONG, played, .y = won,
                              .mark = GLYPH_BULLET, .peaks = true,
                              .help = "the attempts that the player took to pass the level"});
    if (!isnan(stats_mean(unwon, played)))
        chart_add(chart, (Series){SERIES_POINTS, "not passed", STYLE_BAD, played, .y = unwon,
                                  .mark = GLYPH_TIMES, .peaks = true,
                                  .help = "their attempts at a level that they have not passed"});
    chart_add(chart, (Series){SERIES_BAND, "likely", STYLE_TARGET, count, .low = low, .high = high,
                              .help = "9 times in 10, a player like this needs so many"});
    chart_add(chart, (Series){SERIES_LINE, "expected", STYLE_FIT, count, .y = predicted,
                              .mark = GLYPH_ACROSS, .help = "what such a player needs on average"});
    if (count > played)
        chart_rule(chart, (Rule){"now", played - 0.5, STYLE_ACCENT, .dotted = true});
    free(predicted);
    free(ids);
    return chart;
}

/* Intervals are worked out only for the rows that are shown. */
typedef struct {
    const Slice *slice;
    const Stop *stops;
    int stuck;
} Stretch;

enum { LEVEL, ACTUAL, WINS, ATTEMPTS, LOW, HIGH, STUCK };

static Value read_stop(const void *source, size_t row, size_t column)
{
    const Stretch *stretch = source;
    const Stop *stop = &stretch->stops[row];
    switch (column) {
    case LEVEL:
        return value_text(slice_level_id(stretch->slice, stop->version));
    case ACTUAL:
        return value_number(stop->pair.attempts);
    case WINS:
        return value_number(stop->pair.wins);
    case ATTEMPTS:
        return value_number(stop->prediction.attempts);
    case LOW:
        return value_number(prediction_interval(stop->prediction).low);
    case HIGH:
        return value_number(prediction_interval(stop->prediction).high);
    default:
        return value_number(prediction_stuck(stop->prediction, stretch->stuck));
    }
}

static Table *stops_table(const Slice *slice, const Stop *stops, size_t count, bool ahead,
                          int stuck)
{
    static const Column COLUMNS[] = {
        {"level", "level", "the level's id", .kind = KIND_ID},
        {"actual", "took", "attempts made, up to the first win", .kind = KIND_COUNT},
        {"wins", "wins", "0 if the level was not won", .kind = KIND_COUNT},
        {"attempts", "expected", "attempts to pass, as predicted", .kind = KIND_NUMBER},
        {"low", "low", "of a 90% interval", .kind = KIND_COUNT},
        {"high", "high", "of a 90% interval", .kind = KIND_COUNT},
    };
    Stretch *stretch = NEW(Stretch, 1);
    Table *table = table_over(COLUMNS, COUNT_OF(COLUMNS), count, read_stop, stretch);
    *stretch = (Stretch){slice, table_own(table, COPY(Stop, stops, count)), stuck};
    table_own(table, stretch);
    table->columns[ACTUAL].optional = table->columns[WINS].optional = ahead;
    Label title = text_label("over %d", stuck);
    table_add_column(table,
                     (Column){"stuck", title.text, "the chance of needing more attempts than that",
                              KIND_RATE, .optional = !ahead});
    return table;
}

Page *player_page(const Insights *insights, const Learner *predictor, const Prospects *prospects,
                  uint32_t player, const Request *request)
{
    const Slice *slice = insights->slice;
    char *title = text_format("Player %s", names_get(&slice->game->players, player));
    Page *page = page_new(title);
    free(title);
    page_section(page, "player", NULL);
    add_skill(page, insights, player);
    if (prospects)
        prospect_add_facts(page, prospects, player);
    add_factors(page, insights, player);

    Timeline timeline = timeline_of(slice, predictor, player, request->ahead);
    page_section(page, "attempts", NULL);
    page_chart(page, timeline_chart(slice, &timeline));
    page_section(page, "ahead", "The levels ahead");
    if (timeline.count == timeline.played)
        page_text(page, STYLE_DIM, "This player has no levels left.");
    else
        page_table(page, stops_table(slice, timeline.stops + timeline.played,
                                     timeline.count - timeline.played, true, request->stuck));
    add_meanings(page, insights, player);
    page_section(page, "played", "The levels played");
    page_table(page, stops_table(slice, timeline.stops, timeline.played, false, request->stuck));
    page->main = "played";
    free(timeline.stops);
    return page;
}
