#include "input/sql/time.h"

#include "base/memory.h"
#include "input/text/timestamp.h"

#define DATE "^[0-9]{4}[-/]?[0-9]{2}[-/]?[0-9]{2}"
#define CLOCK "[Tt ][0-9]{2}(:?[0-9]{2}(:?[0-9]{2}([.,][0-9]+)?)?)?"
#define PACKED "^(199|20[0-9])[0-9]{5}([0-9]{4}|[0-9]{6}|[0-9]{9})?$"
#define OFFSET "^(utc|gmt)?[-+][0-9]{1,2}(:?[0-9]{2})?([ \\[].*)?$"

enum { DATE_FORMAT = sizeof "%d/%m/%Y" - 1 };

/* A day, a month and a year in any order, then a clock of 24 hours or nothing. */
static bool is_plain_format(const char *format)
{
    static const char *const clocks[] = {"", "%H:%M", "%H:%M:%S", "%T", "%R"};
    if (!format || strlen(format) < DATE_FORMAT || !strchr("-/.", format[2]) ||
        format[5] != format[2])
        return false;
    const Label date = text_label("%.*s", DATE_FORMAT, format);
    const char *rest = format + DATE_FORMAT + strspn(format + DATE_FORMAT, " T");
    for (size_t i = 0; i < COUNT_OF(clocks); i++) {
        const size_t length = strlen(clocks[i]);
        const char *zone = strncmp(rest, clocks[i], length) ? "?" : rest + length;
        zone += *zone == ' ';
        if (!*zone || strcmp(zone, "%Z") == 0 || strcmp(zone, "%z") == 0)
            return strstr(date.text, "%d") && strstr(date.text, "%m") && strstr(date.text, "%Y");
    }
    return false;
}

static bool is_format(const char *format, const char *name)
{
    return format && strcmp(format, name) == 0;
}

bool sql_knows_time_format(const char *format)
{
    return !format || is_format(format, "%s") || is_format(format, TIMESTAMP_SERIAL) ||
           is_plain_format(format);
}

/* A tilde marks a number that is to have two digits. */
const char *sql_iso_time(Sql *sql, const char *text, const char *format)
{
    if (!is_plain_format(format))
        return text;
    const char *pattern = "^";
    int groups[3] = {0}; /* of the year, the month and the day */
    for (int part = 0; part < 3; part++) {
        const char letter = format[3 * part + 1];
        groups[letter == 'Y' ? 0 : letter == 'm' ? 1 : 2] = part + 1;
        pattern = sql_piece(sql, "%s([0-9]{%s})%s", pattern, letter == 'Y' ? "4" : "1,2",
                            part < 2 ? sql_piece(sql, "[%c]", format[2]) : "");
    }
    text = sql_replace(sql, text, pattern,
                       sql_piece(sql, "\\%d-~0\\%d-~0\\%d", groups[0], groups[1], groups[2]));
    text = sql_replace(sql, text, " ([0-9]):", " 0\\1:");
    return sql_replace(sql, text, "~0?([0-9]{2})", "\\1");
}

static const char *zone_minutes(Sql *sql)
{
    const char *cases = "WHEN '' THEN 0";
    for (const Zone *zone = ZONES; zone->name; zone++)
        cases = sql_piece(sql, "%s%sWHEN '%s' THEN %d", cases,
                          (zone - ZONES) % 4 == 3 ? NEXT_LINE "  " : " ", key_of(zone->name).text,
                          zone->minutes);
    const char *number = sql_as_number(sql, "offset_digits");
    return sql_piece(sql,
                     "CASE WHEN %s" NEXT_LINE
                     "THEN CASE WHEN time_zone LIKE '%%+%%' THEN 1 ELSE -1 END" NEXT_LINE
                     "  * CASE WHEN length(offset_digits) < 4 THEN 60 * %s" NEXT_LINE
                     "    ELSE %s - 40 * floor(%s / 100) END" NEXT_LINE
                     "ELSE CASE time_zone %s END END",
                     sql_matches(sql, "time_zone", OFFSET), number, number, number, cases);
}

void sql_add_time_parts(Sql *sql)
{
    static const struct {
        const char *name;
        int first, length;
    } parts[] = {{"year", 1, 4},    {"month", 5, 2},   {"day", 7, 2},   {"hour", 9, 2},
                 {"minute", 11, 2}, {"second", 13, 2}, {"milli", 15, 3}};
    sql_next_step(sql, "time_zones");
    sql_add(sql, "  SELECT *, CASE WHEN %s" NEXT_LINE "THEN %s ELSE '' END AS time_zone",
            sql_matches(sql, "time", DATE CLOCK),
            sql_lower(sql, sql_without(sql, "time", DATE CLOCK " ?")));
    sql_next_step(sql, "time_digits");
    sql_add(
        sql,
        "  SELECT *, %s\n      || '00000000000000000' AS digits,\n    '0' || %s AS offset_digits",
        sql_without(sql, "substr(time, 1, length(time) - length(time_zone))", "[^0-9]"),
        sql_without(sql, "time_zone", "[ \\[].*|[^0-9]"));
    sql_next_step(sql, "time_parts");
    sql_add(sql, "  SELECT *,");
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        sql_add(sql, "\n    %s AS t_%s,",
                sql_as_number(
                    sql, sql_piece(sql, "substr(digits, %d, %d)", parts[i].first, parts[i].length)),
                parts[i].name);
    sql_add(sql, "\n    %s AS t_offset", zone_minutes(sql));
    sql_next_step(sql, "time_days");
    /* Years run from March, so that a leap day comes last. */
    sql_add(sql,
            "  SELECT *, CASE WHEN t_month > 2 THEN t_year ELSE t_year - 1 END AS march_year,\n"
            "    CASE WHEN t_month > 2 THEN t_month - 3 ELSE t_month + 9 END AS march_month,\n"
            "    CASE WHEN t_month IN (4, 6, 9, 11) THEN 30 WHEN t_month <> 2 THEN 31\n"
            "      WHEN t_year = 400 * floor(t_year / 400)\n"
            "        OR t_year = 4 * floor(t_year / 4) AND t_year <> 100 * floor(t_year / 100)\n"
            "      THEN 29 ELSE 28 END AS month_days");
}

const char *sql_time_cases(Sql *sql, const char *format)
{
    const char *number = sql_as_number(sql, "time");
    const char *dated = format ? DATE CLOCK "|^[0-9]{4}-[0-9]{2}-[0-9]{2}$"
                               : DATE CLOCK "|^[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}$|" PACKED;
    const char *of_number =
        is_format(format, TIMESTAMP_SERIAL)
            ? sql_piece(sql, "(%s - %d) * 86400", number, SERIAL_1970)
            : sql_piece(sql,
                        "%s / CASE" NEXT_LINE "    WHEN %s < %g THEN 1" NEXT_LINE
                        "    WHEN %s < %g THEN 1e3" NEXT_LINE
                        "    WHEN %s < %g THEN 1e6 ELSE 1e9 END",
                        number, number, EPOCH_SECONDS_BELOW, number, EPOCH_MILLISECONDS_BELOW,
                        number, EPOCH_MICROSECONDS_BELOW);
    return sql_piece(
        sql,
        "WHEN %s" NEXT_LINE
        "  AND t_month BETWEEN 1 AND 12 AND t_day BETWEEN 1 AND month_days" NEXT_LINE
        "  AND t_hour < 24 AND t_minute < 60 AND t_second <= 60 AND abs(t_offset) < 1440" NEXT_LINE
        "  THEN 86400 * (365 * march_year + floor(march_year / 4) - floor(march_year / "
        "100)" NEXT_LINE "      + floor(march_year / 400) + floor((153 * march_month + 2) / 5) + "
        "t_day - 719469)" NEXT_LINE
        "    + 3600 * t_hour + 60 * (t_minute - t_offset) + t_second + t_milli / 1e3" NEXT_LINE
        "WHEN %s" NEXT_LINE "  THEN %s" NEXT_LINE "ELSE -1",
        sql_matches(sql, "time", dated), sql_matches(sql, "time", NUMBER_PATTERN), of_number);
}
