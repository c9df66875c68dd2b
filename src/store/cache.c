#include "store/cache.h"

#include <string.h>

#include "base/memory.h"
#include "store/stored_table.h"

/* With these, no sum overflows. Years 1 to 9999 need 49 bits. */
#define MOST_COUNT (INT64_C(1) << 53)
#define MOST_TIME (INT64_C(1) << 50)

void move_bytes(Transfer transfer, void *bytes, size_t length)
{
    if (transfer.out)
        buffer_add(transfer.out, bytes, length);
    else
        cursor_read(transfer.in, bytes, length);
}

/* Seven bits a byte, so that the small counts in most bins take one. */
static uint64_t move_number(Transfer transfer, uint64_t number, uint64_t most)
{
    enum { BITS = 7, MORE = 1 << BITS };
    uint64_t read = 0;
    uint8_t byte = MORE;
    for (int shift = 0; byte & MORE && shift < 64; shift += BITS) {
        byte = number % MORE | (number >= MORE ? MORE : 0);
        number /= MORE;
        MOVE(transfer, byte);
        read |= (uint64_t)(byte % MORE) << shift;
    }
    if (transfer.out || read <= most)
        return read;
    transfer.in->failed = true;
    return 0;
}

void move_int(Transfer transfer, int *number, int most)
{
    *number = (int)move_number(transfer, *number, most);
}

void move_count(Transfer transfer, int64_t *count)
{
    *count = (int64_t)move_number(transfer, *count, MOST_COUNT);
}

void move_time(Transfer transfer, Time *time)
{
    const uint64_t number = *time == TIME_NONE ? 0 : *time + MOST_TIME;
    const uint64_t moved = move_number(transfer, number, 2 * MOST_TIME);
    *time = moved ? (Time)moved - MOST_TIME : TIME_NONE;
}

void move_flag(Transfer transfer, bool *flag)
{
    *flag = move_number(transfer, *flag, 1);
}

/* Each bin that holds anything, after how far it lies past the one before; then a 0. */
static void move_bins(Transfer transfer, Histogram *histogram)
{
    for (int i = 0, move = -1, gap = 1; gap;) {
        while (transfer.out && i < histogram->bin_count && !histogram->bins[i].wins &&
               !histogram->bins[i].fails)
            i++;
        gap = transfer.out && i < histogram->bin_count ? histogram->bins[i++].move - move : 0;
        move_int(transfer, &gap, histogram->size - 1 - move);
        if (gap) {
            MoveBin *bin = histogram_bin(histogram, move += gap);
            move_count(transfer, &bin->wins);
            move_count(transfer, &bin->fails);
        }
    }
}

void move_histogram(Transfer transfer, Histogram *histogram)
{
    int size = histogram->size;
    move_int(transfer, &size, MAX_MOVES + 1);
    histogram_grow(histogram, size);
    move_bins(transfer, histogram);
    move_count(transfer, &histogram->win_count);
    move_count(transfer, &histogram->attempt_count);
    move_count(transfer, &histogram->player_count);
}

static void put_premises(Buffer *out, const Game *game, const Filter *filter)
{
    static const char *const COLUMNS[] = {"order", "move_limit", "time_limit"};
    const Attributes *table = &game->level_table;
    char *terms = filter_describe(filter);
    codec_put_number(out, SLICE_RULES);
    codec_put_text(out, terms);
    free(terms);
    codec_put_names(out, &game->in_house);
    codec_put_names(out, &table->ids);
    for (size_t i = 0; i < COUNT_OF(COLUMNS); i++) {
        const Attribute *column = attributes_find(table, COLUMNS[i]);
        codec_put_number(out, column != NULL);
        for (uint32_t row = 0; column && row < table->ids.count; row++)
            codec_put_text(out, names_get(&column->values, column->cells[row]));
    }
}

bool cache_put_premises(Archive *archive, const char *part, const Game *game, const Filter *filter,
                        Error *error)
{
    Buffer out = {0};
    put_premises(&out, game, filter);
    return archive_put_buffer(archive, part, &out, error);
}

bool cache_holds(const Archive *archive, const char *part, Buffer *wanted, bool *holds,
                 Error *error)
{
    Buffer stored = {0};
    const bool ok = archive_find(archive, part, &stored, error);
    *holds = stored.length == wanted->length &&
             memcmp(buffer_text(&stored), buffer_text(wanted), stored.length) == 0;
    buffer_free(wanted);
    buffer_free(&stored);
    return ok;
}

bool cache_fits(const Archive *archive, const char *part, const Game *game, const Filter *filter,
                bool *fits, Error *error)
{
    Buffer wanted = {0};
    put_premises(&wanted, game, filter);
    return cache_holds(archive, part, &wanted, fits, error);
}
