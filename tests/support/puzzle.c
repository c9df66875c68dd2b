#include "support/puzzle.h"

#include "base/random.h"
#include "base/stats.h"
#include "unit/unit.h"

enum { DAYS = 60, PLAY_DAYS = 6, PACK = 3, MOST_TRIES = 300, URGENT_MOVES = 5, HOPELESS = 3 };
enum { STREAM_LEVEL, STREAM_PLAYER, STREAM_PLAY };

static const double BAD_BOARDS = 0.15, BAD_PACE = 0.75, SKILL_PACE = 0.07;
static const double LOOKS_HARD = 0.33, LOOKS_EASY = 0.72; /* about a tenth of the levels each */

typedef struct {
    double pace, walk; /* shares of the goal: a move's mean progress, and its standard deviation */
    double waste, urgency, goal_worth;
    int level, pieces, first_limit, limit, day;
} Board;

static Board draw_board(const Puzzle *puzzle, int level)
{
    Random random = random_stream(puzzle->seed, STREAM_LEVEL, level);
    const double usual = 16 + 24 * random_uniform(&random);
    Board board = {.pace = 1 / usual, .urgency = puzzle->urgency, .level = level};
    board.walk = (0.16 + 0.2 * random_uniform(&random)) / sqrt(usual);
    board.waste = puzzle->waste * (0.6 + 0.8 * random_uniform(&random));
    board.goal_worth = exp(0.15 * random_normal(&random));
    board.pieces = 30 + (int)random_below(&random, 120);
    board.limit = board.first_limit = (int)lround(usual * (0.9 + 0.4 * random_uniform(&random)));
    if (level * puzzle->changes / puzzle->levels !=
        (level - 1) * puzzle->changes / puzzle->levels) {
        const int size = 2 + (int)random_below(&random, 4);
        const int way = random_below(&random, 2) ? 1 : -1;
        const bool one_day = puzzle->patch > 0 || puzzle->influx != 0;
        board.limit += size * (puzzle->way ? puzzle->way : way);
        board.day = one_day ? DAYS / 2 : DAYS / 2 - 8 + 8 * (int)random_below(&random, 3);
    }
    return board;
}

/* When a player meets a level; before day 0 and from DAYS on, nothing is logged. */
static double day_of(const Puzzle *puzzle, int player, int level)
{
    return (player + 0.5) * (DAYS + PLAY_DAYS) / puzzle->players - PLAY_DAYS +
           (double)PLAY_DAYS * level / puzzle->levels;
}

static double pace_of(const Puzzle *puzzle, const Board *board, int player)
{
    Random random = random_stream(puzzle->seed, STREAM_PLAYER, player);
    const double skill = random_normal(&random) +
                         puzzle->newcomers * ((double)player / puzzle->players - 0.5) +
                         puzzle->influx * (day_of(puzzle, player, 0) >= 0.5 * DAYS);
    const bool patched = day_of(puzzle, player, board->level) >= 0.5 * DAYS;
    return board->pace * exp(SKILL_PACE * skill) * (1 + patched * puzzle->patch);
}

/* The moves that go to waste under a limit; negative where players try harder. */
static double wasted(const Board *board, int limit)
{
    return board->waste * (limit - board->first_limit);
}

/* What the first `moves` under a limit are worth in ordinary ones. */
static double worth(const Board *board, int moves, int limit)
{
    return moves - wasted(board, limit) + board->urgency * MAX(moves - limit + URGENT_MOVES, 0);
}

static double win_chance(const Board *board, double pace, int limit)
{
    const double moves = worth(board, limit, limit), spread = board->walk * sqrt(moves);
    return (1 - BAD_BOARDS) * stats_normal_cdf((pace * moves - 1) / spread) +
           BAD_BOARDS * stats_normal_cdf((BAD_PACE * pace * moves - 1) / spread);
}

/* Of those who met the level as it is today. */
static double true_rate(const Puzzle *puzzle, const Board *board, int limit)
{
    const double since = puzzle->patch > 0 ? 0.5 * DAYS : board->day;
    double players = 0, attempts = 0;
    for (int player = 0; player < puzzle->players; player++)
        if (day_of(puzzle, player, board->level) >= since &&
            day_of(puzzle, player, board->level) < DAYS) {
            players++;
            attempts +=
                fmin(1 / win_chance(board, pace_of(puzzle, board, player), limit), MOST_TRIES);
        }
    return players / attempts;
}

static int32_t log_goal(const Puzzle *puzzle, const Board *board, double left, Random *random)
{
    left = fmin(left * board->goal_worth * exp(0.3 * random_normal(random)), 1);
    if (puzzle->goal == GOAL_NOISE)
        left = random_uniform(random);
    if (puzzle->goal == GOAL_ABSENT)
        return NO_VALUE;
    return puzzle->goal == GOAL_SHARE ? (int32_t)ceil(1000 * left)
                                      : 1000 * (int32_t)ceil(board->pieces * left);
}

/* Progress after m moves is pace m + luck sqrt(m), which makes the moves that are needed follow the
 * distribution of Birnbaum and Saunders. */
static Row attempt(const Puzzle *puzzle, const Board *board, double pace, int limit, Random *random)
{
    pace *= random_uniform(random) < BAD_BOARDS ? BAD_PACE : 1;
    const double luck = board->walk * random_normal(random), waste = wasted(board, limit);
    const double root = (sqrt(luck * luck + 4 * pace) - luck) / (2 * pace);
    const double urgent = fmax(root * root + waste - (limit - URGENT_MOVES), 0);
    const double saved = urgent * board->urgency / (1 + board->urgency);
    const int needed = (int)fmax(ceil(root * root + waste - saved), 1);
    const bool close = needed > limit && needed - limit < 10 * random_uniform(random);
    Row row = ROW_EMPTY;
    row.move_limit = limit;
    row.extra_moves = close && random_uniform(random) < puzzle->buy ? PACK : 0;
    row.moves_used = MIN(needed, limit + row.extra_moves);
    row.outcome = row.moves_used == needed ? OUTCOME_WIN : OUTCOME_FAIL;
    if (row.outcome == OUTCOME_FAIL) {
        if (puzzle->resign > 0 && !row.extra_moves && needed > limit + HOPELESS &&
            random_uniform(random) < puzzle->resign)
            row.moves_used -= 1 + (int)random_below(random, 4);
        const double moves = worth(board, row.moves_used, limit);
        row.goal_left = log_goal(puzzle, board, 1 - pace * moves - luck * sqrt(moves), random);
    } else if (random_uniform(random) < puzzle->linger) {
        while (row.moves_used < limit && random_uniform(random) < 0.75)
            row.moves_used++;
    } else if (puzzle->squander > 0 && random_uniform(random) < puzzle->squander) {
        row.moves_used += (int)random_below(random, limit - row.moves_used + 1);
    } else if (puzzle->idle > 0 && needed < limit) {
        row.moves_used += (int)(puzzle->idle * (limit - needed + 0.5) + random_uniform(random));
        row.moves_used = MIN(row.moves_used, limit);
    }
    row.moves_used = puzzle->hide_moves ? NO_VALUE : row.moves_used;
    return row;
}

/* Of the very attempts that are logged before the middle day, luck and all. */
static double early_rate(const Puzzle *puzzle, const Board *board)
{
    double wins = 0, attempts = 0;
    for (int player = 0; day_of(puzzle, player, board->level) < 0.5 * DAYS; player++) {
        if (day_of(puzzle, player, board->level) < 0)
            continue;
        Random random = random_stream(puzzle->seed, STREAM_PLAY + board->level, player);
        const double pace = pace_of(puzzle, board, player);
        bool won = false;
        for (int tries = 0; tries < MOST_TRIES && !won; tries++, attempts++)
            won = attempt(puzzle, board, pace, board->limit, &random).outcome == OUTCOME_WIN;
        wins += won;
    }
    return wins / attempts;
}

static Board board_of(const Puzzle *puzzle, int level)
{
    Board board = draw_board(puzzle, level);
    const double rate = puzzle->chosen ? early_rate(puzzle, &board) : NAN;
    if (rate < LOOKS_HARD || rate > LOOKS_EASY) {
        board.limit += rate < LOOKS_HARD ? 3 : -3;
        board.day = DAYS / 2;
    }
    return board;
}

static uint32_t name(Names *names, int number)
{
    const Label id = text_label("%d", number);
    return names_add(names, id.text, strlen(id.text));
}

static void play_level(const Puzzle *puzzle, int level, Sample *sample)
{
    const Board board = board_of(puzzle, level);
    Batch *batch = &sample->batch;
    const uint32_t level_id = name(&batch->levels, level);
    if (puzzle->goal == GOAL_PIECES)
        sample_table(&sample->game.level_table, "level pieces", "%d %d", level, board.pieces);
    for (int player = 0; player < puzzle->players; player++) {
        Random random = random_stream(puzzle->seed, STREAM_PLAY + level, player);
        const double day = day_of(puzzle, player, level), pace = pace_of(puzzle, &board, player);
        if (day < 0 || day >= DAYS)
            continue;
        const int limit = day >= board.day ? board.limit : board.first_limit;
        const uint32_t id = puzzle->anonymous ? NO_ID : name(&batch->players, player);
        Row row = ROW_EMPTY;
        for (int tries = 0; tries < MOST_TRIES && (!tries || row.outcome != OUTCOME_WIN); tries++) {
            row = attempt(puzzle, &board, pace, limit, &random);
            row.player = id;
            row.level = level_id;
            row.time = calendar_date(2026, 1, 1) + (Time)(day * TIME_DAY) + tries;
            batch_add(batch, &row, NULL);
        }
    }
}

MoveModel *puzzle_model(const Puzzle *puzzle, Sample *sample)
{
    sample->batch.shape = SHAPE_ATTEMPTS;
    for (int level = 1; level <= puzzle->levels; level++)
        play_level(puzzle, level, sample);
    Error error;
    MoveModel *model = moves_build(sample_slice(sample, ""), NULL, FIT_CENSORED, NULL, &error);
    assert_non_null(model);
    return model;
}

PuzzleScore puzzle_score(const Puzzle *puzzle, const MoveModel *model, int delta)
{
    PuzzleScore sum = {0};
    for (int level = 1; level <= puzzle->levels; level++) {
        const Board board = board_of(puzzle, level);
        const uint32_t version = slice_find(model->slice, text_label("%d", level).text, NULL);
        const Forecast forecast = moves_forecast(model, version, board.limit + delta, SKILL_ALL);
        const double truth = true_rate(puzzle, &board, board.limit + delta);
        if (forecast.basis == BASIS_NONE)
            continue;
        sum.levels++;
        sum.error += fabs(forecast.rate - truth);
        sum.bias += forecast.rate - truth;
        sum.coverage += forecast.low <= truth && truth <= forecast.high;
    }
    return (PuzzleScore){sum.error / sum.levels, sum.bias / sum.levels, sum.coverage / sum.levels,
                         sum.levels};
}
