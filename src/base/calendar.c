#include "base/calendar.h"

#include <string.h>
#include <time.h>

/* Arithmetic, since timegm would be most of the cost of reading a row. */
Time calendar_date(int year, int month, int day)
{
    static const int before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1)
        return TIME_NONE;
    const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    if (day > before[month] - before[month - 1] + (leap && month == 2))
        return TIME_NONE;
    const int past = year - 1, days_to_1970 = 719162;
    const int days = 365 * past + past / 4 - past / 100 + past / 400 + before[month - 1] +
                     (leap && month > 2) + day - 1;
    return (days - days_to_1970) * TIME_DAY;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Exactly `count` digits, or -1. */
static inline int digits(const char **at, int count)
{
    int value = 0;
#pragma GCC unroll 4
    for (; count > 0; count--, (*at)++) {
        if (!is_digit(**at))
            return -1;
        value = 10 * value + (**at - '0');
    }
    return value;
}

static bool skip(const char **at, char c)
{
    return **at == c && ++*at;
}

/* Two more digits of a clock, after a colon or none; 0 if the clock has ended. */
static inline int clock_part(const char **at)
{
    return skip(at, ':') || is_digit(**at) ? digits(at, 2) : 0;
}

/* HH[:MM[:SS[.FFF]]], with or without the colons, as milliseconds; or -1. */
static inline Time parse_clock(const char **at)
{
    const char *start = *at;
    const int hour = digits(at, 2), minute = clock_part(at), second = clock_part(at);
    if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 60)
        return -1;
    Time clock = ((hour * 60 + minute) * 60 + second) * TIME_SECOND;
    if (*at - start >= (int)strlen("HHMMSS") && (skip(at, '.') || skip(at, ',')))
        for (int worth = 100; is_digit(**at); worth /= 10)
            clock += worth * digits(at, 1);
    return clock;
}

const Zone ZONES[] = {
    {"Z", 0},      {"UTC", 0},    {"GMT", 0},    {"WET", 0},    {"WEST", 60},  {"CET", 60},
    {"CEST", 120}, {"EET", 120},  {"EEST", 180}, {"MSK", 180},  {"TRT", 180},  {"HKT", 480},
    {"SGT", 480},  {"JST", 540},  {"KST", 540},  {"AEST", 600}, {"AEDT", 660}, {"NZST", 720},
    {"NZDT", 780}, {"BRT", -180}, {"EDT", -240}, {"EST", -300}, {"CDT", -300}, {"MDT", -360},
    {"MST", -420}, {"PDT", -420}, {"PST", -480}, {"HST", -600}, {NULL, 0},
};

/* +2, +02, +0200 or +02:00 as minutes, or TIME_NONE. A name after it adds nothing. */
static Time parse_offset(const char *at)
{
    const int sign = skip(&at, '+') ? 1 : skip(&at, '-') ? -1 : 0;
    const size_t count = strspn(at, "0123456789");
    const int hours = digits(&at, count % 2 ? 1 : 2), minutes = clock_part(&at);
    if (!sign || hours < 0 || hours > 23 || minutes < 0 || minutes > 59 || !strchr(" [", *at))
        return TIME_NONE;
    return sign * (hours * 60 + minutes);
}

/* The rest of the text as minutes ahead of UTC, or TIME_NONE. */
static Time parse_zone(const char *at)
{
    skip(&at, ' ');
    if (!*at || *at == '+' || *at == '-')
        return *at ? parse_offset(at) : 0;
    for (const Zone *zone = ZONES; zone->name; zone++)
        if (text_same(at, zone->name))
            return zone->minutes;
    const size_t name = strlen("UTC");
    const bool from_utc = text_same_start(at, "UTC", name) || text_same_start(at, "GMT", name);
    return from_utc ? parse_offset(at + name) : TIME_NONE;
}

Time calendar_parse(const char *text)
{
    const int year = digits(&text, 4);
    const bool dashed = skip(&text, '-');
    const int month = digits(&text, 2), day = skip(&text, '-') == dashed ? digits(&text, 2) : -1;
    const Time date = calendar_date(year, month, day);
    if (date == TIME_NONE || (!*text && dashed))
        return date;
    if (!skip(&text, ' ') && !skip(&text, 'T') && !skip(&text, 't'))
        return TIME_NONE;
    const Time clock = parse_clock(&text), zone = parse_zone(text);
    return clock < 0 || zone == TIME_NONE ? TIME_NONE : date + clock - zone * 60 * TIME_SECOND;
}

Time calendar_now(void)
{
    return time(NULL) * TIME_SECOND;
}

Label calendar_format_time(Time time)
{
    Label label = {0};
    struct tm parts;
    const time_t seconds = time / TIME_SECOND;
    if (time != TIME_NONE && gmtime_r(&seconds, &parts))
        strftime(label.text, sizeof label.text, "%Y-%m-%d %H:%M:%S", &parts);
    return label;
}

Label calendar_format_date(Time time)
{
    Label label = calendar_format_time(time);
    label.text[strcspn(label.text, " ")] = '\0';
    return label;
}
