#include "base/calendar.h"

#include <string.h>
#include <strings.h>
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
static int digits(const char **at, int count)
{
    int value = 0;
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

/* HH:MM[:SS[.FFF]] as milliseconds, or -1. */
static Time parse_clock(const char **at)
{
    const int hour = digits(at, 2), minute = skip(at, ':') ? digits(at, 2) : -1;
    const int second = skip(at, ':') ? digits(at, 2) : 0;
    if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 60)
        return -1;
    Time clock = ((hour * 60 + minute) * 60 + second) * TIME_SECOND;
    if (skip(at, '.') || skip(at, ','))
        for (int worth = 100; is_digit(**at); worth /= 10)
            clock += worth * digits(at, 1);
    return clock;
}

/* The rest of the text as an offset from UTC, or TIME_NONE. */
static Time parse_zone(const char *at)
{
    skip(&at, ' ');
    if (!*at || !strcasecmp(at, "Z") || !strcasecmp(at, "UTC") || !strcasecmp(at, "GMT"))
        return 0;
    const int sign = skip(&at, '+') ? 1 : skip(&at, '-') ? -1 : 0, hours = digits(&at, 2);
    const int minutes = skip(&at, ':') || *at ? digits(&at, 2) : 0;
    if (!sign || hours < 0 || hours > 23 || minutes < 0 || minutes > 59 || *at)
        return TIME_NONE;
    return sign * (hours * 60 + minutes) * 60 * TIME_SECOND;
}

Time calendar_parse(const char *text)
{
    const int year = digits(&text, 4), month = skip(&text, '-') ? digits(&text, 2) : -1;
    const Time date = calendar_date(year, month, skip(&text, '-') ? digits(&text, 2) : -1);
    if (date == TIME_NONE || !*text)
        return date;
    if (!skip(&text, ' ') && !skip(&text, 'T') && !skip(&text, 't'))
        return TIME_NONE;
    const Time clock = parse_clock(&text), zone = parse_zone(text);
    return clock < 0 || zone == TIME_NONE ? TIME_NONE : date + clock - zone;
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
