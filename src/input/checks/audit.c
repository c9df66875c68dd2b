#include "input/checks/audit.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"

/* A histogram of wins is smooth, so its last bin holds about as many as each of those before it. */
static bool has_spike(const Version *version)
{
    enum { NEIGHBOURS = 3, LEAST_WINS = 10 };
    const double times_too_many = 3, deviations = 4;
    const int limit = version->limit;
    if (limit <= NEIGHBOURS || version->moves.size <= limit)
        return false;
    int64_t highest = 1;
    for (int moves = limit - NEIGHBOURS; moves < limit; moves++)
        highest = MAX(highest, histogram_at(&version->moves, moves).wins);
    const double last = (double)histogram_at(&version->moves, limit).wins, usual = (double)highest;
    return last >= LEAST_WINS && last > times_too_many * usual &&
           last - usual > deviations * sqrt(last + usual);
}

static void find_spikes(const Slice *slice, TextList *findings)
{
    uint32_t count = 0, first = NO_ID;
    for (uint32_t version = slice->version_count; version-- > 0;) {
        if (has_spike(&slice->versions[version])) {
            first = version;
            count++;
        }
    }
    if (count)
        list_add(findings,
                 "Wins spike at the limit on %s, such as level %s. Wins with bought moves may be "
                 "logged as ending at the limit: if a column counts those moves, name it with "
                 "--column extra_moves=NAME.",
                 text_counted(count, "level").text, slice_level_id(slice, first));
}

/* Where there are limits, or no moves, the slice says this itself. */
static void find_only_wins(const Slice *slice, TextList *findings)
{
    bool only_wins = slice->has.moves && !slice->has.limits && slice->attempt_count > 0;
    for (uint32_t version = 0; version < slice->version_count; version++) {
        const Histogram *moves = &slice->versions[version].moves;
        only_wins &= moves->win_count == moves->attempt_count;
    }
    if (only_wins)
        list_add(findings, "Every attempt is a win. That is right for play without a limit; "
                           "otherwise the failures are not logged, and the rates mean nothing.");
}

/* A spreadsheet rounds a long id to 1.23457E+18, and different players become one. */
static void find_rounded_ids(const Names *players, TextList *findings)
{
    for (uint32_t player = 0; player < players->count; player++) {
        const char *id = names_get(players, player);
        double number;
        if (strchr(id, '+') && strchr(id, '.') && text_to_number(id, &number)) {
            list_add(findings,
                     "Player ids such as %s were rounded by a spreadsheet, which merges players. "
                     "Export them as text.",
                     id);
            return;
        }
    }
}

static void find_odd_times(const Slice *slice, TextList *findings)
{
    enum { EARLIEST_YEAR = 1990 };
    if (slice->first_time != TIME_NONE && (slice->first_time < calendar_date(EARLIEST_YEAR, 1, 1) ||
                                           slice->last_time > calendar_now() + 365 * TIME_DAY))
        list_add(findings,
                 "Times run from %s to %s. A device's clock may be wrong, or the column may not "
                 "hold dates.",
                 calendar_format_date(slice->first_time).text,
                 calendar_format_date(slice->last_time).text);
}

static void find_unlisted(const Names *played, const Attributes *table, const char *noun,
                          TextList *findings)
{
    uint32_t count = 0, first = NO_ID;
    for (uint32_t id = played->count; table->ids.count && id-- > 0;) {
        if (names_find(&table->ids, names_get(played, id)) == NO_ID) {
            first = id;
            count++;
        }
    }
    if (count)
        list_add(findings, "The %ss table lacks %s of the telemetry, such as %s.", noun,
                 text_counted(count, noun).text, names_get(played, first));
}

void audit_findings(const Slice *slice, TextList *findings)
{
    const Game *game = slice->game;
    find_only_wins(slice, findings);
    find_spikes(slice, findings);
    find_rounded_ids(&game->players, findings);
    find_odd_times(slice, findings);
    find_unlisted(&game->levels, &game->level_table, "level", findings);
    find_unlisted(&game->players, &game->player_table, "player", findings);
}

static void find_summary_gaps(const Support *has, TextList *gaps)
{
    list_add(gaps, "Without outcome, moves_used and count: no histograms, and a forecast only from "
                   "the summary's own changes of limit.");
    if (!has->limits)
        list_add(gaps, "Without move_limit, here or in the levels table: no forecast at all.");
    if (!has->headcounts)
        list_add(gaps, "Without players: no funnel or churn.");
    else if (!has->leavers)
        list_add(gaps, "Without retained or left: the next level's players show who stayed.");
    list_add(gaps, "Without single attempts by player: no factors, predictions or skill groups.");
}

void audit_gaps(const Slice *slice, TextList *gaps)
{
    const Support *has = &slice->has;
    if (has->summary) {
        find_summary_gaps(has, gaps);
        return;
    }
    const struct {
        bool lacking;
        const char *text;
    } all[] = {
        {!has->moves, "Without moves_used or moves_left: no histograms, and no forecast."},
        {has->moves && !has->limits,
         "Without move_limit, here or in the levels table: the levels count as unlimited."},
        {!has->players, "Without player: no factors, predictions or skill groups."},
        {!has->times, "Without time: no dates, cohorts or churn."},
        {has->moves && !has->boosters, "Without boosters: every attempt counts as unaided."},
        {has->limits && !has->extra_moves,
         "Without extra_moves: only a win past the limit counts as bought."},
        {has->limits && !has->goal_left, "Without goal_left: no near misses."},
    };
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].lacking)
            list_add(gaps, "%s", all[i].text);
}
