#include "support/crowd.h"

#include "base/random.h"
#include "base/stats.h"

static bool is_newcomer(Crowd crowd, int player)
{
    return player > crowd.players - crowd.newcomers;
}

double crowd_weakness(Crowd crowd, int player)
{
    Random random = random_stream(1, 0, player);
    return random_normal(&random) + is_newcomer(crowd, player);
}

static double log_odds(Crowd crowd, int player, int level, double drift)
{
    double difficulty = level == crowd.wall ? 2 : 0.15 * (level * 3 % 7) - 0.8;
    double weight = level % CROWD_TRICKY == 0 ? 1.5 : 0.5;
    return difficulty + weight * crowd.spread * crowd_weakness(crowd, player) +
           drift * ((double)level / crowd.levels - 0.5);
}

Sample *crowd_play(Crowd crowd)
{
    Sample *sample = sample_new();
    for (int player = 1; player <= crowd.players; player++) {
        Random random = random_stream(1, 1, player);
        double drift = crowd.drift * random_normal(&random);
        bool late = is_newcomer(crowd, player);
        for (int level = 1; level <= (late ? crowd.levels / 2 : crowd.levels); level++) {
            double failing = stats_logistic(log_odds(crowd, player, level, drift));
            int attempts = 1 + (int)(log(random_uniform(&random)) / log(failing));
            sample_rows(sample, "player level attempts wins time", "%d %d %d 1 %f", player, level,
                        attempts, late * 28 + level / 1000.0);
        }
    }
    return sample;
}
