#include "players/evaluate/evaluation.h"

#include <gsl/gsl_sort_int.h>

#include "base/memory.h"

/* The paper's, for a test after its level 150. */
static const int PAPER_STEPS[] = {10, 20, 30, 50, 100, 150};

enum { FACTOR_COUNTS = 7 }; /* 0, 1, 2, 4, 8, 16, 32 */

/* What the tests of one step share. */
typedef struct {
    Evaluation *evaluation;
    const Config *config;
    Progress *progress, inner;
    int index;
    Split split;
    Training training;
    Losses baseline;
    Model **kept; /* by kind: those that serve every step */
} Step;

static bool choose_steps(Evaluation *evaluation, const Slice *slice, const Config *config,
                         Error *error)
{
    const Request *request = &config->request;
    int *steps = evaluation->observed;
    if (!config_integers(&request->observe, "observe", 1, MAX_LEVELS, steps, EVALUATION_STEPS,
                         error))
        return false;
    size_t count = request->observe.count;
    gsl_sort_int(steps, 1, count);
    int most = count ? steps[count - 1] : 0;
    if (request->test_after && most > request->test_after)
        return error_set(error, ERROR_USAGE,
                         "--observe %d runs into the test, which starts after level %d", most,
                         request->test_after);

    const SplitRule asked = {
        .holdout = request->holdout, .test_after = request->test_after, .seed = config->model.seed};
    SplitRule *rule = &evaluation->rule;
    *rule = asked;
    if (!split_settle(rule, slice, error))
        return false;
    if (most > rule->test_after) {
        *rule = asked;
        rule->test_after = most;
        if (!split_settle(rule, slice, error))
            return false;
    }

    for (; most == 0 && count < COUNT_OF(PAPER_STEPS); count++)
        steps[count] =
            (int)fmax(round(1.0 * PAPER_STEPS[count] * rule->test_after / SPLIT_TEST_AFTER), 1);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || steps[i] != steps[i - 1])
            steps[evaluation->step_count++] = steps[i];
    return true;
}

/* Fills in what each test is to be, and returns how many there are. The factors are varied at the
 * last step but one, as the paper reads them at 100 levels. */
static size_t plan_tests(Evaluation *evaluation, const Config *config)
{
    size_t count = 0;
    ModelKind chosen = config->model.model;
    for (ModelKind kind = 0; kind < MODEL_AUTO; kind++) {
        if (chosen != MODEL_AUTO && kind != chosen && kind != MODEL_BASELINE)
            continue;
        evaluation->tests[kind] = NEW(ModelTest, evaluation->step_count);
        for (int step = 0; step < evaluation->step_count; step++, count++)
            evaluation->tests[kind][step] = (ModelTest){.kind = kind,
                                                        .factors = config->model.factors,
                                                        .observed = evaluation->observed[step]};
    }

    ModelKind varied = chosen == MODEL_AUTO ? MODEL_FOR_FACTORS : chosen;
    int most = MIN(config->request.max_factors, (int)evaluation->level_count);
    if (!model_has_factors(varied) || most == 0)
        return count;
    evaluation->factor_tests = NEW(ModelTest, FACTOR_COUNTS);
    for (int factors = 0;; factors = MIN(MAX(2 * factors, 1), most)) {
        evaluation->factor_tests[evaluation->factor_test_count++] =
            (ModelTest){.kind = varied,
                        .factors = factors,
                        .observed = evaluation->observed[MAX(evaluation->step_count - 2, 0)]};
        if (factors == most)
            return count + evaluation->factor_test_count;
    }
}

static void keep_weights(Evaluation *evaluation, const Model *model, const Features *features)
{
    const FeatureBlock *blocks[] = {&features->players, &features->levels};
    const char *const owners[] = {"player", "level"};
    evaluation->weights = memory_resize(
        evaluation->weights, evaluation->weight_count + blocks[0]->width + blocks[1]->width,
        sizeof(FeatureWeight));
    int feature = 0;
    for (size_t b = 0; b < COUNT_OF(blocks); b++)
        for (int column = 0; column < blocks[b]->width; column++)
            evaluation->weights[evaluation->weight_count++] =
                (FeatureWeight){text_format("%s %s", owners[b], blocks[b]->names.items[column]),
                                features->observed, forest_importance(model, feature++)};
}

/* Keeps what only the model itself can tell. */
static void keep_model(const Step *step, const Model *model)
{
    Evaluation *evaluation = step->evaluation;
    if (model->options.kind == MODEL_FOREST)
        keep_weights(evaluation, model, step->training.features);
    if (step->index == evaluation->step_count - 1 &&
        model->options.factors == step->config->model.factors &&
        !evaluation->traces[model->options.kind].values) {
        Trace *trace = &evaluation->traces[model->options.kind];
        *trace = model->trace;
        trace->values = COPY(double, model->trace.values, model->trace.count);
    }
}

static void score_test(ModelTest *test, const Step *step, const Losses *losses)
{
    const Losses *baseline = test->kind == MODEL_BASELINE ? losses : &step->baseline;
    uint64_t seed = step->evaluation->rule.seed;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        test->scores[metric] = losses_score(losses, NULL, metric, seed);
        test->changes[metric] = losses_score(losses, baseline, metric, seed);
    }
    test->by_level = NEW(double, step->evaluation->level_count);
    for (uint32_t place = 0; place < step->evaluation->level_count; place++)
        test->by_level[place] = stats_ratio(losses->levels[place].sum - baseline->levels[place].sum,
                                            losses->levels[place].count);
}

static Model *train_for(const ModelTest *test, Step *step, Error *error)
{
    ModelOptions options = model_options(&step->config->model, test->kind);
    options.kind = test->kind;
    options.factors = test->factors;
    return model_train(&step->training, &options, &step->inner, error);
}

/* False for a NULL model. */
static bool run_test(ModelTest *test, Step *step, const Model *model, Error *error)
{
    if (!model)
        return false;
    keep_model(step, model);

    Losses losses;
    bool scored =
        losses_measure(&losses, model, &step->training, &step->split, &step->inner, error);
    if (scored)
        score_test(test, step, &losses);
    if (test->kind == MODEL_BASELINE)
        step->baseline = losses;
    else
        losses_free(&losses);
    progress_advance(step->progress, 1);
    return scored;
}

/* A factorization machine holds no player. Unless it has their features, one that is trained at
 * the first step serves for all, and takes in more of each held-out player as it would in use. */
static bool test_kind(ModelKind kind, Step *step, Error *error)
{
    ModelTest *test = &step->evaluation->tests[kind][step->index];
    Model **model = &step->kept[kind];
    if (!*model)
        *model = train_for(test, step, error);
    const bool done = run_test(test, step, *model, error);
    if (!model_has_factors(kind) || model_needs_player_features(kind)) {
        model_free(*model);
        *model = NULL;
    }
    return done;
}

/* Each doubling takes about four times as long. So unless the user has said how far to go, they end
 * once two in a row have not lowered the error. */
static bool test_factors(Step *step, Error *error)
{
    Evaluation *evaluation = step->evaluation;
    ModelTest *tests = evaluation->factor_tests;
    for (size_t i = 0, best = 0; i < evaluation->factor_test_count; i++) {
        Model *model = train_for(&tests[i], step, error);
        const bool done = run_test(&tests[i], step, model, error);
        model_free(model);
        if (!done)
            return false;
        if (tests[i].scores[METRIC_RMSE].value < tests[best].scores[METRIC_RMSE].value)
            best = i;
        if (i >= best + 2 && tests[i].factors > step->config->model.factors &&
            !list_has(&step->config->given, "max-factors"))
            evaluation->factor_test_count = i + 1;
    }
    return true;
}

/* The baseline is the first kind, so the others can be scored against it. */
static bool run_tests(Step *step, Error *error)
{
    const Evaluation *evaluation = step->evaluation;
    for (ModelKind kind = MODEL_BASELINE; kind < MODEL_AUTO; kind++)
        if (evaluation->tests[kind] && !test_kind(kind, step, error))
            return false;
    return !evaluation->factor_test_count ||
           evaluation->factor_tests->observed != evaluation->observed[step->index] ||
           test_factors(step, error);
}

static bool run_step(Step *step, const Slice *slice, const Slice *bots, Error *error)
{
    Evaluation *evaluation = step->evaluation;
    int observed = evaluation->observed[step->index];
    split_build(&step->split, slice, &evaluation->rule, observed);
    evaluation->players = step->split.players;
    evaluation->held_out = step->split.held_out;
    evaluation->test_pairs = step->split.test_count;
    evaluation->unwon_test_pairs = step->split.unwon_test_count;

    ModelKind chosen = step->config->model.model;
    FeatureSource source = {slice,    &step->split.train,
                            bots,     &step->config->model.spawn_weights,
                            observed, chosen != MODEL_AUTO && !model_needs_player_features(chosen)};
    Features *features = features_build(&source, &step->inner, error);
    step->training.pairs = &step->split.train;
    step->training.features = features;
    bool done = features && run_tests(step, error);
    features_free(features);
    losses_free(&step->baseline);
    split_free(&step->split);
    return done;
}

/* A lucky step among many proves nothing: the model must also win at every later one. */
static void judge(Evaluation *evaluation)
{
    double least = INFINITY;
    for (ModelKind kind = 0; kind < MODEL_AUTO; kind++) {
        const ModelTest *tests = evaluation->tests[kind];
        if (!tests)
            continue;
        int last = evaluation->step_count - 1;
        for (int step = last; step >= 0 && estimate_is_gain(tests[step].changes[METRIC_RMSE]);
             step--)
            evaluation->levels_needed[kind] = tests[step].observed;
        if (evaluation->levels_needed[kind] && tests[last].scores[METRIC_RMSE].value < least) {
            least = tests[last].scores[METRIC_RMSE].value;
            evaluation->best = kind;
        }
    }
}

Evaluation *evaluation_build(const Slice *slice, const Slice *bots, const Config *config,
                             Progress *progress, Error *error)
{
    Evaluation *evaluation = NEW(Evaluation, 1);
    evaluation->level_count = slice->level_count;
    bool done = choose_steps(evaluation, slice, config, error);
    if (done)
        progress_begin(progress, "Testing the player models", plan_tests(evaluation, config));

    Item *items = training_items(slice);
    Model *kept[MODEL_AUTO] = {0};
    for (int index = 0; done && index < evaluation->step_count; index++) {
        Step step = {evaluation,     config,
                     progress,       .inner.outer = progress,
                     .index = index, .training.items = items,
                     .kept = kept};
        done = run_step(&step, slice, bots, error);
    }
    for (ModelKind kind = 0; kind < MODEL_AUTO; kind++)
        model_free(kept[kind]);
    free(items);
    if (!done) {
        evaluation_free(evaluation);
        return NULL;
    }
    judge(evaluation);
    return evaluation;
}

static void free_tests(ModelTest *tests, size_t count)
{
    for (size_t i = 0; tests && i < count; i++)
        free(tests[i].by_level);
    free(tests);
}

void evaluation_free(Evaluation *evaluation)
{
    if (!evaluation)
        return;
    for (ModelKind kind = 0; kind < MODEL_AUTO; kind++) {
        free_tests(evaluation->tests[kind], evaluation->step_count);
        free(evaluation->traces[kind].values);
    }
    free_tests(evaluation->factor_tests, evaluation->factor_test_count);
    for (size_t i = 0; i < evaluation->weight_count; i++)
        free(evaluation->weights[i].feature);
    free(evaluation->weights);
    free(evaluation);
}
