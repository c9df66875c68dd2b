#include "input/checks/two_meanings.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"
#include "input/text/cell.h"

enum { SAMPLED_ROWS = 100000 };

/* Over two hours, if a length in milliseconds was taken for seconds since 1970. */
#define LONGEST_PLAY (100 * TIME_DAY)

typedef struct {
    Row *rows;
    size_t count, capacity;
} Sample;

/* Rows from all through the game; only from the files that are marked, unless that is NULL. */
static Sample sample_rows(const Game *game, const bool *files)
{
    const size_t step = (game->row_count / SAMPLED_ROWS + 1) | 1; /* odd: rows may alternate */
    Sample sample = {0};
    size_t row = 0;
    for (const Block *block = game->blocks; block < game->blocks + game->block_count; block++) {
        if (block->shape > SHAPE_TOTALS || (files && !files[block->origin.file]))
            continue;
        for (; row < block->row_count; row += step) {
            RESERVE(sample.rows, sample.capacity, sample.count + 1);
            block_unpack(block, row, 1, NO_ID, &sample.rows[sample.count++]);
        }
        row -= block->row_count;
    }
    return sample;
}

/* The name of a source's column for a role, if it is one of `names` and was not stated. */
static const char *loose_name(const Mapping *mapping, const Source *source, Role role,
                              const char *names)
{
    if (source->roles[role] == NO_COLUMN || mapping->stated[role] || !source->kept)
        return NULL;
    const char *name = source->columns.items[source->roles[role]], *dot = strrchr(name, '.');
    const Key key = key_of(dot ? dot : name);
    return key_place(&key, names) >= 0 ? name : NULL;
}

/* 3.0.1, 41 or a1b2c3d, where a level's own versions are 1, v2 or b. */
static bool is_like_a_release(const char *version)
{
    int digits = 0;
    for (const char *at = version; *at; at++)
        digits += *at >= '0' && *at <= '9' && (digits || *at != '0' || at[1] == '.');
    return digits >= 2;
}

static int compare_level_and_time(const void *left, const void *right)
{
    const Row *a = left, *b = right;
    if (a->level != b->level)
        return a->level < b->level ? -1 : 1;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return (a->version > b->version) - (a->version < b->version);
}

/* Keeps the row at which a level first shows a new version with the limit that it had before, and
 * returns how many levels there are. */
static size_t keep_idle_changes(Sample *sample, uint32_t version_count)
{
    qsort(sample->rows, sample->count, sizeof(Row), compare_level_and_time);
    size_t *seen_on = NEW(size_t, version_count), levels = 0, kept = 0;
    Row before = ROW_EMPTY;
    for (size_t i = 0; i < sample->count; i++) {
        const Row row = sample->rows[i];
        if (row.version == NO_ID)
            continue;
        levels += row.level != before.level;
        if (seen_on[row.version] == levels)
            continue;
        seen_on[row.version] = levels;
        if (row.level == before.level && row.move_limit == before.move_limit &&
            row.time_limit == before.time_limit)
            sample->rows[kept++] = row;
        before = row;
    }
    sample->count = kept;
    free(seen_on);
    return levels;
}

/* An app's release reaches every level within days, and changes few limits. A version that is
 * spelt like a release needs less proof than one that is not. */
static bool is_game_wide(const Game *game, Sample *sample)
{
    Time first = TIME_NONE, last = TIME_NONE, *arrivals = NEW(Time, game->versions.count);
    for (const Row *row = sample->rows; row < sample->rows + sample->count; row++) {
        first = time_earlier(first, row->time);
        last = time_later(last, row->time);
    }
    const Time soon = first == TIME_NONE ? 0 : MAX((last - first) / 10, TIME_DAY);
    const size_t levels = keep_idle_changes(sample, game->versions.count);
    const Row *end = sample->rows + sample->count;
    for (const Row *row = sample->rows; row < end; row++)
        arrivals[row->version] = TIME_NONE;
    for (const Row *row = sample->rows; row < end; row++)
        arrivals[row->version] = time_earlier(arrivals[row->version], row->time);
    size_t by_name = 0, by_time = 0; /* levels */
    uint32_t named = NO_ID, timed = NO_ID;
    for (const Row *row = sample->rows; row < end; row++) {
        if (row->level != named && is_like_a_release(names_get(&game->versions, row->version))) {
            named = row->level;
            by_name++;
        }
        if (row->level != timed &&
            (row->time == TIME_NONE || row->time - arrivals[row->version] <= soon)) {
            timed = row->level;
            by_time++;
        }
    }
    free(arrivals);
    return (by_name >= MIN(levels, 2U) && 5 * by_name > levels) ||
           (by_time >= 2 && 2 * by_time > levels && (by_time >= 3 || by_time == levels));
}

static bool check_version(const Mapping *mapping, const Game *game, const Source *sources,
                          size_t count, Error *error)
{
    const char *name = NULL;
    const Source *source = sources;
    while (source < sources + count &&
           !(name = loose_name(mapping, source, ROLE_VERSION, "version")))
        source++;
    if (!name || game->versions.count < 2)
        return true;
    Sample sample = sample_rows(game, NULL);
    const bool doubtful = sample.count && is_game_wide(game, &sample);
    free(sample.rows);
    return !doubtful ||
           error_set(error, ERROR_DATA,
                     "%s: '%s' changes on many levels alike, as an app's version does. Is it the "
                     "app's or the level's?\n"
                     "  the app's, so count all of a level's attempts:  --column version=\n"
                     "  the level's, so keep its versions apart:        %s",
                     source->path, name, role_flag(ROLE_VERSION, name).text);
}

/* A player who fails has mostly used every move, and has none left. Where the failures have no
 * number, the wins tell: none takes 0 moves, and few take under a third of the limit. */
static bool is_like_moves_left(const Sample *sample)
{
    enum { HIGHEST_LIMIT = 100 }; /* a higher one may stand for none */
    int64_t failures = 0, numbered = 0, at_zero = 0, wins = 0, instant = 0, quick = 0;
    for (const Row *row = sample->rows; row < sample->rows + sample->count; row++) {
        const int moves = row->moves_used;
        if (row->outcome == OUTCOME_FAIL) {
            failures += row->count;
            numbered += moves >= 0 ? row->count : 0;
            at_zero += moves == 0 ? row->count : 0;
        } else if (row->outcome == OUTCOME_WIN && moves >= 0) {
            wins += row->count;
            instant += moves == 0 ? row->count : 0;
            quick +=
                3 * moves < row->move_limit && row->move_limit <= HIGHEST_LIMIT ? row->count : 0;
        }
    }
    if (wins == instant)
        return false;
    return numbered ? 2 * at_zero > numbered
                    : 20 * instant > wins || (failures && 2 * quick > wins);
}

/* Nearly every win has the number that its level's failures have. */
static bool is_like_the_limit(const Game *game, const Sample *sample)
{
    enum { LEAST_WINS = 20, LEAST_WINS_WITH_SPARE = 2 };
    bool spare = false; /* moves were left, so they cannot all have been used */
    int *failed_at = NEW(int, game->levels.count);
    int64_t wins = 0, alike = 0;
    for (const Row *row = sample->rows; row < sample->rows + sample->count; row++)
        if (row->outcome == OUTCOME_FAIL && row->moves_used > 0)
            failed_at[row->level] = row->moves_used;
    for (const Row *row = sample->rows; row < sample->rows + sample->count; row++)
        if (row->outcome == OUTCOME_WIN && row->moves_used > 0 && failed_at[row->level]) {
            spare |= row->moves_left > 0;
            wins += row->count;
            alike += row->moves_used == failed_at[row->level] ? row->count : 0;
        }
    free(failed_at);
    return wins >= (spare ? LEAST_WINS_WITH_SPARE : LEAST_WINS) && 10 * alike >= 9 * wins;
}

static bool check_moves(const Mapping *mapping, const Game *game, const Source *sources,
                        size_t count, Error *error)
{
    bool *files = NEW(bool, game->origin.file + 1);
    const Source *first = NULL;
    for (const Source *source = sources; source < sources + count; source++) {
        files[source->file] =
            loose_name(mapping, source, ROLE_MOVES_USED, "moves movecount movescount nummoves");
        first = !first && files[source->file] ? source : first;
    }
    Sample sample = first ? sample_rows(game, files) : (Sample){0};
    const bool left =
        first && first->roles[ROLE_MOVES_LEFT] == NO_COLUMN && is_like_moves_left(&sample);
    const bool limit = is_like_the_limit(game, &sample);
    free(sample.rows);
    free(files);
    if (!first || (!left && !limit))
        return true;
    const char *name = first->columns.items[first->roles[ROLE_MOVES_USED]];
    return error_set(error, ERROR_DATA,
                     "%s: '%s' looks like %s. Which is it?\n"
                     "  the moves %s  %s\n"
                     "  the moves used:     %s",
                     first->path, name,
                     left ? "moves left, since failures have 0 or wins have too few"
                          : "the move limit, since a level's wins and failures all have the same",
                     left ? "left:   " : "allowed:",
                     role_flag(left ? ROLE_MOVES_LEFT : ROLE_MOVE_LIMIT, name).text,
                     role_flag(ROLE_MOVES_USED, name).text);
}

/* Failures mostly come before a player's win. Put in the order of their lengths they do not, and
 * would be left out as replays. */
static bool is_like_durations(const Block *block)
{
    enum { LEAST_FAILURES = 3 };
    if (block->time_high == TIME_NONE || block->time_high >= LONGEST_PLAY)
        return false;
    Row *rows = NEW(Row, block->row_count);
    size_t before = 0, after = 0;
    for (uint32_t player = 0; player < block_named_players(block); player++) {
        const size_t count = block->starts[player + 1] - block->starts[player];
        block_unpack(block, block->starts[player], count, NO_ID, rows);
        qsort(rows, count, sizeof *rows, compare_level_and_time);
        for (const Row *row = rows; row + 1 < rows + count; row++) {
            if (row->level != row[1].level || row->time == row[1].time)
                continue;
            before += row->outcome == OUTCOME_FAIL && row[1].outcome == OUTCOME_WIN;
            after += row->outcome == OUTCOME_WIN && row[1].outcome == OUTCOME_FAIL;
        }
    }
    free(rows);
    return after >= LEAST_FAILURES && 2 * after > before;
}

static bool check_time(const Mapping *mapping, const Game *game, const Source *sources,
                       size_t count, Error *error)
{
    const char *name = count ? loose_name(mapping, sources, ROLE_TIME, "time") : NULL;
    if (!name || !game->block_count)
        return true;
    const Block *block = game->blocks, *end = block + game->block_count;
    while (block < end && block->origin.file != sources->file)
        block++;
    const bool doubtful = block < end && is_like_durations(block);
    return !doubtful || error_set(error, ERROR_DATA,
                                  "%s: '%s' has numbers too small for dates. What does it say?\n"
                                  "  how long an attempt took:  %s\n"
                                  "  when it was played:        %s",
                                  sources->path, name, role_flag(ROLE_SECONDS, name).text,
                                  role_flag(ROLE_TIME, name).text);
}

bool two_meanings_check(const Mapping *mapping, const Game *game, const Source *sources,
                        size_t count, Error *error)
{
    return check_time(mapping, game, sources, count, error) &&
           check_version(mapping, game, sources, count, error) &&
           check_moves(mapping, game, sources, count, error);
}
