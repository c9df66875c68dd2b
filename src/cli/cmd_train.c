#include <unistd.h>

#include "cli/command.h"
#include "cli/wait.h"
#include "render/write.h"
#include "store/project.h"

static const Column COLUMNS[] = {
    {"model", "model", "the player model", .kind = KIND_TEXT},
    {"factors", "factors", "its latent factors", .kind = KIND_COUNT},
    {"sweeps", "sweeps", "sweeps of the sampler", .kind = KIND_COUNT},
    {"players", "players", "players in the data", .kind = KIND_COUNT},
    {"pairs", "pairs", "pairs of a player and a level in the data", .kind = KIND_COUNT},
    {"settled", "settled", "whether the sampler had enough sweeps", .kind = KIND_FLAG},
};

static bool train(Engine *engine, Task task, StoredModel *stored, Table *table, Error *error)
{
    if (!cli_need(engine, task, error))
        return false;
    const Learner *learner = engine_learner(engine, task);
    const Model *model = learner->model;
    const Slice *slice = engine_slice(engine);
    stored->name = model_name(model->options.kind);
    model_encode(model, &learner->training, &stored->bytes);
    TABLE_ADD(table, value_text(stored->name), value_number(model->options.factors),
              value_number(model->options.sweeps), value_number(slice->player_count),
              value_number((double)slice->pair_count),
              value_number(trace_convergence(&model->trace).state == TRACE_SETTLED));
    return true;
}

static bool store(Engine *engine, const StoredModel *models, size_t count, Error *error)
{
    Meter meter;
    meter_start(&meter);
    const bool ok = project_store_models(engine_project(engine), &engine_slice(engine)->filter,
                                         models, count, &meter.progress, error);
    meter_stop(&meter);
    return ok;
}

/* Says what is wrong before the training, which may take minutes. */
static bool check_request(const Config *config, Error *error)
{
    const TextList *data = &config->input.data;
    const ModelKind kind = config->model.model;
    if (data->count != 1 || !project_is(data->items[0]))
        return error_set(error, ERROR_USAGE,
                         "train needs a project file. Make one with 'levelscope import --into "
                         "GAME.lvs DATA'.");
    if (kind != MODEL_AUTO && !model_can_be_stored(kind))
        return error_set(error, ERROR_USAGE, "the %s model cannot be stored", model_name(kind));
    return access(data->items[0], W_OK) == 0 || error_system(error, data->items[0]);
}

static bool run(Engine *engine, const Config *config, Error *error)
{
    static const Task TASKS[] = {TASK_FACTOR_MODEL, TASK_PREDICTOR};
    const size_t count = config->model.model == MODEL_AUTO ? COUNT_OF(TASKS) : 1;
    StoredModel models[COUNT_OF(TASKS)] = {0};
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    bool ok = check_request(config, error);
    engine_train_anew(engine);
    for (size_t i = 0; ok && i < count; i++)
        ok = train(engine, TASKS[i], &models[i], table, error);
    ok = ok && store(engine, models, count, error) &&
         write_table(table, &config->output, stdout, error);
    for (size_t i = 0; i < count; i++)
        buffer_free(&models[i].bytes);
    table_free(table);
    return ok;
}

const Command command_train = {
    .name = "train",
    .usage = "[--model NAME] [--factors N] [--sweeps N] GAME.lvs",
    .summary = "store the player models in a project, so that nobody waits for them",
    .description =
        "Trains fm, for the factors, and fm-logit, for predictions, or else only the one "
        "that --model names. A stored model stays in use after later imports, marked as "
        "older than the data, until train is run again.",
    .groups = GROUP_MODEL | GROUP_OUTPUT,
    .run = run,
};
