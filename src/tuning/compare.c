#include "tuning/compare.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "tuning/groups.h"
#include "tuning/sequential.h"

static bool choose_kind(CompareBy *by, const Request *request, const Game *game, Error *error)
{
    static const char *const NAMES[] = {
        [BY_VERSION] = "version", [BY_GROUP] = "group", [BY_DATE] = "date"};
    const char *side = request->before ? request->before : request->after;
    if (!request->by) {
        *by = request->split || (side && strstr(side, ".."))     ? BY_DATE
              : side && names_find(&game->groups, side) != NO_ID ? BY_GROUP
                                                                 : BY_VERSION;
        return true;
    }
    for (*by = 0; *by < COUNT_OF(NAMES); ++*by)
        if (strcmp(request->by, NAMES[*by]) == 0)
            return true;
    return error_set(error, ERROR_USAGE, "--by is version, group, date or plan, not '%s'",
                     request->by);
}

bool contrast_read(Contrast *contrast, Label dates[2], const Request *request, const Game *game,
                   Error *error)
{
    *contrast = (Contrast){.before = request->before, .after = request->after};
    if (!choose_kind(&contrast->by, request, game, error))
        return false;
    if (!request->split)
        return true;
    const Time split = calendar_parse(request->split);
    if (contrast->by != BY_DATE || request->before || request->after)
        return error_set(error, ERROR_USAGE,
                         "--split compares dates, in place of --before and --after");
    if (split == TIME_NONE || split % TIME_DAY)
        return error_set(error, ERROR_USAGE, "--split needs a date such as 2026-03-01, not '%s'",
                         request->split);
    dates[0] = text_label("..%s", calendar_format_date(split - TIME_DAY).text);
    dates[1] = text_label("%s..", calendar_format_date(split).text);
    *contrast = (Contrast){BY_DATE, dates[0].text, dates[1].text};
    return true;
}

static bool fail_groups(const Names *groups, Error *error)
{
    enum { MOST_NAMED = 10 };
    if (!groups->count)
        return error_set(error, ERROR_DATA,
                         "there are no A/B groups: the data has no group column");
    Buffer names = {0};
    for (uint32_t i = 0; i < MIN(groups->count, MOST_NAMED); i++)
        buffer_printf(&names, "%s%s", i ? ", " : "", names_get(groups, i));
    error_format(error, ERROR_USAGE, "name two of the groups with --before and --after: %s%s",
                 buffer_text(&names), groups->count > MOST_NAMED ? ", ..." : "");
    buffer_free(&names);
    return false;
}

static bool filter_groups(Filter filters[2], const Names *groups, Contrast contrast, Error *error)
{
    uint32_t before = contrast.before ? names_find(groups, contrast.before) : NO_ID;
    uint32_t after = contrast.after ? names_find(groups, contrast.after) : NO_ID;
    if (groups->count == 2 && !contrast.before)
        before = contrast.after
                     ? after == 0
                     : text_compare_natural(names_get(groups, 0), names_get(groups, 1)) > 0;
    if (groups->count == 2 && !contrast.after)
        after = before == 0;
    if (before == NO_ID || after == NO_ID || before == after)
        return fail_groups(groups, error);
    snprintf(filters[0].group, sizeof filters[0].group, "%s", names_get(groups, before));
    snprintf(filters[1].group, sizeof filters[1].group, "%s", names_get(groups, after));
    return true;
}

/* Narrows the filter to FIRST..LAST, or to one day. */
static bool filter_dates(Filter *filter, const char *dates, Error *error)
{
    if (!dates)
        return error_set(error, ERROR_USAGE,
                         "comparing dates needs --split DATE, or --before and --after DATE..DATE");
    const char *dots = strstr(dates, "..");
    char *terms = text_format("since=\"%.*s\" until=\"%s\"",
                              (int)(dots ? dots - dates : (ptrdiff_t)strlen(dates)), dates,
                              dots ? dots + 2 : dates);
    Filter range = FILTER_DEFAULT;
    const bool ok = filter_parse(&range, terms, error);
    free(terms);
    filter->since = MAX(filter->since, range.since);
    if (filter->until == TIME_NONE || (range.until != TIME_NONE && range.until < filter->until))
        filter->until = range.until;
    return ok;
}

static bool ends_before(const Filter *a, const Filter *b)
{
    return a->until != TIME_NONE && a->until <= b->since;
}

static bool build_sides(Comparisons *comparisons, const Slice *slice, Contrast contrast,
                        Progress *progress, Error *error)
{
    Filter filters[2] = {slice->filter, slice->filter};
    const char *const dates[2] = {contrast.before, contrast.after};
    if (contrast.by == BY_GROUP && !filter_groups(filters, &slice->game->groups, contrast, error))
        return false;
    if (contrast.by == BY_DATE && !slice->has.times)
        return error_set(error, ERROR_DATA, "there are no dates: the data has no time column");
    for (int s = 0; s < 2 && contrast.by == BY_DATE; s++)
        if (!filter_dates(&filters[s], dates[s], error))
            return false;
    if (contrast.by == BY_DATE && !ends_before(&filters[0], &filters[1]) &&
        !ends_before(&filters[1], &filters[0]))
        return error_set(error, ERROR_USAGE, "the dates %s and %s overlap", dates[0], dates[1]);
    for (int s = 0; s < 2; s++) {
        filters[s].keep_nearby = true;
        comparisons->names[s] = text_copy(contrast.by == BY_DATE ? dates[s] : filters[s].group);
        comparisons->slices[s] = slice_count(slice->catalogue, &filters[s], progress, error);
        if (!comparisons->slices[s])
            return false;
    }
    return true;
}

/* Of the versions from `first` to before `end`: the newest that was played, a live one first. */
static Side latest_side(const Slice *slice, uint32_t first, uint32_t end)
{
    uint32_t best = NO_ID;
    for (uint32_t v = first; v < end; v++)
        if (slice->versions[v].moves.attempt_count &&
            (best == NO_ID || slice->versions[v].live >= slice->versions[best].live))
            best = v;
    return side_of(slice, best);
}

/* The version that another replaced. A level's first may have run beside a later one, or been
 * brought back after it. */
static uint32_t version_before(const Slice *slice, uint32_t version)
{
    const Version *later = &slice->versions[version];
    if (later->previous != NO_ID)
        return later->previous;
    if (version > 0 && later[-1].level == later->level)
        return version - 1;
    return later->live ? slice->newest[later->level] : NO_ID;
}

/* Of two versions that are live at once, the one in the levels table is the control. */
static bool is_variant(const Slice *slice, uint32_t version, uint32_t other)
{
    const char *listed = slice_attribute(slice, other, "move_limit");
    double limit;
    return slice->versions[version].live && listed && text_to_number(listed, &limit) &&
           slice->versions[other].limit == limit && slice->versions[version].limit != limit;
}

static void choose_versions(Side sides[2], const Slice *slice, const char *level, Contrast contrast)
{
    const uint32_t after = slice_find(slice, level, contrast.after);
    const uint32_t before = contrast.before  ? slice_find(slice, level, contrast.before)
                            : after != NO_ID ? version_before(slice, after)
                                             : NO_ID;
    const bool chosen = contrast.before || contrast.after || before == NO_ID;
    const bool turn = !chosen && (is_variant(slice, before, after) || before > after);
    sides[turn] = side_of(slice, before == after ? NO_ID : before);
    sides[!turn] = side_of(slice, after);
}

/* Every slice of a game numbers its versions alike. */
static void add_level(Comparisons *comparisons, const Slice *slice, Contrast contrast,
                      uint32_t first, uint32_t end)
{
    Side sides[2];
    if (contrast.by == BY_VERSION)
        choose_versions(sides, slice, slice_level_id(slice, first), contrast);
    else
        for (int s = 0; s < 2; s++)
            sides[s] = latest_side(comparisons->slices[s], first, end);
    if (!isnan(sides[0].rate + sides[1].rate))
        comparisons->items[comparisons->count++] = compare_sides(sides[0], sides[1]);
}

/* Completion for like players, or else a behaviour. */
enum { GAP_LIKE = BEHAVIOURS };

static Difference *gap_of(Comparison *comparison, int which)
{
    return which == GAP_LIKE ? &comparison->like : &comparison->behaviours[which];
}

/* The few levels that were changed on purpose are judged apart from the rest, so that those do not
 * raise their bar. The two sets share the allowance for false findings. */
static void mark_clear(Comparisons *comparisons, int which, double false_share)
{
    Comparison *items = comparisons->items;
    size_t changed = 0;
    for (size_t i = 0; i < comparisons->count; i++)
        changed += comparison_is_of_change(&items[i]);
    const int sets = (changed > 0) + (changed < comparisons->count);
    double *evidence = NEW(double, comparisons->count);
    for (int of_change = 0; of_change < 2 && sets; of_change++) {
        for (size_t i = 0; i < comparisons->count; i++)
            evidence[i] = comparison_is_of_change(&items[i]) == of_change
                              ? gap_of(&items[i], which)->log_evidence
                              : NAN;
        const double threshold =
            sequential_threshold(evidence, comparisons->count, false_share / sets);
        for (size_t i = 0; i < comparisons->count; i++)
            if (!isnan(evidence[i]))
                gap_of(&items[i], which)->clear = evidence[i] >= threshold;
    }
    free(evidence);
}

bool comparison_stands_out(const Comparison *comparison)
{
    bool clear = comparison->like.clear;
    for (int r = 0; r < BEHAVIOURS; r++)
        clear |= comparison->behaviours[r].clear;
    return clear;
}

static int differing_first(const void *left, const void *right)
{
    const Comparison *pair[2] = {left, right};
    int weights[2];
    for (int i = 0; i < 2; i++)
        weights[i] = 2 * comparison_stands_out(pair[i]) + comparison_is_of_change(pair[i]);
    if (weights[0] != weights[1])
        return weights[1] - weights[0];
    return (pair[0]->after.version > pair[1]->after.version) -
           (pair[0]->after.version < pair[1]->after.version);
}

static bool finish_groups(Comparisons *comparisons, Progress *progress, Error *error)
{
    if (!groups_measure(comparisons->items, comparisons->count, progress, error))
        return false;
    for (int r = 0; r < BEHAVIOURS; r++)
        mark_clear(comparisons, r, SEQUENTIAL_FALSE_SHARE / BEHAVIOURS);
    qsort(comparisons->items, comparisons->count, sizeof(Comparison), differing_first);
    return true;
}

Comparisons *compare_build(const Slice *slice, Contrast contrast, Progress *progress, Error *error)
{
    Comparisons *comparisons = NEW(Comparisons, 1);
    comparisons->by = contrast.by;
    comparisons->items = NEW(Comparison, slice->level_count);
    const bool ok =
        contrast.by == BY_VERSION || build_sides(comparisons, slice, contrast, progress, error);
    for (uint32_t first = 0, end = 0; ok && first < slice->version_count; first = end) {
        end = slice->newest[slice->versions[first].level] + 1;
        add_level(comparisons, slice, contrast, first, end);
    }
    mark_clear(comparisons, GAP_LIKE, SEQUENTIAL_FALSE_SHARE);
    if (ok && (contrast.by != BY_GROUP || finish_groups(comparisons, progress, error)))
        return comparisons;
    compare_free(comparisons);
    return NULL;
}

void compare_free(Comparisons *comparisons)
{
    if (!comparisons)
        return;
    for (int s = 0; s < 2; s++) {
        free(comparisons->names[s]);
        slice_free(comparisons->slices[s]);
    }
    free(comparisons->items);
    free(comparisons);
}

const Comparison *compare_find(const Comparisons *comparisons, uint32_t level)
{
    for (size_t i = 0; i < comparisons->count; i++)
        if (comparisons->items[i].level == level)
            return &comparisons->items[i];
    return NULL;
}
