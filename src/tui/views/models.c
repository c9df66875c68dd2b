/* How far the models can be trusted on this game. Each pane's work starts at its first visit. */
#include "report/moves/backtest.h"
#include "report/moves/diagnosis.h"
#include "report/players/evaluation.h"
#include "tui/widgets/pager.h"

enum { PANE_FORECAST, PANE_FITS, PANE_PLAYERS, PANE_TRAINING, PANE_COUNT };
static const char *const PANES[] = {"Forecast", "Fits", "Player models", "Training", NULL};

static const Task TASKS[PANE_COUNT] = {
    [PANE_FORECAST] = TASK_BACKTEST,
    [PANE_FITS] = TASK_DIAGNOSIS,
    [PANE_PLAYERS] = TASK_EVALUATION,
    [PANE_TRAINING] = TASK_FACTOR_MODEL,
};

typedef struct {
    View view;
    Pager pagers[PANE_COUNT];
    uint64_t seen[PANE_COUNT], predictor_seen; /* generations */
    bool stopped; /* the evaluation, which trains many models, waits for a key */
} ModelsView;

static void add_training(Page *page, const Learner *learner, const char *job)
{
    const Model *model = learner->model;
    Chart *chart = trace_chart(&model->trace, model->options.kind);
    page_section(page, job,
                 text_label("%s, for the %s", model_name(model->options.kind), job).text);
    if (!chart) {
        page_text(page, STYLE_PLAIN, "This model has no sampler, so there is nothing to settle.");
        return;
    }
    const Convergence convergence = trace_convergence(&model->trace);
    page_text(page, convergence.state == TRACE_SETTLED ? STYLE_GOOD : STYLE_WARNING, "%s",
              trace_sentence(convergence.state));
    page_chart(page, chart);
}

static Page *training_page(const Engine *engine)
{
    const Learner *factors = engine_learner(engine, TASK_FACTOR_MODEL);
    const Learner *predictor = engine_learner(engine, TASK_PREDICTOR);
    Page *page = page_new(NULL);
    add_training(page, factors, "factors");
    if (predictor && predictor->model->options.kind != factors->model->options.kind)
        add_training(page, predictor, "predictions");
    return page;
}

static Page *page_for(const Engine *engine, int pane)
{
    if (!engine_generation(engine, TASKS[pane]))
        return NULL;
    switch (pane) {
    case PANE_FORECAST:
        return backtest_page(engine_moves(engine), engine_backtest(engine));
    case PANE_FITS:
        return diagnosis_page(engine_diagnosis(engine));
    case PANE_PLAYERS:
        return evaluation_page(engine_evaluation(engine));
    default:
        return training_page(engine);
    }
}

static void refresh(View *view)
{
    ModelsView *self = (ModelsView *)view;
    const int pane = view->pane;
    const bool joined =
        pane == PANE_TRAINING && view_changed(view, TASK_PREDICTOR, &self->predictor_seen);
    if (view_changed(view, TASKS[pane], &self->seen[pane]) || joined)
        pager_set(&self->pagers[pane], page_for(view->engine, pane));
}

static bool is_evaluating(const View *view)
{
    return view->pane == PANE_PLAYERS &&
           engine_status(view->engine, TASK_EVALUATION).state == TASK_BUSY;
}

static bool is_stopped(const View *view)
{
    const ModelsView *self = (const ModelsView *)view;
    return view->pane == PANE_PLAYERS && self->stopped && !self->pagers[PANE_PLAYERS].page;
}

static void draw(View *view, Grid grid)
{
    const Grid line = grid_cut_top(&grid, 1);
    view_draw_panes(view, grid_part(line, 1, 0, line.width, 1));
    if (is_stopped(view))
        view_draw_notice(grid, "The evaluation of the player models is stopped.");
    else if (view_await(view, grid, TASKS[view->pane]))
        pager_draw(&((ModelsView *)view)->pagers[view->pane],
                   grid_part(grid, 1, 0, grid.width, grid.height));
}

static const Hint *hints(const View *view)
{
    static const Hint READING[] = {
        {ACTION_UP, "scroll"}, {ACTION_PAGE_DOWN, "page"}, {ACTION_EXPORT, "export"}, {0}};
    static const Hint FITS[] = {{ACTION_UP, "scroll"},
                                {ACTION_PAGE_DOWN, "page"},
                                {ACTION_FIT, "switch fit"},
                                {ACTION_EXPORT, "export"},
                                {0}};
    static const Hint BUSY[] = {{ACTION_RUN, "stop"}, {ACTION_NEXT_PANE, "next pane"}, {0}};
    static const Hint STOPPED[] = {{ACTION_RUN, "start"}, {ACTION_NEXT_PANE, "next pane"}, {0}};
    if (view->pane == PANE_FITS)
        return FITS;
    return is_stopped(view) ? STOPPED : is_evaluating(view) ? BUSY : READING;
}

static bool act(View *view, Action action)
{
    ModelsView *self = (ModelsView *)view;
    if (action != ACTION_RUN || !(is_evaluating(view) || is_stopped(view)))
        return pager_act(&self->pagers[view->pane], action);
    self->stopped = !self->stopped;
    if (self->stopped)
        engine_cancel(view->engine, TASK_EVALUATION);
    return true;
}

static bool write_view(View *view, const OutputConfig *config, FILE *stream, Error *error)
{
    return pager_write(&((ModelsView *)view)->pagers[view->pane], config, stream, error);
}

static void close_view(View *view)
{
    for (int pane = 0; pane < PANE_COUNT; pane++)
        pager_set(&((ModelsView *)view)->pagers[pane], NULL);
}

const ViewType view_models = {
    .name = "Models",
    .about = "How far the numbers can be trusted on this game. Forecast hides the last moves of "
             "every level and checks the slider against them. Fits shows how well the negative "
             "binomial describes the levels. Player models holds some players out and scores each "
             "model on them, which takes a while. Training shows whether the sampler has settled.",
    .panes = PANES,
    .size = sizeof(ModelsView),
    .refresh = refresh,
    .draw = draw,
    .hints = hints,
    .act = act,
    .write = write_view,
    .close = close_view,
};
