#include "report/tuning/episode.h"

#include "report/tuning/change_columns.h"
#include "report/tuning/plan.h"
#include "report/tuning/proposals.h"

static bool changes_limit(const EpisodePlace *place, const Slice *slice)
{
    return place->proposal.limit != slice->versions[place->proposal.version].limit;
}

static Label describe_status(const EpisodePlace *place, const MoveModel *model)
{
    const Proposal *proposal = &place->proposal;
    const char *status = place->unsaved ? "proposed"
                         : proposal->status != PROPOSAL_CHANGE
                             ? proposal_status_name(proposal->status)
                         : changes_limit(place, model->slice) ? "planned"
                                                              : "as today";
    if (proposal->version != place->today)
        return text_label("%s, swapped", status);
    if (propose_is_unreleased(model, proposal->version))
        return text_label("%s, %s", status, proposal_source(model, proposal->version).text);
    return text_label("%s%s", status,
                      changes_limit(place, model->slice) &&
                              proposal->forecast.trust.state == TRUST_DOUBTFUL
                          ? ", doubtful"
                          : "");
}

Table *episode_table(const Episode *episode, const MoveModel *model)
{
    static const Column COLUMNS[] = {
        {"level", "level", "the level that will stand in this place", .kind = KIND_ID},
        {"move_limit", "limit", "its limit today, or a new level's placeholder",
         .kind = KIND_COUNT},
        {"new_limit", "new", "the limit that is proposed or planned", .kind = KIND_COUNT},
        {"target", "target", "the completion rate that is wanted in this place", .kind = KIND_RATE},
        {"old_rate", "today", "the completion rate in this place today", .kind = KIND_RATE},
        {"completion_rate", "after", "the forecast, for the players who reach this place",
         .kind = KIND_RATE},
        {"low", "low", "of the forecast's 90% interval", .kind = KIND_RATE},
        {"high", "high", "of the forecast's 90% interval", .kind = KIND_RATE},
        {"status", "status", "a proposal is not in the plan until you add it", .kind = KIND_TEXT},
    };
    const Slice *slice = model->slice;
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (const EpisodePlace *place = episode->places; place < episode->places + episode->count;
         place++) {
        const Proposal *proposal = &place->proposal;
        TABLE_ADD(table, value_text(slice_level_id(slice, proposal->version)),
                  value_limit(slice->versions[proposal->version].limit),
                  value_limit(changes_limit(place, slice) ? proposal->limit : 0),
                  value_number(proposal->target.rate), value_number(place->today_rate),
                  value_number(proposal->forecast.rate), value_number(proposal->forecast.low),
                  value_number(proposal->forecast.high),
                  value_text(describe_status(place, model).text));
    }
    return table;
}

Chart *episode_chart(const Episode *episode, const Slice *slice)
{
    const size_t count = episode->count;
    const char **ids = NEW(const char *, count);
    double *before = NEW(double, 3 * count), *after = before + count, *target = after + count;
    for (size_t i = 0; i < count; i++) {
        const EpisodePlace *place = &episode->places[i];
        ids[i] = slice_level_id(slice, place->proposal.version);
        before[i] = stats_ratio(1, place->today_rate);
        after[i] = stats_ratio(1, place->proposal.forecast.rate);
        target[i] = stats_ratio(1, place->proposal.target.rate);
    }
    Chart *chart = chart_new(
        NULL, (Axis){"level", AXIS_WHOLE, .labels = ids, .label_count = count},
        (Axis){"attempts per win: higher is harder", AXIS_LOG, .from_zero = true, .base = 1});
    chart_add(chart,
              (Series){SERIES_LINE, "today", STYLE_DATA, count, .y = before, .mark = GLYPH_DASHES,
                       .help = "the curve with today's limits and order"});
    chart_add(chart,
              (Series){SERIES_LINE, "after", STYLE_PLAN, count, .y = after, .mark = GLYPH_ACROSS,
                       .help = "the forecast with the new limits and swaps"});
    if (!isnan(stats_mean(target, count)))
        chart_add(chart, (Series){SERIES_POINTS, "target", STYLE_TARGET, count, .y = target,
                                  .mark = GLYPH_RING, .peaks = true,
                                  .help = "what is wanted in each place"});
    free(before);
    free(ids);
    return chart;
}

char *episode_describe_place(const EpisodePlace *place, const MoveModel *model)
{
    const Proposal *proposal = &place->proposal;
    const char *level = slice_level_id(model->slice, proposal->version);
    if (proposal->version != place->today) {
        const double unmoved =
            propose_forecast(
                model, proposal->version,
                proposal->limit ? proposal->limit : moves_limit(model, proposal->version), 0)
                .rate;
        return text_format("Level %s takes the place of %s: %s here, %s where it stands today.",
                           level, slice_level_id(model->slice, place->today),
                           text_percent(proposal->forecast.rate).text, text_percent(unmoved).text);
    }
    if (proposal->status == PROPOSAL_OUT_OF_REACH)
        return text_format(
            "Level %s cannot reach its target within the largest change. Try a swap.", level);
    if (proposal->status != PROPOSAL_CHANGE)
        return proposal_describe(proposal, model);
    return plan_describe_forecast(level, proposal->forecast.trust);
}
