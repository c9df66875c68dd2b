#include "report/data/summary_notes.h"

const char *no_histogram_reason(const Slice *slice)
{
    return slice->has.summary
               ? "A summary has no histogram. For one, export the columns level, outcome, "
                 "moves_used and count."
               : "There is no histogram without a moves_used or moves_left column.";
}

const char *no_forecast_reason(const Slice *slice)
{
    if (!slice->has.summary)
        return "No moves_used or moves_left column, so no forecast.";
    return slice->has.limits
               ? "No forecast: the summary has too few changes of limit to learn from. Add a row "
                 "for each level and patch, or export level, outcome, moves_used and count."
               : "No forecast: that needs a move_limit column, with a row for each level and "
                 "patch, or an export of level, outcome, moves_used and count.";
}

const char *no_players_reason(const Slice *slice)
{
    return slice->has.summary
               ? "A summary has no single players. For them, export the columns "
                 "player, level, attempts and wins."
               : "The data has no player column: name one with --column player=NAME.";
}

static void warn_of_stand_ins(const Slice *slice, TextList *warnings)
{
    int64_t unknown = 0;
    uint32_t first = NO_ID;
    for (uint32_t v = slice->version_count; v-- > 0;)
        if (slice->versions[v].all_attempts && !slice->versions[v].moves.attempt_count) {
            first = v;
            unknown++;
        }
    list_add(warnings,
             "The summary has no wins, so %s stand in for them. Whoever won and then stopped "
             "counts as a failure, so the rates are a little low.",
             slice->has.leavers ? "the players who stayed" : "the next level's players");
    if (!unknown)
        return;
    list_add(warnings, "No next level is known for level %s%s, so there is no completion rate.",
             slice_level_id(slice, first),
             unknown > 1 ? text_label(" and %s more", text_count(unknown - 1).text).text : "");
    text_clean(warnings->items[warnings->count - 1]);
}

/* A patch of the whole game gives every level a new row, whether or not the level changed. */
static void warn_of_earlier_patches(const Slice *slice, TextList *warnings)
{
    uint64_t live = 0;
    for (uint32_t v = 0; v < slice->version_count; v++)
        live += slice->versions[v].live ? (uint64_t)slice->versions[v].all_attempts : 0;
    if (2 * live < slice->attempt_count)
        list_add(warnings,
                 "Each level is shown at its latest patch, and those rows hold %.0f%% of the "
                 "attempts. If the patches left the levels alone, --column version= adds them up.",
                 100.0 * (double)live / (double)slice->attempt_count);
}

void summary_warn(const Slice *slice, TextList *warnings)
{
    if (!slice->has.summary)
        return;
    list_add(warnings, "%s Its rates include any boosters and bought moves that it counted.",
             no_histogram_reason(slice));
    if (slice->has.stand_in_wins)
        warn_of_stand_ins(slice, warnings);
    if (slice->game->versions.count)
        warn_of_earlier_patches(slice, warnings);
    if (slice->has.pooled_rows)
        list_add(warnings,
                 "Some levels have several rows, which were added up, so a player or an attempt "
                 "that is in two counts twice. If the rows are patches, say --column version=NAME; "
                 "if they are single players, --column player=NAME; to pick some, --where.");
}
