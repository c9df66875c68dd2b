#include "support/drawing.h"

char *drawing_of_grid(Grid grid)
{
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    grid_write(grid, stream);
    fclose(stream);
    grid_free(&grid);
    return text;
}

char *drawing_of_chart(const Chart *chart, int width, int height, bool ascii)
{
    const Grid grid = grid_new(width, height, ascii);
    chart_draw(chart, grid);
    return drawing_of_grid(grid);
}

static char *written(const Table *table, const Page *page, const OutputConfig *config)
{
    char *text;
    size_t length;
    Error error;
    FILE *stream = open_memstream(&text, &length);
    if (!(table ? write_table(table, config, stream, &error)
                : write_page(page, config, stream, &error)))
        fputs(error.message, stream);
    fclose(stream);
    return text;
}

char *drawing_of_table(const Table *table, OutputConfig config)
{
    return written(table, NULL, &config);
}

char *drawing_of_page(const Page *page, OutputConfig config)
{
    return written(NULL, page, &config);
}
