#include "tuning/last_week.h"

#include <stdlib.h>

/* To the second, so that a last day which the export cut short does not shorten the week. */
Time last_week_start(const Slice *slice)
{
    return (slice->last_time / TIME_SECOND + 1) * TIME_SECOND - TIME_WEEK;
}

bool last_week_has_peer(const Slice *slice)
{
    return slice->first_time <= last_week_start(slice) - TIME_WEEK;
}

bool last_week_began(const Slice *slice, uint32_t version)
{
    const Time start = last_week_start(slice);
    return slice->first_time < start && slice->versions[version].first_time >= start;
}

Comparisons *last_week_compare(const Slice *slice, Progress *progress, Error *error)
{
    if (!slice->has.times || !slice->attempt_count || slice->first_time >= last_week_start(slice)) {
        error_format(error, ERROR_DATA, "%s",
                     slice->has.times ? "the data covers no more than a week"
                                      : "the data has no time column");
        return NULL;
    }
    const Time start = last_week_start(slice);
    char *before = text_format("%s..%s.999", calendar_format_time(start - TIME_WEEK).text,
                               calendar_format_time(start - TIME_SECOND).text);
    char *after = text_format("%s..", calendar_format_time(start).text);
    Comparisons *weeks = compare_build(
        slice, (Contrast){.by = BY_DATE, .before = before, .after = after}, progress, error);
    free(before);
    free(after);
    return weeks;
}
