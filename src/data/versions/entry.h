/* One line of a game's catalogue of versions. */
#ifndef DATA_VERSIONS_ENTRY_H
#define DATA_VERSIONS_ENTRY_H

#include <stdbool.h>
#include <stdint.h>

#include "base/calendar.h"

enum {
    HANDFUL = 10, /* attempts: so few may be a tester's, or a mistake in the log */
    VERSION_NAME_SIZE = 48,
};

/* What a version is, before anything is counted. Version describes the fields that it shares. */
typedef struct {
    uint32_t level, position, table_row, previous;
    char name[VERSION_NAME_SIZE];
    int limit;
    bool limit_inferred, live;
    Time from, to;     /* its first and its last row, whatever the filter */
    int bins;          /* the size of its histograms */
    int32_t near_goal; /* the goal_left up to which a failure came close */
} VersionEntry;

/* A moment at which the whole game got easier or harder: see data/versions/steps.h. */
typedef struct {
    Time time;
    double change; /* of the completion rate, on average */
} GameStep;

#endif
