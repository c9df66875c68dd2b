#include "input/checks/two_meanings.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"
#include "input/text/cell.h"

enum { SAMPLED_ROWS = 100000 };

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

/* 3.0.1 or 4107, where a level's own versions are 1 and 2. */
static bool is_like_a_release(const char *version)
{
    const char *digits = version + strcspn(version, "0123456789");
    return strchr(digits, '.') || strspn(digits, "0123456789") >= 3;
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
           (by_time >= 3 && 2 * by_time > levels);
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
                     "  the level's, so keep its versions apart:        --column version=%s",
                     source->path, name, name);
}

/* A player who fails has mostly used every move, and has none left. */
static bool is_like_moves_left(const Sample *sample)
{
    int64_t failures = 0, at_zero = 0, wins = 0;
    for (const Row *row = sample->rows; row < sample->rows + sample->count; row++) {
        const int64_t failed =
            row->outcome == OUTCOME_FAIL && row->moves_used >= 0 ? row->count : 0;
        failures += failed;
        at_zero += row->moves_used == 0 ? failed : 0;
        wins += row->outcome == OUTCOME_WIN && row->moves_used > 0;
    }
    return wins && 2 * at_zero > failures;
}

/* Nearly every win has the number that its level's failures have. */
static bool is_like_the_limit(const Game *game, const Sample *sample)
{
    enum { LEAST_WINS = 20 };
    int *failed_at = NEW(int, game->levels.count);
    int64_t wins = 0, alike = 0;
    for (const Row *row = sample->rows; row < sample->rows + sample->count; row++)
        if (row->outcome == OUTCOME_FAIL && row->moves_used > 0)
            failed_at[row->level] = row->moves_used;
    for (const Row *row = sample->rows; row < sample->rows + sample->count; row++)
        if (row->outcome == OUTCOME_WIN && row->moves_used > 0 && failed_at[row->level]) {
            wins += row->count;
            alike += row->moves_used == failed_at[row->level] ? row->count : 0;
        }
    free(failed_at);
    return wins >= LEAST_WINS && 10 * alike >= 9 * wins;
}

static bool check_moves(const Mapping *mapping, const Game *game, const Source *sources,
                        size_t count, Error *error)
{
    bool *files = NEW(bool, game->origin.file + 1);
    const Source *first = NULL;
    for (const Source *source = sources; source < sources + count; source++) {
        files[source->file] =
            source->roles[ROLE_MOVES_LEFT] == NO_COLUMN &&
            loose_name(mapping, source, ROLE_MOVES_USED, "moves movecount movescount nummoves");
        first = !first && files[source->file] ? source : first;
    }
    Sample sample = first ? sample_rows(game, files) : (Sample){0};
    const bool left = is_like_moves_left(&sample), limit = is_like_the_limit(game, &sample);
    free(sample.rows);
    free(files);
    if (!first || (!left && !limit))
        return true;
    const char *name = first->columns.items[first->roles[ROLE_MOVES_USED]];
    return error_set(error, ERROR_DATA,
                     "%s: '%s' looks like %s. Which is it?\n"
                     "  the moves %s  --column %s=%s\n"
                     "  the moves used:     --column moves_used=%s",
                     first->path, name,
                     left ? "moves left, since most failures have 0"
                          : "the move limit, since a level's wins and failures all have the same",
                     left ? "left:   " : "allowed:", left ? "moves_left" : "move_limit", name,
                     name);
}

bool two_meanings_check(const Mapping *mapping, const Game *game, const Source *sources,
                        size_t count, Error *error)
{
    return check_version(mapping, game, sources, count, error) &&
           check_moves(mapping, game, sources, count, error);
}
