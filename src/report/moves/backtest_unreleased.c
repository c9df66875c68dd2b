/* The back-test's part on levels that no player has met. */
#include "report/moves/backtest.h"

static const char *const METHODS[GUESS_METHODS] = {"bots", "attributes", "average"};

static const Column COLUMNS[] = {
    {"method", "from", "bots, the levels table alone, or the other levels' average rate",
     .kind = KIND_TEXT},
    {"levels", "levels", "released levels that were scored", .kind = KIND_COUNT},
    {"error", "error", "how far off it was on average, in points", KIND_ERROR, .decimals = 2},
    {"bias", "bias", "above zero, it promised too much", KIND_POINTS, .decimals = 2},
    {"coverage", "90% held", "intervals that held the actual rate", .kind = KIND_RATE},
};

void backtest_add_unreleased(Page *page, const Backtest *backtest)
{
    const Score *scores = backtest->unreleased;
    const GuessMethod best = scores[GUESS_BOTS].levels ? GUESS_BOTS : GUESS_ATTRIBUTES;
    if (!scores[best].levels)
        return;
    page_section(page, "unreleased", "Unreleased levels");
    page_text(
        page, STYLE_PLAIN,
        "Expect a new level's forecast from its %s to be about %.0f points off. To find that, "
        "each released level was forecast from the others, as if nobody had played it.",
        METHODS[best], 100 * scores[best].error);
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (GuessMethod method = 0; method < GUESS_METHODS; method++)
        if (scores[method].levels)
            TABLE_ADD(table, value_text(METHODS[method]), value_number(scores[method].levels),
                      value_number(scores[method].error), value_number(scores[method].bias),
                      value_number(scores[method].coverage));
    page_table(page, table);
}
