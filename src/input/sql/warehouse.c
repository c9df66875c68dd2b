#include "input/sql/warehouse.h"

#include "base/memory.h"
#include "input/rows/parser.h"
#include "input/sql/rows.h"

/* The role's column, or a typed NULL for one that the table lacks. */
static const char *value_of(Sql *sql, const RawTable *table, Role role)
{
    return raw_has(table, role) ? sql_role(sql, role) : sql_as_number(sql, "NULL");
}

/* As data/rows/history.c: moves used and left add up to the limit, unless aid added moves. */
static const char *limit_in_force(Sql *sql, const RawTable *table)
{
    const char *logged = sql_piece(sql, "nullif(%s, 0)", value_of(sql, table, ROLE_MOVE_LIMIT));
    if (!raw_has(table, ROLE_MOVES_USED) || !raw_has(table, ROLE_MOVES_LEFT))
        return logged;
    return sql_piece(sql,
                     "coalesce(%s, CASE WHEN NOT boosted AND NOT bought\n"
                     "      AND (outcome = 'win' OR moves_left > 0)\n"
                     "      AND moves_used + moves_left <= %d THEN moves_used + moves_left END)",
                     logged, MAX_MOVES);
}

static const char *any_boosters(Sql *sql, const RawTable *table)
{
    const char *sum = "0";
    for (Role role = ROLE_BOOSTERS; role_is_boosters(role); role++)
        if (raw_has(table, role))
            sum = sql_piece(sql, "%s + coalesce(%s, 0)", sum, role_name(role));
    return sql_piece(sql, "%s > 0", sum);
}

static void add_kept_rows(Sql *sql, const RawTable *table)
{
    sql_add_judged_rows(sql, table);
    sql_add(sql,
            ", kept AS (\n"
            "  SELECT *, %s AS boosted,\n"
            "    coalesce(%s, 0) > 0 AS bought\n"
            "  FROM judged\n  WHERE fault IS NULL\n)",
            any_boosters(sql, table), value_of(sql, table, ROLE_EXTRA_MOVES));
}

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
    if (role_range(role).most && role != ROLE_MOVES_LEFT_SHARE)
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

/* Days stay apart, so that the rows can still be filtered by date. */
static void add_counted(Sql *sql, const RawTable *table)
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
    add_kept_rows(sql, table);
    sql_add(sql,
            "\nSELECT%s\n  count(*) AS count,%s\n  1 AS " REDUCED_MARK
            ",\n  (SELECT count(fault) * 1e0 / count(*) FROM judged) AS " REDUCED_LOSS
            "\nFROM kept\nGROUP BY %s%s;\n",
            grouping.selected, timed ? "\n  max(time) AS time," : "", grouping.grouped,
            timed ? ",\n  floor(time / 86400)" : "");
}

/* As data/counts/counting_rules.c. A logged number also stands for the tries before it that were
 * not logged, so the tries up to the nth row are n plus the greatest gap so far between a number
 * and its place. */
static const char NUMBERED_STEPS[] = "1 + greatest(0, coalesce(gap, 0)\n"
                                     "      - greatest(0, coalesce(max(gap) OVER earlier, 0)))";

static void add_tries(Sql *sql, const RawTable *table)
{
    const bool numbered = raw_has(table, ROLE_ATTEMPT);
    sql_add(sql,
            ", ordered AS (\n"
            "  SELECT *, %s AS limit_in_force,\n"
            "    row_number() OVER (PARTITION BY player, level\n"
            "      ORDER BY %s%soutcome = 'win') AS place\n"
            "  FROM kept\n  WHERE player IS NOT NULL\n)",
            limit_in_force(sql, table), raw_has(table, ROLE_TIME) ? "time NULLS FIRST, " : "",
            numbered ? "attempt NULLS FIRST, " : "");
    if (numbered)
        sql_add(sql,
                ", numbered AS (\n"
                "  SELECT *, attempt - place\n"
                "    + CASE WHEN (SELECT min(attempt) FROM kept) = 0 THEN 1 ELSE 0 END AS gap\n"
                "  FROM ordered\n)");
    sql_add(sql,
            ", tries AS (\n"
            "  SELECT *, count(CASE WHEN outcome = 'win' THEN 1 END) OVER earlier > 0 AS replay,\n"
            "    %s AS steps\n"
            "  FROM %s\n"
            "  WINDOW earlier AS (PARTITION BY player, level ORDER BY place\n"
            "    ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)\n)",
            numbered ? NUMBERED_STEPS : "1", numbered ? "numbered" : "ordered");
}

/* As ending_of in data/rows/ending.h. */
static const char *is_aided(Sql *sql, const RawTable *table)
{
    return sql_piece(sql,
                     "boosted OR (outcome = 'quit' AND NOT bought\n"
                     "    AND NOT coalesce(%s > limit_in_force, false))",
                     value_of(sql, table, ROLE_MOVES_USED));
}

/* `boosters` is 1 for a player who has no attempt that the move model counts. `extra_moves`
 * shows where a logged limit takes in the moves that were bought. */
static void add_totals(Sql *sql, const RawTable *table)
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
    add_kept_rows(sql, table);
    add_tries(sql, table);
    sql_add(sql,
            "\nSELECT%s\n"
            "  CAST(sum(CASE WHEN NOT replay THEN steps END) AS BIGINT) AS attempts,\n"
            "  count(CASE WHEN NOT replay AND outcome = 'win' THEN 1 END) AS wins,\n"
            "  min(CASE WHEN %s THEN 1 ELSE 0 END)\n"
            "    AS boosters,%s%s\n"
            "  1 AS " REDUCED_MARK "\nFROM tries\nGROUP BY %s\n"
            "HAVING count(CASE WHEN NOT replay THEN 1 END) > 0;\n",
            grouping.selected, is_aided(sql, table), extra,
            raw_has(table, ROLE_TIME) ? "\n  min(time) AS time," : "", grouping.grouped);
}

static void add_set_aside(Sql *sql, const RawTable *table)
{
    sql_add(sql, "-- The rows that the other queries leave out, by reason.\n");
    sql_add_judged_rows(sql, table);
    sql_add(sql, "\nSELECT coalesce(fault, 'kept') AS reason, count(*) AS count\n"
                 "FROM judged\nGROUP BY fault\nORDER BY 2 DESC, 1;\n");
}

static bool add_queries(Sql *sql, const RawTable *table, const char *section, Error *error)
{
    const bool players = raw_has(table, ROLE_PLAYER);
    if (!section) {
        add_counted(sql, table);
        sql_add(sql, "%s", players ? "\n" : "");
        if (players)
            add_totals(sql, table);
    } else if (strcmp(section, "counted") == 0) {
        add_counted(sql, table);
    } else if (strcmp(section, "totals") == 0) {
        if (!players)
            return columns_lack_role(&table->columns, ROLE_PLAYER, error);
        add_totals(sql, table);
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
                    add_queries(&sql, &table, request.section, error);
    char *text = ok ? buffer_release(&sql.text) : NULL;
    sql_free(&sql);
    raw_free(&table);
    rules_free(&rules);
    return text;
}
