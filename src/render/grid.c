#include "render/grid.h"

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/stats.h"

static const Cell BLANK = {.code = ' '};

const char *style_name(Style style)
{
    static const char *const NAMES[STYLE_COUNT] = {
        [STYLE_PLAIN] = "plain",       [STYLE_DIM] = "dim",       [STYLE_STRONG] = "strong",
        [STYLE_TITLE] = "title",       [STYLE_HEADER] = "header", [STYLE_FRAME] = "frame",
        [STYLE_SELECTED] = "selected", [STYLE_ACCENT] = "accent", [STYLE_KEY] = "key",
        [STYLE_GOOD] = "good",         [STYLE_BAD] = "bad",       [STYLE_WARNING] = "warning",
        [STYLE_DATA] = "data",         [STYLE_FIT] = "fit",       [STYLE_TARGET] = "target",
        [STYLE_PLAN] = "plan",         [STYLE_OTHER] = "other",   [STYLE_BAND] = "band",
    };
    return NAMES[style];
}

Grid grid_new(int width, int height, bool ascii)
{
    Grid grid = {.width = MAX(width, 0), .height = MAX(height, 0), .ascii = ascii};
    const size_t count = (size_t)grid.width * grid.height;
    grid.stride = grid.width;
    grid.cells = NEW(Cell, count);
    for (size_t i = 0; i < count; i++)
        grid.cells[i] = BLANK;
    return grid;
}

Grid grid_new_like(Grid model, int width, int height)
{
    Grid grid = grid_new(width, height, model.ascii);
    grid.blocks = model.blocks;
    grid.coloured = model.coloured;
    grid.glossary = model.glossary;
    return grid;
}

void grid_free(Grid *grid)
{
    free(grid->cells);
    *grid = (Grid){0};
}

static bool holds(Grid grid, int x, int y)
{
    return x >= 0 && x < grid.width && y >= 0 && y < grid.height;
}

static Cell *cell_at(Grid grid, int x, int y)
{
    return grid.cells + (size_t)y * grid.stride + x;
}

Grid grid_part(Grid grid, int x, int y, int width, int height)
{
    const int left = CLAMP(x, 0, grid.width), top = CLAMP(y, 0, grid.height);
    Grid part = grid;
    part.width = CLAMP(x + width, left, grid.width) - left;
    part.height = CLAMP(y + height, top, grid.height) - top;
    if (holds(grid, left, top))
        part.cells = cell_at(grid, left, top);
    return part;
}

Grid grid_inset(Grid grid)
{
    return grid_part(grid, 1, 0, grid.width - 2, grid.height);
}

Grid grid_cut_top(Grid *grid, int height)
{
    const Grid strip = grid_part(*grid, 0, 0, grid->width, height);
    *grid = grid_part(*grid, 0, strip.height, grid->width, grid->height);
    return strip;
}

Grid grid_cut_bottom(Grid *grid, int height)
{
    const Grid strip = grid_part(*grid, 0, grid->height - height, grid->width, height);
    grid->height -= strip.height;
    return strip;
}

Grid grid_cut_left(Grid *grid, int width)
{
    const Grid strip = grid_part(*grid, 0, 0, width, grid->height);
    *grid = grid_part(*grid, strip.width, 0, grid->width, grid->height);
    return strip;
}

Grid grid_cut_right(Grid *grid, int width)
{
    const Grid strip = grid_part(*grid, grid->width - width, 0, width, grid->height);
    grid->width -= strip.width;
    return strip;
}

Cell grid_at(Grid grid, int x, int y)
{
    return holds(grid, x, y) ? *cell_at(grid, x, y) : BLANK;
}

/* Blanks a cell, and the other half of a wide character in it, even if that is past the window. */
static void erase_cell(Cell *cell)
{
    if (cell->code == 0)
        cell[-1] = BLANK;
    else if (text_code_width(cell->code) == 2)
        cell[1] = BLANK;
    *cell = BLANK;
}

static void set_cell(Grid grid, int x, int y, Cell cell)
{
    const int width = text_code_width(cell.code);
    if (!holds(grid, x, y) || !holds(grid, x + width - 1, y))
        return;
    Cell *target = cell_at(grid, x, y);
    erase_cell(target);
    if (width == 2) {
        erase_cell(target + 1);
        target[1] = (Cell){.style = cell.style};
    }
    *target = cell;
}

void grid_put_on(Grid grid, int x, int y, uint32_t code, Style style, Style ground)
{
    if (text_is_control(code))
        code = '?';
    else if (grid.ascii && code >= 0x80)
        code = (unsigned char)*glyph_ascii(code);
    if (text_code_width(code) > 0)
        set_cell(grid, x, y, (Cell){.code = code, .style = style, .ground = ground});
}

void grid_put(Grid grid, int x, int y, uint32_t code, Style style)
{
    grid_put_on(grid, x, y, code, style, STYLE_PLAIN);
}

void grid_fill(Grid grid, uint32_t code, Style style)
{
    for (int y = 0; y < grid.height; y++)
        for (int x = 0; x < grid.width; x++)
            grid_put(grid, x, y, code, style);
}

void grid_restyle(Grid grid, Style style)
{
    for (int y = 0; y < grid.height; y++)
        for (int x = 0; x < grid.width; x++)
            cell_at(grid, x, y)->style = style;
}

void grid_paste(Grid grid, int x, int y, Grid source)
{
    for (int row = 0; row < source.height; row++)
        for (int column = 0; column < source.width; column++)
            if (cell_at(source, column, row)->code)
                set_cell(grid, x + column, y + row, *cell_at(source, column, row));
}

static int code_width(Grid grid, uint32_t code)
{
    if (text_is_control(code))
        return 1;
    const int width = text_code_width(code);
    return grid.ascii && code >= 0x80 && width > 0 ? (int)strlen(glyph_ascii(code)) : width;
}

int grid_measure(Grid grid, const char *text)
{
    int width = 0;
    while (*text)
        width += code_width(grid, text_next(&text));
    return width;
}

/* Joins a combining character to the one that ends just before x. */
static void add_mark(Grid grid, int x, int y, uint32_t code)
{
    if (grid.ascii || !holds(grid, x - 1, y))
        return;
    Cell *cell = cell_at(grid, x - 1, y);
    cell -= cell->code == 0;
    if (!cell->marks[1])
        cell->marks[cell->marks[0] != 0] = code;
}

/* Draws the text up to `end`, or as much of it as ends by `limit`. */
static int draw_span(Grid grid, int x, int y, Style style, const char *text, const char *end,
                     int limit)
{
    for (const int start = x; text < end;) {
        const uint32_t code = text_next(&text);
        const int width = code_width(grid, code);
        if (x + width > limit)
            break;
        if (width == 0 && x > start)
            add_mark(grid, x, y, code);
        else if (grid.ascii && width > 1)
            for (int i = 0; i < width; i++)
                grid_put(grid, x + i, y, (unsigned char)glyph_ascii(code)[i], style);
        else if (width > 0)
            grid_put(grid, x, y, code, style);
        x += width;
    }
    return x;
}

int grid_text(Grid grid, int x, int y, Style style, const char *text)
{
    const char *end = text + strlen(text);
    if (x + grid_measure(grid, text) <= grid.width || x >= grid.width)
        return draw_span(grid, x, y, style, text, end, grid.width);
    x = draw_span(grid, x, y, style, text, end, grid.width - 1);
    grid_put(grid, x, y, grid.ascii ? '~' : GLYPH_ELLIPSIS, style);
    return x + 1;
}

int grid_printf(Grid grid, int x, int y, Style style, const char *format, ...)
{
    Buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&buffer, format, arguments);
    va_end(arguments);
    x = grid_text(grid, x, y, style, buffer_text(&buffer));
    buffer_free(&buffer);
    return x;
}

int grid_text_right(Grid grid, int y, Style style, const char *text)
{
    const int slack = grid.width - grid_measure(grid, text), x = MAX(slack, 0);
    grid_text(grid, x, y, style, text);
    return x;
}

/* Where a line that starts at `text` should end: at a newline, else at the last space that fits,
 * else inside the word, after at least one character. */
static const char *line_end(Grid grid, const char *text)
{
    const char *end = text, *space = NULL;
    for (int width = 0; *end && *end != '\n';) {
        const char *next = end;
        width += code_width(grid, text_next(&next));
        if (*end == ' ' && end > text)
            space = end;
        if (width > grid.width && end > text)
            return space ? space : end;
        end = next;
    }
    return end;
}

int grid_wrap(Grid grid, int y, Style style, const char *text)
{
    int count = 0;
    for (; *text; count++) {
        const char *end = line_end(grid, text);
        draw_span(grid, 0, y + count, style, text, end, grid.width);
        text = end + (*end == '\n' ? 1 : strspn(end, " "));
    }
    return count;
}

int grid_lines(Grid grid, const char *text)
{
    return grid_wrap(grid_cut_top(&grid, 0), 0, STYLE_PLAIN, text);
}

void grid_explain(Grid grid, const char *term, const char *meaning)
{
    if (!grid.glossary || !term || !meaning || list_has(&grid.glossary->terms, term))
        return;
    list_add(&grid.glossary->terms, "%s", term);
    list_add(&grid.glossary->meanings, "%s", meaning);
}

void cell_write(Cell cell, FILE *stream)
{
    const uint32_t codes[] = {cell.code, cell.marks[0], cell.marks[1]};
    for (size_t i = 0; i < COUNT_OF(codes) && codes[i]; i++) {
        char bytes[4];
        if (codes[i] < 0x80)
            putc((int)codes[i], stream);
        else
            fwrite(bytes, 1, text_encode(codes[i], bytes), stream);
    }
}

void grid_write(Grid grid, FILE *stream)
{
    for (int y = 0; y < grid.height; y++) {
        int width = grid.width;
        while (width > 0 && cell_at(grid, width - 1, y)->code == ' ')
            width--;
        for (int x = 0; x < width; x++)
            cell_write(*cell_at(grid, x, y), stream);
        putc('\n', stream);
    }
}
