/* The factors' findings, and what sets one level apart from those around it, in a designer's words.
 * Every text is for the caller to free. */
#ifndef REPORT_PLAYERS_FINDINGS_H
#define REPORT_PLAYERS_FINDINGS_H

#include "players/explain/insights.h"
#include "render/page.h"

/* "w", "v1", "v2", ... */
Label parameter_name(int parameter);

/* "with much ice", "whose source is ads" */
char *finding_trait_words(const FactorFinding *finding);

/* One sentence on what was found, and a few on whom it touches and by how much. */
char *finding_headline(const Insights *insights, const FactorFinding *finding);
char *finding_detail(const Insights *insights, const FactorFinding *finding);

/* The ids of its first levels: "113, 45, 70 and 12 more". Empty if it has none. */
char *finding_level_ids(const Insights *insights, const FactorFinding *finding, uint32_t most);

/* "Struggles on levels with much ice (finding 1)." Empty for a player who is in no group. */
char *findings_of_player(const Insights *insights, uint32_t player);

/* What was looked at, and what could not be. */
char *findings_scope(const Insights *insights);

/* For a game with no findings: its hardest levels, in a sentence. Empty if none can be judged. */
char *findings_hardest(const Insights *insights);

/* The section "findings". */
void findings_add(Page *page, const Insights *insights);

/* Whether a version is harder or easier than the levels around it, why, and for whom. */
char *surroundings_words(const Insights *insights, uint32_t version);

#endif
