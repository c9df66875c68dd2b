#include "tui/widgets/scroll.h"

#include "base/stats.h"

bool scroll_move(size_t *position, size_t count, int page, Action action)
{
    const size_t last = count ? count - 1 : 0;
    const size_t step = action == ACTION_UP || action == ACTION_DOWN      ? 1
                        : action == ACTION_FIRST || action == ACTION_LAST ? count
                                                                          : (size_t)MAX(page, 1);
    if (action == ACTION_UP || action == ACTION_PAGE_UP || action == ACTION_FIRST)
        *position -= MIN(*position, step);
    else if (action == ACTION_DOWN || action == ACTION_PAGE_DOWN || action == ACTION_LAST)
        *position = MIN(*position + step, last);
    else
        return false;
    return true;
}

size_t scroll_follow(size_t first, size_t cursor, size_t count, int height)
{
    const size_t shown = MAX(height, 1);
    if (cursor + 1 < first || cursor > first + shown) /* a leap lands in the middle */
        first = cursor - MIN(cursor, shown / 2);
    first = CLAMP(first, cursor - MIN(cursor, shown - 1), cursor);
    return MIN(first, count - MIN(count, shown));
}

void scroll_draw_bar(Grid column, size_t first, size_t shown, size_t count)
{
    grid_fill(column, GLYPH_UPRIGHT, STYLE_FRAME);
    if (count <= shown)
        return;
    const int length = MAX(1, (int)(column.height * shown / count));
    const int top = (int)((column.height - length) * first / (count - shown));
    grid_fill(grid_part(column, 0, top, 1, length), GLYPH_BLOCK, STYLE_FRAME);
}
