/* What is drawn or written, as text to compare. The caller frees each result. */
#ifndef TESTS_DRAWING_H
#define TESTS_DRAWING_H

#include "render/write.h"

/* Frees the grid. */
char *drawing_of_grid(Grid grid);
char *drawing_of_chart(const Chart *chart, int width, int height, bool ascii);

/* The error's message in place of the output, if the writing fails. */
char *drawing_of_table(const Table *table, OutputConfig config);
char *drawing_of_page(const Page *page, OutputConfig config);

/* Compares, and frees `drawing`. */
#define assert_drawn(drawing, expected)                                                            \
    do {                                                                                           \
        char *drawn = drawing;                                                                     \
        assert_string_equal(drawn, expected);                                                      \
        free(drawn);                                                                               \
    } while (0)

#endif
