#include "render/plot_lines.h"

enum { DOTS_ACROSS = 2, DOTS_DOWN = 4 };

/* Unicode numbers the dots down the first three rows of each column, and then the fourth row. */
static const uint8_t DOT_BITS[DOTS_DOWN][DOTS_ACROSS] = {
    {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};

/* In Braille a line's mark stands for a pattern, so that lines differ by more than colour. */
typedef struct {
    int drawn, period; /* in dots across */
    int weight;        /* in dots down */
} Stroke;

static Stroke stroke_of(uint32_t mark)
{
    switch (mark) {
    case GLYPH_ACROSS:
        return (Stroke){1, 1, 1};
    case GLYPH_DOUBLE:
        return (Stroke){1, 1, 2};
    case GLYPH_DASHES:
        return (Stroke){2, 4, 1};
    case GLYPH_TIMES:
        return (Stroke){2, 4, 2};
    default:
        return (Stroke){1, 3, 1};
    }
}

static bool has_braille(Grid grid)
{
    return !grid.ascii && !grid.blocks;
}

/* For want of colour a line would cut a hole in a bar, so then it passes behind. */
static void put_line(const Plot *plot, int x, int y, uint32_t code, Style style)
{
    if (plot->grid.coloured || !plot_is_bar(plot, x, y))
        plot_put(plot, x, y, code, style);
}

/* Lines that meet in a cell share it, in the colour of the later one. */
static void put_dot(const Plot *plot, int across, int down, Style style)
{
    if (down < 0 || down >= plot->grid.height * DOTS_DOWN)
        return;
    const int x = across / DOTS_ACROSS, y = down / DOTS_DOWN;
    const uint32_t old = grid_at(plot->grid, x, y).code;
    const uint32_t dots = (old & ~0xffu) == GLYPH_BRAILLE ? old : GLYPH_BRAILLE;
    put_line(plot, x, y, dots | DOT_BITS[down % DOTS_DOWN][across % DOTS_ACROSS], style);
}

/* The rows of column x that keep the line unbroken: its own points', and halfway to each
 * neighbour's. */
static void rows_of_column(const Plot *plot, const Sample *samples, int x, int *top, int *bottom)
{
    const int row = plot_row_at(plot, samples[x].height);
    *top = samples[x].points ? plot_row_at(plot, samples[x].highest) : row;
    *bottom = samples[x].points ? plot_row_at(plot, samples[x].lowest) : row;
    for (int side = -1; side <= 1; side += 2) {
        if (x + side < 0 || x + side >= plot->grid.width || isnan(samples[x + side].height))
            continue;
        const int gap = plot_row_at(plot, samples[x + side].height) - row;
        const int reach = (abs(gap) - (side > 0)) / 2;
        *top = MIN(*top, gap < 0 ? row - reach : row);
        *bottom = MAX(*bottom, gap > 0 ? row + reach : row);
    }
}

static void draw_braille(const Plot *plot, const Series *series)
{
    const Stroke stroke = stroke_of(series->mark);
    Plot dots = *plot;
    dots.grid =
        (Grid){.width = plot->grid.width * DOTS_ACROSS, .height = plot->grid.height * DOTS_DOWN};
    Sample *samples = plot_sample(&dots, series, series->y);
    for (int x = 0; x < dots.grid.width; x++) {
        if (isnan(samples[x].height) || x % stroke.period >= stroke.drawn)
            continue;
        int top, bottom;
        rows_of_column(&dots, samples, x, &top, &bottom);
        for (int y = top; y < bottom + stroke.weight; y++)
            put_dot(plot, x, y, series->style);
    }
    free(samples);
}

/* One column of an unbroken line that enters at one row and leaves at another. */
static void draw_step(const Plot *plot, int x, int from, int to, Style style)
{
    for (int y = MIN(from, to) + 1; y < MAX(from, to); y++)
        put_line(plot, x, y, GLYPH_UPRIGHT, style);
    if (from != to)
        put_line(plot, x, from, GLYPH_BEND + (to < from ? 2 : 1), style);
    put_line(plot, x, to, from == to ? GLYPH_ACROSS : GLYPH_BEND + (to < from ? 0 : 3), style);
}

/* The stroke that lies as high in its cell as the line does, or a slash where that is steep. */
static uint32_t ascii_stroke(const Plot *plot, const Sample *samples, int x)
{
    static const char LEVELS[] = "_--\"";
    static const double STEEP = 0.7; /* rows a column */
    const double height = samples[x].height;
    const double slope =
        (samples[MIN(x + 1, plot->grid.width - 1)].height - samples[MAX(x - 1, 0)].height) / 2;
    if (fabs(slope) >= STEEP)
        return slope > 0 ? '/' : '\\';
    return (uint32_t)LEVELS[(int)CLAMP(4 * (height - floor(height)), 0, 3)];
}

/* Where points share a column, dots show those far from their mean, so that no spike is lost. */
static void draw_spikes(const Plot *plot, int x, const Sample *sample, Style style)
{
    enum { FAR = 2 }; /* rows */
    if (sample->height - sample->lowest >= FAR)
        plot_put_behind(plot, x, plot_row_at(plot, sample->lowest), GLYPH_DOT, style);
    if (sample->highest - sample->height >= FAR)
        plot_put_behind(plot, x, plot_row_at(plot, sample->highest), GLYPH_DOT, style);
}

static void draw_cells(const Plot *plot, const Series *series)
{
    const bool unbroken = series->mark == GLYPH_ACROSS;
    Sample *samples = plot_sample(plot, series, series->y);
    for (int x = 0; x < plot->grid.width; x++) {
        if (!isfinite(samples[x].height))
            continue;
        const int y = plot_row_at(plot, samples[x].height);
        const int from =
            x > 0 && !isnan(samples[x - 1].height) ? plot_row_at(plot, samples[x - 1].height) : y;
        if (unbroken && !plot->grid.ascii)
            draw_step(plot, x, from, y, series->style);
        else
            put_line(plot, x, y, unbroken ? ascii_stroke(plot, samples, x) : series->mark,
                     series->style);
        for (int row = MIN(from, y) + 1; row < MAX(from, y); row++)
            plot_put_behind(plot, x, row, plot->grid.ascii ? '|' : GLYPH_DOTTED, series->style);
        draw_spikes(plot, x, &samples[x], series->style);
    }
    free(samples);
}

void lines_draw(const Plot *plot, const Series *series)
{
    if (has_braille(plot->grid))
        draw_braille(plot, series);
    else
        draw_cells(plot, series);
}

void lines_draw_sample(Grid grid, int x, int y, const Series *series)
{
    const Stroke stroke = stroke_of(series->mark);
    for (int cell = 0; cell < LINE_SAMPLE; cell++) {
        uint32_t dots = GLYPH_BRAILLE;
        for (int side = 0; side < DOTS_ACROSS; side++)
            if ((cell * DOTS_ACROSS + side) % stroke.period < stroke.drawn)
                dots |= DOT_BITS[2][side] | (stroke.weight > 1 ? DOT_BITS[1][side] : 0);
        grid_put(grid, x + cell, y, has_braille(grid) ? dots : series->mark, series->style);
    }
}
