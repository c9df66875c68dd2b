#include "report/game/last_week.h"

#include "report/game/anchors.h"
#include "report/game/trust.h"
#include "tuning/last_week.h"

enum { MOST_NAMED = 6 };

static double completion(const Slice *slice)
{
    double wins = 0, attempts = 0;
    for (uint32_t v = 0; v < slice->version_count; v++) {
        wins += (double)slice->versions[v].moves.win_count;
        attempts += (double)slice->versions[v].moves.attempt_count;
    }
    return slice->has.failures ? stats_ratio(wins, attempts) : NAN;
}

static void add_play(Page *page, const Slice *slice, const Slice *before, const Slice *week)
{
    const bool players = slice->has.players;
    const double count = players ? week->player_count : (double)week->attempt_count;
    const double earlier = players ? before->player_count : (double)before->attempt_count;
    Buffer text = {0};
    buffer_printf(&text, "%s", text_counted((int64_t)count, players ? "player" : "attempt").text);
    if (last_week_has_peer(slice) && earlier > 0)
        buffer_printf(&text, ", %s%% on the week before",
                      text_change(100 * (count / earlier - 1), 0).text);
    if (!isnan(completion(week) + completion(before)))
        buffer_printf(&text, "; completion %s → %s", text_percent(completion(before)).text,
                      text_percent(completion(week)).text);
    page_item(page, (Anchor){.kind = ANCHOR_CURVE}, "The game", STYLE_PLAIN, "%s.",
              buffer_text(&text));
    buffer_free(&text);
    if (slice->step.time != TIME_NONE && slice->step.time >= last_week_start(slice))
        page_item(page, (Anchor){.kind = ANCHOR_DATA}, "All levels", STYLE_WARNING,
                  "Became %s at once on %s, by %.1f points on average.",
                  slice->step.change > 0 ? "easier" : "harder",
                  calendar_format_date(slice->step.time).text, 100 * fabs(slice->step.change));
}

/* The live versions that began in the week: those that replaced another, or else new levels. */
static void add_begun(Page *page, const Slice *slice, bool replacing)
{
    Buffer text = {0};
    uint32_t first = NO_ID, count = 0;
    for (uint32_t i = 0; i < slice->live_count; i++) {
        const uint32_t v = slice->live[i], previous = slice->versions[v].previous;
        if (!last_week_began(slice, v) || (previous != NO_ID) != replacing)
            continue;
        first = count == 0 ? v : first;
        if (count++ >= MOST_NAMED)
            continue;
        buffer_printf(&text, "%s%s", count > 1 ? ", " : "", slice_level_id(slice, v));
        if (replacing && slice->versions[previous].limit != slice->versions[v].limit)
            buffer_printf(&text, " (%d → %d)", slice->versions[previous].limit,
                          slice->versions[v].limit);
    }
    if (count > MOST_NAMED)
        buffer_printf(&text, " and %u more", count - MOST_NAMED);
    if (count)
        page_item(page, (Anchor){replacing ? ANCHOR_COMPARISON : ANCHOR_LEVEL, .id = first},
                  replacing ? "Retuned" : "New", STYLE_PLAIN, "Level%s %s.", count > 1 ? "s" : "",
                  buffer_text(&text));
    buffer_free(&text);
}

static int largest_first(const void *left, const void *right)
{
    const Comparison *a = left, *b = right;
    const double gap = fabs(b->like.difference) - fabs(a->like.difference);
    return gap != 0 ? (gap > 0) - (gap < 0) : (int)a->level - (int)b->level;
}

/* The levels that moved though nobody changed them. */
static void add_moved(Page *page, const Slice *slice, const Comparisons *weeks, size_t most)
{
    Comparison *moved = NEW(Comparison, weeks->count);
    size_t count = 0;
    for (const Comparison *one = weeks->items; one < weeks->items + weeks->count; one++)
        if (one->like.clear && !comparison_is_of_change(one))
            moved[count++] = *one;
    qsort(moved, count, sizeof *moved, largest_first);
    for (size_t i = 0; i < MIN(count, most); i++) {
        const Label more = i + 1 == most && count > most
                               ? text_label(" So did %zu more.", count - most)
                               : (Label){""};
        page_item(page, (Anchor){ANCHOR_LEVEL, .id = moved[i].after.version},
                  text_label("Level %s", slice_level_id(slice, moved[i].after.version)).text,
                  STYLE_WARNING, "Moved with no logged change: completion %s → %s.%s",
                  text_percent(moved[i].before.rate).text, text_percent(moved[i].after.rate).text,
                  more.text);
    }
    if (count == 0 && weeks->count && most > 1)
        page_item(page, (Anchor){0}, "The others", STYLE_DIM,
                  "No level moved by itself, beyond chance.");
    free(moved);
}

void last_week_add_section(Page *page, const Engine *engine, int most)
{
    const Slice *slice = engine_slice(engine);
    const Comparisons *weeks = engine_last_week(engine);
    page_section(page, "last_week",
                 weeks ? text_label("The last week of the data, to %s",
                                    calendar_format_date(slice->last_time).text)
                             .text
                       : "The last week of the data");
    if (!weeks) {
        task_add_absence(page, engine, TASK_LAST_WEEK, (Anchor){.kind = ANCHOR_CURVE}, "The game");
        return;
    }
    add_play(page, slice, weeks->slices[0], weeks->slices[1]);
    add_begun(page, slice, true);
    add_begun(page, slice, false);
    add_moved(page, slice, weeks, (size_t)most);
}
