#include "sim/players.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"
#include "sim/streams.h"

#define LAUNCH calendar_date(2026, 1, 5)
#define QUIT_CHANCE 0.02
#define FARMERS 0.05      /* of the players */
#define REPLAY_CHANCE 0.8 /* that one of them plays a level yet again */
#define NEAR_MISS 0.3     /* the share of the goal left within which moves are bought */
#define EASING 0.25 /* the share of a small change of limit that players undo by reacting to it */

enum {
    USUAL_LEVELS = 240, /* a longer game is played faster and left more slowly */
    SESSION = 9,        /* attempts */
    TAP_SECONDS = 4,
    QUIT_WITHIN = 4, /* moves: a quit is a restart on a poor deal */
};

double sim_focus(int grade)
{
    return 0.02 + 0.14 * grade;
}

double sim_useful_taps(const SimLevel *level, int limit)
{
    return limit * pow((double)level->limit / limit, EASING);
}

/* Advertising brings in more of the later players, and they play less well. */
SimPlayer sim_draw_player(uint64_t seed, int number)
{
    static const char *const COUNTRIES[] = {"US", "US", "US", "DE", "DE", "GB", "JP", "BR"};
    Random random = sim_stream(seed, STREAM_TRAITS, 0, number);
    SimPlayer player = {.number = number};
    const double lateness = pow(random_uniform(&random), 1.3);
    player.start = lateness * (SIM_DAYS - 10);
    player.from_ads = random_uniform(&random) < 0.15 + 0.5 * lateness;
    player.on_ios = random_uniform(&random) < 0.45;
    player.in_b = random_uniform(&random) < 0.5;
    player.country = COUNTRIES[random_below(&random, COUNT_OF(COUNTRIES))];
    player.skill = 0.9 * random_normal(&random) - (player.from_ads ? 0.8 : 0);
    player.learning = 0.5 + 0.4 * random_normal(&random);
    player.knack = 0.6 * random_normal(&random);
    player.boosts = 0.14 * pow(random_uniform(&random), 2);
    player.buys = (player.on_ios ? 0.25 : 0.15) * pow(random_uniform(&random), 2);
    player.rest = 0.35 + 0.6 * random_uniform(&random);
    player.impatience = exp(0.8 * random_normal(&random) - 0.32);
    player.plans_ahead = random_uniform(&random);
    player.farms = random_uniform(&random) < FARMERS;
    return player;
}

static double length_ratio(const SimSettings *settings)
{
    return fmax(1, (double)settings->level_count / USUAL_LEVELS);
}

static int grade_on(uint64_t seed, const SimPlayer *player, const SimLevel *level, int index)
{
    double skill = player->skill + player->learning * index / (index + 60.0);
    skill += player->knack * ((level->recipe.ice + level->recipe.balloons) / 10.0 - 0.8);
    if (level->fault == FAULT_DRIFT) /* its hint is no longer shown to new players */
        skill += 2 - 6 * player->start / SIM_DAYS;
    Random form = sim_stream(seed, STREAM_FORM, index, player->number);
    const int grade = (int)floor(3.5 + 1.6 * skill + random_uniform(&form));
    return CLAMP(grade, 0, GRADES - 1);
}

Manner sim_manner(const SimSettings *settings, const SimPlayer *player, const SimLevel *levels,
                  int level)
{
    const Fault fault = levels[level].fault;
    const double ratio = length_ratio(settings);
    return (Manner){
        .grade = grade_on(settings->seed, player, &levels[level], level),
        .boosts = player->boosts * (fault == FAULT_BOOSTERS ? 4 : 1),
        .buys = player->buys * (fault == FAULT_BOUGHT ? 4 : 1),
        .leaves = 0.0007 * player->impatience / ratio,
        .gives_up = fmin((fault == FAULT_CHURN ? 0.1 : 0.011) * player->impatience / ratio, 0.5),
        .days = player->rest / (SESSION * ratio) + 30.0 * TAP_SECONDS / 86400,
    };
}

static Label player_id(int number)
{
    return text_label("p%d", number + 1);
}

static uint32_t add_name(Names *names, const char *name)
{
    return names_add(names, name, strlen(name));
}

/* One player on their way through the game. */
typedef struct {
    SimPlayer player;
    Random random, booster_choices;
    Time launch, now, end;
    double session; /* attempts */
    Row row;        /* with the ids filled in */
} Career;

static bool happens(Career *career, double chance)
{
    return random_uniform(&career->random) < chance;
}

static int limit_now(const Career *career, const SimLevel *level)
{
    const bool retuned = career->now >= career->launch + level->retuned_on * TIME_DAY;
    const int limit = level->limit + (career->player.in_b ? level->b_bonus : 0) -
                      (retuned ? 0 : level->retuned_by);
    return MAX(limit, 1);
}

/* Up or down, so that it is right on average. */
static int round_fairly(Career *career, double value)
{
    return (int)floor(value + random_uniform(&career->random));
}

static Row play_attempt(Career *career, const SimLevel *level, const Manner *manner)
{
    Row row = career->row;
    row.time = career->now;
    row.move_limit = limit_now(career, level);
    row.boosters = happens(career, manner->boosts);
    row.pre_boosters =
        row.boosters && random_uniform(&career->booster_choices) < career->player.plans_ahead;
    row.in_game_boosters = row.boosters - row.pre_boosters;
    row.extra_moves = 0;
    if (happens(career, QUIT_CHANCE)) {
        row.outcome = OUTCOME_QUIT;
        row.moves_used = (int)random_below(&career->random, MIN(QUIT_WITHIN, row.move_limit));
        return row;
    }
    Board board;
    board_deal(&board, &level->recipe, &career->random);
    const int goal = board_goal_left(&board), free_taps = row.boosters * BOOSTER_TAPS;
    const double focus = sim_focus(manner->grade);
    const int taps = MAX(round_fairly(career, sim_useful_taps(level, row.move_limit)), 1);
    bool won = board_play(&board, focus, free_taps + taps);
    const bool close = !won && !board.exploded && board_goal_left(&board) <= NEAR_MISS * goal;
    if (close && happens(career, manner->buys)) {
        row.extra_moves = BOUGHT_MOVES;
        won = board_play(&board, focus, board.moves + BOUGHT_MOVES);
    }
    row.outcome = won ? OUTCOME_WIN : OUTCOME_FAIL;
    const int made = MAX(board.moves - free_taps, 1);
    row.moves_used = made >= taps
                         ? row.move_limit + made - taps
                         : MAX(round_fairly(career, 1.0 * made * row.move_limit / taps), 1);
    row.goal_left = 1000 * board_goal_left(&board);
    return row;
}

static void pass_time(Career *career, int moves)
{
    int64_t seconds = 10 + TAP_SECONDS * moves;
    if (happens(career, 1 / career->session))
        seconds +=
            llround(career->player.rest * (0.2 + 1.6 * random_uniform(&career->random)) * 86400);
    career->now += seconds * TIME_SECOND;
}

/* False once the player has left, or the data has ended. */
static bool play_level(Career *career, const SimLevel *level, const Manner *manner, Batch *batch)
{
    while (career->now < career->end) {
        const Row row = play_attempt(career, level, manner);
        batch_add(batch, &row, NULL);
        pass_time(career, row.moves_used);
        const bool won = row.outcome == OUTCOME_WIN;
        if (happens(career, manner->leaves + (won ? 0 : manner->gives_up)))
            return false;
        if (won)
            return true;
    }
    return false;
}

/* A farmer replays a level just won in what would have been a rest, at no cost. */
static void replay_level(Career *career, const SimLevel *level, Manner manner, Random luck,
                         Batch *batch)
{
    Career farmer = *career;
    farmer.random = luck;
    farmer.now = batch->rows[batch->count - 1].time;
    manner.boosts = manner.buys = 0;
    while (happens(&farmer, REPLAY_CHANCE)) {
        farmer.now += 40 * TAP_SECONDS * TIME_SECOND;
        if (farmer.now >= MIN(career->now, career->end))
            return;
        const Row row = play_attempt(&farmer, level, &manner);
        batch_add(batch, &row, NULL);
    }
}

void sim_play_career(const SimSettings *settings, const SimLevel *levels, int number, Batch *batch)
{
    Career career = {
        .player = sim_draw_player(settings->seed, number),
        .random = sim_stream(settings->seed, STREAM_PLAY, 0, number),
        .booster_choices = sim_stream(settings->seed, STREAM_BOOSTER, 0, number),
        .launch = LAUNCH,
        .end = LAUNCH + SIM_DAYS * TIME_DAY,
        .session = SESSION * length_ratio(settings),
        .row = ROW_EMPTY,
    };
    career.now = LAUNCH + llround(career.player.start * 86400) * TIME_SECOND;
    career.row.player = add_name(&batch->players, player_id(number).text);
    career.row.group = add_name(&batch->groups, career.player.in_b ? "b" : "a");
    for (int i = 0; i < settings->level_count && levels[i].released && career.now < career.end;
         i++) {
        const Manner manner = sim_manner(settings, &career.player, levels, i);
        if ((uint32_t)i == batch->levels.count)
            add_name(&batch->levels, text_label("%d", i + 1).text);
        career.row.level = (uint32_t)i;
        if (!play_level(&career, &levels[i], &manner, batch))
            return;
        if (career.player.farms)
            replay_level(&career, &levels[i], manner,
                         sim_stream(settings->seed, STREAM_REPLAY, i, number), batch);
    }
}

void sim_describe_players(const SimSettings *settings, Attributes *table)
{
    const size_t country = attributes_add_column(table, "country");
    const size_t platform = attributes_add_column(table, "platform");
    const size_t source = attributes_add_column(table, "source");
    for (int number = 0; number < settings->player_count; number++) {
        const SimPlayer player = sim_draw_player(settings->seed, number);
        const Label id = player_id(number);
        attributes_set(table, id.text, country, player.country);
        attributes_set(table, id.text, platform, player.on_ios ? "ios" : "android");
        attributes_set(table, id.text, source, player.from_ads ? "ads" : "organic");
    }
}
