#include <string.h>

#include "report/players/factors.h"
#include "report/players/findings.h"
#include "report/players/meanings.h"

enum {
    LISTED_LEVELS = 8,
    CHARTED_PARAMETERS = 3, /* w, v1 and v2, as in the paper */
};

/* The first is for levels with no label, and for labels past the last. */
static const Style LABEL_STYLES[] = {STYLE_DATA, STYLE_BAD, STYLE_GOOD, STYLE_PLAN, STYLE_OTHER};
enum { LABELS = COUNT_OF(LABEL_STYLES) };

Chart *factors_histogram(const Insights *insights, Subject subject, int parameter)
{
    const FactorTable *table = insights_table(insights, subject);
    double *values = NEW(double, table->count);
    size_t count = 0;
    for (uint32_t i = 0; i < table->count; i++)
        if (insights_can_judge(insights, subject, i) &&
            (subject == OF_PLAYERS || insights->slice->versions[i].live))
            values[count++] = factors_column(table, parameter)[i];

    const char *whose = subject == OF_LEVELS ? "levels" : "players";
    Label name = parameter_name(parameter), share = text_label("share of %s", whose);
    Label title = text_label("%s of the %s", name.text, whose);
    Chart *chart = chart_new(title.text, (Axis){name.text, .kind = AXIS_NUMBER},
                             (Axis){share.text, .kind = AXIS_PERCENT});
    chart_add_histogram(chart, NULL, STYLE_DATA, values, count);
    free(values);
    return chart;
}

/* Gives each judged level its label's number, taking labels in the order of the game. */
static int number_labels(const Insights *insights, const char *names[LABELS], int *numbers)
{
    const Slice *slice = insights->slice;
    int count = 1;
    bool pooled = false;
    for (uint32_t row = 0; row < slice->live_count; row++) {
        const char *label = slice_attribute(slice, slice->live[row], "label");
        int number = 1;
        while (label && number < count && strcmp(label, names[number]) != 0)
            number++;
        if (label && number == count && count < LABELS)
            names[count++] = label;
        pooled |= label && number == LABELS;
        numbers[row] = label && number < LABELS ? number : 0;
    }
    names[0] = pooled ? "other" : count > 1 ? "no label" : NULL;
    return count;
}

static double figure_y(const Insights *insights, int parameter, uint32_t version)
{
    if (parameter == 0)
        return insights->factors->levels.attempts[version];
    if (parameter == 1)
        return insights->levels[version].variance;
    return insights->slice->versions[version].position + 1;
}

/* Figs. 9 and 10, over the live levels, marked by label: for parameter 0, w against mean attempts;
 * for 1, v1 against normalised variance; for the rest, the factor against level order. */
static Chart *factors_figure(const Insights *insights, int parameter)
{
    static const char *const AGAINST[] = {"attempts to pass", "spread of attempts", "level order"};
    const Slice *slice = insights->slice;
    const char *against = AGAINST[MIN(parameter, 2)];
    Label name = parameter_name(parameter);
    Label title = text_label("%s against %s", name.text, against);
    Chart *chart = chart_new(title.text, (Axis){name.text, .kind = AXIS_NUMBER},
                             (Axis){against, .kind = parameter > 1 ? AXIS_WHOLE : AXIS_NUMBER});

    const char *labels[LABELS];
    int *numbers = NEW(int, slice->live_count);
    int label_count = number_labels(insights, labels, numbers);
    double *x = NEW(double, slice->live_count), *y = NEW(double, slice->live_count);
    for (int label = 0; label < label_count; label++) {
        size_t count = 0;
        for (uint32_t row = 0; row < slice->live_count; row++) {
            uint32_t version = slice->live[row];
            if (numbers[row] != label || !insights_can_judge(insights, OF_LEVELS, version))
                continue;
            x[count] = factors_column(&insights->factors->levels, parameter)[version];
            y[count++] = figure_y(insights, parameter, version);
        }
        if (count > 0)
            chart_add(chart, (Series){SERIES_POINTS, labels[label], LABEL_STYLES[label], count,
                                      .x = x, .y = y});
    }
    free(numbers);
    free(x);
    free(y);
    return chart;
}

static void add_meanings(Page *page, const Insights *insights, Subject subject)
{
    const Factors *factors = insights->factors;
    page_section(page, "meanings", "What the parameters mean");
    page_text(page, STYLE_DIM, "From the %s model, in %s.", model_name(factors->kind),
              factors->kind == MODEL_FM_LOGIT ? "log odds of failing" : "attempts");
    for (int parameter = 0; parameter <= factors->factors; parameter++) {
        char *sentence = meaning_sentence(insights, subject, parameter);
        page_text(page, STYLE_PLAIN, "%s", sentence);
        free(sentence);
    }
    page_table(page, factors_meaning_table(insights, subject));
    page_text(page, STYLE_DIM,
              "A parameter explains that share of how players differ on a level. One that follows "
              "only the level order, or does not help to predict new players, can be ignored.");
    if (subject == OF_PLAYERS && insights->judged_count < insights->player_count)
        page_text(page, STYLE_WARNING, "%s of %s have under %u levels: too few to judge.",
                  text_count(insights->player_count - insights->judged_count).text,
                  text_counted(insights->player_count, "player").text, insights->least_levels);
    char *caveat = factors_caveat(insights->slice, factors->kind);
    if (caveat)
        page_text(page, STYLE_WARNING, "%s", caveat);
    free(caveat);
}

static bool has_helpful_factor(const Insights *insights)
{
    for (int parameter = 1; parameter <= insights->factors->factors; parameter++)
        if (insights->meanings[OF_LEVELS][parameter].benefit == BENEFIT_HELPS)
            return true;
    return false;
}

Page *factors_page(const Insights *insights, Subject subject)
{
    Page *page = page_new(subject == OF_LEVELS ? "What sets the levels apart"
                                               : "What sets the players apart");
    page->main = "meanings";
    findings_add(page, insights);
    int charted = MIN(insights->factors->factors + 1, CHARTED_PARAMETERS);
    if (subject == OF_LEVELS && insights->gap_count > 1) {
        page_section(page, "most_skill", "Where skill matters most");
        page_text(page, STYLE_DIM,
                  "Attempts to pass the level: of all who did, and of the weakest and the "
                  "strongest fifth of the players.");
        if (!has_helpful_factor(insights))
            page_text(page, STYLE_WARNING,
                      "No factor has been shown to help in this game, so this order may be "
                      "chance.");
        page_table(page, factors_skill_table(insights, true, LISTED_LEVELS));
        page_section(page, "least_skill", "Where skill matters least");
        page_table(page, factors_skill_table(insights, false, LISTED_LEVELS));
    }
    add_meanings(page, insights, subject);
    if (subject == OF_LEVELS && insights->gap_count > 1) {
        page_section(page, "figures", "What the parameters go with");
        for (int parameter = 0; parameter < charted; parameter++)
            page_chart(page, factors_figure(insights, parameter));
    }
    if ((subject == OF_LEVELS ? insights->gap_count : insights->judged_count) > 1) {
        page_section(page, "histograms", "How the parameters spread");
        for (int parameter = 0; parameter < charted; parameter++)
            page_chart(page, factors_histogram(insights, subject, parameter));
    }
    return page;
}

Page *factors_level_page(const Insights *insights, uint32_t version, size_t alike)
{
    Page *page = page_new(NULL);
    page_section(page, "around", "Beside the levels around it");
    char *words = surroundings_words(insights, version);
    page_text(page, STYLE_PLAIN, "%s", words);
    free(words);
    page_section(page, "alike", "The levels that play most like it");
    page_table(page, factors_neighbour_table(insights, version, alike));
    return page;
}
