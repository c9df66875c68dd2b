/* The factors of levels and players as tables and charts. Tables borrow the insights. */
#ifndef REPORT_PLAYERS_FACTORS_H
#define REPORT_PLAYERS_FACTORS_H

#include "journey/prospects.h"
#include "players/explain/insights.h"
#include "render/page.h"

/* A row for each of these, which are borrowed. With NULL for `versions`, row r is the version r. */
Table *factors_level_table(const Insights *insights, const uint32_t *versions, size_t count);

/* Likewise. With `prospects`, which may be NULL, it ends with the chances that those have. */
Table *factors_player_table(const Insights *insights, const Prospects *prospects,
                            const uint32_t *players, size_t count);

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

/* The findings, and all of the above but the two long tables. */
Page *factors_page(const Insights *insights, Subject subject);

/* The sections "around", on what sets a version apart from its neighbours, and "alike". */
Page *factors_level_page(const Insights *insights, uint32_t version, size_t alike);

#endif
