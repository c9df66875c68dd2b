#include "players/explain/skill_bands.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/stats.h"

/* Deals the arms in turn, from `*dealt` on, then shuffles each round among its players. A round
 * holds neighbours in skill, so the arms match closely and yet who gets which is chance. */
static void deal(SkillBands *bands, const uint32_t *players, uint32_t count, uint32_t *dealt,
                 Random *random)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = players[i - random_below(random, i % bands->arm_count + 1)];
        bands->arms[players[i]] = bands->arms[other];
        bands->arms[other] = (uint8_t)((*dealt)++ % bands->arm_count);
    }
}

static void deal_arms(SkillBands *bands, uint64_t seed)
{
    const Insights *insights = bands->insights;
    bands->arms = NEW(uint8_t, insights->factors->players.count);
    uint32_t *members = NEW(uint32_t, insights->player_count), dealt = 0;
    for (int band = 0; band <= bands->band_count; band++) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < insights->player_count; i++)
            if (bands->bands[insights->by_skill[i]] == band)
                members[count++] = insights->by_skill[i];
        Random random = random_stream(seed, 0, band);
        deal(bands, members, count, &dealt, &random);
    }
    free(members);
}

SkillBands *skill_bands_build(const Insights *insights, int band_count, int arms, uint64_t seed)
{
    SkillBands *bands = NEW(SkillBands, 1);
    *bands = (SkillBands){insights, band_count, arms,
                          .bands = NEW(uint8_t, insights->factors->players.count)};
    for (uint32_t i = 0; i < insights->player_count; i++) {
        uint32_t player = insights->players[i];
        if (insights_can_judge(insights, OF_PLAYERS, player))
            bands->bands[player] =
                (uint8_t)MIN(1 + (int)(insights->percentiles[player] * band_count), band_count);
    }
    if (arms > 0)
        deal_arms(bands, seed);
    return bands;
}

void skill_bands_free(SkillBands *bands)
{
    if (!bands)
        return;
    free(bands->bands);
    free(bands->arms);
    free(bands);
}
