#include "unit/unit.h"

#include <locale.h>

#include "base/random.h"
#include "support/drawing.h"

static char *line_of(const char *text, int width, bool ascii)
{
    const Grid grid = grid_new(width, 1, ascii);
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    grid_text(grid, 0, 0, STYLE_PLAIN, text);
    return drawing_of_grid(grid);
}

TEST(long_text_ends_in_an_ellipsis)
{
    assert_drawn(line_of("level 143", 9, false), "level 143\n");
    assert_drawn(line_of("level 143", 8, false), "level 1…\n");
    assert_drawn(line_of("level 143", 8, true), "level 1~\n");
    assert_drawn(line_of("関門関門", 6, false), "関門…\n");
    assert_drawn(line_of("e\u0301e\u0301", 2, false), "e\u0301e\u0301\n");
}

TEST(control_characters_never_get_in)
{
    assert_drawn(line_of("a\x1b[2J\a\xc2\x9b\tb", 20, false), "a?[2J???b\n");
}

TEST(ascii_has_a_stand_in_for_everything)
{
    assert_drawn(line_of("26 → 30 · 44.6–47.5 ± 関", 40, true), "26 -> 30 . 44.6-47.5 +/- ?\n");
    assert_int_equal(grid_measure((Grid){.ascii = true}, "→"), 2);
    for (uint32_t code = 0x80; code < 0x3000; code++)
        for (const char *ascii = glyph_ascii(code); *ascii; ascii++)
            assert_in_range(*ascii, ' ', '~');
}

TEST(half_a_wide_character_is_blanked)
{
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    const Grid grid = grid_new(6, 1, false);
    grid_text(grid, 0, 0, STYLE_PLAIN, "関門関");
    grid_put(grid_part(grid, 1, 0, 1, 1), 0, 0, 'a', STYLE_PLAIN);
    grid_put(grid, 2, 0, 'b', STYLE_PLAIN);
    assert_drawn(drawing_of_grid(grid), " ab 関\n");
}

TEST(wrapping_breaks_at_spaces_and_counts_lines)
{
    const char *text = "mostly luck here\nunforgettable";
    const Grid grid = grid_new(11, 4, false);
    assert_int_equal(grid_wrap((Grid){.width = 11}, 0, STYLE_PLAIN, text), 4);
    assert_int_equal(grid_wrap(grid, 0, STYLE_PLAIN, text), 4);
    assert_drawn(drawing_of_grid(grid), "mostly luck\nhere\nunforgettab\nle\n");
}

TEST(strips_share_out_the_grid)
{
    const Grid whole = grid_new(4, 3, false);
    Grid rest = whole;
    grid_fill(grid_cut_top(&rest, 1), 't', STYLE_PLAIN);
    grid_fill(grid_cut_left(&rest, 1), 'l', STYLE_PLAIN);
    grid_fill(grid_cut_right(&rest, 2), 'r', STYLE_PLAIN);
    grid_fill(grid_cut_top(&rest, -3), '!', STYLE_PLAIN);
    grid_fill(grid_cut_bottom(&rest, 9), 'b', STYLE_PLAIN);
    grid_fill(rest, '!', STYLE_PLAIN);
    assert_drawn(drawing_of_grid(whole), "tttt\nlbrr\nlbrr\n");
}

static int around(Random *random)
{
    return (int)random_below(random, 16) - 4;
}

TEST(nothing_is_drawn_outside_a_part)
{
    Random random = {7};
    for (int round = 0; round < 2000; round++) {
        Grid whole = grid_new(10, 10, round % 2);
        const Grid inner = grid_part(whole, 1, 1, 8, 8);
        const Grid part =
            grid_part(inner, around(&random), around(&random), around(&random), around(&random));
        grid_text(part, around(&random), around(&random), STYLE_BAD, "関 → e\u0301 and more");
        grid_wrap(part, around(&random), STYLE_BAD, "関門 → some words");
        grid_text_right(part, around(&random), STYLE_BAD, "関門関門");
        for (int i = 0; i < 10; i++)
            assert_true(grid_at(whole, i, 0).style + grid_at(whole, i, 9).style +
                            grid_at(whole, 0, i).style + grid_at(whole, 9, i).style ==
                        STYLE_PLAIN);
        grid_free(&whole);
    }
}

RUN_TESTS(cmocka_unit_test(long_text_ends_in_an_ellipsis),
          cmocka_unit_test(control_characters_never_get_in),
          cmocka_unit_test(ascii_has_a_stand_in_for_everything),
          cmocka_unit_test(half_a_wide_character_is_blanked),
          cmocka_unit_test(wrapping_breaks_at_spaces_and_counts_lines),
          cmocka_unit_test(strips_share_out_the_grid),
          cmocka_unit_test(nothing_is_drawn_outside_a_part))
