/* The columns that every table of planned changes starts with. */
#ifndef REPORT_TUNING_CHANGE_COLUMNS_H
#define REPORT_TUNING_CHANGE_COLUMNS_H

#include "render/table.h"

/* clang-format off */
#define CHANGE_COLUMNS \
    {"level", "level", "the level's id", .kind = KIND_ID}, \
    {"move_limit", "limit", "the limit when it was planned", .kind = KIND_COUNT}, \
    {"new_limit", "new", "the planned limit", .kind = KIND_COUNT}, \
    {"target", "target", "the completion rate that is wanted", .kind = KIND_RATE}, \
    {"completion_rate", "forecast", "at the new limit", .kind = KIND_RATE}, \
    {"low", "low", "of the forecast's 90% interval", .kind = KIND_RATE}, \
    {"high", "high", "of the forecast's 90% interval", .kind = KIND_RATE}
/* clang-format on */

#define CHANGE_VALUES(change)                                                                      \
    value_text((change)->level), value_limit((change)->old_limit),                                 \
        value_limit((change)->new_limit), value_number((change)->target),                          \
        value_number((change)->rate), value_number((change)->low), value_number((change)->high)

static inline Value value_limit(int limit)
{
    return value_number(limit ? limit : NAN);
}

#endif
