#include "input/rows/summary_columns.h"

#include "base/memory.h"
#include "base/stats.h"
#include "input/columns/first_rows.h"
#include "input/rows/summary_funnel.h"
#include "input/text/bounds.h"

/* Few levels allow more moves than this, and few sums over a level's attempts come to less. */
enum { MOST_MOVES = 200 };

/* So many that a level which only 100 of them get past would end the game. */
enum { MANY_PLAYERS = 500 };

/* What a column's first cells are like. */
typedef struct {
    int rows, cells, numbers, outcomes, past_any_limit;
    double most;
    bool fractions, signs;
    bool marks[DECIMAL_COMMA + 1];
} Sample;

static Sample sample_of(const Rivals *file, int column, Notation notation)
{
    Sample sample = {0};
    if (column == NO_COLUMN)
        return sample;
    const bool counts = !stem_of(file->reader->columns.items[column]).share;
    FirstRows rows = first_rows_open(file->reader, MAX_LINE_BYTES);
    for (const FileCell *cells; (cells = first_rows_next(&rows));) {
        Label room;
        double value;
        const FileCell digits = measure_digits(cells[column], &room);
        sample.rows++;
        sample.cells += !cell_is_null(digits);
        sample.outcomes += outcomes_meaning(file->outcomes, cells[column]) != MEANS_UNKNOWN;
        if (number_parse(digits, notation, counts, &value) >= NUMBER_AMBIGUOUS)
            continue;
        sample.numbers++;
        sample.past_any_limit += value > MOST_MOVES;
        sample.marks[number_evidence(digits)] = true;
        sample.signs |= digits.length < cells[column].length;
        if (digits.length == cells[column].length) {
            sample.most = fmax(sample.most, value);
            sample.fractions |= value != floor(value);
        }
    }
    first_rows_close(&rows);
    return sample;
}

/* "completed" may count wins, and "status" may be anything. */
static bool holds_outcomes(const Rivals *file, int column, const int *measures)
{
    const Sample sample = sample_of(file, column, (Notation){DECIMAL_AUTO, DECIMAL_POINT});
    const char *name = file->reader->columns.items[column];
    if (role_in(measures, column) == ROLE_NONE)
        return sample.outcomes ||
               mapping_fit(file->mapping, ROLE_OUTCOME, name).rank < FIT_FALLBACK;
    return !sample.signs && !sample.fractions && sample.most <= 2;
}

/* Whether some level has several of the first rows. */
static bool levels_repeat(const Rivals *file)
{
    int level = (int)file->reader->columns.count - 1;
    while (level > 0 &&
           mapping_recognise(file->mapping, file->reader->columns.items[level]) != ROLE_LEVEL)
        level--;
    Names seen = {0};
    uint32_t count = 0;
    FirstRows rows = first_rows_open(file->reader, MAX_LINE_BYTES);
    for (const FileCell *cells; count == seen.count && (cells = first_rows_next(&rows)); count++)
        names_add(&seen, cells[level].text, cells[level].length);
    const bool repeat = count > seen.count;
    first_rows_close(&rows);
    names_free(&seen);
    return repeat;
}

/* With a row for each level, --column player=players names a count and no id. */
static bool holds_players(const Rivals *file, int column, const int *measures)
{
    const char *name = file->reader->columns.items[column];
    if (column != measures[ROLE_PLAYERS] || !strchr("sS", name[strlen(name) - 1]))
        return true;
    const Sample sample = sample_of(file, column, (Notation){DECIMAL_AUTO, DECIMAL_POINT});
    return sample.numbers < sample.cells || levels_repeat(file);
}

bool summary_is_likely(const Rivals *file)
{
    const TextList *columns = &file->reader->columns;
    const Mapping *mapping = file->mapping;
    int roles[ROLE_NONE], found = 0;
    for (Role role = 0; role < ROLE_NONE; role++)
        roles[role] = NO_COLUMN;
    measures_find(mapping, columns, roles, &(Error){0});
    for (Role role = 0; role < ROLE_NONE; role++)
        found += roles[role] != NO_COLUMN && role != ROLE_BOOSTERS;
    bool attempts = false;
    for (int column = 0; found && column < (int)columns->count; column++) {
        const Role role = mapping_recognise(mapping, columns->items[column]);
        const bool stated = role != ROLE_NONE && mapping->stated[role];
        attempts |= role == ROLE_ATTEMPTS;
        if ((role == ROLE_PLAYER && holds_players(file, column, roles)) ||
            (stated && (role == ROLE_OUTCOME || role == ROLE_ATTEMPT || role == ROLE_COUNT)))
            return false;
    }
    for (int column = 0; (found > 1 || attempts) && column < (int)columns->count; column++)
        if (mapping_recognise(mapping, columns->items[column]) == ROLE_OUTCOME &&
            holds_outcomes(file, column, roles))
            return false;
    return found > 1 || attempts;
}

/* A role that only a summary goes by: the first of these names that has no other role. */
static void fall_back(const Rivals *file, Role role, const char *names, int roles[ROLE_NONE])
{
    const TextList *columns = &file->reader->columns;
    const char *stated = file->mapping->stated[role];
    for (int column = 0; column < (int)columns->count; column++) {
        const Key key = key_of(columns->items[column]);
        if (roles[role] == NO_COLUMN && (!stated || *stated) && key_place(&key, names) >= 0 &&
            role_in(roles, column) == ROLE_NONE)
            roles[role] = column;
    }
}

static bool find_keys(SummaryColumns *summary, Rivals *file, int roles[ROLE_NONE], Error *error)
{
    summary->keys = *file->mapping;
    for (Role role = 0; role < ROLE_NONE; role++)
        if (role != ROLE_LEVEL && role != ROLE_MOVE_LIMIT && role != ROLE_TIME_LIMIT &&
            role != ROLE_VERSION && role != ROLE_GROUP && role != ROLE_TIME)
            summary->keys.stated[role] = "";
    file->mapping = &summary->keys;
    if (!rivals_assign(file, roles, error))
        return false;
    fall_back(file, ROLE_VERSION, "patch patchversion patchid release update revision", roles);
    fall_back(file, ROLE_TIME, "day week month patchdate releasedate", roles);
    return roles[ROLE_LEVEL] != NO_COLUMN ||
           columns_lack_role(&file->reader->columns, ROLE_LEVEL, error);
}

static void find_decimal_mark(const Rivals *file, const int *roles, Notation *notation)
{
    bool point = false, comma = false;
    for (Role role = 0; notation->known == DECIMAL_AUTO && role < ROLE_NONE; role++) {
        const int column = role_is_measure(role) ? roles[role] : NO_COLUMN;
        const Sample sample = sample_of(file, column, *notation);
        point |= sample.marks[DECIMAL_POINT];
        comma |= sample.marks[DECIMAL_COMMA];
    }
    if (point != comma)
        notation->known = point ? DECIMAL_POINT : DECIMAL_COMMA;
}

/* A small share, such as churn, may be under 1 as a percentage too, and then its name decides. */
static MeasureUnit unit_of(Role role, Stem stem, Sample sample, double most_players)
{
    const bool large = role == ROLE_RATE || role == ROLE_WINS || role == ROLE_FAILS ||
                       role == ROLE_PASSED || role == ROLE_RETAINED;
    if (role == ROLE_ATTEMPTS || role == ROLE_PLAYERS)
        return AS_COUNT;
    if (role == ROLE_ATTEMPTS_PER_WIN || role == ROLE_ATTEMPTS_PER_PLAYER)
        return AS_FRACTION;
    if (stem.share || role == ROLE_RATE || sample.signs)
        return sample.most > 1 || sample.signs || (stem.percent && !large) ? AS_PERCENT
                                                                           : AS_FRACTION;
    /* Of a thousand players, it is 97% that go on, and not 97. */
    if ((role == ROLE_PASSED || role == ROLE_RETAINED) && sample.most > 1 && sample.most <= 100 &&
        most_players >= MANY_PLAYERS)
        return AS_PERCENT;
    if (!sample.fractions)
        return AS_COUNT;
    if (sample.most <= 1 || role == ROLE_PURCHASES || role == ROLE_BOOSTERS)
        return AS_FRACTION;
    return role == ROLE_WINS || role == ROLE_FAILS ? AS_COUNT : AS_PERCENT;
}

/* "Purchases ($)", or 180.5 of them, are revenue: no player makes ten purchases on a level. */
static bool holds_money(const char *name, Sample sample)
{
    return strchr(name, '$') || strstr(name, "\u20ac") || strstr(name, "\u00a3") ||
           (sample.fractions && sample.most > 10 && !stem_of(name).share);
}

static void move_role(int roles[ROLE_NONE], Role from, Role to)
{
    roles[to] = roles[from];
    roles[from] = NO_COLUMN;
}

/* "Moves" is the limit, unless it holds the moves that were made: on average, or in all. */
static void find_bare_moves(const Rivals *file, int roles[ROLE_NONE], Notation notation)
{
    const int limit = roles[ROLE_MOVE_LIMIT];
    fall_back(file, ROLE_MOVE_LIMIT, "moves movecount", roles);
    const Sample sample = sample_of(file, roles[ROLE_MOVE_LIMIT], notation);
    if (sample.fractions || 2 * sample.past_any_limit > sample.numbers)
        roles[ROLE_MOVE_LIMIT] = limit;
}

/* "Attempts" of 1.4 are each player's, and "Starts" may then hold the count. */
static void part_average_attempts(const Rivals *file, int roles[ROLE_NONE], Notation notation)
{
    if (roles[ROLE_ATTEMPTS_PER_PLAYER] != NO_COLUMN ||
        !sample_of(file, roles[ROLE_ATTEMPTS], notation).fractions)
        return;
    move_role(roles, ROLE_ATTEMPTS, ROLE_ATTEMPTS_PER_PLAYER);
    measure_find(ROLE_ATTEMPTS, &file->reader->columns, roles);
    if (roles[ROLE_ATTEMPTS] == NO_COLUMN && roles[ROLE_PLAYERS] == NO_COLUMN)
        move_role(roles, ROLE_ATTEMPTS_PER_PLAYER, ROLE_ATTEMPTS);
}

/* What the values show that a name does not. */
static void study_values(SummaryColumns *summary, const Rivals *file, int roles[ROLE_NONE],
                         Notation notation)
{
    const TextList *columns = &file->reader->columns;
    find_bare_moves(file, roles, notation);
    part_average_attempts(file, roles, notation);
    if (roles[ROLE_PLAYERS] == NO_COLUMN && roles[ROLE_WINS] == NO_COLUMN)
        move_role(roles, ROLE_PASSED, ROLE_WINS);
    const double most_players = sample_of(file, roles[ROLE_PLAYERS], notation).most;
    for (Role role = 0; role < ROLE_NONE; role++) {
        if (!role_is_measure(role))
            continue;
        const Sample sample = sample_of(file, roles[role], notation);
        if (sample.rows && !sample.cells && role != ROLE_ATTEMPTS)
            roles[role] = NO_COLUMN;
        if (roles[role] != NO_COLUMN && role == ROLE_PURCHASES &&
            holds_money(columns->items[roles[role]], sample))
            roles[role] = NO_COLUMN;
        if (roles[role] != NO_COLUMN)
            summary->units[role] =
                unit_of(role, stem_of(columns->items[roles[role]]), sample, most_players);
    }
}

static bool gives(const SummaryColumns *summary, const int *roles, Role role, bool as_count)
{
    return roles[role] != NO_COLUMN && (!as_count || summary->units[role] == AS_COUNT);
}

/* The fall in players to the next level then says who left. */
static void drop_other_levels(const SummaryColumns *summary, const Rivals *file,
                              const Mapping *mapping, int roles[ROLE_NONE], Notation notation)
{
    static const Role FUNNEL[] = {ROLE_PASSED, ROLE_RETAINED, ROLE_LEFT};
    for (const Role *role = FUNNEL; role < FUNNEL + COUNT_OF(FUNNEL); role++)
        if (roles[ROLE_PLAYERS] != NO_COLUMN && roles[*role] != NO_COLUMN &&
            !mapping->stated[*role] &&
            funnel_is_of_other_levels(file, roles, *role, summary->units[*role], notation))
            roles[*role] = NO_COLUMN;
}

/* Leaves one source of each count, so that `check` shows what was used. */
static void drop_unused(const SummaryColumns *summary, const Mapping *mapping, int roles[ROLE_NONE])
{
    static const Role NEED_PLAYERS[] = {ROLE_PASSED, ROLE_RETAINED, ROLE_LEFT,
                                        ROLE_ATTEMPTS_PER_PLAYER};
    const bool players = roles[ROLE_PLAYERS] != NO_COLUMN;
    for (size_t i = 0; !players && i < COUNT_OF(NEED_PLAYERS); i++)
        roles[NEED_PLAYERS[i]] = NO_COLUMN;
    for (Role role = 0; !players && role < ROLE_NONE; role++)
        if ((role == ROLE_PURCHASES || role == ROLE_BOOSTERS) && !gives(summary, roles, role, true))
            roles[role] = NO_COLUMN;
    if (roles[ROLE_ATTEMPTS] != NO_COLUMN)
        roles[ROLE_ATTEMPTS_PER_PLAYER] = NO_COLUMN;
    if (roles[ROLE_RETAINED] != NO_COLUMN && !mapping->stated[ROLE_LEFT])
        roles[ROLE_LEFT] = NO_COLUMN;
    if (gives(summary, roles, ROLE_WINS, false) || gives(summary, roles, ROLE_FAILS, true))
        roles[ROLE_RATE] = NO_COLUMN;
    if (roles[ROLE_WINS] != NO_COLUMN || roles[ROLE_FAILS] != NO_COLUMN ||
        roles[ROLE_RATE] != NO_COLUMN)
        roles[ROLE_ATTEMPTS_PER_WIN] = NO_COLUMN;
}

static bool check_enough(const SummaryColumns *summary, const TextList *columns, const int *roles,
                         Error *error)
{
    static const Role RESULTS[] = {ROLE_WINS, ROLE_FAILS, ROLE_RATE, ROLE_ATTEMPTS_PER_WIN,
                                   ROLE_PLAYERS};
    bool result = false;
    for (size_t i = 0; i < COUNT_OF(RESULTS); i++)
        result |= roles[RESULTS[i]] != NO_COLUMN;
    if (roles[ROLE_ATTEMPTS] == NO_COLUMN && roles[ROLE_ATTEMPTS_PER_PLAYER] == NO_COLUMN &&
        !(gives(summary, roles, ROLE_WINS, true) && gives(summary, roles, ROLE_FAILS, true)))
        return columns_lack(columns, "attempts",
                            "A summary of each level needs its attempts or starts: name them with "
                            "--column attempts=NAME. If each row is one attempt, name its result "
                            "with --column outcome=NAME.",
                            error);
    return result ||
           columns_lack(columns, "wins",
                        "If each row sums up a level, name one of: --column wins=NAME, --column "
                        "fails=NAME, --column completion_rate=NAME.\nIf each row is one player's "
                        "attempts on a level, name their id: --column player=NAME.",
                        error);
}

static double wins_for_each_player(const SummaryColumns *summary, const Rivals *file,
                                   const int *roles, Role rate, Notation notation)
{
    const bool counted = roles[ROLE_ATTEMPTS] != NO_COLUMN;
    const int tries = roles[counted ? ROLE_ATTEMPTS : ROLE_ATTEMPTS_PER_PLAYER];
    double wins = 0, players = 0;
    FirstRows rows = first_rows_open(file->reader, MAX_LINE_BYTES);
    for (const FileCell *cells; (cells = first_rows_next(&rows));) {
        const double own = measure_number(cells[roles[ROLE_PLAYERS]], notation, true);
        const double won = measure_number(cells[roles[rate]], notation, false) *
                           measure_number(cells[tries], notation, counted) * (counted ? 1 : own);
        if (!isnan(won + own)) {
            wins += won;
            players += own;
        }
    }
    first_rows_close(&rows);
    return stats_ratio(wins, players) / (summary->units[rate] == AS_PERCENT ? 100 : 1);
}

/* A dashboard's "completion rate" is as often the share of players who passed. As a share of the
 * attempts, it would then give more wins than there are players. */
static bool check_rate(const SummaryColumns *summary, const Rivals *file, const Mapping *mapping,
                       const int *roles, Notation notation, Error *error)
{
    const double most_wins_each = 1.15; /* leaves room for some replays, and for rounding */
    const Role rate = roles[ROLE_WINS] == NO_COLUMN ? ROLE_RATE : ROLE_WINS;
    if (roles[rate] == NO_COLUMN || roles[ROLE_PLAYERS] == NO_COLUMN || mapping->stated[rate] ||
        summary->units[rate] == AS_COUNT)
        return true;
    const double each = wins_for_each_player(summary, file, roles, rate, notation);
    const char *name = file->reader->columns.items[roles[rate]];
    return !(each > most_wins_each) ||
           error_set(error, ERROR_DATA,
                     "as a share of the attempts, '%s' gives %.1f wins for each player. Which is "
                     "it?\n"
                     "  the share of players who passed:     --column 'passed=%s'\n"
                     "  the share of attempts that were won: --column 'completion_rate=%s'",
                     name, each, name, name);
}

bool summary_find_columns(SummaryColumns *summary, Rivals *file, int roles[ROLE_NONE],
                          Notation *notation, Error *error)
{
    const Mapping *mapping = file->mapping;
    const TextList *columns = &file->reader->columns;
    if (!find_keys(summary, file, roles, error) || !measures_find(mapping, columns, roles, error))
        return false;
    find_decimal_mark(file, roles, notation);
    study_values(summary, file, roles, *notation);
    drop_other_levels(summary, file, mapping, roles, *notation);
    drop_unused(summary, mapping, roles);
    return check_enough(summary, columns, roles, error) &&
           check_rate(summary, file, mapping, roles, *notation, error);
}

void summary_offer_as_table(const Source *source, uint32_t level_count, TextList *warnings)
{
    const Mapping table = {.kind = FILE_LEVELS};
    for (size_t i = 0; source->kept == level_count && i < source->columns.count; i++) {
        const Role role = mapping_recognise(&table, source->columns.items[i]);
        if (role == ROLE_TARGET || role == ROLE_ORDER) {
            list_add(warnings, "To use the column '%s' too, add --levels %s.",
                     source->columns.items[i], source->path);
            return;
        }
    }
}
