/* The journey on the tests' own game, and its speed with 6,000 levels, for journey.sh. Each line is
 * NAME|FIGURE. */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/stats.h"
#include "support/travellers.h"
#include "tuning/keep_players.h"
#include "tuning/plan_journey.h"

enum { SEEDS = 5, PLAYERS = 10000, MOVES = 3 };
enum { LONG_LEVELS = 6000, LONG_PLAYERS = 20000, LONG_LIMIT = 25, DAYS = 30, REPEATS = 9 };

static const struct {
    const char *name;
    Travellers rules;
} GAMES[] = {
    {"leaving by streak", {.leaving = LEAVE_BY_STREAK}},
    {"the same, with breaks and changes", {.ships = true, .breaks = true}},
    {"leaving on sight", {.leaving = LEAVE_BY_SIGHT}},
    {"leaving at random", {.leaving = LEAVE_AT_RANDOM}},
    {"hard boards are dull, with changes", {.leaving = LEAVE_BY_BOARD, .ships = true}},
};

typedef struct {
    int count, near, held;
    double kept, kept_forecast;
} Score;

/* Levels 11 to 40 get so many moves. */
static void score_plan(Score *score, Travellers rules, const Travel *travel, const double *today,
                       int moves)
{
    int changes[TRAVEL_LEVELS] = {0};
    for (int level = 10; level < 40; level++)
        changes[level] = moves;
    double planned[MEASURE_COUNT];
    travel_truth(rules, changes, planned);
    const Totals totals = travel_forecast(travel, changes);
    for (Measure m = 0; m <= MEASURE_BOOSTERS; m++) {
        const double truth = planned[m] / today[m] - 1;
        score->count++;
        score->near += fabs(totals.of[m].change - truth) <= fmax(fabs(truth) / 4, 0.007);
        score->held += totals.of[m].low <= truth && truth <= totals.of[m].high;
    }
    score->kept += (moves > 0) * (planned[MEASURE_KEPT] / today[MEASURE_KEPT] - 1) / SEEDS;
    score->kept_forecast += (moves > 0) * totals.of[MEASURE_KEPT].change / SEEDS;
}

static void score_game(const char *name, Travellers rules)
{
    Score score = {0};
    rules.players = PLAYERS;
    for (rules.seed = 1; rules.seed <= SEEDS; rules.seed++) {
        Travel travel = travel_new(rules);
        double today[MEASURE_COUNT];
        travel_truth(rules, NULL, today);
        score_plan(&score, rules, &travel, today, MOVES);
        score_plan(&score, rules, &travel, today, -MOVES);
        travel_free(&travel);
    }
    printf("%s|eased: kept %+.1f%%, forecast %+.1f%%; of %d, %d in a quarter, %d held\n", name,
           100 * score.kept, 100 * score.kept_forecast, score.count, score.near, score.held);
}

/* A month of an old game: each player is met somewhere along it. */
static void log_veteran(Batch *batch, int player)
{
    Random random = random_stream(1, 0, player);
    const Label who = text_label("p%d", player);
    int level = MAX((int)random_below(&random, LONG_LEVELS + 40) - 40, 0);
    for (int attempt = 0; attempt < 3 * DAYS && level < LONG_LEVELS; attempt++) {
        const Label where = text_label("%d", level + 1);
        const int moves =
            (int)(LONG_LIMIT * exp(0.04 * (level % 7 - 4) + 0.25 * random_normal(&random))) + 1;
        Row row = ROW_EMPTY;
        row.player = names_add(&batch->players, who.text, strlen(who.text));
        row.level = names_add(&batch->levels, where.text, strlen(where.text));
        row.time = calendar_date(2026, 1, 1) + attempt * TIME_DAY / 3;
        row.outcome = moves <= LONG_LIMIT ? OUTCOME_WIN : OUTCOME_FAIL;
        row.extra_moves = moves > LONG_LIMIT + 5 && random_uniform(&random) < 0.1 ? 5 : 0;
        row.boosters = random_uniform(&random) < 0.05;
        row.moves_used = MIN(moves, LONG_LIMIT + row.extra_moves);
        row.move_limit = LONG_LIMIT;
        batch_add(batch, &row, NULL);
        level += moves <= LONG_LIMIT;
        if (moves > LONG_LIMIT && random_uniform(&random) < 0.004)
            return;
    }
}

static double milliseconds(void)
{
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

static void time_forecasts(const MoveModel *moves, const Journey *journey, const Targets *targets)
{
    double start = milliseconds();
    for (int i = 0; i < REPEATS; i++)
        limit_cost(moves, journey, 0, LONG_LIMIT + i, (Prices){0});
    printf("the lines under the slider|%.1f ms\n", (milliseconds() - start) / REPEATS);

    KeepSkipped skipped;
    start = milliseconds();
    const Proposals best = keep_players((Findings){moves, targets}, journey,
                                        (KeepRequest){RANGE_ALL, 20, 4, 0.01}, &skipped);
    printf("the best %zu changes|%.0f ms\n", best.count, milliseconds() - start);

    Plan plan = {0};
    const Proposals all =
        propose_selection((Findings){moves, targets}, (Selection){RANGE_ALL, .max_change = 4});
    const size_t changes = propose_keep_changes(&plan, moves, &all, NULL);
    start = milliseconds();
    for (int i = 0; i < REPEATS; i++) {
        PlanJourney total = plan_journey(&plan, moves, journey, RANGE_ALL, (Prices){0});
        plan_journey_free(&total);
    }
    printf("the total of a plan of %zu changes|%.0f ms\n", changes,
           (milliseconds() - start) / REPEATS);
    plan_free(&plan);
    free(best.items);
    free(all.items);
}

static bool time_long_game(Error *error)
{
    Sample *sample = sample_new();
    for (int player = 0; player < LONG_PLAYERS; player++) {
        log_veteran(&sample->batch, player);
        if (!game_append(&sample->game, &sample->batch, error))
            return false;
        batch_clear(&sample->batch);
    }
    const Slice *slice = sample_slice(sample, "");
    char band[] = "50%..70%";
    MoveModel *moves = moves_build(slice, NULL, FIT_CENSORED, NULL, error);
    Targets *targets = targets_build(slice, &(TuningConfig){.target = band}, false, error);
    const double start = milliseconds();
    Journey *journey = journey_build(slice, 0, NULL, error);
    printf("learning the journey|%.0f ms\n", milliseconds() - start);
    time_forecasts(moves, journey, targets);
    journey_free(journey);
    targets_free(targets);
    moves_free(moves);
    sample_free(sample);
    return true;
}

int main(int argc, char **argv)
{
    Error error;
    if (argc > 1 && strcmp(argv[1], "speed") == 0)
        return !time_long_game(&error);
    for (size_t i = 0; i < COUNT_OF(GAMES); i++)
        score_game(GAMES[i].name, GAMES[i].rules);
    return 0;
}
