#include "tui/views/factor_findings.h"

#include "report/players/findings.h"
#include "tui/widgets/scroll.h"

enum { MARGIN = 5, WIDEST = 110, CELLS_AN_ID = 7 };

static int draw_and_free(Grid grid, int y, Style style, char *text)
{
    const int lines = *text ? grid_wrap(grid, y, style, text) : 0;
    free(text);
    return lines;
}

/* Returns the line after it. Only the finding under the cursor shows its detail, if room is short.
 */
static int draw_finding(const Insights *insights, size_t index, bool current, bool brief, Grid grid,
                        int y)
{
    const FactorFinding *finding = &insights->findings.items[index];
    const Grid text = grid_part(grid, MARGIN, 0, MIN(grid.width - MARGIN - 2, WIDEST), grid.height);
    grid_printf(grid, 0, y, current ? STYLE_ACCENT : STYLE_DIM, "%s%2zu.", current ? ">" : " ",
                index + 1);
    y += draw_and_free(text, y, current ? STYLE_ACCENT : STYLE_STRONG,
                       finding_headline(insights, finding));
    if (brief && !current)
        return y;
    y += draw_and_free(text, y, STYLE_PLAIN, finding_detail(insights, finding));
    if (finding->level_count) {
        char *ids =
            finding_level_ids(insights, finding, (uint32_t)MAX(text.width / CELLS_AN_ID - 2, 1));
        grid_text(text, grid_text(text, 0, y, STYLE_DIM, "Levels "), y, STYLE_DATA, ids);
        free(ids);
        y++;
    }
    return y + 1;
}

/* Returns how many lines there are in all, and sets those that the cursor's finding spans. */
static int draw_all(const FindingList *list, const Insights *insights, bool brief, Grid grid,
                    int span[2])
{
    int y = 1 - list->first;
    for (size_t i = 0; i < insights->findings.count; i++) {
        const int top = y;
        y = draw_finding(insights, i, i == list->cursor, brief, grid, y);
        if (i == list->cursor) {
            span[0] = top + list->first - 1;
            span[1] = y + list->first;
        }
    }
    y += brief && list->cursor + 1 < insights->findings.count;
    const Grid text = grid_part(grid, 1, 0, MIN(grid.width - 3, WIDEST + MARGIN - 1), grid.height);
    y += draw_and_free(text, y, insights->findings.count ? STYLE_DIM : STYLE_PLAIN,
                       findings_scope(insights));
    if (!insights->findings.count)
        y += 1 + draw_and_free(text, y + 1, STYLE_PLAIN, findings_hardest(insights));
    return y + list->first;
}

void finding_list_draw(FindingList *list, const Insights *insights, Grid grid)
{
    const Grid ruler = grid_part(grid, 0, 0, grid.width, 0);
    int span[2] = {0};
    const bool brief = draw_all(list, insights, false, ruler, span) > grid.height;
    const int lines = draw_all(list, insights, brief, ruler, span);
    const int last = list->cursor + 1 == insights->findings.count ? lines : span[1];
    list->first =
        MAX(MIN(MAX(MIN(list->first, lines - grid.height), last - grid.height), span[0]), 0);
    draw_all(list, insights, brief, grid, span);
    if (lines > grid.height)
        scroll_draw_bar(grid_cut_right(&grid, 1), list->first, grid.height, lines);
}
