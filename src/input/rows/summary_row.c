#include "input/rows/summary_row.h"

#include "base/stats.h"
#include "input/text/bounds.h"

/* A cell's number: a count, or else a share of the attempts or of the players. */
typedef struct {
    double value; /* NaN if there is none */
    bool share;
} Measure;

static bool blame(SummaryFault *fault, Role role, const char *reason, FileCell cell)
{
    *fault = (SummaryFault){text_label("%s %s", role_name(role), reason), cell, NUMBER_READ};
    return false;
}

static bool refuse(SummaryFault *fault, const char *reason)
{
    *fault = (SummaryFault){text_label("%s", reason), cell_of(""), NUMBER_READ};
    return false;
}

/* A dashboard shows a dash, and a sheet #DIV/0!, for a rate of nothing. */
static bool is_blank(FileCell cell)
{
    return cell_is_null(cell) || !strcmp(cell.text, "-") || !strcmp(cell.text, "\u2013") ||
           !strcmp(cell.text, "\u2014") || !strcmp(cell.text, "#DIV/0!");
}

static bool read_measure(const Layout *layout, const FileCell *cells, Role role, Measure *measure,
                         SummaryFault *fault)
{
    *measure = (Measure){NAN, false};
    if (layout->roles[role] == NO_COLUMN || is_blank(cells[layout->roles[role]]))
        return true;
    Label room;
    const FileCell cell = cells[layout->roles[role]], digits = measure_digits(cell, &room);
    const MeasureUnit unit = digits.length < cell.length ? AS_PERCENT : layout->summary.units[role];
    const NumberStatus status =
        number_parse(digits, layout->notation, unit == AS_COUNT, &measure->value);
    if (status == NUMBER_INVALID)
        return blame(fault, role, "is not a number", cell);
    if (status > fault->number)
        *fault = (SummaryFault){.cell = cell, .number = status};
    if (status == NUMBER_AMBIGUOUS)
        return false;
    measure->share = unit != AS_COUNT;
    measure->value /= unit == AS_PERCENT ? 100 : 1;
    if (measure->value < 0)
        return blame(fault, role, "is negative", cell);
    if (measure->share ? role == ROLE_ATTEMPTS || role == ROLE_PLAYERS
                       : measure->value != floor(measure->value))
        return blame(fault, role, "is not a whole number", cell);
    return true;
}

static double count_of(Measure measure, double whole)
{
    return measure.share ? round(measure.value * whole) : measure.value;
}

static double known_or(double value, double otherwise)
{
    return isnan(value) ? otherwise : value;
}

/* As in an attempts log, a start that was neither won nor failed was quit, and a rate is of the
 * attempts that ended. Quits that do not fit within the attempts were counted apart. */
typedef struct {
    double attempts, wins, quits;
} Endings;

static Endings settle_endings(const Measure *read)
{
    const Measure won = read[ROLE_WINS], failed = read[ROLE_FAILS];
    double attempts = known_or(read[ROLE_ATTEMPTS].value,
                               count_of(read[ROLE_ATTEMPTS_PER_PLAYER], read[ROLE_PLAYERS].value));
    if (!won.share && !failed.share && !isnan(won.value + failed.value)) {
        const double ended = won.value + failed.value;
        const double quits = known_or(count_of(read[ROLE_QUITS], known_or(attempts, ended)), 0);
        if (ended > attempts && !isnan(read[ROLE_ATTEMPTS].value))
            return (Endings){attempts, INFINITY, 0};
        attempts = fmax(read[ROLE_ATTEMPTS].value, ended + quits);
        return (Endings){attempts, won.value, attempts - ended};
    }
    const double quits = known_or(count_of(read[ROLE_QUITS], attempts), 0);
    const double ended = attempts - quits;
    const double rate = known_or(read[ROLE_RATE].value, 1 / read[ROLE_ATTEMPTS_PER_WIN].value);
    const double wins = known_or(count_of(won, ended),
                                 known_or(round(rate * ended), ended - count_of(failed, ended)));
    return (Endings){attempts, wins, quits};
}

static int32_t stored(double count)
{
    return isnan(count) ? NO_VALUE : (int32_t)fmin(count, MAX_COUNT);
}

static bool settle(const Measure *read, Summary *summary, SummaryFault *fault)
{
    const Endings endings = settle_endings(read);
    const double players = read[ROLE_PLAYERS].value, passed = count_of(read[ROLE_PASSED], players);
    /* Over a span of days, more may reach the next level than started this one. */
    const double retained = count_of(read[ROLE_RETAINED], players);
    const double leavers =
        known_or(count_of(read[ROLE_LEFT], players), retained > players ? 0 : players - retained);
    if (isnan(endings.attempts) && (endings.wins > 0 || players > 0))
        return refuse(fault, "attempts is missing");
    if (endings.attempts > MAX_COUNT || players > MAX_COUNT)
        return refuse(fault, text_label("a count is above %s", text_count(MAX_COUNT).text).text);
    if (isinf(endings.wins))
        return refuse(fault, "more wins and fails than attempts");
    if (endings.wins > endings.attempts - endings.quits ||
        (isnan(endings.wins) && passed > endings.attempts))
        return refuse(fault, "more wins than attempts");
    if (endings.wins < 0 || endings.quits > endings.attempts)
        return refuse(fault, "more fails or quits than attempts");
    if (passed > players || leavers > players)
        return refuse(fault, "more passed or left than there are players");
    *summary = (Summary){.attempts = stored(known_or(endings.attempts, 0)),
                         .wins = stored(endings.wins),
                         .quits = stored(endings.quits),
                         .players = stored(players),
                         .passed = stored(passed),
                         .leavers = stored(isnan(players) ? NAN : leavers),
                         .purchases = stored(count_of(read[ROLE_PURCHASES], players)),
                         .boosters = stored(count_of(read[ROLE_BOOSTERS], players))};
    return true;
}

/* In a file that has wins, a blank must not be made up for from the next level's players. */
static bool lacks_its_wins(const Layout *layout, const Summary *summary)
{
    const int *roles = layout->roles;
    return summary->attempts && summary->wins == NO_VALUE &&
           (roles[ROLE_WINS] != NO_COLUMN || roles[ROLE_FAILS] != NO_COLUMN ||
            roles[ROLE_RATE] != NO_COLUMN || roles[ROLE_ATTEMPTS_PER_WIN] != NO_COLUMN);
}

bool summary_row_read(const Layout *layout, const FileCell *cells, Row *row,
                      uint64_t filled[ROLE_NONE], SummaryFault *fault)
{
    Measure read[ROLE_NONE] = {0};
    Summary summary;
    for (Role role = 0; role < ROLE_NONE; role++) {
        if (!role_is_measure(role))
            continue;
        if (!read_measure(layout, cells, role, &read[role], fault))
            return false;
        filled[role] += !isnan(read[role].value);
    }
    if (!settle(read, &summary, fault))
        return false;
    summary_put(&summary, row);
    return !lacks_its_wins(layout, &summary) || refuse(fault, "wins is missing");
}

bool summary_row_is_total(const Layout *layout, const FileCell *cells, size_t count,
                          const Batch *batch)
{
    const FileCell level = cells[layout->roles[ROLE_LEVEL]];
    const Key key = key_of(level.text);
    const size_t length = strlen(key.text), total = strlen("total");
    if (key_place(&key, "totals all alllevels overall sum average avg mean") >= 0 ||
        (length >= total && strcmp(key.text + length - total, "total") == 0))
        return true;
    for (size_t i = 0; i < count; i++) {
        const Key other = key_of(cells[i].text);
        if (key_place(&other, "grandtotal subtotal") >= 0 ||
            (!strcmp(other.text, "total") &&
             (cell_is_null(level) || (int)i == layout->roles[ROLE_VERSION])))
            return true;
    }
    Row own;
    if (!is_blank(level) ||
        !summary_row_read(layout, cells, &own, (uint64_t[ROLE_NONE]){0}, &(SummaryFault){0}))
        return false;
    int64_t attempts = 0;
    for (size_t i = 0; i < batch->count; i++)
        attempts += batch->rows[i].count;
    return own.count == attempts || own.count == 0;
}
