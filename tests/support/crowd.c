#include "support/crowd.h"

#include <gsl/gsl_cdf.h>

#include "base/random.h"
#include "base/stats.h"
#include "unit/unit.h"

enum { BOMB_MOVE = 3, PACK = 5, RUSH = 2, MOST_TRIES = 500 };

/* The cube root of the moves is normal, as a gamma's nearly is. */
static double centre_of(int level)
{
    return cbrt(22 + level * 7 % 13);
}

static double spread_of(int level)
{
    return 0.22 + 0.03 * (level % 5);
}

static double skill_of(const Crowd *crowd, int player)
{
    return crowd->skill * gsl_cdf_ugaussian_Pinv((player + 0.5) / crowd->players);
}

int crowd_limit(const Crowd *crowd, int level)
{
    return (int)lround(pow(centre_of(level), 3)) + level % 7 - 2 + crowd->extra;
}

static double win_chance(int level, int limit, double skill)
{
    return stats_normal_cdf((cbrt(limit + 0.5) - centre_of(level)) / spread_of(level) + skill);
}

double crowd_rate(const Crowd *crowd, int level, int limit)
{
    double attempts = 0;
    for (int player = 0; player < crowd->players; player++) {
        const double skill = skill_of(crowd, player);
        const double chance = (1 - crowd->rush) * win_chance(level, limit, skill) +
                              crowd->rush * win_chance(level, limit + RUSH, skill);
        attempts += 1 / ((1 - crowd->bomb) * chance);
    }
    return crowd->players / attempts;
}

static Row attempt(const Crowd *crowd, int level, double skill, Random *random)
{
    const double root = centre_of(level) + spread_of(level) * (random_normal(random) - skill);
    const int limit = crowd_limit(crowd, level);
    int needed = (int)lround(pow(root, 3));
    if (crowd->rush > 0 && needed > limit && needed <= limit + RUSH &&
        random_uniform(random) < crowd->rush)
        needed -= RUSH;
    const bool close = needed > limit && needed <= limit + PACK + 2;
    Row row = ROW_EMPTY;
    row.move_limit = crowd->hide_limit ? NO_VALUE : limit;
    row.extra_moves = close && random_uniform(random) < crowd->buy ? PACK : 0;
    row.moves_used = MIN(needed, limit + row.extra_moves);
    row.outcome = row.moves_used == needed ? OUTCOME_WIN : OUTCOME_FAIL;
    if (random_uniform(random) < crowd->bomb) {
        row.outcome = OUTCOME_FAIL;
        row.moves_used = BOMB_MOVE;
        row.extra_moves = 0;
    }
    return row;
}

static uint32_t name(Names *names, int number)
{
    const Label id = text_label("%d", number);
    return names_add(names, id.text, strlen(id.text));
}

void crowd_play(const Crowd *crowd, Sample *sample)
{
    sample_next_file(sample);
    Batch *batch = &sample->batch;
    batch->shape = SHAPE_ATTEMPTS;
    for (int player = 0; player < crowd->players; player++) {
        Random random = random_stream(crowd->seed, crowd->first_day, player);
        Time now = calendar_date(2026, 1, 1) + crowd->first_day * TIME_DAY +
                   (Time)(random_uniform(&random) * 10 * TIME_DAY);
        const uint32_t id = name(&batch->players, crowd->first_day * crowd->players + player);
        const double skill = skill_of(crowd, player);
        for (int level = 1; level <= crowd->levels; level++) {
            Row row = ROW_EMPTY;
            for (int tries = 0; tries < MOST_TRIES && (!tries || row.outcome != OUTCOME_WIN);
                 tries++) {
                row = attempt(crowd, level, skill, &random);
                row.player = id;
                row.level = name(&batch->levels, level);
                row.time = now += 60 * TIME_SECOND;
                batch_add(batch, &row, NULL);
            }
        }
    }
}

MoveModel *crowd_model(Sample *sample)
{
    Error error;
    MoveModel *model = moves_build(sample_slice(sample, ""), NULL, FIT_CENSORED, NULL, &error);
    assert_non_null(model);
    return model;
}
