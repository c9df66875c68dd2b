#include "input/sql/warehouse.h"

#include "base/memory.h"
#include "input/rows/values.h"

/* The columns that a query groups by, and gives under their roles' names. */
typedef struct {
    const char *selected, *grouped;
} Grouping;

static void group_by(Sql *sql, Grouping *grouping, Role role, const char *expression)
{
    const char *name = sql_role(sql, role);
    const bool first = !grouping->selected, renamed = strcmp(name, expression) != 0;
    grouping->selected = sql_piece(sql, "%s\n  %s%s%s,", first ? "" : grouping->selected,
                                   expression, renamed ? " AS " : "", renamed ? name : "");
    grouping->grouped =
        sql_piece(sql, "%s%s%s", first ? "" : grouping->grouped, first ? "" : ",\n  ", expression);
}

static void group_by_role(Sql *sql, Grouping *grouping, const RawTable *table, Role role)
{
    const char *name = sql_role(sql, role);
    const bool rounded = role == ROLE_SECONDS || role == ROLE_TIME_LIMIT;
    if (!raw_has(table, role))
        return;
    if (ROLE_RANGES[role].most && role != ROLE_MOVES_LEFT_SHARE)
        name = sql_piece(sql, rounded ? "CAST(ceil(%s) AS BIGINT)" : "CAST(%s AS BIGINT)", name);
    group_by(sql, grouping, role, name);
}

/* Many games log a duration, which would leave hardly two attempts alike. */
static bool may_count_seconds(const RawTable *table)
{
    const Unit unit = table->rules->config->unit;
    const bool moves = raw_has(table, ROLE_MOVES_USED) || raw_has(table, ROLE_MOVES_LEFT) ||
                       raw_has(table, ROLE_MOVES_LEFT_SHARE);
    return unit == UNIT_SECONDS ||
           (unit == UNIT_AUTO && (raw_has(table, ROLE_TIME_LIMIT) || !moves));
}

/* What the queries left out, so that opening their results can tell of it. */
static const char *losses(Sql *sql, const RawTable *table, const SqlCounting *counting)
{
    return sql_piece(
        sql, "(SELECT count(fault) * 1e0 / nullif(count(*), 0) FROM judged) AS " REDUCED_LOSS "%s",
        sql_seeks_cheats(table, counting) ? ",\n  (SELECT count(*) FROM cheats) AS " REDUCED_CHEATS
                                          : "");
}

/* Days and replays stay apart, so that the rows can still be filtered by both. */
static void add_counted(Sql *sql, const RawTable *table, const SqlCounting *counting)
{
    static const Role roles[] = {
        ROLE_LEVEL,   ROLE_VERSION,    ROLE_GROUP,      ROLE_MOVE_LIMIT,       ROLE_TIME_LIMIT,
        ROLE_OUTCOME, ROLE_MOVES_USED, ROLE_MOVES_LEFT, ROLE_MOVES_LEFT_SHARE, ROLE_EXTRA_MOVES,
    };
    Grouping grouping = {0};
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        group_by_role(sql, &grouping, table, roles[i]);
    if (may_count_seconds(table))
        group_by_role(sql, &grouping, table, ROLE_SECONDS);
    if (raw_has(table, ROLE_BOOSTERS) || raw_has(table, ROLE_PRE_BOOSTERS) ||
        raw_has(table, ROLE_IN_GAME_BOOSTERS))
        group_by(sql, &grouping, ROLE_BOOSTERS, "CAST(boosted AS INTEGER)");
    const bool timed = raw_has(table, ROLE_TIME);
    sql_add(sql, "-- Counted rows, for the move model.\n");
    sql_add_plays(sql, table, counting);
    sql_add(sql,
            "\nSELECT%s\n  count(*) AS count,%s\n  1 AS " REDUCED_MARK
            ",\n  CAST(replayed AS INTEGER) AS is_replay,\n  %s"
            "\nFROM plays\nGROUP BY %s,\n  replayed%s;\n",
            grouping.selected, timed ? "\n  max(time) AS time," : "", losses(sql, table, counting),
            grouping.grouped, timed ? ",\n  floor(time / 86400)" : "");
}

/* As ending_of and ending_is_unaided in data/rows/ending.h. */
#define IS_AIDED                                                                                   \
    "boosted OR (outcome = 'quit' AND NOT bought AND NOT coalesce(moves > limit_in_force, false))"

/* `boosters` is 1 for a player who has no attempt that the move model counts. `extra_moves`
 * shows where a logged limit takes in the moves that were bought. */
static void add_totals(Sql *sql, const RawTable *table, const SqlCounting *counting)
{
    static const Role roles[] = {ROLE_PLAYER, ROLE_LEVEL, ROLE_VERSION, ROLE_GROUP,
                                 ROLE_TIME_LIMIT};
    Grouping grouping = {0};
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        group_by_role(sql, &grouping, table, roles[i]);
    group_by(sql, &grouping, ROLE_MOVE_LIMIT, "CAST(limit_in_force AS BIGINT)");
    const char *extra = raw_has(table, ROLE_EXTRA_MOVES)
                            ? "\n  CAST(min(coalesce(extra_moves, 0)) AS BIGINT) AS extra_moves,"
                            : "";
    sql_add(sql, "-- Totals up to each player's first win, for the player model.\n");
    sql_add_plays(sql, table, counting);
    sql_add(sql,
            "\nSELECT%s\n"
            "  CAST(sum(CASE WHEN NOT won_before THEN steps END) AS BIGINT) AS attempts,\n"
            "  count(CASE WHEN NOT won_before AND outcome = 'win' THEN 1 END) AS wins,\n"
            "  min(CASE WHEN replayed OR " IS_AIDED "\n    THEN 1 ELSE 0 END) AS boosters,%s%s\n"
            "  1 AS " REDUCED_MARK "\nFROM plays\nWHERE player IS NOT NULL\nGROUP BY %s\n"
            "HAVING count(CASE WHEN NOT won_before THEN 1 END) > 0;\n",
            grouping.selected, extra, raw_has(table, ROLE_TIME) ? "\n  min(time) AS time," : "",
            grouping.grouped);
}

static void add_set_aside(Sql *sql, const RawTable *table)
{
    sql_add(sql, "-- The rows that the other queries leave out, by reason.\n");
    sql_add_judged_rows(sql, table);
    sql_add(sql, "\nSELECT coalesce(fault, 'kept') AS reason, count(*) AS count\n"
                 "FROM judged\nGROUP BY fault\nORDER BY 2 DESC, 1;\n");
}

static bool add_queries(Sql *sql, const RawTable *table, const WarehouseRequest *request,
                        Error *error)
{
    const char *section = request->section;
    const SqlCounting *counting = &request->counting;
    const bool players = raw_has(table, ROLE_PLAYER);
    if (!section) {
        add_counted(sql, table, counting);
        sql_add(sql, "%s", players ? "\n" : "");
        if (players)
            add_totals(sql, table, counting);
    } else if (strcmp(section, "counted") == 0) {
        add_counted(sql, table, counting);
    } else if (strcmp(section, "totals") == 0) {
        if (!players)
            return columns_lack_role(&table->columns, ROLE_PLAYER, error);
        add_totals(sql, table, counting);
    } else if (strcmp(section, "set_aside") == 0) {
        add_set_aside(sql, table);
    } else {
        return error_set(error, ERROR_USAGE, "--section is counted, totals or set_aside, not '%s'",
                         section);
    }
    return !sql->unsafe ||
           error_set(error, ERROR_USAGE, "'%s' cannot be quoted safely in SQL", sql->unsafe);
}

char *warehouse_queries(const InputConfig *config, WarehouseRequest request, TextList *warnings,
                        Error *error)
{
    ReadingRules rules;
    RawTable table = {.rules = &rules, .name = request.table};
    Sql sql = {.dialect = request.dialect};
    const bool ok = rules_parse(&rules, config, FILE_TELEMETRY, error) &&
                    (request.table[strspn(request.table, ". ")] ||
                     error_set(error, ERROR_USAGE, "--table needs a name")) &&
                    raw_find_columns(&table, warnings, error) &&
                    add_queries(&sql, &table, &request, error);
    char *text = ok ? buffer_release(&sql.text) : NULL;
    sql_free(&sql);
    raw_free(&table);
    rules_free(&rules);
    return text;
}
