/* Players sorted into bands of equal size by skill, for tournaments, and dealt into A/B samples
 * that match in skill. Players of the same skill share a band. */
#ifndef PLAYERS_EXPLAIN_SKILL_BANDS_H
#define PLAYERS_EXPLAIN_SKILL_BANDS_H

#include "players/explain/insights.h"

typedef struct {
    const Insights *insights; /* borrowed */
    int band_count, arm_count;
    uint8_t *bands; /* by player: from 1, weakest first; 0 with too few levels to judge */
    uint8_t *arms;  /* by player: from 0; NULL with no arms */
} SkillBands;

/* At most 255 bands and 26 arms, or 0 for none. The arms differ in size by at most one player, in
 * each band and in all. Those who cannot be judged are dealt as a band of their own. */
SkillBands *skill_bands_build(const Insights *insights, int bands, int arms, uint64_t seed);
void skill_bands_free(SkillBands *bands);

#endif
