#include "report/game/warnings.h"

#include "report/data/caveats.h"

static void add_warnings(TextList *warnings, const char *prefix, const TextList *more)
{
    for (size_t i = 0; i < more->count; i++)
        if (!list_has(warnings, more->items[i]))
            list_add(warnings, "%s%s", prefix, more->items[i]);
}

static void add_caveats(TextList *warnings, const char *prefix, const Slice *slice)
{
    TextList caveats = {0};
    if (slice)
        caveats_add(slice, &caveats);
    add_warnings(warnings, prefix, &caveats);
    list_free(&caveats);
}

void game_warnings(const Engine *engine, TextList *warnings)
{
    if (engine_input_warnings(engine))
        add_warnings(warnings, "", engine_input_warnings(engine));
    add_caveats(warnings, "", engine_slice(engine));
    add_caveats(warnings, "Playtests: ", engine_bots(engine));
    if (engine_targets(engine))
        add_warnings(warnings, "", &engine_targets(engine)->warnings);
    for (Task task = TASK_FACTOR_MODEL; task <= TASK_PREDICTOR; task++)
        if (engine_learner(engine, task))
            add_warnings(warnings, "", &engine_learner(engine, task)->warnings);
}
