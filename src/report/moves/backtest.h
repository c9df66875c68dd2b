/* The back-test, for its command, the Models view and the HTML report. */
#ifndef REPORT_MOVES_BACKTEST_H
#define REPORT_MOVES_BACKTEST_H

#include "moves/backtest.h"
#include "render/page.h"

/* Its sections are "summary", "change_scores", "outcomes", "changes", "hidden" and "errors". */
Page *backtest_page(const MoveModel *model, const Backtest *backtest);

#endif
