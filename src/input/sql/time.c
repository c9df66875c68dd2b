#include "input/sql/time.h"

#include "base/memory.h"
#include "input/text/timestamp.h"

#define DATE "^[0-9]{4}[-/]?[0-9]{2}[-/]?[0-9]{2}"
#define CLOCK "[Tt ][0-9]{2}(:?[0-9]{2}(:?[0-9]{2}([.,][0-9]+)?)?)?"
#define PACKED "^(199|20[0-9])[0-9]{5}([0-9]{4}|[0-9]{6}|[0-9]{9})?$"
#define OFFSET "^(utc|gmt)?[-+][0-9]{1,2}(:?[0-9]{2})?([ \\[].*)?$"

/* The date that a format starts with, as a pattern with a group for each of its three parts. */
typedef struct {
    Buffer pattern;
    int year, month, day; /* their groups */
    bool named_months;
    const char *rest; /* of the format; NULL if it starts with no such date */
} DatePattern;

static DatePattern date_pattern(const char *format)
{
    DatePattern date = {0};
    int groups = 0;
    const char *at = format;
    buffer_printf(&date.pattern, "^");
    for (; at && *at && (*at != '%' || (groups < 3 && at[1] && strchr("YmbBdeaA", at[1]))); at++) {
        if (groups == 3 && (*at == ' ' || *at == 'T') && at[1] == '%')
            break;
        if (*at != '%') {
            const bool plain = *at == ' ' || (unsigned char)*at >= 0x80 || strchr("-/,_", *at) ||
                               (text_lower(*at) >= 'a' && text_lower(*at) <= 'z');
            if (!plain && *at != '.')
                return date;
            buffer_printf(&date.pattern,
                          *at == ' ' ? " +"
                          : plain    ? "%c"
                                     : "[%c]",
                          text_lower(*at));
        } else if (text_lower(*++at) == 'a') {
            buffer_printf(&date.pattern, "[a-z]+");
        } else {
            const bool named = text_lower(*at) == 'b';
            date.named_months |= named;
            *(*at == 'Y' ? &date.year : named || *at == 'm' ? &date.month : &date.day) = ++groups;
            buffer_printf(&date.pattern, named        ? "([a-z]+)"
                                         : *at == 'Y' ? "([0-9]{4})"
                                                      : "([0-9]{1,2})");
        }
    }
    date.rest = date.year && date.month && date.day ? at : NULL;
    return date;
}

/* A day, a month and a year in any order, then perhaps a clock and a zone. */
static bool is_plain_format(const char *format)
{
    static const char *const clocks[] = {"",   "%H:%M",    "%H:%M:%S",   "%T",
                                         "%R", "%I:%M %p", "%I:%M:%S %p"};
    DatePattern date = date_pattern(format);
    buffer_free(&date.pattern);
    if (!date.rest)
        return false;
    const char *rest = date.rest + strspn(date.rest, " T");
    for (size_t i = 0; i < COUNT_OF(clocks); i++) {
        const size_t length = strlen(clocks[i]);
        const char *zone = strncmp(rest, clocks[i], length) ? "?" : rest + length;
        zone += *zone == ' ';
        if (!*zone || strcmp(zone, "%Z") == 0 || strcmp(zone, "%z") == 0)
            return true;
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
    static const char months[] = "janfebmaraprmayjunjulaugsepoctnovdec";
    DatePattern date = date_pattern(format);
    text = sql_replace(sql, sql_lower(sql, text), date.pattern.bytes,
                       sql_piece(sql, "\\%d-~0\\%d-~0\\%d", date.year, date.month, date.day));
    buffer_free(&date.pattern);
    for (int month = 0; date.named_months && month < 12; month++)
        text = sql_replace(sql, text, sql_piece(sql, "~0%.3s[a-z]*", &months[(size_t)month * 3]),
                           sql_piece(sql, "%02d", month + 1));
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
    } parts[] = {{"year", 1, 4},    {"month", 5, 2},   {"day", 7, 2},   {"clock", 9, 2},
                 {"minute", 11, 2}, {"second", 13, 2}, {"milli", 15, 3}};
    sql_next_step(sql, "time_zones");
    sql_add(sql, "  SELECT *, CASE WHEN %s" NEXT_LINE "THEN %s ELSE '' END AS after_clock",
            sql_matches(sql, "time", DATE CLOCK),
            sql_lower(sql, sql_without(sql, "time", DATE CLOCK " ?")));
    sql_next_step(sql, "time_digits");
    const char *zone = sql_without(sql, "after_clock", "^[ap]m( |$)");
    sql_add(sql,
            "  SELECT *, %s\n      || '00000000000000000' AS digits,\n"
            "    %s AS time_zone,\n    '0' || %s AS offset_digits",
            sql_without(sql, "substr(time, 1, length(time) - length(after_clock))", "[^0-9]"), zone,
            sql_without(sql, zone, "[ \\[].*|[^0-9]"));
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
    sql_add(
        sql,
        "  SELECT *, CASE WHEN t_month > 2 THEN t_year ELSE t_year - 1 END AS march_year,\n"
        "    CASE WHEN t_month > 2 THEN t_month - 3 ELSE t_month + 9 END AS march_month,\n"
        "    CASE WHEN t_month IN (4, 6, 9, 11) THEN 30 WHEN t_month <> 2 THEN 31\n"
        "      WHEN t_year = 400 * floor(t_year / 400)\n"
        "        OR t_year = 4 * floor(t_year / 4) AND t_year <> 100 * floor(t_year / 100)\n"
        "      THEN 29 ELSE 28 END AS month_days,\n"
        "    CASE WHEN after_clock LIKE 'pm%%' AND t_clock < 12 THEN t_clock + 12\n"
        "      WHEN after_clock LIKE 'am%%' AND t_clock = 12 THEN 0 ELSE t_clock END AS t_hour");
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
