/* The factors of levels and players as tables and charts. Tables borrow the insights. */
#ifndef REPORT_PLAYERS_FACTORS_H
#define REPORT_PLAYERS_FACTORS_H

#include "players/explain/insights.h"
#include "render/page.h"

/* Row r is the version slice->live[r], or with `all_versions` the version r. */
Table *factors_level_table(const Insights *insights, bool all_versions);

/* Row r is the player insights->players[r]. */
Table *factors_player_table(const Insights *insights);

/* Each parameter's rank correlations, its marks and its plain line. */
Table *factors_meaning_table(const Insights *insights, Subject subject);

/* The `count` most skill-dependent levels, or the least. */
Table *factors_skill_table(const Insights *insights, bool most, size_t count);
Table *factors_neighbour_table(const Insights *insights, uint32_t version, size_t count);

/* Fig. 8: one parameter (0 for w, 1 for v1, ...) of those who can be judged. */
Chart *factors_histogram(const Insights *insights, Subject subject, int parameter);

/* Whether the factors learn from pairs with no win too. */
bool factors_counts_all(const Insights *insights);

/* Why a player model can learn nothing from this game; NULL if it can. */
const char *factors_futility(const Slice *slice);

/* A sentence on whom a model's numbers speak of, for the caller to free; NULL if it is everyone. */
char *factors_caveat(const Slice *slice, ModelKind kind);

/* All of the above but the two long tables. */
Page *factors_page(const Insights *insights, Subject subject);

#endif
