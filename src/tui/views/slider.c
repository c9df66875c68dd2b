#include "tui/views/slider.h"

#include <string.h>

#include "base/stats.h"
#include "tui/views/planning.h"

enum { LEAST_REACH = 10 }; /* above today's limit */

struct Slid {
    int limit;
    int planned; /* when it was slid */
};

int slider_top(const MoveModel *model, uint32_t version)
{
    const int today = moves_limit(model, version);
    return MIN(today + MAX(today, LEAST_REACH), MAX_MOVES);
}

int slider_entry(const MoveModel *model, uint32_t version, int limit)
{
    const Version *level = &model->slice->versions[version];
    if (level->limit || limit != moves_limit(model, version))
        return limit;
    int64_t slower = 0;
    while (limit > 1 && limit < level->moves.size &&
           (slower += histogram_at(&level->moves, limit).wins) * 10 <= level->moves.win_count)
        limit--;
    return limit;
}

static char *key_of(const MoveModel *model, uint32_t version)
{
    return text_format("%d %s", model->slice->versions[version].limit,
                       slice_level_id(model->slice, version));
}

int sliders_get(const Sliders *sliders, const View *view, uint32_t version)
{
    const MoveModel *model = engine_moves(view->engine);
    const int planned = planning_limit(view, version);
    char *key = key_of(model, version);
    const uint32_t id = names_find(&sliders->levels, key);
    free(key);
    if (id != NO_ID && sliders->slid[id].limit && sliders->slid[id].planned == planned)
        return sliders->slid[id].limit;
    return planned ? planned : moves_limit(model, version);
}

void sliders_set(Sliders *sliders, const View *view, uint32_t version, int limit)
{
    char *key = key_of(engine_moves(view->engine), version);
    const uint32_t id = names_add(&sliders->levels, key, strlen(key));
    free(key);
    RESERVE(sliders->slid, sliders->capacity, id + 1);
    sliders->slid[id] = (struct Slid){limit, planning_limit(view, version)};
}

void sliders_free(Sliders *sliders)
{
    names_free(&sliders->levels);
    free(sliders->slid);
}
