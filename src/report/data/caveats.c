#include "report/data/caveats.h"

#include "base/memory.h"
#include "base/stats.h"
#include "data/versions/catalogue.h"
#include "report/data/left_out.h"
#include "report/data/summary_notes.h"

#define MIDWAY_SHARE 0.2  /* of the players */
#define UNLIKELY_RUN 1e-6 /* of wins, even with a few more moves */
#define EARLY_SHARE 0.5   /* of the failures */

/* "Level 12" or "Level 12 (and 3 more)", for the caller to free. */
static char *subject_of(const Slice *slice, const Finding *finding)
{
    const char *id = names_get(&slice->levels, finding->level);
    char *subject = finding->count > 1 ? text_format("Level %s (and %s more)", id,
                                                     text_count(finding->count - 1).text)
                                       : text_format("Level %s", id);
    text_clean(subject);
    return subject;
}

static void warn_of(TextList *warnings, const Slice *slice, const Finding *finding,
                    const char *format, ...) PRINTF_LIKE(4, 5);
static void warn_of(TextList *warnings, const Slice *slice, const Finding *finding,
                    const char *format, ...)
{
    if (!finding->count)
        return;
    Buffer rest = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&rest, format, arguments);
    va_end(arguments);
    char *subject = subject_of(slice, finding);
    list_add(warnings, "%s: %s", subject, buffer_text(&rest));
    free(subject);
    buffer_free(&rest);
}

static Finding find_undated(const Slice *slice)
{
    Finding finding = {0};
    for (uint32_t i = 1, noted = NO_ID; !slice->has.times && i < slice->live_count; i++) {
        const uint32_t level = slice->versions[slice->live[i]].level;
        if (level == slice->versions[slice->live[i - 1]].level && level != noted)
            finding_note(&finding, noted = level, 0, 0);
    }
    return finding;
}

/* Bonus moves in the moves left, or an allowance taken for moves used, make such versions. */
static Finding find_unfailing(const Slice *slice)
{
    Finding finding = {0};
    for (uint32_t i = 1, noted = NO_ID; slice->has.failures && i < slice->live_count; i++) {
        const Version *a = &slice->versions[slice->live[i - 1]],
                      *b = &slice->versions[slice->live[i]];
        const bool second = histogram_rate(&b->moves) == 1;
        const Version *easy = second ? b : a, *other = second ? a : b;
        if (a->level == b->level && a->level != noted && a->limit != b->limit &&
            histogram_rate(&easy->moves) == 1 &&
            pow(histogram_rate(&other->moves), (double)easy->moves.attempt_count) < UNLIKELY_RUN)
            finding_note(&finding, noted = a->level, easy->limit, other->limit);
    }
    return finding;
}

static void warn_of_limits(TextList *warnings, const Slice *slice, const Catalogue *catalogue)
{
    const char *unit = slice_unit_name(slice);
    const char *column = slice->unit == UNIT_SECONDS ? "time_limit" : "move_limit";
    const Finding *mixed = &catalogue->periods.mixed, *overruled = &catalogue->overruled;
    const Finding undated = find_undated(slice), unfailing = find_unfailing(slice);
    const char *other = slice->unit == UNIT_SECONDS ? "moves" : "seconds";
    warn_of(warnings, slice, &catalogue->foreign,
            "the limit is in %s, so there is no histogram or forecast in %s. Use --unit %s, or "
            "give %s if there is one too.",
            other, unit, other, column);
    warn_of(warnings, slice, &catalogue->periods.split,
            "the failures show a change of limit that was not logged, so the level is split "
            "into versions by date.");
    warn_of(warnings, slice, mixed,
            "failures pile up at %d %s as well as at the limit of %d. If the limit changed, the "
            "rate and the forecast mix two versions: log %s with each attempt.",
            mixed->other, unit, mixed->limit, column);
    warn_of(warnings, slice, overruled,
            "the levels table gives a limit of %d, but the attempts were played with %d, which "
            "is used.",
            overruled->other, overruled->limit);
    warn_of(warnings, slice, &catalogue->periods.guessed,
            "no limit is known, so it is taken to be the slowest win, %d %s. Give %s in the "
            "levels table (--levels).",
            catalogue->periods.guessed.limit, unit, column);
    warn_of(warnings, slice, &catalogue->periods.doubted,
            "the levels table gives a limit of %d, but the wins end at %d %s. If the table is out "
            "of date, so are the rate and the forecast.",
            catalogue->periods.doubted.limit, catalogue->periods.doubted.other, unit);
    warn_of(warnings, slice, &unfailing,
            "nobody fails with a limit of %d while many do with %d, so these may be one version, "
            "and both rates wrong. Log %s, and check that moves left hold no bonus.",
            unfailing.limit, unfailing.other, column);
    warn_of(warnings, slice, &undated,
            "without a time column or a levels table, which version is live cannot be told, so "
            "all are listed.");
}

static void warn_of_failures(TextList *warnings, const Slice *slice, const Setups *setups)
{
    int64_t early = 0, failures = 0;
    for (uint32_t v = 0; slice->has.limits && v < slice->version_count; v++) {
        const Version *version = &slice->versions[v];
        for (int i = 0; version->limit && i < version->moves.bin_count; i++) {
            const MoveBin bin = version->moves.bins[i];
            early += bin.move < version->limit ? bin.fails : 0;
            failures += bin.fails;
        }
    }
    const double share = stats_ratio((double)early, (double)failures);
    if (!slice->has.failures)
        list_add(warnings,
                 "Only wins are logged, so there is no observed completion rate, and forecasts "
                 "rest on the shape of the wins alone.");
    else if (!setups->failures && !slice->has.moves && !slice->filter.count_quits &&
             slice->attempt_count)
        list_add(warnings, "No attempt failed. If failures are not logged, the completion "
                           "rates mean nothing.");
    else if (share > EARLY_SHARE && !slice->filter.count_quits)
        list_add(
            warnings,
            "%s of the failures end short of the limit, and no change of limit wins them back.",
            text_percent(share).text);
}

static void warn_of_rows(TextList *warnings, const Doubts *doubts)
{
    if (doubts->shared)
        list_add(warnings,
                 "Files overlap: %s with the same player, level and time "
                 "in another file counted once.",
                 text_counted(doubts->shared, "attempt").text);
    if (doubts->shared && doubts->repeated)
        list_add(warnings,
                 "If the times are rounded, that loses real attempts: join shards that do not "
                 "overlap into one file, or log an attempt number.");
    if (doubts->unmatched)
        list_add(warnings,
                 "Several files have the same player, level and date (%s), and were added up as "
                 "shards. If they are exports that overlap, import them one at a time.",
                 text_counted(doubts->unmatched, "time").text);
    if (doubts->repeated)
        list_add(warnings,
                 "Possible duplicates, all counted: %s with the same player, level and time as "
                 "another in the same file.",
                 text_counted(doubts->repeated, "row").text);
    if (doubts->impossible)
        list_add(warnings, "Set aside: %s with more moves left than the level's limit.",
                 text_counted(doubts->impossible, "row").text);
}

static void warn_of_midway(TextList *warnings, const Slice *slice)
{
    const double share = stats_ratio(slice->midway_players, slice->player_count);
    if (share > MIDWAY_SHARE && slice->filter.since == TIME_NONE && !*slice->filter.group)
        list_add(warnings,
                 "%s of the players' histories start midway, so their earlier tries are missing "
                 "and their first level may look easier than it was.",
                 text_percent(share).text);
}

/* Where a level's limit is neither logged nor in the table, only shares can have revealed it. */
static void warn_of_moves_left(TextList *warnings, const Slice *slice, const Fields *has)
{
    if (!has->moves_left || has->moves || has->logged_limit || slice->unit != UNIT_MOVES)
        return;
    const Setups *setups = &slice->catalogue->setups;
    int64_t revealed = 0, tabled = 0, unknown = 0;
    for (uint32_t level = 0; level < slice->game->levels.count; level++) {
        bool own = false;
        for (uint32_t i = setups->level_starts[level]; i < setups->level_starts[level + 1]; i++)
            own |= setups->items[i].key.limit > 0;
        ++*(own ? &revealed : slice->catalogue->histories.table_limits[level] ? &tabled : &unknown);
    }
    if (revealed)
        list_add(warnings, "The move limits of %s were worked out from the shares of moves left.",
                 text_counted(revealed, "level").text);
    if (tabled)
        list_add(
            warnings,
            "Moves left cannot always show a change of limit, so attempts are taken to have had "
            "the levels table's. If a limit changed, use --since, or log move_limit.");
    if (unknown)
        list_add(warnings,
                 "Moves left say nothing without the limit, which is not known for %s: give "
                 "move_limit in the levels table (--levels).",
                 text_counted(unknown, "level").text);
}

void caveats_add(const Slice *slice, TextList *warnings)
{
    const Catalogue *catalogue = slice->catalogue;
    left_out_warn(slice, warnings);
    summary_warn(slice, warnings);
    if (!slice->attempt_count && catalogue->setups.count)
        list_add(warnings, "No attempt matches the filter.");
    if (catalogue->stray_time != TIME_NONE)
        list_add(warnings,
                 "Some rows are dated as late as %s, long after the rest. They count, but the data "
                 "is taken to end on %s.",
                 calendar_format_date(catalogue->stray_time).text,
                 calendar_format_date(catalogue->end).text);
    warn_of_rows(warnings, &catalogue->setups.doubts);
    warn_of_failures(warnings, slice, &catalogue->setups);
    warn_of_limits(warnings, slice, catalogue);
    warn_of(warnings, slice, &catalogue->unnamed,
            "some rows have no version, and it is not clear which they belong to, so they count "
            "as one of their own. Fill it in, or go by limits alone with --column version=.");
    warn_of_midway(warnings, slice);
    warn_of_moves_left(warnings, slice, &catalogue->setups.has);
}
