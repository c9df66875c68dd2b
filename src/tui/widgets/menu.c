#include "tui/widgets/menu.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/stats.h"
#include "tui/widgets/scroll.h"

enum { PAGE = 10, MARK_WIDTH = 4 };

void menu_add(Menu *menu, const char *name, const char *help, bool marked)
{
    if (marked && !menu->multiple)
        menu->cursor = menu->count;
    RESERVE(menu->items, menu->capacity, menu->count + 1);
    menu->items[menu->count++] = (MenuItem){text_copy(name), text_copy(help ? help : ""), marked};
}

void menu_key(Menu *menu, Key key, Action action)
{
    if (key == ' ' && menu->multiple && menu->count > 0)
        menu->items[menu->cursor].marked = !menu->items[menu->cursor].marked;
    else
        scroll_move(&menu->cursor, menu->count, PAGE, action);
}

char *menu_result(const Menu *menu)
{
    Buffer names = {0};
    for (size_t i = 0; i < menu->count; i++)
        if (menu->multiple ? menu->items[i].marked : i == menu->cursor)
            buffer_printf(&names, "%s%s", names.length ? "," : "", menu->items[i].name);
    return buffer_release(&names);
}

/* Draws a ruled box at the foot of the grid, and returns its inside. */
static Grid draw_box(Grid grid, int width, int height, const char *title)
{
    Grid box = grid_cut_bottom(&grid, height + 1);
    box = grid_cut_left(&box, width + 3);
    grid_fill(box, ' ', STYLE_PLAIN);
    const Grid top = grid_cut_top(&box, 1);
    grid_fill(top, GLYPH_ACROSS, STYLE_FRAME);
    grid_put(top, top.width - 1, 0, GLYPH_TEE_DOWN, STYLE_FRAME);
    grid_printf(top, 1, 0, STYLE_TITLE, " %s ", title);
    grid_fill(grid_cut_right(&box, 1), GLYPH_UPRIGHT, STYLE_FRAME);
    return box;
}

void menu_draw(const Menu *menu, Grid grid)
{
    int name_width = 0, help_width = 0;
    for (size_t i = 0; i < menu->count; i++) {
        name_width = MAX(name_width, grid_measure(grid, menu->items[i].name));
        help_width = MAX(help_width, grid_measure(grid, menu->items[i].help));
    }
    const int name_x = 2 + (menu->multiple ? MARK_WIDTH : 0), help_x = name_x + name_width + 2;
    const int width = MAX(help_x + help_width, grid_measure(grid, menu->title) + 2);
    const Grid box = draw_box(grid, width, (int)menu->count, menu->title);
    const size_t middle = menu->cursor - MIN(menu->cursor, (size_t)box.height / 2);
    const size_t first = scroll_follow(middle, menu->cursor, menu->count, box.height);
    for (int y = 0; y < box.height && first + y < menu->count; y++) {
        const MenuItem *item = &menu->items[first + y];
        if (menu->multiple)
            grid_text(box, 2, y, STYLE_PLAIN, item->marked ? "[x]" : "[ ]");
        grid_text(box, name_x, y, STYLE_PLAIN, item->name);
        grid_text(box, help_x, y, STYLE_DIM, item->help);
        if (first + y == menu->cursor) {
            grid_put(box, 0, y, '>', STYLE_SELECTED);
            grid_restyle(grid_part(box, 0, y, box.width, 1), STYLE_SELECTED);
        }
    }
}

void menu_close(Menu *menu)
{
    for (size_t i = 0; i < menu->count; i++) {
        free(menu->items[i].name);
        free(menu->items[i].help);
    }
    free(menu->items);
    free(menu->title);
    *menu = (Menu){0};
}
