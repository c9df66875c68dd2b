#include "tui/views/meanings.h"

#include <string.h>

#include "report/players/meanings.h"

enum {
    FOOT_PART = 5,   /* sentences may take this part of the height */
    LEAST_ABOVE = 4, /* lines that even the brief form must leave */
};

int meanings_clause(const char *sentence)
{
    return (int)strcspn(sentence, ":;(");
}

static void draw_brief(Grid line, const Meaning *meaning, const char *sentence)
{
    static const char *const HELPS[] = {
        [BENEFIT_UNTESTED] = "-", [BENEFIT_HELPS] = "yes", [BENEFIT_NONE] = "no"};
    if (isnan(meaning->with_attempts)) {
        grid_text(line, 0, 0, STYLE_PLAIN, sentence);
        return;
    }
    const Label evidence =
        text_label(" %5s %6s %6s", text_fixed(meaning->with_attempts, 2).text,
                   isnan(meaning->with_order) ? "-" : text_fixed(meaning->with_order, 2).text,
                   HELPS[meaning->benefit]);
    grid_text_right(grid_cut_right(&line, grid_measure(line, evidence.text)), 0, STYLE_PLAIN,
                    evidence.text);
    grid_printf(line, 0, 0, STYLE_PLAIN, "%.*s", meanings_clause(sentence), sentence);
}

void meanings_cut_foot(Grid *grid, const Insights *insights, Subject subject, int first, int count)
{
    const Grid ruler = grid_part(*grid, 1, 0, grid->width - 2, 0);
    int lines = 0;
    for (int i = 0; i < count; i++)
        lines +=
            grid_wrap(ruler, 0, STYLE_PLAIN, meaning_sentence(insights, subject, first + i).text);
    const bool brief = lines > MAX(count, grid->height / FOOT_PART);
    lines = brief ? count : lines;
    if (lines + 1 + LEAST_ABOVE > grid->height)
        return;

    Grid foot = grid_cut_bottom(grid, lines + 1);
    grid_fill(grid_part(foot, 0, 0, foot.width, 1), GLYPH_ACROSS, STYLE_FRAME);
    foot = grid_part(foot, 1, 0, ruler.width, foot.height);
    const Grid rule = grid_cut_top(&foot, 1);
    if (brief)
        grid_text_right(rule, 0, STYLE_DIM, " rank correlation with attempts  order  helps");
    for (int i = 0, y = 0; i < count; i++)
        if (brief)
            draw_brief(grid_cut_top(&foot, 1), &insights->meanings[subject][first + i],
                       meaning_sentence(insights, subject, first + i).text);
        else
            y += grid_wrap(foot, y, STYLE_PLAIN,
                           meaning_sentence(insights, subject, first + i).text);
}
