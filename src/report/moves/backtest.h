/* The back-test, for its command, the Models view and the HTML report. */
#ifndef REPORT_MOVES_BACKTEST_H
#define REPORT_MOVES_BACKTEST_H

#include "moves/backtest.h"
#include "render/page.h"

/* Its sections are "summary", "hidden", "errors", "change_scores" and "changes". */
Page *backtest_page(const MoveModel *model, const Backtest *backtest);

/* The warning that only this share of the intervals held, for the caller to free. */
char *backtest_too_narrow(const Slice *slice, int hidden, double held);

#endif
