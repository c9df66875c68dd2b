/* What a column of telemetry means, and which column of a file plays each role. */
#ifndef INPUT_ROLES_H
#define INPUT_ROLES_H

#include "base/list.h"
#include "config/config.h"

typedef enum {
    ROLE_PLAYER,
    ROLE_LEVEL,
    ROLE_OUTCOME,
    ROLE_COUNT,
    ROLE_ATTEMPTS,
    ROLE_WINS,
    ROLE_MOVES_USED,
    ROLE_MOVES_LEFT,
    ROLE_MOVES_LEFT_SHARE,
    ROLE_MOVE_LIMIT,
    ROLE_BOOSTERS,
    ROLE_EXTRA_MOVES,
    ROLE_TIME,
    ROLE_ATTEMPT,
    ROLE_VERSION,
    ROLE_GROUP,
    ROLE_GOAL_LEFT,
    ROLE_SECONDS,
    ROLE_TIME_LIMIT,
    ROLE_ORDER,
    ROLE_TARGET,
    ROLE_LABEL,
    ROLE_NONE, /* also the number of roles */
} Role;

enum { NO_COLUMN = -1 };

/* The role's own name, as --column takes it. */
const char *role_name(Role role);

#endif
