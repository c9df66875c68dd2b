#include "cli/caveat.h"
#include "cli/command.h"
#include "cli/wait.h"
#include "input/input.h"
#include "render/write.h"
#include "report/players/predictions.h"

/* The telemetry of --history, read as DATA is. NULL on failure. */
static Slice *read_history(const Config *config, Game *game, Error *error)
{
    char *path = config->request.history;
    InputReport report = {0};
    Slice *slice = NULL;
    if (input_read_tables(&config->input, game, &report, error) &&
        input_read(&(TextList){.items = &path, .count = 1}, &config->input, game, &report, NULL,
                   error))
        slice = slice_build(game, &FILTER_DEFAULT, NULL, error);
    cli_warn(&report.warnings);
    input_report_free(&report);
    if (!slice || slice->has.players)
        return slice;
    error_format(error, ERROR_DATA, "%s: a history needs a player column", path);
    slice_free(slice);
    return NULL;
}

static void warn_of_unknowns(const Predictor *predictor, const PairPrediction *answers,
                             size_t count)
{
    int64_t players = 0, levels = 0, ignored = predict_unknown_levels(predictor);
    for (size_t row = 0; row < count; row++) {
        players += answers[row].observed == 0;
        levels += !answers[row].level_known;
    }
    TextList warnings = {0};
    if (players)
        list_add(&warnings,
                 "The player is unknown in %s, where the prediction is for a typical player.",
                 text_counted(players, "row").text);
    if (levels)
        list_add(&warnings,
                 "The level is unknown in %s, where the prediction is for a typical level. Add a "
                 "new level to the levels table to use its attributes.",
                 text_counted(levels, "row").text);
    if (ignored)
        list_add(&warnings, "Attempts in the history on %s that the game lacks were not used.",
                 text_counted(ignored, "level").text);
    cli_warn(&warnings);
    list_free(&warnings);
}

static bool predict(Engine *engine, const Config *config, const IdPairs *asked,
                    const Slice *history, Error *error)
{
    if (!cli_need(engine, TASK_PREDICTOR, error))
        return false;
    const Learner *learner = engine_learner(engine, TASK_PREDICTOR);
    const Predictor predictor = {engine_players(engine), learner->model, &learner->training,
                                 history};
    Meter meter;
    meter_start(&meter);
    PairPrediction *answers =
        predict_pairs(&predictor, &asked->players, &asked->levels, &meter.progress, error);
    meter_stop(&meter);
    if (!answers)
        return false;
    cli_caveat(engine, TASK_PREDICTOR);
    warn_of_unknowns(&predictor, answers, asked->players.count);
    Table *table =
        predictions_table(&asked->players, &asked->levels, answers, config->request.stuck);
    const bool ok = write_table(table, &config->output, stdout, error);
    table_free(table);
    free(answers);
    return ok;
}

static bool run(Engine *engine, const Config *config, Error *error)
{
    const Request *request = &config->request;
    if (!request->pairs)
        return error_set(error, ERROR_USAGE,
                         "predict needs --pairs FILE, with the columns player and level");
    IdPairs asked = {0};
    Game game = {0};
    Slice *history = NULL;
    const bool ok = input_read_pairs(request->pairs, &config->input, &asked, error) &&
                    (!request->history || (history = read_history(config, &game, error))) &&
                    predict(engine, config, &asked, history, error);
    slice_free(history);
    game_free(&game);
    id_pairs_free(&asked);
    return ok;
}

const Command command_predict = {
    .name = "predict",
    .usage = "--pairs FILE [--history FILE] [--stuck N] DATA",
    .summary = "predict the attempts that given players will need on given levels",
    .description = "Gives a row for each row of FILE, which has the columns player and level: the "
                   "expected attempts, a 90% interval, and the chance of needing more than "
                   "--stuck. An unknown player or level is marked, and predicted as a typical one. "
                   "--history folds in newer telemetry without retraining.",
    .groups = GROUPS_DATA | GROUP_MODEL | GROUP_OUTPUT,
    .options = "pairs history stuck",
    .run = run,
};
