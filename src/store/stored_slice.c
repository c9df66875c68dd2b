#include "store/stored_slice.h"

#include <string.h>

#include "base/memory.h"
#include "data/counts/version.h"
#include "store/codec.h"

/* Raise it with any change to a Version, or to what a slice counts. */
enum { SLICE_RULES = 3 };

/* A Version's counts after its histograms are plain numbers, stored as they lie. */
#define COUNTS_START offsetof(Version, design_effect)
#define COUNTS_SIZE (sizeof(Version) - COUNTS_START)

/* Visits a value's fields in either direction, so that the two cannot fall out of step. */
typedef struct {
    Buffer *out;
    Cursor *in;
} Transfer;

#define MOVE(transfer, value) move_bytes(transfer, &(value), sizeof(value))

static void move_bytes(Transfer transfer, void *bytes, size_t length)
{
    if (transfer.out)
        buffer_add(transfer.out, bytes, length);
    else
        cursor_read(transfer.in, bytes, length);
}

static void move_flag(Transfer transfer, bool *flag)
{
    uint8_t byte = *flag;
    MOVE(transfer, byte);
    *flag = byte;
}

static void move_histogram(Transfer transfer, Histogram *histogram)
{
    int size = histogram->size;
    MOVE(transfer, size);
    if (transfer.in && (size < 0 || size > MAX_MOVES + 1))
        transfer.in->failed = true;
    else
        histogram_grow(histogram, size);
    if (histogram->size) {
        move_bytes(transfer, histogram->wins, histogram->size * sizeof(int64_t));
        move_bytes(transfer, histogram->fails, histogram->size * sizeof(int64_t));
    }
    MOVE(transfer, histogram->win_count);
    MOVE(transfer, histogram->attempt_count);
    MOVE(transfer, histogram->player_count);
}

static void move_version(Transfer transfer, Version *version)
{
    bool banded = version->bands;
    MOVE(transfer, version->level);
    MOVE(transfer, version->position);
    MOVE(transfer, version->table_row);
    MOVE(transfer, version->previous);
    move_bytes(transfer, version->name, sizeof version->name - 1);
    MOVE(transfer, version->limit);
    move_flag(transfer, &version->limit_inferred);
    move_flag(transfer, &version->live);
    MOVE(transfer, version->first_time);
    MOVE(transfer, version->last_time);
    move_histogram(transfer, &version->moves);
    move_flag(transfer, &banded);
    if (banded && !version->bands)
        version->bands = NEW(Histogram, SKILL_BANDS);
    for (int band = 0; banded && band < SKILL_BANDS; band++)
        move_histogram(transfer, &version->bands[band]);
    move_bytes(transfer, (char *)version + COUNTS_START, COUNTS_SIZE);
}

static void move_totals(Transfer transfer, Slice *slice)
{
    Support *has = &slice->has;
    bool seconds = slice->unit == UNIT_SECONDS;
    bool *const flags[] = {&has->players,     &has->times,     &has->moves,     &has->boosters,
                           &has->extra_moves, &has->goal_left, &has->groups,    &has->histories,
                           &has->limits,      &has->failures,  &slice->ordered, &seconds};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        move_flag(transfer, flags[i]);
    slice->unit = seconds ? UNIT_SECONDS : UNIT_MOVES;
    MOVE(transfer, slice->first_time);
    MOVE(transfer, slice->last_time);
    MOVE(transfer, slice->attempt_count);
    MOVE(transfer, slice->pair_count);
    MOVE(transfer, slice->unwon_pair_count);
    MOVE(transfer, slice->player_count);
}

/* All that the slice depends on, apart from the rows. */
static void put_premises(Buffer *out, const Game *game, const Filter *filter)
{
    static const char *const COLUMNS[] = {"order", "move_limit", "time_limit"};
    const Attributes *table = &game->level_table;
    char *terms = filter_describe(filter);
    codec_put_number(out, SLICE_RULES);
    codec_put_number(out, COUNTS_SIZE);
    codec_put_text(out, terms);
    free(terms);
    codec_put_names(out, &table->ids);
    for (size_t i = 0; i < COUNT_OF(COLUMNS); i++) {
        const Attribute *column = attributes_find(table, COLUMNS[i]);
        codec_put_number(out, column != NULL);
        for (uint32_t row = 0; column && row < table->ids.count; row++)
            codec_put_text(out, names_get(&column->values, column->cells[row]));
    }
}

static bool write_players(Archive *archive, const Slice *slice, Error *error)
{
    const Pairs *pairs = &slice->pairs;
    const size_t players = pairs->player_count, timed = slice->lifetimes ? players : 0;
    const PairsStart end = pairs->starts[players];
    return archive_put(archive, "slice/starts", pairs->starts, (players + 1) * sizeof end, error) &&
           archive_put(archive, "slice/runs", pairs->runs, end.run * sizeof(Run), error) &&
           archive_put(archive, "slice/cells", pairs->cells, end.cell + PAIRS_PADDING, error) &&
           archive_put(archive, "slice/odd", pairs->odd, end.odd * sizeof(Pair), error) &&
           archive_put(archive, "slice/lifetimes", slice->lifetimes, timed * sizeof(Lifetime),
                       error);
}

bool stored_slice_write(Archive *archive, const Slice *slice, Error *error)
{
    Buffer out = {0};
    put_premises(&out, slice->game, &slice->filter);
    if (!archive_put_buffer(archive, "slice/premises", &out, error))
        return false;
    Slice totals = *slice;
    move_totals((Transfer){.out = &out}, &totals);
    codec_put_names(&out, &slice->levels);
    codec_put_list(&out, &slice->warnings);
    codec_put_number(&out, slice->version_count);
    for (uint32_t v = 0; v < slice->version_count; v++) {
        Version version = slice->versions[v];
        move_version((Transfer){.out = &out}, &version);
    }
    return archive_put_buffer(archive, "slice/versions", &out, error) &&
           write_players(archive, slice, error);
}

static bool is_sound(const Slice *slice, uint32_t v)
{
    const Version *version = &slice->versions[v];
    for (int band = 0; version->bands && band < SKILL_BANDS; band++)
        if (version->bands[band].size && version->bands[band].size != version->moves.size)
            return false;
    return version->level < slice->level_count && version->position < slice->level_count &&
           (version->table_row == NO_ID ||
            version->table_row < slice->game->level_table.ids.count) &&
           (version->previous == NO_ID || version->previous + 1 == v) && version->limit >= 0 &&
           version->limit <= MAX_MOVES &&
           (!slice->has.limits || !version->limit || !version->moves.size ||
            version->moves.size == version->limit + 1);
}

static void get_slice(Cursor *in, Slice *slice)
{
    move_totals((Transfer){.in = in}, slice);
    codec_get_names(in, &slice->levels);
    codec_get_list(in, &slice->warnings);
    for (size_t i = 0; i < slice->warnings.count; i++)
        text_clean(slice->warnings.items[i]);
    slice->level_count = slice->levels.count;
    slice->version_count = codec_get_number(in, in->left / COUNTS_SIZE + 1);
    slice->versions = NEW(Version, slice->version_count);
    for (uint32_t v = 0; v < slice->version_count && !in->failed; v++) {
        move_version((Transfer){.in = in}, &slice->versions[v]);
        in->failed |= !is_sound(slice, v);
    }
    if (!in->failed)
        versions_index(slice);
}

bool stored_slice_read(const Archive *archive, const Game *game, const Filter *filter,
                       Slice **slice, Error *error)
{
    Buffer bytes = {0}, wanted = {0};
    *slice = NULL;
    if (!archive_find(archive, "slice/premises", &bytes, error))
        return false;
    put_premises(&wanted, game, filter);
    const bool fits = bytes.length == wanted.length &&
                      memcmp(buffer_text(&bytes), wanted.bytes, bytes.length) == 0;
    buffer_free(&wanted);
    buffer_free(&bytes);
    if (!fits)
        return true;
    if (!archive_get(archive, "slice/versions", &bytes, error))
        return false;
    Slice *read = NEW(Slice, 1);
    *read = (Slice){.game = game, .filter = *filter};
    Cursor in = {bytes.bytes, bytes.length, false};
    get_slice(&in, read);
    if (archive_decoded(archive, "slice/versions", &bytes, &in, error))
        *slice = read;
    else
        slice_free(read);
    return *slice;
}

/* A part of exactly `count` elements, for the caller to free; NULL on failure. */
static void *read_array(const Archive *archive, const char *part, uint64_t count, size_t size,
                        Error *error)
{
    Buffer bytes = {0};
    if (archive_get(archive, part, &bytes, error) &&
        ((count <= bytes.length && count * size == bytes.length) ||
         archive_damaged(archive, part, error)))
        return bytes.bytes;
    buffer_free(&bytes);
    return NULL;
}

/* Whether a player's pairs lie within the arrays, in version order and without overlap. */
static bool has_sound_pairs(const Pairs *pairs, uint32_t player)
{
    PairsStart at = pairs->starts[player];
    const PairsStart end = pairs->starts[player + 1], last = pairs->starts[pairs->player_count];
    if (at.run > end.run || end.run > last.run || at.odd > end.odd || end.odd > last.odd ||
        at.cell > end.cell || end.cell > last.cell)
        return false;
    uint64_t next = 0;
    while (at.run < end.run || at.odd < end.odd) {
        const bool odd = at.odd < end.odd && (at.run == end.run || pairs->odd[at.odd].version <
                                                                       pairs->runs[at.run].first);
        const Run run = odd ? (Run){pairs->odd[at.odd++].version, 1} : pairs->runs[at.run++];
        if (run.first < next)
            return false;
        next = (uint64_t)run.first + run.length;
        at.cell += odd ? 0 : run.length;
    }
    return next <= pairs->version_count && at.cell == end.cell;
}

static bool read_pairs(const Archive *archive, Pairs *pairs, Error *error)
{
    const size_t players = pairs->player_count;
    pairs->starts = read_array(archive, "slice/starts", players + 1, sizeof(PairsStart), error);
    if (!pairs->starts)
        return false;
    const PairsStart end = pairs->starts[players];
    if (end.cell > archive->size)
        return archive_damaged(archive, "slice/starts", error);
    if (!(pairs->runs = read_array(archive, "slice/runs", end.run, sizeof(Run), error)) ||
        !(pairs->odd = read_array(archive, "slice/odd", end.odd, sizeof(Pair), error)) ||
        !(pairs->cells = read_array(archive, "slice/cells", end.cell + PAIRS_PADDING, 1, error)))
        return false;
    for (uint32_t player = 0; player < players; player++)
        if (!has_sound_pairs(pairs, player))
            return archive_damaged(archive, "slice/runs", error);
    return true;
}

bool stored_slice_read_players(const Archive *archive, Slice *slice, Error *error)
{
    Pairs pairs = {.player_count = slice->game->players.count,
                   .version_count = slice->version_count};
    bool ok = read_pairs(archive, &pairs, error);
    if (ok && slice->has.players && slice->has.times) {
        slice->lifetimes =
            read_array(archive, "slice/lifetimes", pairs.player_count, sizeof(Lifetime), error);
        ok = slice->lifetimes;
    }
    if (ok)
        slice->pairs = pairs;
    else
        pairs_free(&pairs);
    return ok;
}
