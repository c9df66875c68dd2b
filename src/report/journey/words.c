#include "report/journey/words.h"

#include "base/buffer.h"
#include "base/memory.h"

Label journey_basis(const Journey *journey)
{
    static const char *const NAMES[] = {
        [LINK_NO_PLAYERS] = "no player column",
        [LINK_NO_TIMES] = "no time column",
        [LINK_UNORDERED] = "levels are not played in order",
        [LINK_TOO_SOON] = "too few days to see leaving",
        [LINK_NONE] = "no link from failing to leaving",
        [LINK_LEVELS] = "differences between levels",
        [LINK_BOTH] = "differences between levels and shipped changes",
        [LINK_SHIPPED] = "shipped changes",
    };
    if (journey->link == LINK_NO_PLAYERS && journey->slice->has.summary)
        return text_label("no players column");
    return text_label("%s", NAMES[journey->link]);
}

char *journey_describe_basis(const Journey *journey)
{
    static const char REST[] = "The other figures are for a player who plays every level.";
    switch (journey->link) {
    case LINK_NO_PLAYERS:
        return text_format("Who leaves cannot be seen: the data has %s. %s",
                           journey_basis(journey).text, REST);
    case LINK_NO_TIMES:
        return text_format(
            "Who leaves cannot be told from who is still playing: the data has no time column. %s",
            REST);
    case LINK_UNORDERED:
        return text_format(
            "There is no funnel, since players do not meet these levels in order. %s", REST);
    case LINK_TOO_SOON:
        return text_format("Who leaves cannot be seen yet: that takes %s of silence "
                           "(--churn-days), and the data covers no more than that. %s",
                           text_counted(journey->slice->filter.churn_days, "day").text, REST);
    case LINK_NONE:
        return text_copy("This data does not show that more players leave where they fail more, so "
                         "no change is promised to keep any.");
    case LINK_LEVELS:
        return text_copy("More players leave on harder levels, so an easier level is taken to keep "
                         "more. No shipped change has tested it.");
    case LINK_BOTH:
        return text_copy("More players leave on harder levels, so an easier level is taken to keep "
                         "more. The changes that you shipped do not contradict that.");
    case LINK_SHIPPED:
        break;
    }
    return text_copy("How many players a change keeps is learnt from the changes that you shipped, "
                     "since comparing hard levels with easy ones gives another answer.");
}

const char *journey_gap(const Journey *journey, Measure measure)
{
    if (measure == MEASURE_PURCHASES && journey->slice->has.summary &&
        !journey->slice->has.extra_moves)
        return "no purchases column";
    if (measure == MEASURE_PURCHASES && !journey->has_purchases)
        return journey->slice->has.extra_moves ? "no attempt bought moves"
                                               : "no extra_moves column";
    if (measure == MEASURE_BOOSTERS && !journey->has_boosters)
        return journey->slice->has.boosters ? "no attempt used a booster" : "no boosters column";
    return NULL;
}

void journey_add_gaps(const Journey *journey, TextList *notes)
{
    if (journey->active_as_lost)
        list_add(notes, "The summary does not say who left, so those still playing count as lost. "
                        "They gather on hard levels, so the intervals allow for failing to lose "
                        "nobody. A column of those who left would settle it.");
    if (!journey->has_purchases)
        list_add(notes, "Purchases are not given: %s.", journey_gap(journey, MEASURE_PURCHASES));
    if (!journey->has_boosters)
        list_add(notes, "Boosters are not given: %s.", journey_gap(journey, MEASURE_BOOSTERS));
}

Label per_thousand(double each)
{
    const double count = 1000 * each;
    return fabs(count) < 9.95 ? text_fixed(count, 1) : text_count(llround(count));
}

static Label per_thousand_change(double each)
{
    return text_label("%s%s", 1000 * each >= 0.05 ? "+" : "", per_thousand(each).text);
}

static double difference(const LimitCost *cost, Measure measure)
{
    return cost->here.of[measure].planned - cost->here.of[measure].today;
}

/* Those who leave are those who give up, and some of those who pass. */
static CostLine players_today(double pass, double leave)
{
    static const double LEAST_SHOWN = 0.00005; /* 0.1 in 1,000, once rounded */
    const double after = leave - (1 - pass);
    CostLine line = {text_label("%s pass it", per_thousand(pass).text),
                     {text_label("%s give up", per_thousand(1 - pass).text)},
                     0};
    if (after >= LEAST_SHOWN)
        line.remarks[1] = text_label("%s leave after passing", per_thousand(after).text);
    return line;
}

CostLine cost_players(const Journey *journey, const LimitCost *cost, bool changed)
{
    const Total kept = cost->here.of[MEASURE_KEPT];
    if (!journey_sees_leaving(journey))
        return (CostLine){.remarks = {text_label("not known: %s", journey_basis(journey).text)}};
    if (isnan(kept.change))
        return (CostLine){.remarks = {{"no forecast"}}};
    if (!changed)
        return players_today(kept.today, cost->here.of[MEASURE_LEFT].today);
    if (journey->link == LINK_NONE)
        return (CostLine){{"no change promised"}, {{"no link to leaving"}}, 0};
    return (CostLine){
        text_label("%s pass it", per_thousand_change(difference(cost, MEASURE_KEPT)).text),
        {text_label("(%s to %s)", per_thousand_change(kept.today * kept.low).text,
                    per_thousand_change(kept.today * kept.high).text),
         text_label("judged from %s", journey->link == LINK_BOTH ? "levels and shipped changes"
                                                                 : journey_basis(journey).text)},
        kept.change};
}

CostLine cost_spending(const Journey *journey, const LimitCost *cost, bool changed)
{
    const Total *of = cost->here.of;
    if (!journey->has_purchases && !journey->has_boosters)
        return (CostLine){.remarks = {{"no attempt bought moves or used a booster"}}};
    if (isnan(of[MEASURE_ATTEMPTS].change))
        return (CostLine){.remarks = {{"no forecast"}}};
    const Label purchases = changed ? per_thousand_change(difference(cost, MEASURE_PURCHASES))
                                    : per_thousand(of[MEASURE_PURCHASES].today);
    const Label boosters = changed ? per_thousand_change(difference(cost, MEASURE_BOOSTERS))
                                   : per_thousand(of[MEASURE_BOOSTERS].today);
    CostLine line = {
        .change = difference(cost, journey->has_purchases ? MEASURE_PURCHASES : MEASURE_BOOSTERS)};
    line.figure = !journey->has_boosters ? text_label("%s purchases", purchases.text)
                  : !journey->has_purchases
                      ? text_label("%s boosters", boosters.text)
                      : text_label("%s purchases, %s boosters", purchases.text, boosters.text);
    const double later = cost->onward[MEASURE_PURCHASES] - difference(cost, MEASURE_PURCHASES);
    if (changed && journey->link > LINK_NONE && !isnan(later))
        line.remarks[0] =
            text_label("%s purchases on later levels", per_thousand_change(later).text);
    return line;
}

static Label more_or_fewer(double each)
{
    return text_label("%s %s", per_thousand(fabs(each)).text, each < 0 ? "fewer" : "more");
}

char *cost_describe(const Journey *journey, const LimitCost *cost)
{
    static const struct {
        Measure measure;
        const char *noun;
    } PARTS[] = {{MEASURE_KEPT, "would pass"},
                 {MEASURE_PURCHASES, "purchases"},
                 {MEASURE_BOOSTERS, "boosters"}};
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        const double change = difference(cost, PARTS[i].measure);
        if (!isnan(change) && (PARTS[i].measure != MEASURE_KEPT || journey->link > LINK_NONE))
            buffer_printf(&text, "%s%s %s", text.length ? ", " : "Per 1,000 who reach it: ",
                          more_or_fewer(change).text, PARTS[i].noun);
    }
    if (!text.length)
        return text_copy("The data cannot tell what that does to players or purchases.");
    buffer_printf(&text, ".");
    return buffer_release(&text);
}

char *keep_describe(const Journey *journey, size_t changes, KeepSkipped skipped)
{
    if (journey->link <= LINK_NONE)
        return journey_describe_basis(journey);
    const struct {
        uint32_t levels;
        const char *why;
    } reasons[] = {{skipped.thin, "with too few players"},
                   {skipped.doubtful, "with no forecast to trust"},
                   {skipped.held_by_target, "that any change would take further from target"}};
    Buffer text = {0};
    buffer_printf(&text, "%s", changes ? "" : "No change keeps more players within these bounds. ");
    const size_t start = text.length;
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        if (reasons[i].levels)
            buffer_printf(&text, "%s%s %s", text.length > start ? ", " : "Left alone: ",
                          text_counted(reasons[i].levels, "level").text, reasons[i].why);
    buffer_printf(&text, "%s", text.length > start ? "." : "");
    return buffer_release(&text);
}
