#include "input/sql/plays.h"

#include "data/counts/cheats.h"

/* The role's column, or a typed NULL for one that the table lacks. */
static const char *value_of(Sql *sql, const RawTable *table, Role role)
{
    return raw_has(table, role) ? sql_role(sql, role) : sql_as_number(sql, "NULL");
}

static const char *any_boosters(Sql *sql, const RawTable *table)
{
    const char *any = NULL;
    for (Role role = ROLE_BOOSTERS; role_is_boosters(role); role++)
        if (raw_has(table, role))
            any = sql_piece(sql, "%s%scoalesce(%s, 0) > 0", any ? any : "", any ? " OR " : "",
                            role_name(role));
    return any ? any : "false";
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

static bool has_moves(const RawTable *table)
{
    const bool left = raw_has(table, ROLE_MOVES_LEFT) || raw_has(table, ROLE_MOVES_LEFT_SHARE);
    return raw_has(table, ROLE_MOVES_USED) || (left && raw_has(table, ROLE_MOVE_LIMIT));
}

/* As fields_unit in data/rows/fields.c. */
static bool is_timed(const RawTable *table)
{
    const Unit unit = table->rules->config->unit;
    const bool move_limited = raw_has(table, ROLE_MOVES_LEFT) ||
                              raw_has(table, ROLE_MOVES_LEFT_SHARE) ||
                              (raw_has(table, ROLE_MOVES_USED) && raw_has(table, ROLE_MOVE_LIMIT));
    return raw_has(table, ROLE_SECONDS) &&
           (unit == UNIT_SECONDS ||
            (unit == UNIT_AUTO && raw_has(table, ROLE_TIME_LIMIT) && !move_limited));
}

/* The moves used, in the unit of the limit. */
static const char *moves_in_unit(Sql *sql, const RawTable *table)
{
    if (is_timed(table))
        return "ceil(seconds)";
    const char *used = value_of(sql, table, ROLE_MOVES_USED);
    const char *left = raw_has(table, ROLE_MOVES_LEFT) ? "moves_left"
                       : raw_has(table, ROLE_MOVES_LEFT_SHARE)
                           ? "floor(moves_left_share * move_limit + 0.5)"
                           : NULL;
    if (!left || !raw_has(table, ROLE_MOVE_LIMIT))
        return used;
    return sql_piece(sql, "coalesce(%s, nullif(move_limit, 0) + coalesce(%s, 0) - %s)", used,
                     value_of(sql, table, ROLE_EXTRA_MOVES), left);
}

bool sql_seeks_cheats(const RawTable *table, const SqlCounting *counting)
{
    return !counting->count_cheats && raw_has(table, ROLE_PLAYER) &&
           (has_moves(table) || is_timed(table));
}

/* As data/counts/cheats.c. */
static void add_cheats(Sql *sql, const RawTable *table)
{
    const char *setup = sql_piece(
        sql, "PARTITION BY level, %s%s", raw_has(table, ROLE_VERSION) ? "version, " : "",
        is_timed(table) && raw_has(table, ROLE_TIME_LIMIT) ? "time_limit" : "limit_in_force");
    sql_add(
        sql,
        ", ranked_wins AS (\n"
        "  SELECT *, count(*) OVER (%s) AS all_wins,\n"
        "    count(*) OVER (%s ORDER BY moves) AS as_quick\n"
        "  FROM measured\n"
        "  WHERE outcome = 'win' AND NOT boosted AND NOT bought AND moves IS NOT NULL\n"
        "), quartiles AS (\n"
        "  SELECT *, min(CASE WHEN 4 * as_quick >= all_wins THEN moves END) OVER setup AS low,\n"
        "    min(CASE WHEN 2 * as_quick >= all_wins THEN moves END) OVER setup AS middle\n"
        "  FROM ranked_wins\n  WHERE all_wins >= %d\n  WINDOW setup AS (%s)\n"
        "), judged_wins AS (\n"
        "  SELECT player, CASE WHEN 2 * moves < middle\n"
        "    AND moves * power(middle, 4) < power(low, 5) THEN level END AS impossible_on\n"
        "  FROM quartiles\n  WHERE player IS NOT NULL\n"
        "), cheats AS (\n"
        "  SELECT player AS cheat\n  FROM judged_wins\n  GROUP BY player\n"
        "  HAVING count(DISTINCT impossible_on) >= %d AND %d * count(impossible_on) >= count(*)\n)",
        setup, setup, CHEAT_LEAST_WINS, setup, CHEAT_LEVELS, CHEAT_ONE_WIN_IN);
}

static void add_real_players(Sql *sql, const RawTable *table, const SqlCounting *counting)
{
    const bool cheats = sql_seeks_cheats(table, counting);
    if (cheats)
        add_cheats(sql, table);
    sql_add(sql, ", fair AS (\n  SELECT *");
    if (raw_has(table, ROLE_TIME) && !raw_has(table, ROLE_ATTEMPT))
        sql_add(sql, ", count(CASE WHEN outcome = 'win' THEN 1 END)\n"
                     "    OVER (PARTITION BY player, level, time) AS wins_at_once");
    sql_add(sql, "\n  FROM measured%s",
            cheats ? " LEFT JOIN cheats ON player = cheat\n  WHERE cheat IS NULL" : "");
    if (counting->in_house->count)
        sql_add(sql, "\n  %s (player IS NULL OR player NOT IN %s)", cheats ? "  AND" : "WHERE",
                sql_strings(sql, counting->in_house));
    sql_add(sql, "\n)");
}

/* As data/rows/chronology.c. A win ends a series of attempts that have one time and number, unless
 * that is a bare date with several wins. The rest go as the table has them. */
static const char *order_of_play(Sql *sql, const RawTable *table)
{
    const bool timed = raw_has(table, ROLE_TIME), numbered = raw_has(table, ROLE_ATTEMPT);
    if (!timed && !numbered)
        return "logged";
    const char *keyed =
        !timed ? "attempt IS NOT NULL"
        : numbered
            ? "coalesce(time, attempt) IS NOT NULL"
            : "(wins_at_once < 2 AND time IS NOT NULL OR time <> 86400 * floor(time / 86400))";
    return sql_piece(
        sql, "%s%s" NEXT_LINE "  CASE WHEN outcome = 'win' AND %s THEN 1 ELSE 0 END, logged",
        timed ? "time NULLS FIRST, " : "", numbered ? "attempt NULLS FIRST, " : "", keyed);
}

/* A logged number also stands for the tries before it that were not logged, so the tries up to the
 * nth row are n plus the greatest gap so far between a number and its place. */
static const char NUMBERED_STEPS[] = "1 + greatest(0, coalesce(gap, 0)\n"
                                     "      - greatest(0, coalesce(max(gap) OVER earlier, 0)))";

static void add_tries(Sql *sql, const RawTable *table)
{
    const bool numbered = raw_has(table, ROLE_ATTEMPT);
    sql_add(sql,
            ", ordered AS (\n"
            "  SELECT *, row_number() OVER (PARTITION BY player, level\n"
            "      ORDER BY %s) AS place\n"
            "  FROM fair\n)",
            order_of_play(sql, table));
    if (numbered)
        sql_add(sql,
                ", numbered AS (\n"
                "  SELECT *, attempt - place\n"
                "    + CASE WHEN (SELECT min(attempt) FROM kept) = 0 THEN 1 ELSE 0 END AS gap\n"
                "  FROM ordered\n)");
    sql_add(
        sql,
        ", tries AS (\n"
        "  SELECT *, player IS NOT NULL\n"
        "      AND count(CASE WHEN outcome = 'win' THEN 1 END) OVER earlier > 0 AS won_before,\n"
        "    %s AS steps\n"
        "  FROM %s\n"
        "  WINDOW earlier AS (PARTITION BY player, level ORDER BY place\n"
        "    ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)\n)",
        numbered ? NUMBERED_STEPS : "1", numbered ? "numbered" : "ordered");
}

/* As is_unordered in data/versions/setups.c: where what follows a win is hardly ever won, the rows
 * were sorted by outcome, and replays cannot be told. */
static const char IN_ORDER[] =
    " AND NOT (\n"
    "      SELECT count(CASE WHEN won_before THEN 1 END) >= 20\n"
    "        AND 4 * avg(CASE WHEN won_before THEN CAST(outcome = 'win' AS INTEGER) END)\n"
    "          < avg(CASE WHEN NOT won_before THEN CAST(outcome = 'win' AS INTEGER) END)\n"
    "      FROM tries WHERE player IS NOT NULL)";

static const char *replayed(Sql *sql, const RawTable *table, const SqlCounting *counting)
{
    if (counting->count_replays)
        return "false";
    const char *seen = !raw_has(table, ROLE_PLAYER) ? "false"
                       : raw_has(table, ROLE_TIME)  ? "won_before"
                                                    : sql_piece(sql, "won_before%s", IN_ORDER);
    return raw_has(table, ROLE_REPLAY) ? sql_piece(sql, "coalesce(is_replay, 0) > 0 OR %s", seen)
                                       : seen;
}

void sql_add_plays(Sql *sql, const RawTable *table, const SqlCounting *counting)
{
    const bool players = raw_has(table, ROLE_PLAYER);
    sql_add_judged_rows(sql, table);
    sql_add(sql,
            ", kept AS (\n"
            "  SELECT *, %s AS boosted,\n"
            "    %s AS bought\n"
            "  FROM judged\n  WHERE fault IS NULL\n"
            "), measured AS (\n"
            "  SELECT *, %s AS limit_in_force,\n"
            "    %s AS moves\n"
            "  FROM kept\n)",
            any_boosters(sql, table),
            raw_has(table, ROLE_EXTRA_MOVES) ? "coalesce(extra_moves, 0) > 0" : "false",
            limit_in_force(sql, table), moves_in_unit(sql, table));
    if (players) {
        add_real_players(sql, table, counting);
        add_tries(sql, table);
    }
    sql_add(sql, ", plays AS (\n  SELECT *, %s AS replayed\n  FROM %s\n)",
            replayed(sql, table, counting), players ? "tries" : "measured");
}
