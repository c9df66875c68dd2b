#include "cli/level_choice.h"

#include "base/memory.h"
#include "report/data/summary_notes.h"
#include "tuning/targets.h"

typedef struct {
    uint32_t *versions;
    size_t count, capacity;
} Choice;

static void choose_range(Choice *choice, const Slice *slice, Range range, bool all_versions)
{
    for (uint32_t v = 0; v < slice->version_count; v++) {
        if (range_holds(range, slice, v) && (all_versions || slice->versions[v].live)) {
            RESERVE(choice->versions, choice->capacity, choice->count + 1);
            choice->versions[choice->count++] = v;
        }
    }
}

uint32_t *choose_versions(const Slice *slice, const Config *config, size_t *count, Error *error)
{
    const TextList *levels = &config->request.levels;
    Range range;
    if (!range_parse(&range, slice, config->tuning.range, error))
        return NULL;
    Choice choice = {NEW(uint32_t, 1), 0, 1};
    if (!levels->count || config->tuning.range)
        choose_range(&choice, slice, range, config->request.all_versions);
    for (size_t i = 0; i < levels->count; i++) {
        const uint32_t version = slice_find(slice, levels->items[i], NULL);
        if (version == NO_ID) {
            error_format(error, ERROR_USAGE,
                         "--level: there is no level '%s'; 'levelscope levels' lists them",
                         levels->items[i]);
            free(choice.versions);
            return NULL;
        }
        const uint32_t position = slice->versions[version].position;
        choose_range(&choice, slice, (Range){position, position}, config->request.all_versions);
    }
    *count = choice.count;
    return choice.versions;
}

bool require_moves(const Slice *slice, const Config *config, Error *error)
{
    if (slice->has.summary)
        return error_set(error, ERROR_DATA, "%s", no_forecast_reason(slice));
    if (!slice->has.moves)
        return error_set(error, ERROR_DATA,
                         "the data has no moves_used or moves_left column, so there is no move "
                         "model; name one with --column moves_used=NAME");
    if (config->request.by_skill && !slice->has.players)
        return error_set(
            error, ERROR_DATA,
            "--by-skill needs attempts with a player column; name one with --column player=NAME");
    return true;
}

bool require_forecast(const MoveModel *model, const Config *config, Error *error)
{
    return (reaction_is_telling(&model->shipped.reaction) && !config->request.by_skill) ||
           require_moves(model->slice, config, error);
}
