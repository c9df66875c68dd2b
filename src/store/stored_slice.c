#include "store/stored_slice.h"

#include "base/memory.h"
#include "data/rows/in_house.h"
#include "data/versions/catalogue.h"
#include "store/cache.h"
#include "store/stored_table.h"

/* A Version's counts after its histograms are plain numbers, stored as they lie. */
#define COUNTS_START offsetof(Version, design_effect)
#define COUNTS_SIZE (sizeof(Version) - COUNTS_START)

static void move_goals(Transfer transfer, Goals **goals)
{
    bool present = *goals;
    move_flag(transfer, &present);
    if (present && !*goals)
        *goals = NEW(Goals, 1);
    for (int bin = 0; present && bin < GOAL_BINS; bin++) {
        move_count(transfer, &(*goals)->at_limit[bin]);
        move_count(transfer, &(*goals)->after_buying[bin]);
    }
}

static void move_nearby(Transfer transfer, Nearby **nearby)
{
    bool present = *nearby;
    move_flag(transfer, &present);
    if (present && !*nearby)
        *nearby = NEW(Nearby, 1);
    if (present)
        MOVE(transfer, **nearby);
}

static void move_version(Transfer transfer, Version *version)
{
    bool banded = version->bands;
    move_flag(transfer, &version->live);
    MOVE(transfer, version->first_time);
    MOVE(transfer, version->last_time);
    move_histogram(transfer, &version->moves);
    move_histogram(transfer, &version->in_house);
    move_flag(transfer, &banded);
    if (banded && !version->bands)
        version->bands = NEW(Histogram, SKILL_BANDS);
    for (int band = 0; banded && band < SKILL_BANDS; band++)
        move_histogram(transfer, &version->bands[band]);
    move_goals(transfer, &version->goals);
    move_nearby(transfer, &version->nearby);
    move_bytes(transfer, (char *)version + COUNTS_START, COUNTS_SIZE);
}

static void move_totals(Transfer transfer, Slice *slice)
{
    Support *has = &slice->has;
    bool *const flags[] = {&has->players,     &has->times,     &has->moves,    &has->boosters,
                           &has->extra_moves, &has->goal_left, &has->groups,   &has->histories,
                           &has->limits,      &has->failures,  &slice->ordered};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        move_flag(transfer, flags[i]);
    MOVE(transfer, slice->first_time);
    MOVE(transfer, slice->last_time);
    MOVE(transfer, slice->attempt_count);
    MOVE(transfer, slice->pair_count);
    MOVE(transfer, slice->unwon_pair_count);
    MOVE(transfer, slice->player_count);
    MOVE(transfer, slice->cheats);
    MOVE(transfer, slice->in_house);
    MOVE(transfer, slice->unknown_in_house);
    MOVE(transfer, slice->midway_players);
}

/* The players that the table marks as in-house. */
static Buffer marked_players(const Attributes *table)
{
    const Attribute *column = in_house_column(table);
    Buffer out = {0};
    for (uint32_t row = 0; column && row < table->ids.count; row++)
        if (in_house_cell(column, row))
            codec_put_text(&out, names_get(&table->ids, row));
    return out;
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
    Buffer marked = marked_players(&slice->game->player_table);
    if (!archive_put_buffer(archive, "slice/in-house", &marked, error) ||
        !cache_put_premises(archive, "slice/premises", slice->game, &slice->filter, error))
        return false;
    Slice totals = *slice;
    move_totals((Transfer){.out = &out}, &totals);
    for (uint32_t v = 0; v < slice->version_count; v++) {
        Version version = slice->versions[v];
        move_version((Transfer){.out = &out}, &version);
    }
    return archive_put_buffer(archive, "slice/versions", &out, error) &&
           write_players(archive, slice, error);
}

static bool is_sound(const Version *version, const VersionEntry *entry)
{
    for (int band = 0; version->bands && band < SKILL_BANDS; band++)
        if (version->bands[band].size && version->bands[band].size != entry->bins)
            return false;
    return version->moves.size == entry->bins &&
           (!version->in_house.size || version->in_house.size == entry->bins);
}

static void get_slice(Cursor *in, Slice *slice)
{
    const Catalogue *catalogue = slice->catalogue;
    move_totals((Transfer){.in = in}, slice);
    slice->versions = NEW(Version, slice->version_count);
    for (uint32_t v = 0; v < slice->version_count && !in->failed; v++) {
        slice->versions[v] = version_blank(&catalogue->versions[v]);
        move_version((Transfer){.in = in}, &slice->versions[v]);
        in->failed |= !is_sound(&slice->versions[v], &catalogue->versions[v]);
    }
    if (!in->failed)
        slice_index(slice);
}

bool stored_slice_fits(const Archive *archive, const Game *game, const Filter *filter, bool *fits,
                       Error *error)
{
    if (!cache_fits(archive, "slice/premises", game, filter, fits, error))
        return false;
    if (!*fits || !game->player_table.ids.count) /* the project's own table is yet to be read */
        return true;
    Buffer marked = marked_players(&game->player_table);
    return cache_holds(archive, "slice/in-house", &marked, fits, error);
}

Slice *stored_slice_read(const Archive *archive, const Catalogue *catalogue, const Filter *filter,
                         Error *error)
{
    Buffer bytes = {0};
    if (!archive_get(archive, "slice/versions", &bytes, error))
        return NULL;
    Slice *slice = slice_new(catalogue, filter);
    Cursor in = {bytes.bytes, bytes.length, false};
    get_slice(&in, slice);
    if (archive_decoded(archive, "slice/versions", &bytes, &in, error))
        return slice;
    slice_free(slice);
    return NULL;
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
