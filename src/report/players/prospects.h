/* Active players' chances of leaving and of buying, and the test of those, in a designer's words.
 */
#ifndef REPORT_PLAYERS_PROSPECTS_H
#define REPORT_PLAYERS_PROSPECTS_H

#include "journey/prospect_check.h"
#include "journey/prospects.h"
#include "render/page.h"

/* Adds one player's chances to the page's section, as facts. */
void prospect_add_facts(Page *page, const Prospects *prospects, uint32_t player);

/* Whether one chance passed its test, in a sentence or two for the caller to free. */
char *prospect_check_describe(const ProspectCheck *check, Deed deed);
bool prospect_check_passed(const DeedCheck *deed);

/* Sections "prospects" and "deciles". */
Page *prospect_check_page(const ProspectCheck *check);

#endif
