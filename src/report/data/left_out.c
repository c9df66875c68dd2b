#include "report/data/left_out.h"

#include "data/versions/catalogue.h"

#define NOTABLE_REPLAYS 0.01 /* of the attempts: fewer cannot move a rate by a point */

static double replay_share(const Slice *slice, int64_t replays, int64_t all_attempts)
{
    const Filter *filter = &slice->filter;
    if ((!slice->has.histories && !replays) || filter->first_attempt || filter->last_attempt)
        return NAN;
    return stats_ratio((double)replays,
                       (double)(all_attempts + (filter->count_replays ? 0 : replays)));
}

double left_out_replay_share(const Slice *slice, const Version *version)
{
    return replay_share(slice, version->replays, version->all_attempts);
}

static double game_replay_share(const Slice *slice)
{
    int64_t replays = 0, all_attempts = 0;
    for (uint32_t v = 0; v < slice->version_count; v++) {
        replays += slice->versions[v].replays;
        all_attempts += slice->versions[v].all_attempts;
    }
    return replay_share(slice, replays, all_attempts);
}

static void warn_of_step(const Slice *slice, TextList *warnings)
{
    const GameStep step = slice->step;
    if (step.time == TIME_NONE)
        return;
    list_add(
        warnings, "The whole game got %s on %s, by about %s points. %s",
        step.change > 0 ? "easier" : "harder", calendar_format_date(step.time).text,
        text_fixed(100 * fabs(step.change), 0).text,
        slice->filter.count_outdated
            ? "The rates mix both sides of that step, so they are not today's."
            : "Today's rates count the attempts since that step; --count-outdated counts all.");
}

static void warn_of_carrying(const Slice *slice, TextList *warnings)
{
    int64_t levels = 0;
    for (uint32_t v = 0; v < slice->version_count; v++)
        levels += slice->versions[v].carried > 0;
    if (levels)
        list_add(
            warnings,
            "Few have played %s since the step, so the wins there are estimates: earlier attempts "
            "count too, moved by as much as the other levels moved.",
            text_counted(levels, "level").text);
}

static void warn_of_replays(const Slice *slice, TextList *warnings)
{
    const double share = game_replay_share(slice);
    if (slice->filter.count_replays)
        return;
    if (share >= NOTABLE_REPLAYS)
        list_add(warnings,
                 "%s of the attempts are replays of a level that the player had won. They are left "
                 "out; --count-replays counts them.",
                 text_percent(share).text);
    if (slice->catalogue->setups.unordered)
        list_add(
            warnings,
            "The rows are not in the order of play, so replays cannot be told, and all attempts "
            "count. Log a time or an attempt number.");
}

static void warn_of_players(const Slice *slice, TextList *warnings)
{
    if (slice->cheats.players)
        list_add(warnings,
                 "Set aside: %s (%s) whose wins are impossibly quick on level after level; "
                 "--count-cheats counts them.",
                 text_counted(slice->cheats.players, "player").text,
                 text_counted(slice->cheats.attempts, "attempt").text);
    if (slice->unknown_in_house)
        list_add(warnings,
                 "No attempt is by %s of the in-house players that were named: check the ids.",
                 text_count(slice->unknown_in_house).text);
}

void left_out_warn(const Slice *slice, TextList *warnings)
{
    warn_of_step(slice, warnings);
    warn_of_carrying(slice, warnings);
    warn_of_replays(slice, warnings);
    warn_of_players(slice, warnings);
}

void left_out_facts(const Slice *slice, Page *page)
{
    const double replays = game_replay_share(slice);
    if (replays > 0)
        page_fact(page,
                  (Column){"replay_share", "Replays", "of a level already won", .kind = KIND_RATE},
                  value_number(replays));
    if (slice->cheats.players)
        page_fact(page, (Column){"cheats", "Cheats", "players set aside", .kind = KIND_COUNT},
                  value_number((double)slice->cheats.players));
    if (slice->in_house.players)
        page_fact(page,
                  (Column){"in_house", "In-house players", "counted as playtests only",
                           .kind = KIND_COUNT},
                  value_number((double)slice->in_house.players));
    if (slice->step.time != TIME_NONE)
        page_fact(page,
                  (Column){"step_day", "Game-wide step", "the day on which all levels changed",
                           .kind = KIND_DATE},
                  value_number((double)slice->step.time));
}
