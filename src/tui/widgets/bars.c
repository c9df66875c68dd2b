#include "tui/widgets/bars.h"

#include <math.h>

#include "base/stats.h"

int bars_draw_tab(Grid line, int x, const char *name, bool current)
{
    return grid_printf(line, x, 0, current ? STYLE_SELECTED : STYLE_PLAIN,
                       current ? "[%s]" : " %s ", name);
}

void bars_draw_progress(Grid line, TaskStatus status)
{
    const char *stage = status.stage ? status.stage : "Working";
    if (isnan(status.fraction)) {
        grid_printf(line, MAX(line.width - grid_measure(line, stage) - 3, 0) / 2, 0, STYLE_ACCENT,
                    "%s...", stage);
        return;
    }
    grid_cut_left(&line, grid_text(line, 0, 0, STYLE_ACCENT, stage) + 1);
    grid_text_right(grid_cut_right(&line, PERCENT_WIDTH), 0, STYLE_ACCENT,
                    text_label("%.0f%%", floor(100 * status.fraction)).text);
    grid_fill(line, GLYPH_ACROSS, STYLE_FRAME);
    grid_fill(grid_cut_left(&line, (int)(status.fraction * line.width)), GLYPH_SQUARE,
              STYLE_ACCENT);
}
