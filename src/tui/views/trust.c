/* Can I trust it? One page of answers, each with its detail behind it. */
#include "report/game/trust.h"
#include "base/stats.h"
#include "report/game/anchors.h"
#include "report/moves/backtest.h"
#include "report/moves/diagnosis.h"
#include "report/players/evaluation.h"
#include "tui/views/views.h"
#include "tui/widgets/pager.h"

typedef struct {
    View view;
    Pager answers, detail;
    AnchorKind opened; /* whose detail is shown; ANCHOR_NONE for the answers */
} TrustView;

static Task task_of(AnchorKind detail)
{
    return detail == ANCHOR_BACKTEST     ? TASK_BACKTEST
           : detail == ANCHOR_FITS       ? TASK_DIAGNOSIS
           : detail == ANCHOR_EVALUATION ? TASK_EVALUATION
                                         : TASK_FACTOR_MODEL;
}

static Page *detail_of(const Engine *engine, AnchorKind detail)
{
    if (detail == ANCHOR_NONE || !engine_generation(engine, task_of(detail)))
        return NULL;
    switch (detail) {
    case ANCHOR_BACKTEST:
        return backtest_page(engine_moves(engine), engine_backtest(engine));
    case ANCHOR_FITS:
        return diagnosis_page(engine_diagnosis(engine));
    case ANCHOR_EVALUATION:
        return evaluation_page(engine_evaluation(engine), engine_prospect_check(engine));
    default:
        return training_page(engine);
    }
}

/* The evaluation trains many models, so it alone waits to be opened. */
static void refresh(View *view)
{
    TrustView *self = (TrustView *)view;
    const Anchor wanted = view->screen->anchor;
    if (wanted.kind) {
        self->opened = wanted.kind == ANCHOR_TRUST ? ANCHOR_NONE : wanted.kind;
        self->detail.first = 0;
    }
    view_need(view, TASK_DIAGNOSIS);
    view_need(view, TASK_JOURNEY);
    pager_set(&self->answers, trust_page(view->engine, view->screen->warnings.count));
    pager_set(&self->detail, detail_of(view->engine, self->opened));
}

static bool is_evaluating(const View *view)
{
    return engine_status(view->engine, TASK_EVALUATION).state == TASK_BUSY;
}

/* The slider's record, in the lines that the answers leave over. */
static void draw_answers(TrustView *self, Grid grid)
{
    enum { LEAST_CHART = 12, MOST_CHART = 28, CHART_WIDTH = 112 };
    const Engine *engine = self->view.engine;
    pager_draw(&self->answers, grid);
    grid_cut_top(&grid, self->answers.extent.lines + 1);
    Chart *chart = grid.height >= LEAST_CHART && engine_backtest(engine)
                       ? backtest_chart(engine_moves(engine), engine_backtest(engine))
                       : NULL;
    if (chart)
        chart_draw(chart, grid_part(grid, 0, 0, MIN(grid.width - 1, CHART_WIDTH), MOST_CHART));
    chart_free(chart);
}

static void draw(View *view, Grid grid)
{
    TrustView *self = (TrustView *)view;
    grid_cut_left(&grid, 1);
    if (!self->opened)
        draw_answers(self, grid);
    else if (view_await(view, grid, task_of(self->opened)))
        pager_draw(&self->detail, grid);
}

static const Hint *hints(const View *view)
{
    static const Hint ANSWERS[] = {
        {ACTION_UP, "choose"}, {ACTION_OPEN, "the detail"}, {ACTION_EXPORT, "export"}, {0}};
    static const Hint BUSY[] = {{ACTION_RUN, "stop the test"}, {ACTION_BACK, "back"}, {0}};
    static const Hint DETAIL[] = {{ACTION_BACK, "back"},
                                  {ACTION_UP, "scroll"},
                                  {ACTION_PAGE_DOWN, "page"},
                                  {ACTION_EXPORT, "export"},
                                  {0}};
    static const Hint FITS[] = {{ACTION_BACK, "back"},      {ACTION_UP, "scroll"},
                                {ACTION_PAGE_DOWN, "page"}, {ACTION_FIT, "switch fit"},
                                {ACTION_EXPORT, "export"},  {0}};
    const AnchorKind opened = ((const TrustView *)view)->opened;
    if (opened == ANCHOR_EVALUATION && is_evaluating(view))
        return BUSY;
    return !opened ? ANSWERS : opened == ANCHOR_FITS ? FITS : DETAIL;
}

static void show(TrustView *self, AnchorKind detail)
{
    self->opened = detail;
    self->view.fresh = false;
}

static bool act(View *view, Action action)
{
    TrustView *self = (TrustView *)view;
    if (action == ACTION_RUN && is_evaluating(view)) {
        engine_cancel(view->engine, TASK_EVALUATION);
        show(self, ANCHOR_NONE);
    } else if (action == ACTION_RUN) {
        show(self, ANCHOR_EVALUATION);
    } else if (action == ACTION_BACK && self->opened) {
        show(self, ANCHOR_NONE);
        return !view->screen->came_from;
    } else if (action == ACTION_OPEN && !self->opened) {
        view_follow(view, pager_anchor(&self->answers));
    } else {
        return pager_act(self->opened ? &self->detail : &self->answers, action);
    }
    return true;
}

static bool write_view(View *view, const OutputConfig *config, FILE *stream, Error *error)
{
    const TrustView *self = (const TrustView *)view;
    return pager_write(self->opened ? &self->detail : &self->answers, config, stream, error);
}

static void close_view(View *view)
{
    pager_set(&((TrustView *)view)->answers, NULL);
    pager_set(&((TrustView *)view)->detail, NULL);
}

const ViewType view_trust = {
    .name = "Trust",
    .about = "How far each kind of number can be trusted on this game, in a sentence or two. Open "
             "one for the tests behind it. "
             "A point is one percentage point of completion: from 40% to 43% is 3 points. A "
             "forecast's range should hold the real rate nine times in ten.",
    .size = sizeof(TrustView),
    .refresh = refresh,
    .draw = draw,
    .hints = hints,
    .act = act,
    .write = write_view,
    .close = close_view,
};
