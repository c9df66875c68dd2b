#include "input/text/timestamp.h"

#include <math.h>
#include <time.h>

#include "base/memory.h"
#include "input/text/number.h"

enum { SERIAL_2000 = 36526, SERIAL_2100 = 73051, FIRST_YEAR = 1970 };

static bool read_real(FileCell cell, double *value)
{
    const Notation notation = {.known = DECIMAL_POINT};
    return number_parse(cell, notation, false, value) == NUMBER_READ;
}

bool timestamp_looks_serial(FileCell cell)
{
    double days;
    return read_real(cell, &days) && days >= SERIAL_2000 && days < SERIAL_2100;
}

static Time from_serial(FileCell cell)
{
    double days;
    if (!read_real(cell, &days) || days < SERIAL_1970 || days >= SERIAL_2100)
        return TIME_NONE;
    return llround((days - SERIAL_1970) * (double)TIME_DAY);
}

static Time from_integer(uint64_t epoch)
{
    if (epoch < (uint64_t)EPOCH_SECONDS_BELOW)
        return (Time)epoch * TIME_SECOND;
    if (epoch < (uint64_t)EPOCH_MILLISECONDS_BELOW)
        return (Time)epoch;
    return (Time)(epoch < (uint64_t)EPOCH_MICROSECONDS_BELOW ? epoch / 1000 : epoch / 1000000);
}

static Time from_epoch(FileCell cell)
{
    enum { MOST_DIGITS = 19 }; /* that cannot overflow */
    uint64_t whole = 0;
    size_t digits = 0;
    for (; digits < MOST_DIGITS && cell.text[digits] >= '0' && cell.text[digits] <= '9'; digits++)
        whole = 10 * whole + (cell.text[digits] - '0');
    if (digits == cell.length)
        return from_integer(whole);
    double epoch;
    if (!read_real(cell, &epoch) || epoch < 0 || epoch >= 1e19)
        return TIME_NONE;
    return epoch < EPOCH_SECONDS_BELOW ? llround(epoch * TIME_SECOND)
                                       : from_integer((uint64_t)round(epoch));
}

/* 20260131, as Firebase writes a date, perhaps with a clock of four, six or nine digits. As an
 * epoch each would fall before 1977 or after 2600. */
static Time from_packed(FileCell cell)
{
    const size_t length = cell.length;
    if ((length != 8 && length != 12 && length != 14 && length != 17) ||
        (strncmp(cell.text, "20", 2) != 0 && strncmp(cell.text, "199", 3) != 0))
        return TIME_NONE;
    const Label digits = text_label("%s000000000", cell.text);
    return calendar_parse(
        text_label("%.8sT%.6s.%.3s", digits.text, digits.text + 8, digits.text + 14).text);
}

/* What may follow a date: a clock of 12 or 24 hours, or nothing. */
static const char *read_clock(const char *at, struct tm *parts)
{
    static const char *const clocks[] = {" %I:%M:%S %p", " %I:%M %p", " %H:%M:%S", " %H:%M"};
    for (size_t i = 0; i < COUNT_OF(clocks); i++) {
        struct tm trial = {0};
        const char *rest = strptime(at + (*at == 'T'), clocks[i], &trial);
        if (rest) {
            parts->tm_hour = trial.tm_hour;
            parts->tm_min = trial.tm_min;
            parts->tm_sec = trial.tm_sec;
            return rest;
        }
    }
    return at;
}

/* strptime passes over a zone's name, so the format is read in two parts, around it. */
static const char *read_format(const char *text, const char *format, struct tm *parts, Label *zone)
{
    const char *mark = strstr(format, "%Z");
    if (!mark)
        return strptime(text, format, parts);
    char *before = text_format("%.*s ", (int)(mark - format), format);
    const char *name = strptime(text, before, parts);
    free(before);
    if (!name)
        return NULL;
    const int length = (int)strcspn(name, " )]");
    *zone = text_label("%.*s", length, name);
    return strptime(name + length, mark + strlen("%Z"), parts);
}

/* What the format leaves, a fraction or a zone, is read as ISO 8601 would have it. Where the
 * format has an offset, a name beside it adds nothing. */
static Time from_format(FileCell cell, const char *format)
{
    struct tm parts = {.tm_mday = 1};
    Label zone = {""};
    const char *rest = read_format(cell.text, format, &parts, &zone);
    if (!rest || parts.tm_year + 1900 < FIRST_YEAR)
        return TIME_NONE;
    rest = read_clock(rest, &parts);
    const Label iso = text_label("%04d-%02d-%02d %02d:%02d:%02d%s%s", parts.tm_year + 1900,
                                 parts.tm_mon + 1, parts.tm_mday, parts.tm_hour, parts.tm_min,
                                 parts.tm_sec, rest, strstr(format, "%z") ? "" : zone.text);
    const Time time = calendar_parse(iso.text);
    return time == TIME_NONE ? TIME_NONE : time - parts.tm_gmtoff * TIME_SECOND;
}

static const char *const COMMON_FORMATS[] = {
    "%Y-%m-%d",  "%Y/%m/%d",   "%Y.%m.%d",     "%Y年%m月%d日", "%d %b %Y",    "%d-%b-%Y",
    "%b %d, %Y", "%b %d, %Y,", "%b %d, %Y at", "%a, %d %b %Y", "%a %b %d %Y", "%d/%m/%Y",
    "%m/%d/%Y",  "%d.%m.%Y",   "%m.%d.%Y",     "%d-%m-%Y",     "%m-%d-%Y",
};

const char *timestamp_common_format(FileCell cell)
{
    const char *format = NULL;
    if (calendar_parse(cell.text) != TIME_NONE)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(COMMON_FORMATS); i++) {
        if (from_format(cell, COMMON_FORMATS[i]) == TIME_NONE)
            continue;
        if (format)
            return NULL;
        format = COMMON_FORMATS[i];
    }
    return format;
}

static TimestampStatus from_common_formats(FileCell cell, Time *time)
{
    for (size_t i = 0; i < COUNT_OF(COMMON_FORMATS); i++) {
        const Time reading = from_format(cell, COMMON_FORMATS[i]);
        if (reading == TIME_NONE)
            continue;
        if (*time != TIME_NONE && *time != reading)
            return TIMESTAMP_AMBIGUOUS;
        *time = reading;
    }
    return *time == TIME_NONE ? TIMESTAMP_INVALID : TIMESTAMP_READ;
}

static Time from_stated(FileCell cell, const char *format)
{
    if (strcmp(format, TIMESTAMP_SERIAL) == 0)
        return from_serial(cell);
    return strcmp(format, "%s") == 0 ? from_epoch(cell) : from_format(cell, format);
}

static TimestampStatus read_time(FileCell cell, const char *format, Time *time)
{
    *time = format ? from_stated(cell, format) : TIME_NONE;
    if (*time == TIME_NONE)
        *time = calendar_parse(cell.text);
    if (*time != TIME_NONE)
        return TIMESTAMP_READ;
    if (format)
        return TIMESTAMP_INVALID;
    if ((*time = from_packed(cell)) != TIME_NONE || (*time = from_epoch(cell)) != TIME_NONE)
        return TIMESTAMP_READ;
    return from_common_formats(cell, time);
}

/* Whether the time could be read but for a word in it that is like CST or Europe/Oslo. */
static bool has_unknown_zone(FileCell cell, const char *format)
{
    for (const char *word = cell.text; (word = strchr(word, ' '));) {
        const size_t length = strcspn(++word, " ");
        const size_t capitals = strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        if (capitals != length && !(capitals && memchr(word, '/', length)))
            continue;
        char *in_utc = text_format("%.*sUTC%s", (int)(word - cell.text), cell.text, word + length);
        Time time;
        const TimestampStatus status = read_time(cell_of(in_utc), format, &time);
        free(in_utc);
        if (length > 1 && status != TIMESTAMP_INVALID)
            return true;
    }
    return false;
}

TimestampStatus timestamp_parse(FileCell cell, const char *format, Time *time)
{
    enum { LONGEST_TIME = 100 };
    const TimestampStatus status = read_time(cell, format, time);
    if (status != TIMESTAMP_INVALID || cell.length > LONGEST_TIME)
        return status;
    return has_unknown_zone(cell, format) ? TIMESTAMP_UNKNOWN_ZONE : status;
}
