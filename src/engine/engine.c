#include "engine/engine.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "engine/schedule.h"

/* Kept apart, so that trying the demo never touches a real plan. */
#define DEMO_PLAN_PATH "levelscope-demo-plan.yaml"

#define SET_TEXT(array, text) snprintf(array, sizeof(array), "%s", (text) ? (text) : "")

struct Engine {
    const Config *config;
    Schedule schedule;
    char *source_name;
    PlanFile plan;
    bool plan_open;
};

static Settings *settings(Engine *engine)
{
    return &engine->schedule.next_settings;
}

static Product product(const Engine *engine, Task task)
{
    return schedule_product(&engine->schedule, task);
}

Engine *engine_new(const Config *config, Error *error)
{
    Settings first = {.config = config, .fit = config->model.fit};
    SET_TEXT(first.cohorts_by, config->request.by);
    Engine *engine = NEW(Engine, 1);
    if (!filter_from_config(&first.filter, config, error) ||
        !schedule_open(&engine->schedule, &first, error)) {
        free(engine);
        return NULL;
    }
    engine->config = config;
    engine->source_name = dataset_name(&config->input.data);
    return engine;
}

bool engine_stop(Engine *engine, int milliseconds)
{
    return schedule_stop(&engine->schedule, milliseconds);
}

void engine_free(Engine *engine)
{
    if (!engine)
        return;
    schedule_close(&engine->schedule);
    if (engine->plan_open)
        plan_file_close(&engine->plan);
    free(engine->source_name);
    free(engine);
}

void engine_use_demo(Engine *engine)
{
    settings(engine)->demo = true;
    free(engine->source_name);
    engine->source_name = text_copy("demo game");
}

void engine_train_anew(Engine *engine)
{
    settings(engine)->train_anew = true;
}

void engine_start(Engine *engine, Task task)
{
    schedule_start(&engine->schedule, task);
}

void engine_cancel(Engine *engine, Task task)
{
    schedule_cancel(&engine->schedule, task);
}

TaskStatus engine_status(const Engine *engine, Task task)
{
    return schedule_status(&engine->schedule, task);
}

int engine_descriptor(const Engine *engine)
{
    return engine->schedule.wake[0];
}

bool engine_collect(Engine *engine)
{
    return schedule_collect(&engine->schedule);
}

TaskStatus engine_wait(Engine *engine, Task task, int milliseconds)
{
    const double deadline = milliseconds < 0 ? INFINITY : progress_clock() + milliseconds / 1e3;
    engine_start(engine, task);
    do
        engine_collect(engine);
    while (engine_status(engine, task).state == TASK_BUSY &&
           schedule_sleep(&engine->schedule, deadline));
    return engine_status(engine, task);
}

uint64_t engine_generation(const Engine *engine, Task task)
{
    return schedule_generation(&engine->schedule, task);
}

void engine_set_filter(Engine *engine, const Filter *filter)
{
    const bool same_unit = filter->unit == settings(engine)->filter.unit;
    settings(engine)->filter = *filter;
    schedule_redo(&engine->schedule, same_unit ? TASK_SLICE : TASK_VERSIONS);
}

void engine_set_fit(Engine *engine, FitKind fit)
{
    settings(engine)->fit = fit;
    schedule_redo(&engine->schedule, TASK_MOVES);
}

void engine_set_target(Engine *engine, const char *target)
{
    SET_TEXT(settings(engine)->target, target);
    schedule_redo(&engine->schedule, TASK_TARGETS);
}

void engine_set_contrast(Engine *engine, Contrast contrast)
{
    settings(engine)->compare_by = contrast.by;
    SET_TEXT(settings(engine)->before, contrast.before);
    SET_TEXT(settings(engine)->after, contrast.after);
    schedule_redo(&engine->schedule, TASK_COMPARISONS);
}

void engine_set_cohorts(Engine *engine, const char *by)
{
    SET_TEXT(settings(engine)->cohorts_by, by);
    schedule_redo(&engine->schedule, TASK_COHORTS);
}

bool engine_reload(Engine *engine, Error *error)
{
    if (!settings(engine)->demo && list_has(&engine->config->input.data, "-"))
        return error_set(error, ERROR_DATA, "standard input cannot be read again");
    schedule_redo(&engine->schedule, TASK_GAME);
    return true;
}

bool engine_take_refusal(Engine *engine, Error *error)
{
    *error = engine->schedule.refusal;
    engine->schedule.refusal.kind = ERROR_NONE;
    return error->kind != ERROR_NONE;
}

const Game *engine_game(const Engine *engine)
{
    const Dataset *dataset = product(engine, TASK_GAME).dataset;
    return dataset ? &dataset->game : NULL;
}

Project *engine_project(const Engine *engine)
{
    const Dataset *dataset = product(engine, TASK_GAME).dataset;
    return dataset ? dataset->project : NULL;
}

const Slice *engine_slice(const Engine *engine)
{
    return product(engine, TASK_SLICE).slices.players;
}

const Slice *engine_players(const Engine *engine)
{
    return product(engine, TASK_PLAYERS).players.slice;
}

const Slice *engine_bots(const Engine *engine)
{
    return product(engine, TASK_SLICE).slices.bots;
}

const MoveModel *engine_moves(const Engine *engine)
{
    return product(engine, TASK_MOVES).moves;
}

const Targets *engine_targets(const Engine *engine)
{
    return product(engine, TASK_TARGETS).targets;
}

const Problems *engine_problems(const Engine *engine)
{
    const Problems *ranked = product(engine, TASK_RANKING).problems;
    return ranked ? ranked : product(engine, TASK_PROBLEMS).problems;
}

const Journey *engine_journey(const Engine *engine)
{
    return product(engine, TASK_JOURNEY).followed.journey;
}

const Backtest *engine_backtest(const Engine *engine)
{
    return product(engine, TASK_BACKTEST).backtest;
}

const Diagnosis *engine_diagnosis(const Engine *engine)
{
    return product(engine, TASK_DIAGNOSIS).diagnosis;
}

const Comparisons *engine_comparisons(const Engine *engine)
{
    return product(engine, TASK_COMPARISONS).comparisons;
}

const Comparisons *engine_last_week(const Engine *engine)
{
    return product(engine, TASK_LAST_WEEK).comparisons;
}

const Learner *engine_learner(const Engine *engine, Task task)
{
    return product(engine, task).learner;
}

const Factors *engine_factors(const Engine *engine)
{
    return product(engine, TASK_FACTORS).factors;
}

const Insights *engine_insights(const Engine *engine)
{
    return product(engine, TASK_INSIGHTS).insights;
}

const Cohorts *engine_cohorts(const Engine *engine)
{
    return product(engine, TASK_COHORTS).cohorts;
}

const Prospects *engine_prospects(const Engine *engine)
{
    return product(engine, TASK_PROSPECTS).prospects;
}

const Evaluation *engine_evaluation(const Engine *engine)
{
    return product(engine, TASK_EVALUATION).evaluated.models;
}

const ProspectCheck *engine_prospect_check(const Engine *engine)
{
    return product(engine, TASK_EVALUATION).evaluated.prospects;
}

const char *engine_source_name(const Engine *engine)
{
    return engine->source_name;
}

const TextList *engine_input_warnings(const Engine *engine)
{
    const Dataset *dataset = product(engine, TASK_GAME).dataset;
    return dataset ? &dataset->report.warnings : NULL;
}

bool engine_source_changed(const Engine *engine)
{
    return engine_project(engine) && project_changed(engine_project(engine));
}

PlanFile *engine_plan(Engine *engine, Error *error)
{
    const char *path = settings(engine)->demo ? DEMO_PLAN_PATH : PLAN_DEFAULT_PATH;
    if (engine->config->tuning.plan)
        path = engine->config->tuning.plan;
    if (!engine->plan_open && !(engine->plan_open = plan_file_open(&engine->plan, path, error)))
        plan_file_close(&engine->plan);
    return engine->plan_open ? &engine->plan : NULL;
}
