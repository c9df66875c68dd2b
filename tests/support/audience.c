#include "support/audience.h"

#include "base/random.h"
#include "base/stats.h"

static bool is_newcomer(Audience audience, int player)
{
    return player > audience.players - audience.newcomers;
}

double audience_weakness(Audience audience, int player)
{
    Random random = random_stream(1, 0, player);
    return random_normal(&random) + is_newcomer(audience, player);
}

static double log_odds(Audience audience, int player, int level, double drift)
{
    double difficulty = level == audience.wall ? 2 : 0.15 * (level * 3 % 7) - 0.8;
    double weight = level % AUDIENCE_TRICKY == 0 ? 1.5 : 0.5;
    return difficulty + weight * audience.spread * audience_weakness(audience, player) +
           drift * ((double)level / audience.levels - 0.5);
}

Sample *audience_play(Audience audience)
{
    Sample *sample = sample_new();
    for (int player = 1; player <= audience.players; player++) {
        Random random = random_stream(1, 1, player);
        double drift = audience.drift * random_normal(&random);
        bool late = is_newcomer(audience, player);
        for (int level = 1; level <= (late ? audience.levels / 2 : audience.levels); level++) {
            double failing = stats_logistic(log_odds(audience, player, level, drift));
            int attempts = 1 + (int)(log(random_uniform(&random)) / log(failing));
            sample_rows(sample, "player level attempts wins time", "%d %d %d 1 %f", player, level,
                        attempts, late * 28 + level / 10.0);
        }
    }
    return sample;
}
