/* What a column of telemetry means, and which column of a file plays each role. */
#ifndef INPUT_COLUMNS_ROLES_H
#define INPUT_COLUMNS_ROLES_H

#include "base/list.h"
#include "base/text.h"
#include "config/config.h"

typedef enum {
    ROLE_PLAYER,
    ROLE_LEVEL,
    ROLE_OUTCOME,
    ROLE_COUNT,
    ROLE_ATTEMPTS,
    ROLE_WINS,
    ROLE_FAILS,
    ROLE_MOVES_USED,
    ROLE_MOVES_LEFT,
    ROLE_MOVES_LEFT_SHARE,
    ROLE_MOVE_LIMIT,
    ROLE_BOOSTERS,
    ROLE_PRE_BOOSTERS,
    ROLE_IN_GAME_BOOSTERS,
    ROLE_EXTRA_MOVES,
    ROLE_TIME,
    ROLE_ATTEMPT,
    ROLE_REPLAY,
    ROLE_VERSION,
    ROLE_GROUP,
    ROLE_GOAL_LEFT,
    ROLE_SECONDS,
    ROLE_TIME_LIMIT,
    ROLE_RATE, /* from here to ROLE_PURCHASES, only summaries have them */
    ROLE_ATTEMPTS_PER_WIN,
    ROLE_QUITS,
    ROLE_PLAYERS,
    ROLE_ATTEMPTS_PER_PLAYER,
    ROLE_PASSED,
    ROLE_RETAINED,
    ROLE_LEFT,
    ROLE_PURCHASES,
    ROLE_ORDER,
    ROLE_TARGET,
    ROLE_LABEL,
    ROLE_NONE, /* also the number of roles */
} Role;

enum { NO_COLUMN = -1 };

/* The role's own name, as --column takes it. */
const char *role_name(Role role);
const char *role_meaning(Role role);

/* The flag that gives a column the role, as a shell takes it: --column wins='Rounds won'. */
Label role_flag(Role role, const char *column);

static inline bool role_is_boosters(Role role)
{
    return role >= ROLE_BOOSTERS && role <= ROLE_IN_GAME_BOOSTERS;
}

/* input/rows/summary_columns.c recognises these. */
static inline bool role_is_of_summaries(Role role)
{
    return role >= ROLE_RATE && role <= ROLE_PURCHASES;
}

/* The role that a column was given, or ROLE_NONE. */
Role role_in(const int roles[ROLE_NONE], int column);

/* The kinds of file, as bits, since a role belongs to several. */
typedef enum {
    FILE_TELEMETRY = 1 << 0,
    FILE_BOTS = 1 << 1,
    FILE_LEVELS = 1 << 2,
    FILE_PLAYERS = 1 << 3,
    FILE_PAIRS = 1 << 4,
} FileKind;

/* How to find the roles in one kind of file. It borrows from the config. */
typedef struct {
    FileKind kind;
    const char *stated[ROLE_NONE]; /* a column; "" switches the role off, and NULL recognises it */
    const TextList *terms;         /* all of --column, whose earlier names serve other files */
    bool agreed[ROLE_NONE];        /* columns that share the stated name are known to be alike */
} Mapping;

MUST_CHECK bool mapping_parse(Mapping *mapping, FileKind kind, const TextList *terms, Error *error);

/* The role that a column of this name could play, or ROLE_NONE. */
Role mapping_recognise(const Mapping *mapping, const char *column);

/* How well a column's name fits a role. The lowest rank wins; fallbacks count on from the last. */
enum { FIT_EXACT, FIT_SYNONYM, FIT_FALLBACK, FIT_NONE = 1000 };

typedef struct {
    int rank;
    int place; /* among the synonyms */
} NameFit;

NameFit mapping_fit(const Mapping *mapping, Role role, const char *column);

/* The role without which a line cannot be the file's header. */
Role mapping_key_role(const Mapping *mapping);

/* Gives each role its column or NO_COLUMN. A role whose stated column is not there is recognised
 * as usual, since one mapping serves several files. Fails on two equal candidates. */
MUST_CHECK bool mapping_assign(const Mapping *mapping, const TextList *columns,
                               int roles[ROLE_NONE], Error *error);

/* A column by its name as written, else whatever its case and spacing; else NO_COLUMN. */
int columns_find(const TextList *columns, const char *name);

/* Fails, asking which of two columns plays a role. */
bool columns_refuse_rivals(Role role, const char *first, const char *second, Error *error);

/* Fails, with the columns that were found and the advice. */
bool columns_lack(const TextList *columns, const char *what, const char *advice, Error *error);

/* Fails, with the columns that were found and the flag that maps one. */
bool columns_lack_role(const TextList *columns, Role role, Error *error);

/* Fails because a flag names a column that is not there. */
bool columns_lack_name(const TextList *columns, const char *name, const char *flag, Error *error);

#endif
