/* The back-test, for its command, the Trust view and the HTML report. */
#ifndef REPORT_MOVES_BACKTEST_H
#define REPORT_MOVES_BACKTEST_H

#include "moves/backtest.h"
#include "render/page.h"

/* Its sections are "summary", "change_scores", "outcomes", "changes", "hidden", "errors" and
 * "unreleased". */
Page *backtest_page(const MoveModel *model, const Backtest *backtest);

/* The page's most telling chart: of the shipped changes, or else of the hidden moves; or NULL. */
Chart *backtest_chart(const MoveModel *model, const Backtest *backtest);

/* Adds the section "unreleased", if the game has bots or attributes to forecast from. */
void backtest_add_unreleased(Page *page, const Backtest *backtest);

#endif
