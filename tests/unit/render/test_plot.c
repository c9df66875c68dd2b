/* How lines, marks, bars and bands lie on one another, in each kind of drawing. */
#include "unit/unit.h"

#include "render/theme.h"
#include "support/drawing.h"

static const Grid BRAILLE = {.coloured = true}, BLOCKS = {.blocks = true, .coloured = true},
                  ASCII = {.ascii = true, .coloured = true}, PLAIN_TEXT = {0};

enum { LEFT = 2, COLUMNS = 12, ROWS = 4 }; /* of the plot */

/* Four bars, of which the last is gained, under a line that climbs through them. */
static Grid draw_hill(Grid display)
{
    Chart *chart = chart_new(NULL, (Axis){.kind = AXIS_WHOLE}, (Axis){0});
    const double x[] = {1, 2, 3, 4};
    chart_add(chart, (Series){SERIES_BARS, NULL, STYLE_DATA, 3, x, .y = (double[]){4, 4, 4}});
    chart_add(chart, (Series){SERIES_SHADE, NULL, STYLE_GOOD, 1, x + 3, .y = (double[]){4}});
    chart_add(chart, (Series){SERIES_LINE, NULL, STYLE_FIT, 2, (double[]){0.5, 4.5},
                              .y = (double[]){1, 3}});
    chart->x.low = 0.5;
    chart->x.high = 4.5;
    const Grid grid = grid_new_like(display, LEFT + COLUMNS, ROWS + 2);
    chart_draw(chart, grid);
    chart_free(chart);
    return grid;
}

TEST(a_line_lies_on_whole_bars_in_every_drawing)
{
    const Grid displays[] = {BRAILLE, BLOCKS, ASCII};
    for (size_t i = 0; i < COUNT_OF(displays); i++) {
        Grid grid = draw_hill(displays[i]);
        for (int x = 0; x < COLUMNS; x++) {
            int line_cells = 0;
            for (int y = 1; y < ROWS; y++) {
                const Cell cell = grid_at(grid, LEFT + x, y);
                assert_int_equal(cell.ground, x < 9 ? STYLE_DATA : STYLE_GOOD);
                line_cells += cell.style == STYLE_FIT;
            }
            assert_between(line_cells, 1, 2);
        }
        grid_free(&grid);
    }
}

TEST(each_drawing_keeps_to_its_own_characters)
{
    char *braille = drawing_of_grid(draw_hill(BRAILLE)),
         *blocks = drawing_of_grid(draw_hill(BLOCKS)), *ascii = drawing_of_grid(draw_hill(ASCII));
    assert_contains(braille, "3┤█████████⣀⡠⠔\n2┤███⣀⡠⠤⠒⠊⠉███\n1┤⠒⠊⠉█████████\n");
    assert_contains(blocks, "3┤█████████╭──\n2┤███╭─────╯██\n1┤───╯████████\n");
    assert_contains(ascii, "3+#########_--\n2+###_---\"\"###\n1+-\"\"#########\n");
    free(braille);
    free(blocks);
    free(ascii);
}

TEST(without_colour_bars_stay_whole_and_differ_by_shade)
{
    char *text = drawing_of_grid(draw_hill(PLAIN_TEXT));
    assert_contains(text, "3┤█████████▒▒▒\n2┤█████████▒▒▒\n1┤█████████▒▒▒\n");
    free(text);
}

TEST(a_mark_stands_against_its_band_and_over_a_line)
{
    Chart *chart = chart_new(NULL, (Axis){.low = -0.5, .high = 1.5},
                             (Axis){.kind = AXIS_WHOLE, .low = 0.9, .high = 4});
    chart_add(chart, (Series){SERIES_POINTS, NULL, STYLE_BAD, 2, .y = (double[]){1, 4},
                              .mark = GLYPH_UP, .peaks = true});
    chart_add(chart,
              (Series){SERIES_BAND, .count = 2, .low = (double[]){1, 1}, .high = (double[]){2, 2}});
    chart_add(chart, (Series){SERIES_LINE, NULL, STYLE_FIT, 2, .y = (double[]){1, 1}});
    Grid grid = grid_new_like(BRAILLE, LEFT + 6, ROWS + 2);
    chart_draw(chart, grid);
    const Cell within = grid_at(grid, LEFT + 1, 3), above = grid_at(grid, LEFT + 4, 0),
               line = grid_at(grid, LEFT + 2, 3), band = grid_at(grid, LEFT + 4, 2);
    assert_true(within.code == GLYPH_UP && within.ground == STYLE_BAND);
    assert_true(above.code == GLYPH_UP && above.ground == STYLE_PLAIN);
    assert_true(line.style == STYLE_FIT && line.ground == STYLE_PLAIN); /* between two bands */
    assert_int_equal(band.ground, STYLE_BAND);
    grid_free(&grid);
    chart_free(chart);
}

TEST(in_colour_bars_stand_on_the_axis)
{
    Chart *chart = chart_new(NULL, (Axis){.kind = AXIS_WHOLE}, (Axis){0});
    chart_add(chart, (Series){SERIES_BARS, NULL, STYLE_DATA, 4, .y = (double[]){4, 0.4, 0.1, 0}});
    Grid grid = grid_new_like(BRAILLE, LEFT + COLUMNS, ROWS + 2);
    chart_draw(chart, grid);
    const Cell tall = grid_at(grid, LEFT, ROWS), low = grid_at(grid, LEFT + 3, ROWS),
               tiny = grid_at(grid, LEFT + 6, ROWS), none = grid_at(grid, LEFT + 9, ROWS);
    assert_true(tall.code == GLYPH_LOW_HALF && tall.ground == STYLE_DATA);
    assert_true(low.code == GLYPH_LOW_HALF && grid_at(grid, LEFT + 3, ROWS - 1).code == ' ');
    assert_true(tiny.code == GLYPH_ACROSS && tiny.style == STYLE_DATA);
    assert_int_equal(none.style, STYLE_FRAME);
    grid_free(&grid);
    chart_free(chart);
}

TEST(a_short_chart_has_its_title_where_it_hides_nothing)
{
    Chart *chart = chart_new(NULL, (Axis){.kind = AXIS_WHOLE}, (Axis){.title = "wins"});
    chart_add(chart, (Series){SERIES_BARS, NULL, STYLE_DATA, 4, .y = (double[]){4.5, 1, 1, 1}});
    char *text = drawing_of_chart(chart, LEFT + COLUMNS, ROWS + 2, false);
    assert_contains(text, "4┤███ wins\n");
    free(text);
    chart_free(chart);
}

TEST(a_map_shows_every_point_and_the_part_in_sight)
{
    Chart *chart =
        chart_new(NULL, (Axis){.kind = AXIS_WHOLE, .low = 3, .high = 5}, (Axis){.from_zero = true});
    chart_add(chart, (Series){SERIES_POINTS, NULL, STYLE_DATA, 9,
                              .y = (double[]){1, 2, 3, 4, 5, 6, 7, NAN, 8}});
    chart_add(chart, (Series){SERIES_POINTS, NULL, STYLE_BAD, 1, (double[]){8}, (double[]){8},
                              .mark = GLYPH_UP, .peaks = true});
    const Grid grid = grid_new_like(PLAIN_TEXT, 11, 2);
    chart_draw_map(chart, grid);
    char *text = drawing_of_grid(grid);
    assert_string_equal(text, "   │   │ ▲\n ▁▂│▄▅▆│ █\n");
    free(text);
    chart_free(chart);
}

TEST(ticks_keep_away_from_the_labels_of_rules)
{
    Chart *chart = chart_new(NULL, (Axis){.kind = AXIS_WHOLE, .low = 10, .high = 34}, (Axis){0});
    chart_add(chart,
              (Series){SERIES_BARS, .count = 2, .x = (double[]){20, 21}, .y = (double[]){1, 1}});
    chart_rule(chart, (Rule){.at = 23});
    chart_rule(chart, (Rule){.at = 26});
    char *text = drawing_of_chart(chart, 77, 6, false);
    assert_contains(text, "15            20        23       26        30\n");
    free(text);
    chart_free(chart);
}

TEST(what_lies_on_a_ground_never_vanishes_into_it)
{
    static char *const NAMES[] = {"default", "dark", "light", "basic"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Theme theme;
        Error error;
        assert_true(theme_load(&theme, &(ScreenConfig){.theme = NAMES[i]}, &error));
        const Look bar = theme_look(&theme, DEPTH_256, STYLE_DATA, STYLE_DATA);
        assert_int_equal(bar.colour, bar.background);
        for (Style style = STYLE_GOOD; style < STYLE_BAND; style++) {
            const Look look = theme_look(&theme, DEPTH_256, style, STYLE_DATA);
            assert_int_equal(look.background, bar.background);
            assert_true(style == STYLE_DATA || look.colour != look.background);
        }
    }
}

RUN_TESTS(cmocka_unit_test(a_line_lies_on_whole_bars_in_every_drawing),
          cmocka_unit_test(each_drawing_keeps_to_its_own_characters),
          cmocka_unit_test(without_colour_bars_stay_whole_and_differ_by_shade),
          cmocka_unit_test(a_mark_stands_against_its_band_and_over_a_line),
          cmocka_unit_test(in_colour_bars_stand_on_the_axis),
          cmocka_unit_test(a_short_chart_has_its_title_where_it_hides_nothing),
          cmocka_unit_test(a_map_shows_every_point_and_the_part_in_sight),
          cmocka_unit_test(ticks_keep_away_from_the_labels_of_rules),
          cmocka_unit_test(what_lies_on_a_ground_never_vanishes_into_it))
