#include "input/columns/roles.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "input/text/cell.h"

enum { PLAYS = FILE_TELEMETRY | FILE_BOTS };

static const struct {
    const char *name, *meaning;
} ROLES[ROLE_NONE] = {
    [ROLE_PLAYER] = {"player", "who played"},
    [ROLE_LEVEL] = {"level", "which level"},
    [ROLE_OUTCOME] = {"outcome", "win, fail or quit"},
    [ROLE_COUNT] = {"count", "attempts that the row stands for"},
    [ROLE_ATTEMPTS] = {"attempts", "attempts on the level, added up"},
    [ROLE_WINS] = {"wins", "wins among those attempts"},
    [ROLE_FAILS] = {"fails", "failures among those attempts"},
    [ROLE_MOVES_USED] = {"moves_used", "moves made"},
    [ROLE_MOVES_LEFT] = {"moves_left", "moves to spare"},
    [ROLE_MOVES_LEFT_SHARE] = {"moves_left_share", "share of the limit to spare"},
    [ROLE_MOVE_LIMIT] = {"move_limit", "moves allowed"},
    [ROLE_BOOSTERS] = {"boosters", "boosters used"},
    [ROLE_PRE_BOOSTERS] = {"pre_boosters", "boosters chosen before the start"},
    [ROLE_IN_GAME_BOOSTERS] = {"in_game_boosters", "boosters used during play"},
    [ROLE_EXTRA_MOVES] = {"extra_moves", "moves bought"},
    [ROLE_TIME] = {"time", "when it was played"},
    [ROLE_ATTEMPT] = {"attempt", "the player's nth try"},
    [ROLE_REPLAY] = {"is_replay", "whether the player had won it before"},
    [ROLE_VERSION] = {"version", "version of the level"},
    [ROLE_GROUP] = {"group", "A/B group"},
    [ROLE_GOAL_LEFT] = {"goal_left", "how much of the goal was left"},
    [ROLE_SECONDS] = {"seconds", "seconds played"},
    [ROLE_TIME_LIMIT] = {"time_limit", "seconds allowed"},
    [ROLE_RATE] = {"completion_rate", "share of the attempts that were won"},
    [ROLE_ATTEMPTS_PER_WIN] = {"attempts_per_win", "attempts for each win"},
    [ROLE_QUITS] = {"quits", "attempts that were given up"},
    [ROLE_PLAYERS] = {"players", "how many played the level"},
    [ROLE_ATTEMPTS_PER_PLAYER] = {"attempts_per_player", "their attempts, on average"},
    [ROLE_PASSED] = {"passed", "how many of them passed it"},
    [ROLE_RETAINED] = {"retained", "how many went on to the next level"},
    [ROLE_LEFT] = {"left", "how many left the game there"},
    [ROLE_PURCHASES] = {"purchases", "purchases made on the level"},
    [ROLE_ORDER] = {"order", "place in the game"},
    [ROLE_TARGET] = {"target", "rate to aim at"},
    [ROLE_LABEL] = {"label", "kind of level"},
};

/* Synonyms are equals. Fallbacks serve where there is nothing better, the first before the next. */
typedef struct {
    Role role;
    unsigned kinds;
    const char *synonyms, *fallbacks;
} Spellings;

#define PLAYER_NAMES "playerid user userid uid userpseudoid"
#define LEVEL_NAMES                                                                                \
    "levelid levelname levelnumber levelnum levelno levelindex lvl stage stageid puzzle puzzleid"
#define LIMIT_NAMES "moveslimit maxmoves movesallowed allowedmoves movebudget startingmoves"

/* clang-format off */
static const Spellings SPELLINGS[] = {
    {ROLE_PLAYER, PLAYS | FILE_PAIRS, PLAYER_NAMES, "subject participant deviceid installid"},
    {ROLE_PLAYER, FILE_PLAYERS, PLAYER_NAMES, "subject participant deviceid installid id"},
    {ROLE_LEVEL, PLAYS | FILE_PAIRS, LEVEL_NAMES, 
     "progression1progression2progression3 progression1progression2 progression1"},
    {ROLE_LEVEL, FILE_LEVELS, LEVEL_NAMES, "id"},
    {ROLE_OUTCOME, PLAYS,
     "won win result success complete completed solved passed iswin iswon issuccess fsuccess "
     "levelresult progressionstatus", "status eventname eventtype event"},
    {ROLE_COUNT, PLAYS, "cnt rowcount frequency", ""},
    {ROLE_ATTEMPTS, FILE_TELEMETRY, "numattempts nattempts totalattempts tries numtries", ""},
    {ROLE_WINS, FILE_TELEMETRY,
     "numwins nwins totalwins wincount numwon timeswon numsuccess numsuccesses successes "
     "successcount completes numcompletes totalcompletes completecount numcompleted "
     "timescompleted completions numcompletions totalcompletions completioncount clears numclears "
     "clearcount passes numpasses passcount victories solves", ""},
    {ROLE_FAILS, FILE_TELEMETRY,
     "numfails nfails totalfails failcount failed numfailed timesfailed failedattempts failures "
     "numfailures totalfailures failurecount losses numlosses totallosses losscount loses defeats",
     ""},
    {ROLE_MOVES_USED, PLAYS,
     "moves usedmoves movecount movescount nummoves movesmade movestaken movesspent", ""},
    {ROLE_MOVES_LEFT, PLAYS, "movesremaining remainingmoves leftmoves", ""},
    {ROLE_MOVES_LEFT_SHARE, PLAYS, 
     "movesleftfraction movesleftratio movesleftpct movesleftpercent movesleftpercentage "
     "movesleft% %movesleft pctmovesleft movesremainingpct freststep", ""},
    {ROLE_MOVE_LIMIT, PLAYS, LIMIT_NAMES, "limit"},
    {ROLE_MOVE_LIMIT, FILE_LEVELS, LIMIT_NAMES, 
     "limit moves movecount movescount nummoves numberofmoves totalmoves"},
    {ROLE_BOOSTERS, PLAYS,
     "booster boostersused boosterused usedboosters boostercount numboosters powerups "
     "powerupsused usedbooster hasbooster powerup usedpowerup fhelp", ""},
    {ROLE_PRE_BOOSTERS, PLAYS,
     "prebooster preboostersused preboostercount numpreboosters pregameboosters pregamebooster "
     "pregameboostersused prelevelboosters prelevelbooster startboosters startingboosters "
     "boosterspre boosterspregame pregamepowerups", ""},
    {ROLE_IN_GAME_BOOSTERS, PLAYS,
     "ingamebooster ingameboostersused ingameboostercount numingameboosters inlevelboosters "
     "inlevelbooster midgameboosters boostersingame ingamepowerups", ""},
    {ROLE_EXTRA_MOVES, PLAYS, "movesbought boughtmoves extramovesbought purchasedmoves",
     "extramovesused continues continuesused usedcontinue revives"},
    {ROLE_TIME, PLAYS,
     "timestamp ts datetime eventtime eventtimestamp eventtimeutc timestampms timestamputc",
     "clientts createdat playedat endtime starttime date eventdate dt"},
    {ROLE_ATTEMPT, PLAYS, "attemptnum attemptnumber attemptno trynumber", ""},
    {ROLE_REPLAY, FILE_TELEMETRY, "", ""},
    {ROLE_VERSION, PLAYS, "levelversion levelrevision", ""},
    {ROLE_GROUP, PLAYS, "abgroup abtestgroup testgroup experimentgroup variant", ""},
    {ROLE_GOAL_LEFT, PLAYS, "goalsleft goalremaining goalsremaining targetsleft", ""},
    {ROLE_SECONDS, PLAYS, "secondsused",
     "durationseconds durationsec durations duration durationms fduration timespent"},
    {ROLE_TIME_LIMIT, PLAYS | FILE_LEVELS, "timelimitseconds secondslimit maxseconds", ""},
    {ROLE_ORDER, FILE_LEVELS, "levelorder sortorder position", ""},
    {ROLE_TARGET, FILE_LEVELS, "targetrate targetwinrate targetcompletionrate", ""},
    {ROLE_LABEL, FILE_LEVELS, "difficultylabel", "difficulty tag"},
};
/* clang-format on */

/* Where JSON events keep their own values. "app.version" is not the level's version. */
static const char ENVELOPES[] =
    "eventproperties eventparams eventdata properties params data payload";

const char *role_name(Role role)
{
    return ROLES[role].name;
}

const char *role_meaning(Role role)
{
    return ROLES[role].meaning;
}

Label role_flag(Role role, const char *column)
{
    const char *quote = strpbrk(column, " \t!\"#$&()*;<>?[\\]`{|}~") ? "'" : "";
    const Label flag = text_label("--column %s=%s%s%s", role_name(role), quote, column, quote);
    const bool whole = strlen(flag.text) + 1 < sizeof flag.text && !strchr(column, '\'');
    return whole ? flag : text_label("--column %s=NAME", role_name(role));
}

static bool parse_term(Mapping *mapping, const char *term, Error *error)
{
    const char *equals = strchr(term, '=');
    if (!equals)
        return error_set(error, ERROR_USAGE, "--column %s: expected ROLE=NAME", term);
    const Label name = text_label("%.*s", (int)(equals - term), term);
    Suggestion suggestion = {.word = name.text};
    for (Role role = 0; role < ROLE_NONE; role++) {
        if (strcmp(name.text, ROLES[role].name) == 0) {
            mapping->stated[role] = equals + 1;
            return true;
        }
        text_suggest(&suggestion, ROLES[role].name);
    }
    return error_set(error, ERROR_USAGE, "--column %s: there is no role '%s'; the nearest is '%s'",
                     term, name.text, suggestion.nearest ? suggestion.nearest : "level");
}

bool mapping_parse(Mapping *mapping, FileKind kind, const TextList *terms, Error *error)
{
    /* Switching one of these off in the telemetry must not cripple the other files. */
    static const Role vital[] = {ROLE_PLAYER, ROLE_LEVEL, ROLE_OUTCOME, ROLE_MOVE_LIMIT};
    *mapping = (Mapping){.kind = kind, .terms = terms};
    for (size_t i = 0; i < terms->count; i++)
        if (!parse_term(mapping, terms->items[i], error))
            return false;
    for (size_t i = 0; kind != FILE_TELEMETRY && i < COUNT_OF(vital); i++)
        if (mapping->stated[vital[i]] && !*mapping->stated[vital[i]])
            mapping->stated[vital[i]] = NULL;

    bool belongs[ROLE_NONE] = {0};
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++)
        belongs[SPELLINGS[i].role] |= SPELLINGS[i].kinds & kind;
    for (Role role = 0; role < ROLE_NONE; role++)
        if (!belongs[role] && !(kind == FILE_TELEMETRY && role_is_of_summaries(role)))
            mapping->stated[role] = "";
    return true;
}

Role mapping_key_role(const Mapping *mapping)
{
    return mapping->kind == FILE_PLAYERS ? ROLE_PLAYER : ROLE_LEVEL;
}

static Key column_key(const char *column)
{
    const char *dot = strchr(column, '.');
    const Key envelope = key_of(text_label("%.*s", dot ? (int)(dot - column) : 0, column).text);
    return key_of(dot && key_place(&envelope, ENVELOPES) >= 0 ? dot + 1 : column);
}

static int fit_of(const Spellings *spellings, const Key *key)
{
    if (strcmp(key->text, key_of(ROLES[spellings->role].name).text) == 0)
        return FIT_EXACT;
    if (key_place(key, spellings->synonyms) >= 0)
        return FIT_SYNONYM;
    const int place = key_place(key, spellings->fallbacks);
    return place < 0 ? FIT_NONE : FIT_FALLBACK + place;
}

static bool is_open(const Mapping *mapping, const Spellings *spellings)
{
    const char *stated = mapping->stated[spellings->role];
    return (spellings->kinds & mapping->kind) && (!stated || *stated);
}

NameFit mapping_fit(const Mapping *mapping, Role role, const char *column)
{
    const Key key = column_key(column);
    for (const Spellings *known = SPELLINGS; known < SPELLINGS + COUNT_OF(SPELLINGS); known++)
        if (known->role == role && is_open(mapping, known))
            return (NameFit){fit_of(known, &key), key_place(&key, known->synonyms)};
    return (NameFit){FIT_NONE, 0};
}

static bool same_name(const char *a, const char *b)
{
    const Key key = key_of(a);
    return *key.text && strcmp(key.text, key_of(b).text) == 0;
}

Role mapping_recognise(const Mapping *mapping, const char *column)
{
    for (Role role = 0; role < ROLE_NONE; role++)
        if (mapping->stated[role] && same_name(mapping->stated[role], column))
            return role;
    const Key key = column_key(column);
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++)
        if (is_open(mapping, &SPELLINGS[i]) && fit_of(&SPELLINGS[i], &key) != FIT_NONE)
            return SPELLINGS[i].role;
    return ROLE_NONE;
}

int columns_find(const TextList *columns, const char *name)
{
    for (size_t i = 0; *name && i < columns->count; i++)
        if (strcmp(columns->items[i], name) == 0)
            return (int)i;
    for (size_t i = 0; i < columns->count; i++)
        if (same_name(columns->items[i], name))
            return (int)i;
    return NO_COLUMN;
}

Role role_in(const int roles[ROLE_NONE], int column)
{
    Role role = 0;
    while (role < ROLE_NONE && roles[role] != column)
        role++;
    return role;
}

bool columns_refuse_rivals(Role role, const char *first, const char *second, Error *error)
{
    if (strcmp(first, second) == 0)
        return error_set(error, ERROR_DATA, "two columns are named '%s': rename one", first);
    return error_set(error, ERROR_DATA,
                     "both '%s' and '%s' could be the %s column: choose with --column %s=NAME",
                     first, second, role_name(role), role_name(role));
}

static bool recognise_role(const Spellings *spellings, const TextList *columns,
                           int roles[ROLE_NONE], Error *error)
{
    int best = NO_COLUMN, rival = NO_COLUMN, best_fit = FIT_NONE;
    for (int column = 0; column < (int)columns->count; column++) {
        const Key key = column_key(columns->items[column]);
        const int fit = role_in(roles, column) == ROLE_NONE ? fit_of(spellings, &key) : FIT_NONE;
        if (fit < best_fit) {
            best = column;
            best_fit = fit;
            rival = NO_COLUMN;
        } else if (fit == best_fit && fit != FIT_NONE) {
            rival = column;
        }
    }
    if (rival != NO_COLUMN)
        return columns_refuse_rivals(spellings->role, columns->items[best], columns->items[rival],
                                     error);
    roles[spellings->role] = best;
    return true;
}

/* The last name that was given for the role, of those that the file has. */
static int stated_column(const Mapping *mapping, Role role, const TextList *columns)
{
    const char *stated = mapping->stated[role], *name = role_name(role);
    if (!stated || !*stated)
        return NO_COLUMN;
    int column = columns_find(columns, stated);
    for (size_t i = mapping->terms ? mapping->terms->count : 0; column == NO_COLUMN && i-- > 0;) {
        const char *term = mapping->terms->items[i];
        if (strncmp(term, name, strlen(name)) == 0 && term[strlen(name)] == '=')
            column = columns_find(columns, term + strlen(name) + 1);
    }
    return column;
}

bool mapping_assign(const Mapping *mapping, const TextList *columns, int roles[ROLE_NONE],
                    Error *error)
{
    for (Role role = 0; role < ROLE_NONE; role++)
        roles[role] = stated_column(mapping, role, columns);
    for (Role role = 0; role < ROLE_NONE; role++) {
        const int column = mapping->agreed[role] ? NO_COLUMN : roles[role];
        for (size_t i = column + 1; column != NO_COLUMN && i < columns->count; i++)
            if (strcmp(columns->items[i], columns->items[column]) == 0)
                return columns_refuse_rivals(role, columns->items[i], columns->items[i], error);
    }
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++)
        if (is_open(mapping, &SPELLINGS[i]) && roles[SPELLINGS[i].role] == NO_COLUMN &&
            !recognise_role(&SPELLINGS[i], columns, roles, error))
            return false;
    return true;
}

/* As many as leave room in a message. The caller frees it. */
static char *list_columns(const TextList *columns)
{
    enum { ROOM = 1200 };
    Buffer text = {0};
    size_t shown = 0;
    for (; shown < columns->count && text.length < ROOM; shown++)
        buffer_printf(&text, "%s%.80s", shown ? ", " : "", columns->items[shown]);
    if (shown < columns->count)
        buffer_printf(&text, " and %zu more", columns->count - shown);
    return buffer_release(&text);
}

bool columns_lack(const TextList *columns, const char *what, const char *advice, Error *error)
{
    char *found = list_columns(columns);
    error_format(error, ERROR_DATA, "no %s column among: %s\n%s", what, found, advice);
    free(found);
    return false;
}

bool columns_lack_role(const TextList *columns, Role role, Error *error)
{
    char *advice = text_format(
        "Name it with --column %s=NAME%s, or give --header if the file has none.", role_name(role),
        role == ROLE_OUTCOME ? " (if each row adds up attempts, --column attempts=NAME and, if it "
                               "has them, --column wins=NAME)"
                             : "");
    columns_lack(columns, role_name(role), advice, error);
    free(advice);
    return false;
}

bool columns_lack_name(const TextList *columns, const char *name, const char *flag, Error *error)
{
    char *found = list_columns(columns);
    error_format(error, ERROR_DATA, "%s names '%s', which is not among the columns: %s", flag, name,
                 found);
    free(found);
    return false;
}
