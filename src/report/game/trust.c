#include "report/game/trust.h"

#include "report/data/summary_notes.h"
#include "report/game/anchors.h"
#include "report/journey/words.h"
#include "report/moves/diagnosis.h"
#include "report/moves/trust_summary.h"
#include "report/players/evaluation.h"
#include "report/players/factors.h"
#include "report/players/prospects.h"

bool task_add_absence(Page *page, const Engine *engine, Task task, Anchor anchor, const char *label)
{
    if (engine_generation(engine, task))
        return false;
    const TaskStatus status = engine_status(engine, task);
    if (status.state == TASK_FAILED)
        page_item(page, (Anchor){0}, label, STYLE_DIM, "Not known: %s.", status.error->message);
    else
        page_item(page, anchor, label, STYLE_DIM, "Working it out...");
    return true;
}

/* How far the forecast missed, on shipped changes or else on hidden moves; "" if it was tested on
 * neither. */
static char *describe_miss(const Backtest *backtest, const Slice *slice)
{
    enum { USUAL_CHANGE = 3 }; /* moves */
    const Score shipped = backtest->change_scores[METHOD_FORECAST];
    if (backtest->change_count)
        return text_format("It missed the real completion rate by %.1f points on average, and its "
                           "range held for %.0f of %d changes.",
                           100 * shipped.error, shipped.coverage * shipped.levels, shipped.levels);
    const Distance *told = NULL;
    for (const Distance *at = backtest->distances;
         at < backtest->distances + backtest->distance_count; at++)
        if (at->scores[METHOD_FORECAST].levels && (!told || at->hidden <= USUAL_CHANGE))
            told = at;
    if (!told)
        return text_copy("");
    return text_format("With the last %s of each level hidden from it, it missed the completion "
                       "rate by %.1f points on average.",
                       told->hidden > 1
                           ? text_label("%d %s", told->hidden, slice_unit_name(slice)).text
                       : slice->unit == UNIT_SECONDS ? "second"
                                                     : "move",
                       100 * told->scores[METHOD_FORECAST].error);
}

static void add_forecast(Page *page, const Engine *engine)
{
    const MoveModel *model = engine_moves(engine);
    const Anchor anchor = {.kind = ANCHOR_BACKTEST};
    if (!moves_can_forecast(model)) {
        page_item(page, (Anchor){0}, "The slider", STYLE_DIM, "%s",
                  no_forecast_reason(model->slice));
        return;
    }
    char *state = trust_describe_game(model);
    char *miss =
        engine_backtest(engine) ? describe_miss(engine_backtest(engine), model->slice) : NULL;
    page_item(page, anchor, "The slider",
              moves_trust(model).state == TRUST_DOUBTFUL ? STYLE_WARNING : STYLE_PLAIN, "%s %s",
              state, miss ? miss : "");
    free(state);
    free(miss);
}

static void add_fits(Page *page, const Engine *engine)
{
    const Anchor anchor = {.kind = ANCHOR_FITS};
    if (!engine_slice(engine)->has.moves ||
        task_add_absence(page, engine, TASK_DIAGNOSIS, anchor, "The curves"))
        return;
    char *fits = diagnosis_describe(engine_diagnosis(engine));
    page_item(page, anchor, "The curves", STYLE_PLAIN, "%s", fits);
    free(fits);
}

static void add_leaving(Page *page, const Engine *engine)
{
    const Anchor anchor = {.kind = ANCHOR_JOURNEY};
    if (task_add_absence(page, engine, TASK_JOURNEY, anchor, "Who leaves"))
        return;
    char *basis = journey_describe_basis(engine_journey(engine));
    page_item(page, anchor, "Who leaves",
              journey_sees_leaving(engine_journey(engine)) ? STYLE_PLAIN : STYLE_DIM, "%s", basis);
    free(basis);
}

static void add_predictions(Page *page, const Engine *engine)
{
    static const char LABEL[] = "One player";
    const Anchor anchor = {.kind = ANCHOR_EVALUATION};
    const Evaluation *evaluation = engine_evaluation(engine);
    if (engine_status(engine, TASK_EVALUATION).state == TASK_IDLE && !evaluation)
        page_item(page, anchor, LABEL, STYLE_PLAIN,
                  "Not tested yet. Open this to test the predictions of a player's attempts on "
                  "players that the model has not seen.");
    else if (task_add_absence(page, engine, TASK_EVALUATION, anchor, LABEL))
        return;
    else if (evaluation->best == MODEL_BASELINE)
        page_item(page, anchor, LABEL, STYLE_WARNING,
                  "On this game, knowing the player predicts their attempts no better than each "
                  "level's average does.");
    else
        page_item(page, anchor, LABEL, STYLE_PLAIN,
                  "Once a player has played %s, their attempts are predicted better than by each "
                  "level's average.",
                  text_counted(evaluation->levels_needed[evaluation->best], "level").text);
}

static void add_prospects(Page *page, const Engine *engine)
{
    static const char *const LABELS[] = {[DEED_LEAVING] = "May leave", [DEED_BUYING] = "May buy"};
    const ProspectCheck *check = engine_prospect_check(engine);
    for (Deed deed = 0; check && deed < DEED_COUNT; deed++) {
        if (!check->deeds[deed].tested)
            continue;
        char *sentence = prospect_check_describe(check, deed);
        page_item(page, (Anchor){.kind = ANCHOR_EVALUATION}, LABELS[deed],
                  prospect_check_passed(&check->deeds[deed]) ? STYLE_PLAIN : STYLE_WARNING, "%s",
                  sentence);
        free(sentence);
    }
}

static void add_settling(Page *page, const Engine *engine)
{
    const Anchor anchor = {.kind = ANCHOR_TRAINING};
    if (task_add_absence(page, engine, TASK_FACTOR_MODEL, anchor, "Training"))
        return;
    const Trace *trace = &engine_learner(engine, TASK_FACTOR_MODEL)->model->trace;
    const TraceState state = trace_convergence(trace).state;
    if (trace->count)
        page_item(page, anchor, "Training", state == TRACE_SETTLED ? STYLE_PLAIN : STYLE_WARNING,
                  "%s", trace_sentence(state));
}

Page *trust_page(const Engine *engine, size_t warning_count)
{
    Page *page = page_new("Can I trust it?");
    page_section(page, "forecasts", "What a change of limit will do");
    add_forecast(page, engine);
    add_leaving(page, engine);
    add_fits(page, engine);
    page_section(page, "players", "What is said of players");
    const char *futility = factors_futility(engine_slice(engine));
    if (engine_slice(engine)->has.players && futility) {
        page_item(page, (Anchor){0}, "One player", STYLE_DIM, "%s", futility);
    } else if (engine_slice(engine)->has.players) {
        add_predictions(page, engine);
        add_prospects(page, engine);
        add_settling(page, engine);
    } else {
        page_item(page, (Anchor){0}, "One player", STYLE_DIM,
                  "Nothing: the data has no player column.");
    }
    page_section(page, "data", "What it all rests on");
    page_item(page, (Anchor){.kind = ANCHOR_DATA}, "The data", STYLE_PLAIN, "%s%s, with %s.",
              engine_slice(engine)->game->simulated ? "Simulated: " : "",
              text_counted((int64_t)engine_slice(engine)->attempt_count, "attempt").text,
              warning_count ? text_counted((int64_t)warning_count, "warning").text : "no warnings");
    return page;
}

static void add_training(Page *page, const Learner *learner, const char *job)
{
    const Model *model = learner->model;
    Chart *chart = trace_chart(&model->trace, model->options.kind);
    page_section(
        page, job,
        text_label("The model behind the %s (%s)", job, model_name(model->options.kind)).text);
    if (!chart) {
        page_text(page, STYLE_PLAIN,
                  "This model is worked out in one go, so it has nothing to settle.");
        return;
    }
    const Convergence convergence = trace_convergence(&model->trace);
    page_text(page, convergence.state == TRACE_SETTLED ? STYLE_GOOD : STYLE_WARNING, "%s",
              trace_sentence(convergence.state));
    page_chart(page, chart);
}

Page *training_page(const Engine *engine)
{
    const Learner *factors = engine_learner(engine, TASK_FACTOR_MODEL);
    const Learner *predictor = engine_learner(engine, TASK_PREDICTOR);
    Page *page = page_new(NULL);
    add_training(page, factors, "factors");
    if (predictor && predictor->model->options.kind != factors->model->options.kind)
        add_training(page, predictor, "predictions");
    return page;
}
