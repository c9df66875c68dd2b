/* An open game: its sources, its filter, and every result that has been computed from them.
 *
 * Each result is the work of a task, which runs on a thread of its own once the tasks that it needs
 * are ready. The engine itself belongs to one thread. Its results change only within
 * engine_collect and engine_wait, so a pointer from an accessor is good until the next of those
 * calls, and beyond it for as long as that task's engine_generation stays the same. */
#ifndef ENGINE_ENGINE_H
#define ENGINE_ENGINE_H

#include "engine/learner.h"
#include "engine/task.h"
#include "journey/prospect_check.h"
#include "journey/prospects.h"
#include "moves/backtest.h"
#include "moves/diagnosis.h"
#include "players/evaluate/evaluation.h"
#include "players/explain/cohorts.h"
#include "store/plan_file.h"
#include "store/project.h"
#include "tuning/compare.h"
#include "tuning/problems.h"

typedef struct Engine Engine;

/* Loads nothing yet. The config must outlive the engine. NULL for a malformed filter. */
MUST_CHECK Engine *engine_new(const Config *config, Error *error);

/* Cancels every task. False if one is still running after so long, as one may be that waits for
 * standard input; engine_free would then wait too. */
bool engine_stop(Engine *engine, int milliseconds);
void engine_free(Engine *engine);

/* Before any task starts: the demo game, in place of the config's data. */
void engine_use_demo(Engine *engine);

/* Before any task starts: models that a project holds are not used. */
void engine_train_anew(Engine *engine);

/* Asks for a result, without waiting. It is computed again whenever what it needs changes. */
void engine_start(Engine *engine, Task task);

/* Stops a task and forgets that it was asked for. A result that is ready stays. */
void engine_cancel(Engine *engine, Task task);
TaskStatus engine_status(const Engine *engine, Task task);

/* Readable when a task has ended; then call engine_collect. */
int engine_descriptor(const Engine *engine);

/* Takes in what has ended and starts what now can. True if any result or state changed. */
bool engine_collect(Engine *engine);

/* Starts a task and collects for at most `milliseconds`, or with -1 until it has ended. */
TaskStatus engine_wait(Engine *engine, Task task, int milliseconds);

/* Changes whenever the task's result is replaced or dropped; 0 while there is none. */
uint64_t engine_generation(const Engine *engine, Task task);

/* Each of these starts over from some task. The old results stay, and their tasks read as busy,
 * until the first screen's are all ready again; then they change together. If that fails, the old
 * settings and results stay for good, and engine_take_refusal says why. */
void engine_set_filter(Engine *engine, const Filter *filter);
void engine_set_fit(Engine *engine, FitKind fit);
void engine_set_target(Engine *engine, const char *target); /* as --target; NULL for the config's */
void engine_set_contrast(Engine *engine, Contrast contrast); /* at first, by version */
void engine_set_cohorts(Engine *engine, const char *by);     /* as --by */
MUST_CHECK bool engine_reload(Engine *engine, Error *error); /* standard input cannot be */

/* True, once, after a change had to be taken back. */
bool engine_take_refusal(Engine *engine, Error *error);

/* Each is NULL until its task is ready. The filter in force is the slice's, and the kind of fit
 * the move model's. */
const Game *engine_game(const Engine *engine);
Project *engine_project(const Engine *engine);     /* with the game; NULL for files and the demo */
const Slice *engine_slice(const Engine *engine);   /* a project's may lack pairs and lifetimes */
const Slice *engine_players(const Engine *engine); /* the same counts, always with both */
const Slice *engine_bots(const Engine *engine);    /* with the slice; NULL without playtests */
const MoveModel *engine_moves(const Engine *engine);
const Targets *engine_targets(const Engine *engine);
const Problems *
engine_problems(const Engine *engine); /* as TASK_RANKING has them, once it is ready */
const Journey *engine_journey(const Engine *engine);
const Backtest *engine_backtest(const Engine *engine);
const Diagnosis *engine_diagnosis(const Engine *engine);
const Comparisons *engine_comparisons(const Engine *engine);
const Comparisons *engine_last_week(const Engine *engine);
const Learner *engine_learner(const Engine *engine, Task task); /* either of the two models */
const Factors *engine_factors(const Engine *engine);
const Insights *engine_insights(const Engine *engine);
const Cohorts *engine_cohorts(const Engine *engine);
const Prospects *engine_prospects(const Engine *engine);
const Evaluation *engine_evaluation(const Engine *engine);
const ProspectCheck *engine_prospect_check(const Engine *engine); /* with the evaluation */

/* "attempts.csv", "3 files", "standard input", "demo game" */
const char *engine_source_name(const Engine *engine);

/* What looked wrong in the files; NULL until the game is ready. */
const TextList *engine_input_warnings(const Engine *engine);

/* Whether an import or a training has changed the project file since it was opened. Cheap. */
bool engine_source_changed(const Engine *engine);

/* The plan, opened at the first call; NULL if its file is refused. After each edit, call
 * plan_file_sync. */
MUST_CHECK PlanFile *engine_plan(Engine *engine, Error *error);

#endif
