#include "report/players/prospects.h"

/* Chances that are further off than this on average, and clearly so, are called rough. */
static const double TOLERATED_MISS = 0.05;

static const char *const DEEDS[] = {[DEED_LEAVING] = "leaving", [DEED_BUYING] = "buying"};

void prospect_add_facts(Page *page, const Prospects *prospects, uint32_t player)
{
    const Prospect prospect = prospects->players[player];
    if (!prospect.levels)
        return;
    const Label span = prospect.levels > 1 ? text_label("within %u levels", prospect.levels)
                                           : text_label("on their next level");
    if (prospects->has_leaving) {
        page_fact(page, (Column){"leaves", "May leave", span.text, .kind = KIND_RATE},
                  value_number(prospect.leaves));
        page_fact(page, (Column){"gone", "Gone already", "included above", .kind = KIND_RATE},
                  value_number(prospect.gone));
    }
    if (prospects->has_buying)
        page_fact(page, (Column){"buys", "May buy moves", span.text, .kind = KIND_RATE},
                  value_number(prospect.buys));
}

/* The mean gap that chance alone would leave: that of a normal is 0.8 standard deviations. */
static double chance_miss(const DeedCheck *deed)
{
    double miss = 0;
    for (const Decile *decile = deed->deciles; decile < deed->deciles + DECILES; decile++)
        miss += sqrt(2 / M_PI) * (decile->interval.high - decile->interval.low) / (2 * Z_95);
    return miss / DECILES;
}

static bool is_rough(const DeedCheck *deed)
{
    return deed->miss > TOLERATED_MISS && deed->miss > 1.5 * chance_miss(deed);
}

bool prospect_check_passed(const DeedCheck *deed)
{
    return deed->tested && estimate_is_gain(deed->change) && !is_rough(deed);
}

char *prospect_check_describe(const ProspectCheck *check, Deed which)
{
    const DeedCheck *deed = &check->deeds[which];
    if (!estimate_is_gain(deed->change))
        return text_format("A player's own chance of %s is not clearly a better guide than the "
                           "usual rate at their level.",
                           DEEDS[which]);
    return text_format("A player's own chance of %s is a better guide than the usual rate at their "
                       "level%s. The tenth with the lowest chances were given %.0f%%, and %.0f%% "
                       "%s; the tenth with the highest were given %.0f%%, and %.0f%% did.",
                       DEEDS[which], is_rough(deed) ? ", but take it as a ranking only" : "",
                       100 * deed->deciles[0].foreseen, 100 * deed->deciles[0].observed,
                       which == DEED_LEAVING ? "left" : "bought",
                       100 * deed->deciles[DECILES - 1].foreseen,
                       100 * deed->deciles[DECILES - 1].observed);
}

static Table *score_table(const ProspectCheck *check)
{
    static const Column COLUMNS[] = {
        {"chance_of", "chance of", "what was foreseen", .kind = KIND_TEXT},
        {"share", "who did", "the share of the cases in which it happened", .kind = KIND_RATE},
        {"beats_rate", "beats level's rate", "clearly, by its surprise", .kind = KIND_FLAG},
        {"miss", "points off", "the mean gap between a tenth's chance and the share who did it",
         .kind = KIND_ERROR},
        {"log_loss", "surprise", "at what happened, lower is better: the log loss", KIND_NUMBER,
         .decimals = 3},
        {"rate_log_loss", "level's", "the same for the usual rate at the player's level",
         KIND_NUMBER, .decimals = 3},
        {"change_low", "low", "of a 95% interval for the first minus the second", KIND_NUMBER,
         .optional = true, .decimals = 3},
        {"change_high", "high", "of that interval", KIND_NUMBER, .optional = true, .decimals = 3},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (Deed which = 0; which < DEED_COUNT; which++) {
        const DeedCheck *deed = &check->deeds[which];
        if (deed->tested)
            TABLE_ADD(table, value_text(DEEDS[which]), value_number(deed->share),
                      value_number(estimate_is_gain(deed->change)), value_number(deed->miss),
                      value_number(deed->loss), value_number(deed->rate_loss),
                      value_number(deed->change.low), value_number(deed->change.high));
    }
    return table;
}

static Table *decile_table(const ProspectCheck *check)
{
    static const Column COLUMNS[] = {
        {"chance_of", "chance of", "what was foreseen", .kind = KIND_TEXT},
        {"decile", "tenth", "1 has the lowest chances", .kind = KIND_COUNT},
        {"cases", "cases", "of a player who was active on a date", .kind = KIND_COUNT},
        {"foreseen", "given", "their mean chance", .kind = KIND_RATE},
        {"observed", "who did", "the share in which it happened", .kind = KIND_RATE},
        {"low", "low", "of a 95% interval for that share", .kind = KIND_RATE},
        {"high", "high", "of that interval", .kind = KIND_RATE},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (Deed which = 0; which < DEED_COUNT; which++)
        for (int d = 0; check->deeds[which].tested && d < DECILES; d++) {
            const Decile *decile = &check->deeds[which].deciles[d];
            TABLE_ADD(table, value_text(DEEDS[which]), value_number(d + 1),
                      value_number(decile->count), value_number(decile->foreseen),
                      value_number(decile->observed), value_number(decile->interval.low),
                      value_number(decile->interval.high));
        }
    return table;
}

static Chart *decile_chart(const DeedCheck *deed, Deed which)
{
    double given[DECILES], did[DECILES];
    for (int d = 0; d < DECILES; d++) {
        given[d] = deed->deciles[d].foreseen;
        did[d] = deed->deciles[d].observed;
    }
    Chart *chart = chart_new(text_label("The chance of %s", DEEDS[which]).text,
                             (Axis){"chance given", AXIS_PERCENT, .from_zero = true},
                             (Axis){"who did", AXIS_PERCENT, .from_zero = true});
    chart_add(chart, (Series){SERIES_LINE, "if exact", STYLE_DIM, DECILES, .x = given, .y = given});
    chart_add(chart, (Series){SERIES_POINTS, "a tenth of the cases", STYLE_DATA, DECILES,
                              .x = given, .y = did, .mark = GLYPH_DISC});
    return chart;
}

static void add_sentences(Page *page, const ProspectCheck *check)
{
    for (Deed which = 0; which < DEED_COUNT; which++) {
        if (!check->deeds[which].tested)
            continue;
        char *sentence = prospect_check_describe(check, which);
        page_text(page, prospect_check_passed(&check->deeds[which]) ? STYLE_PLAIN : STYLE_WARNING,
                  "%s", sentence);
        free(sentence);
    }
}

Page *prospect_check_page(const ProspectCheck *check)
{
    const Label levels = text_counted(check->ahead, "level");
    Page *page = page_new(NULL);
    page_section(page, "prospects", "Who will leave, and who will buy");
    add_sentences(page, check);
    page_table(page, score_table(check));
    if (check->state == CHECK_IMPOSSIBLE)
        page_text(page, STYLE_DIM,
                  "Not tested: that takes single attempts with their times, at levels that are "
                  "played in order, over more days than --churn-days.");
    else if (check->state == CHECK_TOO_FEW)
        page_text(page, STYLE_WARNING,
                  "Not tested: too few players have had time to play %s or leave. A smaller "
                  "--ahead needs less time.",
                  levels.text);
    else
        page_text(page, STYLE_DIM,
                  "Tested on %s whom the models had not met. On %s in the past, those who were "
                  "active got their chances for the next %s: %s in all.",
                  text_counted(check->players, "player").text,
                  text_counted(check->dates, "date").text, levels.text,
                  text_counted((int64_t)check->cases, "case").text);
    page_section(page, "deciles", check->state == CHECK_DONE ? "Did the chances come true?" : NULL);
    for (Deed which = 0; which < DEED_COUNT; which++)
        if (check->deeds[which].tested)
            page_chart(page, decile_chart(&check->deeds[which], which));
    page_table(page, decile_table(check));
    return page;
}
