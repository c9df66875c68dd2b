#include "data/rows/block.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "base/stats.h"

static_assert(BLOCK_FIELD(replay) == BLOCK_FIELDS - 1 && sizeof(Outcome) == sizeof(int32_t),
              "a Row ends in BLOCK_FIELDS fields of 32 bits");
static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "bits are packed from the low end");

static size_t field_offset(int field)
{
    return offsetof(Row, level) + field * sizeof(int32_t);
}

static int32_t field_of(const Row *row, int field)
{
    int32_t value;
    memcpy(&value, (const char *)row + field_offset(field), sizeof value);
    return value;
}

static uint8_t width_of(uint64_t range)
{
    return range ? 64 - __builtin_clzll(range) : 0;
}

static size_t row_width(const Block *block)
{
    size_t width = block->time_width;
    for (int field = 0; field < BLOCK_FIELDS; field++)
        width += block->widths[field];
    return width;
}

size_t block_size(const Block *block)
{
    return (row_width(block) * block->row_count + 7) / 8;
}

__attribute__((always_inline)) static inline void measure_fields(Block *block, const Batch *batch,
                                                                 int first, int count)
{
    int32_t lows[BLOCK_FIELDS], highs[BLOCK_FIELDS];
    for (int k = 0; k < count; k++)
        lows[k] = highs[k] = field_of(batch->count ? batch->rows : &ROW_EMPTY, first + k);
    for (size_t i = 0; i < batch->count; i++)
        for (int k = 0; k < count; k++) {
            const int32_t value = field_of(&batch->rows[i], first + k);
            lows[k] = MIN(lows[k], value);
            highs[k] = MAX(highs[k], value);
        }
    for (int k = 0; k < count; k++) {
        block->lows[first + k] = lows[k];
        block->widths[first + k] = width_of((int64_t)highs[k] - lows[k]);
    }
}

static void measure_times(Block *block, const Batch *batch)
{
    Time low = INT64_MAX, high = TIME_NONE;
    bool whole_seconds = true, whole_days = true;
    for (size_t i = 0; i < batch->count; i++) {
        const Time time = batch->rows[i].time;
        if (time == TIME_NONE)
            continue;
        low = MIN(low, time);
        high = MAX(high, time);
        whole_seconds &= time % TIME_SECOND == 0;
        whole_days = whole_days && time % TIME_DAY == 0;
    }
    block->time_step = whole_days ? TIME_DAY : whole_seconds ? TIME_SECOND : 1;
    block->time_low = high == TIME_NONE ? TIME_NONE : low;
    block->time_high = high;
    if (high != TIME_NONE)
        block->time_width = width_of((high - low) / block->time_step + 1);
}

/* Fills in the starts, and returns the rows' indexes in a stable order by player. */
static uint32_t *group_by_player(Block *block, const Batch *batch)
{
    const uint32_t nobody = batch->players.count;
    uint32_t *next = NEW(uint32_t, nobody + 3), *order = NEW(uint32_t, batch->count);
    for (size_t i = 0; i < batch->count; i++)
        next[MIN(batch->rows[i].player, nobody) + 2]++;
    for (uint32_t player = 0; player <= nobody; player++)
        next[player + 2] += next[player + 1];
    for (size_t i = 0; i < batch->count; i++)
        order[next[MIN(batch->rows[i].player, nobody) + 1]++] = i;
    block->starts = next;
    return order;
}

typedef struct {
    uint8_t *next;
    uint64_t pending;
    unsigned pending_width;
} BitWriter;

enum { WORD_BITS = 56 }; /* bits: up to 7 more may be pending */

static inline void put_bits(BitWriter *writer, uint64_t value, unsigned width)
{
    writer->pending |= value << writer->pending_width;
    writer->pending_width += width;
    memcpy(writer->next, &writer->pending, sizeof writer->pending);
    writer->next += writer->pending_width / 8;
    writer->pending >>= writer->pending_width & ~7U;
    writer->pending_width %= 8;
}

static inline uint64_t get_bits(const uint8_t *bits, size_t at, unsigned width)
{
    uint64_t word;
    memcpy(&word, bits + at / 8, sizeof word);
    return word >> at % 8 & ((UINT64_C(1) << width) - 1);
}

static uint64_t time_bits(const Block *block, Time time)
{
    if (time == TIME_NONE)
        return 0;
    const Time elapsed = time - block->time_low, step = block->time_step;
    /* Division by a constant is several times faster. */
    return 1 + (step == 1          ? elapsed
                : step == TIME_DAY ? elapsed / TIME_DAY
                                   : elapsed / TIME_SECOND);
}

/* A field that varies, within its word. */
typedef struct {
    uint32_t offset, shift, mask, low;
} Part;

/* Fields that together fit one read or write: the parts up to `end`. */
typedef struct {
    const Part *end;
    unsigned width;
} Word;

typedef struct {
    Part parts[BLOCK_FIELDS];
    Word words[BLOCK_FIELDS];
    int word_count;
} RowPlan;

static void plan_row(const Block *block, RowPlan *plan)
{
    Part *part = plan->parts;
    int count = 0;
    for (int field = 0; field < BLOCK_FIELDS; field++) {
        const unsigned width = block->widths[field];
        if (!width)
            continue;
        if (!count || plan->words[count - 1].width + width > WORD_BITS)
            plan->words[count++].width = 0;
        Word *word = &plan->words[count - 1];
        *part++ = (Part){field_offset(field), word->width, (uint32_t)((UINT64_C(1) << width) - 1),
                         block->lows[field]};
        *word = (Word){part, word->width + width};
    }
    plan->word_count = count;
}

static uint8_t *pack_rows(const Block block, const Row *rows, const uint32_t *order)
{
    RowPlan plan;
    plan_row(&block, &plan);
    uint8_t *bits = NEW(uint8_t, block_size(&block) + BLOCK_PADDING);
    BitWriter writer = {.next = bits};
    for (uint32_t i = 0; i < block.row_count; i++) {
        const Row *row = &rows[order[i]];
        const Part *part = plan.parts;
        put_bits(&writer, time_bits(&block, row->time), block.time_width);
        for (const Word *word = plan.words; word < plan.words + plan.word_count; word++) {
            uint64_t packed = 0;
            for (uint32_t value; part < word->end; part++) {
                memcpy(&value, (const char *)row + part->offset, sizeof value);
                packed |= (uint64_t)(value - part->low) << part->shift;
            }
            put_bits(&writer, packed, word->width);
        }
    }
    return bits;
}

static void pack_features(Block *block, const Batch *batch, const uint32_t *order)
{
    const size_t count = block->feature_count = batch->feature_count;
    block->features = NEW(float, count * batch->count);
    for (size_t feature = 0; feature < count; feature++) {
        block->feature_ids[feature] = feature;
        for (size_t i = 0; i < batch->count; i++)
            block->features[i * count + feature] = batch->features[order[i] * count + feature];
    }
}

Block block_pack(const Batch *batch)
{
    Block block = {.shape = batch->shape, .row_count = batch->count};
    /* In whole vectors of four, which the compiler then uses. */
    measure_fields(&block, batch, 0, BLOCK_FIELDS / 4 * 4);
    measure_fields(&block, batch, BLOCK_FIELDS - 4, 4);
    measure_times(&block, batch);
    uint32_t *order = group_by_player(&block, batch);
    block.bits = pack_rows(block, batch->rows, order);
    pack_features(&block, batch, order);
    free(order);
    return block;
}

/* The indexes of the ids in a stable order by size, a byte at a time. The caller frees them. */
static uint32_t *order_of(const uint32_t *ids, uint32_t count)
{
    uint32_t *order = NEW(uint32_t, count), *spare = NEW(uint32_t, count), bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        order[i] = i;
        bits |= ids[i];
    }
    for (int shift = 0; shift < 32 && bits >> shift; shift += 8) {
        uint32_t next[UINT8_MAX + 2] = {0}, *sorted = spare;
        for (uint32_t i = 0; i < count; i++)
            next[(uint8_t)(ids[i] >> shift) + 1]++;
        for (int byte = 0; byte < UINT8_MAX; byte++)
            next[byte + 1] += next[byte];
        for (uint32_t i = 0; i < count; i++)
            sorted[next[(uint8_t)(ids[order[i]] >> shift)]++] = order[i];
        spare = order;
        order = sorted;
    }
    free(spare);
    return order;
}

static void copy_bits(BitWriter *writer, const uint8_t *bits, size_t at, size_t end)
{
    for (unsigned width; (width = MIN(end - at, WORD_BITS)); at += width)
        put_bits(writer, get_bits(bits, at, width), width);
}

void block_sort_players(Block *block)
{
    const uint32_t named = block_named_players(block);
    const size_t width = row_width(block), features = block->feature_count;
    uint32_t *order = order_of(block->ids[ID_PLAYER], named);
    uint32_t *ids = COPY(uint32_t, block->ids[ID_PLAYER], named);
    uint32_t *starts = COPY(uint32_t, block->starts, named + 2);
    uint8_t *bits = COPY(uint8_t, block->bits, block_size(block) + BLOCK_PADDING);
    float *values = COPY(float, block->features, features * block->row_count);
    BitWriter writer = {.next = block->bits};
    for (uint32_t i = 0; i < named; i++) {
        const uint32_t first = starts[order[i]], end = starts[order[i] + 1];
        block->ids[ID_PLAYER][i] = ids[order[i]];
        block->starts[i + 1] = block->starts[i] + (end - first);
        copy_bits(&writer, bits, first * width, end * width);
        if (features)
            memcpy(block->features + block->starts[i] * features, values + first * features,
                   (end - first) * features * sizeof(float));
    }
    copy_bits(&writer, bits, starts[named] * width, block->row_count * width);
    free(order);
    free(ids);
    free(starts);
    free(bits);
    free(values);
}

static uint32_t game_id(const Block *block, IdKind kind, uint32_t id)
{
    return id < block->id_counts[kind] ? block->ids[kind][id] : NO_ID;
}

void block_prefetch(const Block *block, size_t row)
{
    __builtin_prefetch(block->bits + row * row_width(block) / 8);
    __builtin_prefetch(block->ids[ID_LEVEL]);
}

void block_unpack(const Block *block, size_t first, size_t count, uint32_t player,
                  Row *restrict rows)
{
    RowPlan plan;
    plan_row(block, &plan);
    const bool versioned =
        block_has(block, BLOCK_FIELD(version)) || block_has(block, BLOCK_FIELD(group));
    size_t at = first * row_width(block);
    for (Row *row = rows; row < rows + count; row++) {
        const Time ticks = (Time)get_bits(block->bits, at, block->time_width);
        row->time = ticks ? block->time_low + (ticks - 1) * block->time_step : TIME_NONE;
        row->player = player;
        memcpy((char *)row + field_offset(0), block->lows, sizeof block->lows);
        at += block->time_width;
        const Part *part = plan.parts;
        for (const Word *word = plan.words; word < plan.words + plan.word_count; word++) {
            const uint64_t packed = get_bits(block->bits, at, WORD_BITS);
            for (at += word->width; part < word->end; part++) {
                const uint32_t value = part->low + (uint32_t)(packed >> part->shift & part->mask);
                memcpy((char *)row + part->offset, &value, sizeof value);
            }
        }
        row->level = game_id(block, ID_LEVEL, row->level);
        if (versioned) {
            row->version = game_id(block, ID_VERSION, row->version);
            row->group = game_id(block, ID_GROUP, row->group);
        }
    }
}

bool block_has(const Block *block, size_t field)
{
    return block->widths[field] || block->lows[field] != NO_VALUE;
}

void block_free(Block *block)
{
    for (int kind = 0; kind < ID_KINDS; kind++)
        free(block->ids[kind]);
    free(block->starts);
    free(block->bits);
    free(block->features);
    *block = (Block){0};
}
