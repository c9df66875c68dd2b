/* What changed in the data's last week, for the overview. */
#ifndef REPORT_GAME_LAST_WEEK_H
#define REPORT_GAME_LAST_WEEK_H

#include "engine/engine.h"
#include "render/page.h"

/* Adds the section "last_week", which tells of at most `most` levels of each kind one by one. */
void last_week_add_section(Page *page, const Engine *engine, int most);

#endif
