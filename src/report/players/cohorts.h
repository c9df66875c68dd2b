/* Cohorts and skill bands as tables and pages. */
#ifndef REPORT_PLAYERS_COHORTS_H
#define REPORT_PLAYERS_COHORTS_H

#include "players/explain/cohorts.h"
#include "players/explain/skill_bands.h"
#include "render/page.h"

/* "start week", "skill", or an attribute's name. */
const char *cohorts_by(const Cohorts *cohorts);

/* Either the game's own text, or `room`'s. */
const char *cohort_name(const Cohorts *cohorts, const Cohort *cohort, Label *room);

/* Sections "cohorts" (their skill), "walls", and "ahead" (every level ahead of every cohort). */
Page *cohorts_page(const Cohorts *cohorts);

/* A row for each of the insights' players. It borrows the bands. */
Table *skill_bands_table(const SkillBands *bands);

/* A row for each band, then for each arm: how many players, and their skill. */
Table *skill_bands_summary(const SkillBands *bands);

#endif
