/* What the forest goes by, as the paper's Fig. 6. */
#ifndef REPORT_PLAYERS_IMPORTANCES_H
#define REPORT_PLAYERS_IMPORTANCES_H

#include "players/evaluate/evaluation.h"
#include "render/page.h"

/* The section "importances", for an evaluation that has weights. */
Page *importances_page(const Evaluation *evaluation);

#endif
