#include "store/stored_catalogue.h"

#include "base/memory.h"
#include "data/versions/limit_changes.h"
#include "store/cache.h"

static const char PREMISES[] = "versions/premises", SETUPS[] = "versions/setups";

static void move_changes(Transfer transfer, Setup *setup)
{
    move_int(transfer, &setup->change_count, MOST_LIMIT_CHANGES);
    if (transfer.in)
        setup->changes = NEW(LimitFrom, setup->change_count);
    for (int i = 0; i < setup->change_count; i++) {
        move_time(transfer, &setup->changes[i].from);
        move_int(transfer, &setup->changes[i].limit, NO_LIMIT);
    }
}

static void move_setup(Transfer transfer, Setup *setup)
{
    MOVE(transfer, setup->key.level);
    MOVE(transfer, setup->key.version);
    move_int(transfer, &setup->key.limit, MAX_MOVES);
    move_time(transfer, &setup->first_time);
    move_time(transfer, &setup->last_time);
    move_count(transfer, &setup->weight);
    move_flag(transfer, &setup->played);
    move_flag(transfer, &setup->unbought);
    move_flag(transfer, &setup->foreign);
    move_int(transfer, &setup->most_extra, INT32_MAX);
    move_int(transfer, &setup->bins, MAX_MOVES + 1);
    move_int(transfer, &setup->most_goal, INT32_MAX);
    move_histogram(transfer, &setup->ends);
    move_count(transfer, &setup->blind_fails);
    move_changes(transfer, setup);
}

static void move_setups(Transfer transfer, Setups *setups)
{
    int count = (int)setups->count;
    move_int(transfer, &count, MAX_SETUPS);
    if (transfer.in)
        *setups = (Setups){.items = NEW(Setup, count), .count = count};
    for (int i = 0; i < count; i++)
        move_setup(transfer, &setups->items[i]);
    for (size_t i = 0; i < sizeof(Fields) / sizeof(bool); i++)
        move_flag(transfer, (bool *)((char *)&setups->has + i * sizeof(bool)));
    move_flag(transfer, &setups->failures);
    move_flag(transfer, &setups->numbered_from_zero);
    move_flag(transfer, &setups->unordered);
    MOVE(transfer, setups->doubts);
}

static void move_steps(Transfer transfer, GameSteps *steps)
{
    move_int(transfer, &steps->count, MOST_STEPS_FOUND);
    for (int i = 0; i < steps->count; i++) {
        move_time(transfer, &steps->items[i].time);
        MOVE(transfer, steps->items[i].change);
    }
}

static Filter filter_of(Unit unit)
{
    Filter filter = FILTER_DEFAULT;
    filter.unit = unit;
    return filter;
}

bool stored_catalogue_write(Archive *archive, const Catalogue *catalogue, Unit unit, Error *error)
{
    const Filter filter = filter_of(unit);
    if (!cache_put_premises(archive, PREMISES, catalogue->game, &filter, error))
        return false;
    Buffer out = {0};
    Setups setups = catalogue->setups;
    GameSteps steps = catalogue->steps;
    move_setups((Transfer){.out = &out}, &setups);
    move_steps((Transfer){.out = &out}, &steps);
    return archive_put_buffer(archive, SETUPS, &out, error);
}

/* Whether every row that could be under a setup would find a version. */
static bool is_sound(const Catalogue *catalogue)
{
    for (uint32_t i = 0; i < catalogue->setups.count; i++)
        if (!catalogue->periods.routes[i].count)
            return false;
    return true;
}

static Catalogue *get_catalogue(Cursor *in, const Game *game, Unit unit)
{
    Setups setups = {0};
    GameSteps steps = {0};
    move_setups((Transfer){.in = in}, &setups);
    move_steps((Transfer){.in = in}, &steps);
    for (uint32_t i = 0; i < setups.count; i++)
        in->failed |= setups.items[i].key.level >= game->levels.count;
    if (in->failed) {
        setups_free(&setups);
        return NULL;
    }
    setups.unit = fields_unit(&setups.has, unit);
    setups_index(&setups, game->levels.count);
    Catalogue *catalogue = catalogue_restore(game, setups, steps);
    in->failed |= !is_sound(catalogue);
    return catalogue;
}

bool stored_catalogue_read(const Archive *archive, const Game *game, Unit unit,
                           Catalogue **catalogue, Error *error)
{
    const Filter filter = filter_of(unit);
    Buffer bytes = {0};
    bool fits;
    *catalogue = NULL;
    if (!cache_fits(archive, PREMISES, game, &filter, &fits, error))
        return false;
    if (!fits)
        return true;
    if (!archive_get(archive, SETUPS, &bytes, error))
        return false;
    Cursor in = {bytes.bytes, bytes.length, false};
    Catalogue *read = get_catalogue(&in, game, unit);
    if (archive_decoded(archive, SETUPS, &bytes, &in, error))
        *catalogue = read;
    else
        catalogue_free(read);
    return *catalogue;
}
