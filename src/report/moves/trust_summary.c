#include "report/moves/trust_summary.h"

#include <string.h>

#include "report/moves/forecast_words.h"

enum { MOST_NAMED = 6 };

void trust_summary_add(TrustSummary *summary, Forecast forecast, const char *level)
{
    if (forecast.basis == BASIS_NONE)
        return;
    TrustGroup *group = &summary->groups[forecast.trust.reason];
    group->trust = forecast.trust;
    group->forecasts++;
    if (group->last && strcmp(group->last, level) == 0)
        return;
    group->last = level;
    if (group->level_count++ < MOST_NAMED)
        buffer_printf(&group->levels, "%s%s", group->levels.length ? ", " : "", level);
}

static void add_sentence(TextList *sentences, const TrustGroup *group, const char *subject)
{
    list_add(sentences, "%s %s %s. %s", subject, group->forecasts > 1 ? "are" : "is",
             trust_name(group->trust).text, trust_reason(group->trust));
}

static void add_named(TextList *sentences, const TrustGroup *group)
{
    Buffer subject = {0};
    const Label count = group->forecasts > 1 ? text_counted((int64_t)group->forecasts, "forecast")
                                             : text_label("The forecast");
    buffer_printf(&subject, "%s for level%s %s", count.text, group->level_count > 1 ? "s" : "",
                  buffer_text(&group->levels));
    if (group->level_count > MOST_NAMED)
        buffer_printf(&subject, " and %zu more", group->level_count - MOST_NAMED);
    add_sentence(sentences, group, buffer_text(&subject));
    buffer_free(&subject);
}

/* The commonest reason comes last, and needs no list of levels. */
void trust_summary_finish(TrustSummary *summary, bool warnings, TextList *sentences)
{
    TrustGroup *groups = summary->groups, *commonest = groups;
    size_t all = 0;
    for (TrustGroup *group = groups; group < groups + TRUST_REASONS; group++) {
        all += group->forecasts;
        if (warnings &&
            (group->trust.state != TRUST_DOUBTFUL || trust_is_out_of_reach(group->trust)))
            group->forecasts = 0;
        commonest = group->forecasts > commonest->forecasts ? group : commonest;
    }
    const bool all_alike = commonest->forecasts == all;
    const bool rest = all_alike || (!warnings && commonest->level_count > MOST_NAMED);
    for (TrustGroup *group = groups; group < groups + TRUST_REASONS; group++) {
        if (group->forecasts && !(rest && group == commonest))
            add_named(sentences, group);
        buffer_free(&group->levels);
    }
    if (rest && all)
        add_sentence(sentences, commonest,
                     !all_alike ? "The others" : (all > 1 ? "The forecasts" : "The forecast"));
}

char *trust_describe_game(const MoveModel *model)
{
    const Trust trust = moves_trust(model);
    const Shipped *shipped = &model->shipped;
    const char *units = slice_unit_name(model->slice);
    Buffer text = {0};
    buffer_printf(&text, "The forecast is %s. %s", trust_name(trust).text, trust_reason(trust));
    if (trust.reason == REASON_CORRECTED || trust.reason == REASON_SCATTERED)
        buffer_printf(&text,
                      " A higher limit gains %.0f%% of what it would if nobody reacted, and a "
                      "lower one costs %.0f%%.",
                      100 * shipped->multipliers[DIRECTION_UP],
                      100 * shipped->multipliers[DIRECTION_DOWN]);
    if (trust.reason == REASON_SPARE_MOVES)
        buffer_printf(
            &text,
            " By the failures and the bought %s, a change is worth only %.0f%% of what the "
            "winners' %s suggest, and the forecast allows for that.",
            units, 100 / shipped->reaction.prior.inflation, units);
    return buffer_release(&text);
}
