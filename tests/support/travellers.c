#include "support/travellers.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/stats.h"
#include "tuning/plan_journey.h"
#include "unit/unit.h"

enum { SHIPPED_MOVES = 5, BOUGHT_MOVES = 3, TRUTH_PLAYERS = 20000, MOST_TRIES = 100 };

typedef struct {
    int limit;
    double median, spread, skill_weight, dislike;
} Board;

typedef struct {
    double skill, impatience, spending;
} Traveller;

typedef struct {
    int moves;
    bool won, boosted, bought, leaves;
} Try;

static void make_boards(Travellers rules, Board *boards)
{
    for (int level = 0; level < TRAVEL_LEVELS; level++) {
        Random random = random_stream(rules.seed, 1, level);
        Board *board = &boards[level];
        board->limit = 24 + (int)random_below(&random, 16);
        board->spread = 0.2 + 0.1 * random_uniform(&random);
        board->median = board->limit * exp(board->spread * (1.8 * random_uniform(&random) - 1.1));
        board->skill_weight = 0.05 + 0.1 * random_uniform(&random);
        board->dislike =
            (0.75 + 0.5 * random_uniform(&random)) * (level + 1 == rules.disliked ? 5 : 1);
    }
}

static int shipped_moves(Travellers rules, int level)
{
    return rules.ships && level % 2 ? SHIPPED_MOVES : 0;
}

int travel_limit(Travellers rules, int level)
{
    Board boards[TRAVEL_LEVELS];
    make_boards(rules, boards);
    return boards[level].limit + shipped_moves(rules, level);
}

static Traveller make_traveller(Random *random)
{
    const double skill = 3.4 * random_uniform(random) - 1.7;
    const bool pays = random_uniform(random) < 0.2, hasty = random_uniform(random) < 0.3;
    return (Traveller){skill, (hasty ? 2.2 : 0.6) * (pays ? 0.5 : 1),
                       pays ? random_uniform(random) : 0.01};
}

static double leaving_chance(Leaving leaving, const Board *board, int limit, bool won, int fails)
{
    if (leaving == LEAVE_BY_STREAK)
        return won ? 0.006 : 0.005 + 0.002 * fails;
    if (leaving == LEAVE_AT_RANDOM)
        return fails ? 0 : 0.015;
    return fails
               ? 0
               : 0.015 * pow(board->median / (leaving == LEAVE_BY_SIGHT ? limit : board->limit), 4);
}

/* Every try takes as many draws, so that two limits meet the same luck. */
static Try try_level(Travellers rules, const Board *boards, int level, int limit, Traveller who,
                     int fails, Random *random)
{
    const Board *board = &boards[level];
    const double luck = stats_logit(random_uniform(random)) / 1.8;
    Try one = {.boosted = random_uniform(random) < who.spending * (fails >= 2 ? 0.6 : 0.1)};
    const double needed =
        board->median * exp(board->spread * luck - board->skill_weight * who.skill);
    const int moves = (int)fmax(ceil(needed) - (one.boosted ? 3 : 0), 1);
    one.bought =
        random_uniform(random) < who.spending && moves > limit && moves <= limit + 2 * BOUGHT_MOVES;
    one.moves = MIN(moves, limit + (one.bought ? BOUGHT_MOVES : 0));
    one.won = one.moves == moves;
    const double attachment = 1.5 * pow(level + 1, -0.12);
    one.leaves =
        random_uniform(random) < who.impatience * attachment * board->dislike *
                                     leaving_chance(rules.leaving, board, limit, one.won, fails) ||
        fails + 1 == MOST_TRIES;
    return one;
}

static Row log_row(Batch *batch, Travellers rules, int player, int level, double day)
{
    const Label who = text_label("p%d", player), where = text_label("%d", level + 1);
    Row row = ROW_EMPTY;
    row.player = rules.no_players ? NO_ID : names_add(&batch->players, who.text, strlen(who.text));
    row.level = names_add(&batch->levels, where.text, strlen(where.text));
    row.time = rules.no_times ? TIME_NONE : calendar_date(2026, 1, 1) + llround(day * TIME_DAY);
    return row;
}

static void log_try(Batch *batch, Row row, int limit, Try one)
{
    if (batch->shape == SHAPE_TOTALS) {
        row.wins = one.won;
    } else {
        row.outcome = one.won ? OUTCOME_WIN : OUTCOME_FAIL;
        row.moves_used = one.moves;
        row.move_limit = limit;
        row.boosters = one.boosted;
        row.extra_moves = one.bought ? BOUGHT_MOVES : 0;
    }
    batch_add(batch, &row, NULL);
}

static void log_player(Batch *batch, Travellers rules, const Board *boards, int player)
{
    Random random = random_stream(rules.seed, 2, player);
    const Traveller who = make_traveller(&random);
    double day = TRAVEL_DAYS * random_uniform(&random);
    Try one = {0};
    for (int level = 0, fails = 0; level < TRAVEL_LEVELS && day < TRAVEL_DAYS && !one.leaves;) {
        const int limit =
            boards[level].limit + (2 * day > TRAVEL_DAYS ? shipped_moves(rules, level) : 0);
        one = try_level(rules, boards, level, limit, who, fails, &random);
        log_try(batch, log_row(batch, rules, player, level, day), limit, one);
        level += one.won;
        fails = one.won ? 0 : fails + 1;
        day += 0.01 + 0.2 * random_uniform(&random) +
               (rules.breaks && random_uniform(&random) < 0.01 ? 14 : 0);
    }
}

Travel travel_new(Travellers rules)
{
    Board boards[TRAVEL_LEVELS];
    make_boards(rules, boards);
    Travel travel = {.sample = sample_new()};
    Batch *batch = &travel.sample->batch;
    Error error;
    batch->shape = rules.totals ? SHAPE_TOTALS : SHAPE_ATTEMPTS;
    for (int player = 0; player < rules.players; player++) {
        log_player(batch, rules, boards, player);
        if (player % 200 == 199) {
            assert_true(game_append(&travel.sample->game, batch, &error));
            batch_clear(batch);
        }
    }
    const Slice *slice = sample_slice(travel.sample, "");
    travel.moves = moves_build(slice, NULL, FIT_CENSORED, NULL, &error);
    travel.journey = journey_build(slice, 0, NULL, &error);
    assert_non_null(travel.journey);
    return travel;
}

void travel_free(Travel *travel)
{
    journey_free(travel->journey);
    moves_free(travel->moves);
    sample_free(travel->sample);
}

void travel_truth(Travellers rules, const int *changes, double totals[MEASURE_COUNT])
{
    Board boards[TRAVEL_LEVELS];
    make_boards(rules, boards);
    memset(totals, 0, MEASURE_COUNT * sizeof *totals);
    for (int player = 0; player < TRUTH_PLAYERS; player++) {
        Random random = random_stream(rules.seed, 3, player);
        const Traveller who = make_traveller(&random);
        Try one = {0};
        for (int level = 0; level < TRAVEL_LEVELS && !one.leaves; level++) {
            const int limit =
                boards[level].limit + shipped_moves(rules, level) + (changes ? changes[level] : 0);
            random = random_stream(rules.seed, 4 + level, player);
            one.won = false;
            for (int fails = 0; !one.won && !one.leaves; fails++) {
                one = try_level(rules, boards, level, limit, who, fails, &random);
                totals[MEASURE_KEPT] += one.won && level + 1 == TRAVEL_LEVELS;
                totals[MEASURE_ATTEMPTS]++;
                totals[MEASURE_PURCHASES] += one.bought;
                totals[MEASURE_BOOSTERS] += one.boosted;
            }
        }
    }
    for (Measure m = 0; m < MEASURE_COUNT; m++)
        totals[m] /= TRUTH_PLAYERS;
}

Totals travel_forecast(const Travel *travel, const int *changes)
{
    Scenario today = scenario_today(travel->journey, 0, UINT32_MAX),
             planned = scenario_today(travel->journey, 0, UINT32_MAX);
    for (uint32_t i = 0; i < planned.count; i++) {
        const uint32_t version = planned.steps[i].version;
        if (changes && changes[i])
            planned.steps[i] = limit_step(travel->moves, version,
                                          moves_limit(travel->moves, version) + changes[i]);
    }
    const Totals totals = scenario_compare(travel->journey, &today, &planned, (Prices){0});
    scenario_free(&today);
    scenario_free(&planned);
    return totals;
}
