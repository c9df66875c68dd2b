#include "engine/job.h"

#include "base/memory.h"
#include "data/versions/catalogue.h"
#include "tuning/last_week.h"

static const Slice *slice_of(const Job *job)
{
    return job->inputs[TASK_SLICE].slices.players;
}

static const Slice *players_of(const Job *job)
{
    return job->inputs[TASK_PLAYERS].players.slice;
}

static const char *unless_empty(const char *text)
{
    return *text ? text : NULL;
}

static bool build_game(Job *job)
{
    const Config *config = job->settings.config;
    Dataset *dataset = job->product.dataset = NEW(Dataset, 1);
    if (job->settings.demo)
        return dataset_open_demo(dataset, config->model.seed, &job->progress, &job->error);
    if (!dataset_open(dataset, &config->input, &job->progress, &job->error))
        return false;
    /* One config serves both the import and the project, but a flag was meant for this run. */
    return !dataset->project || !list_has(&config->typed, "where") ||
           error_set(&job->error, ERROR_USAGE,
                     "--where applies when files are imported; narrow a project with --since, "
                     "--cohort, --group or --filter");
}

static bool build_versions(Job *job)
{
    const Dataset *dataset = job->inputs[TASK_GAME].dataset;
    const Unit unit = job->settings.filter.unit;
    Catalogues *catalogues = &job->product.catalogues;
    catalogues->players = dataset_catalogue(dataset, unit, &job->progress, &job->error);
    if (!catalogues->players || !dataset->bots.row_count)
        return catalogues->players;
    return (catalogues->bots = catalogue_build(&dataset->bots, unit, &job->progress, &job->error));
}

/* Playtests have no dates, cohorts or aid to filter by. */
static bool build_slices(Job *job)
{
    const Catalogues *catalogues = &job->inputs[TASK_VERSIONS].catalogues;
    Slices *slices = &job->product.slices;
    slices->players = dataset_slice(job->inputs[TASK_GAME].dataset, catalogues->players,
                                    &job->settings.filter, &job->progress, &job->error);
    if (!slices->players || !catalogues->bots)
        return slices->players;
    const Filter filter = filter_for_bots(job->settings.filter.unit);
    return (slices->bots = slice_count(catalogues->bots, &filter, &job->progress, &job->error));
}

static bool build_moves(Job *job)
{
    const Slices *slices = &job->inputs[TASK_SLICE].slices;
    return (job->product.moves = moves_build(slices->players, slices->bots, job->settings.fit,
                                             &job->progress, &job->error));
}

static bool build_targets(Job *job)
{
    TuningConfig tuning = job->settings.config->tuning;
    if (*job->settings.target)
        tuning.target = job->settings.target;
    const TextList *typed = &job->settings.config->typed;
    const bool ruled = list_has(typed, "pattern") || list_has(typed, "band");
    return (job->product.targets = targets_build(slice_of(job), &tuning, ruled, &job->error));
}

static bool build_problems(Job *job)
{
    return (job->product.problems =
                problems_build(job->inputs[TASK_MOVES].moves, job->inputs[TASK_TARGETS].targets));
}

static const Slice *read_players(Job *job, PlayersSlice *players)
{
    Project *project = job->inputs[TASK_GAME].dataset->project;
    const Slice *slice = slice_of(job);
    if (slice->has.players && !slice->pairs.starts)
        slice = players->own = project_whole_slice(project, slice, &job->error);
    return (players->slice = slice);
}

static bool build_players(Job *job)
{
    if (slice_of(job)->has.summary)
        return error_set(&job->error, ERROR_DATA,
                         "a summary has no single players; for them, export the columns player, "
                         "level, attempts and wins");
    if (!slice_of(job)->has.players)
        return error_set(&job->error, ERROR_DATA,
                         "the data has no player column; name one with --column player=NAME");
    return read_players(job, &job->product.players);
}

static bool build_journey(Job *job)
{
    Followed *followed = &job->product.followed;
    const Slice *slice = read_players(job, &followed->players);
    return slice && (followed->journey = journey_build(slice, 0, &job->progress, &job->error));
}

static bool build_ranking(Job *job)
{
    return (job->product.problems = problems_rank(job->inputs[TASK_PROBLEMS].problems,
                                                  job->inputs[TASK_JOURNEY].followed.journey));
}

static bool build_backtest(Job *job)
{
    const TextList *texts = &job->settings.config->request.hide;
    int hide[BACKTEST_MOST_DISTANCES];
    if (!config_integers(texts, "hide", 1, MAX_MOVES, hide, COUNT_OF(hide), &job->error))
        return false;
    return (job->product.backtest = backtest_build(job->inputs[TASK_MOVES].moves, hide,
                                                   texts->count, &job->progress, &job->error));
}

static bool build_diagnosis(Job *job)
{
    return (job->product.diagnosis =
                diagnosis_build(job->inputs[TASK_MOVES].moves, &job->progress, &job->error));
}

static bool build_comparisons(Job *job)
{
    const Settings *settings = &job->settings;
    const Contrast contrast = {settings->compare_by, unless_empty(settings->before),
                               unless_empty(settings->after)};
    return (job->product.comparisons =
                compare_build(slice_of(job), contrast, &job->progress, &job->error));
}

static bool build_last_week(Job *job)
{
    return (job->product.comparisons =
                last_week_compare(slice_of(job), &job->progress, &job->error));
}

static bool build_learner(Job *job, ModelKind automatic)
{
    const LearnerSource source = {
        .config = job->settings.config,
        .automatic = automatic,
        .slice = players_of(job),
        .bots = job->inputs[TASK_SLICE].slices.bots,
        .project = job->settings.train_anew ? NULL : job->inputs[TASK_GAME].dataset->project,
    };
    return (job->product.learner = learner_build(&source, &job->progress, &job->error));
}

static bool build_factor_model(Job *job)
{
    return build_learner(job, MODEL_FOR_FACTORS);
}

static bool build_predictor(Job *job)
{
    return build_learner(job, MODEL_FOR_PREDICTIONS);
}

static bool build_factors(Job *job)
{
    const Learner *learner = job->inputs[TASK_FACTOR_MODEL].learner;
    return (job->product.factors =
                factors_build(learner->model, &learner->training, &job->progress, &job->error));
}

static bool build_insights(Job *job)
{
    const Learner *learner = job->inputs[TASK_FACTOR_MODEL].learner;
    return (job->product.insights =
                insights_build(players_of(job), learner->model, &learner->training,
                               job->inputs[TASK_FACTORS].factors, &job->progress, &job->error));
}

static bool build_cohorts(Job *job)
{
    const Learner *learner = job->inputs[TASK_PREDICTOR].learner;
    return (job->product.cohorts =
                cohorts_build(job->inputs[TASK_INSIGHTS].insights, learner->model,
                              &learner->training, unless_empty(job->settings.cohorts_by),
                              &job->settings.config->request, &job->progress, &job->error));
}

static bool build_prospects(Job *job)
{
    const Learner *learner = job->inputs[TASK_PREDICTOR].learner;
    return (job->product.prospects = prospects_build(
                job->inputs[TASK_JOURNEY].followed.journey, learner->model, &learner->training,
                (uint32_t)job->settings.config->request.ahead, &job->progress, &job->error));
}

static bool build_evaluation(Job *job)
{
    const Config *config = job->settings.config;
    Evaluated *evaluated = &job->product.evaluated;
    return (evaluated->models =
                evaluation_build(players_of(job), job->inputs[TASK_SLICE].slices.bots, config,
                                 &job->progress, &job->error)) &&
           (evaluated->prospects =
                prospect_check_build(players_of(job), config, &job->progress, &job->error));
}

#define NEEDS(task) TASK_BIT(TASK_##task)

const TaskType TASKS[TASK_COUNT] = {
    [TASK_GAME] = {"Opening", 0, build_game},
    [TASK_VERSIONS] = {"Finding versions", NEEDS(GAME), build_versions},
    [TASK_SLICE] = {"Counting", NEEDS(VERSIONS), build_slices},
    [TASK_MOVES] = {"Fitting", NEEDS(SLICE), build_moves},
    [TASK_TARGETS] = {"Reading targets", NEEDS(SLICE), build_targets},
    [TASK_PROBLEMS] = {"Finding problems", NEEDS(MOVES) | NEEDS(TARGETS), build_problems},
    [TASK_PLAYERS] = {"Reading players", NEEDS(SLICE), build_players},
    [TASK_JOURNEY] = {"Following players", NEEDS(SLICE), build_journey},
    [TASK_RANKING] = {"Ranking problems", NEEDS(PROBLEMS) | NEEDS(JOURNEY), build_ranking},
    [TASK_BACKTEST] = {"Back-testing", NEEDS(MOVES), build_backtest},
    [TASK_DIAGNOSIS] = {"Diagnosing", NEEDS(MOVES), build_diagnosis},
    [TASK_COMPARISONS] = {"Comparing", NEEDS(SLICE), build_comparisons},
    [TASK_LAST_WEEK] = {"Comparing weeks", NEEDS(SLICE), build_last_week},
    [TASK_FACTOR_MODEL] = {"Training", NEEDS(PLAYERS), build_factor_model},
    [TASK_PREDICTOR] = {"Training", NEEDS(PLAYERS), build_predictor},
    [TASK_FACTORS] = {"Finding factors", NEEDS(FACTOR_MODEL), build_factors},
    [TASK_INSIGHTS] = {"Reading factors", NEEDS(FACTORS), build_insights},
    [TASK_COHORTS] = {"Forecasting cohorts", NEEDS(INSIGHTS) | NEEDS(PREDICTOR), build_cohorts},
    [TASK_PROSPECTS] = {"Looking ahead", NEEDS(JOURNEY) | NEEDS(PREDICTOR), build_prospects},
    [TASK_EVALUATION] = {"Evaluating", NEEDS(PLAYERS), build_evaluation},
};

void task_release(Task task, Product product)
{
    switch (task) {
    case TASK_GAME:
        dataset_free(product.dataset);
        break;
    case TASK_VERSIONS:
        catalogue_free(product.catalogues.players);
        catalogue_free(product.catalogues.bots);
        break;
    case TASK_PLAYERS:
        slice_free(product.players.own);
        break;
    case TASK_SLICE:
        slice_free(product.slices.players);
        slice_free(product.slices.bots);
        break;
    case TASK_MOVES:
        moves_free(product.moves);
        break;
    case TASK_TARGETS:
        targets_free(product.targets);
        break;
    case TASK_PROBLEMS:
    case TASK_RANKING:
        problems_free(product.problems);
        break;
    case TASK_JOURNEY:
        journey_free(product.followed.journey);
        slice_free(product.followed.players.own);
        break;
    case TASK_BACKTEST:
        backtest_free(product.backtest);
        break;
    case TASK_DIAGNOSIS:
        diagnosis_free(product.diagnosis);
        break;
    case TASK_COMPARISONS:
    case TASK_LAST_WEEK:
        compare_free(product.comparisons);
        break;
    case TASK_FACTOR_MODEL:
    case TASK_PREDICTOR:
        learner_free(product.learner);
        break;
    case TASK_FACTORS:
        factors_free(product.factors);
        break;
    case TASK_INSIGHTS:
        insights_free(product.insights);
        break;
    case TASK_COHORTS:
        cohorts_free(product.cohorts);
        break;
    case TASK_PROSPECTS:
        prospects_free(product.prospects);
        break;
    case TASK_EVALUATION:
        evaluation_free(product.evaluated.models);
        free(product.evaluated.prospects);
        break;
    case TASK_COUNT:
        break;
    }
}
