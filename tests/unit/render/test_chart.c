#include "unit/unit.h"

#include "base/random.h"
#include "render/scale.h"
#include "render/scatter.h"
#include "support/drawing.h"

static Chart *histogram(void)
{
    Chart *chart =
        chart_new(NULL, (Axis){"moves", .kind = AXIS_WHOLE}, (Axis){.kind = AXIS_PERCENT});
    const double moves[] = {1, 2, 3, 4, 5, 6, 7, 8};
    const double shares[] = {0.05, 0.125, 0.2, 0.2, 0.15, 0.1, 0.05, 0.05};
    chart_add(chart, (Series){SERIES_BARS, "wins", STYLE_DATA, 4, .x = moves, .y = shares});
    chart_add(chart,
              (Series){SERIES_SHADE, "gained", STYLE_GOOD, 2, .x = moves + 4, .y = shares + 4});
    chart_add(chart, (Series){SERIES_LINE, "fit", STYLE_FIT, 2, .x = moves + 6, .y = shares + 6});
    chart_rule(chart, (Rule){"limit", .at = 4});
    return chart;
}

TEST(a_histogram_has_its_bars_overlay_limit_and_legend)
{
    Chart *chart = histogram();
    assert_drawn(drawing_of_chart(chart, 36, 7, false), "20%┤        ▄▄▄ ▄▄▄│\n"
                                                        "15%┤        ███ ███│▒▒▒\n"
                                                        "10%┤    ███ ███ ███│▒▒▒ ▒▒▒\n"
                                                        " 5%┤▄▄▄ ███ ███ ███│▒▒▒ ▒▒▒   ⠒⠒⠒⠒⠂\n"
                                                        "  0└──────┬────────┬──────┬─────────\n"
                                                        "          2        4      6    moves\n"
                                                        "█ wins  ▒ gained  ⠤⠤⠤ fit  │ limit\n");
    chart_free(chart);
}

TEST(a_short_plot_is_filled_by_its_bars)
{
    Chart *chart = chart_new(NULL, (Axis){0}, (Axis){.kind = AXIS_PERCENT});
    chart_add(chart, (Series){SERIES_BARS, .count = 2, .y = (double[]){0.9, 0.3}});
    char *text = drawing_of_chart(chart, 10, 5, false);
    assert_contains(text, "90%┤▄▄▄\n60%┤███\n30%┤███▄▄▄\n");
    free(text);
    chart_free(chart);
}

TEST(no_tick_of_a_share_is_above_the_whole)
{
    Chart *chart = chart_new(NULL, (Axis){0}, (Axis){.kind = AXIS_PERCENT});
    chart_add(chart, (Series){SERIES_BARS, .count = 2, .y = (double[]){1, 0.3}});
    for (int height = 4; height < 50; height++) {
        char *text = drawing_of_chart(chart, 12, height, false);
        assert_between(strtol(strpbrk(text, "0123456789"), NULL, 10), 50, 100);
        free(text);
    }
    chart_free(chart);
}

TEST(a_line_bends_between_rows_and_zooms)
{
    const char *ids[] = {"a", "b", "c", "d", "e"};
    Chart *chart = chart_new(NULL, (Axis){.labels = ids, .label_count = 5}, (Axis){0});
    chart_add(chart, (Series){SERIES_LINE, .count = 5, .y = (double[]){1, 3, 3, NAN, 90}});
    chart->x.high = 2;
    assert_drawn(drawing_of_chart(chart, 14, 5, false), "3┤     ⡠⠒⠒⠒⠒⠂\n"
                                                        "2┤   ⡠⠊\n"
                                                        "1┤  ⠊\n"
                                                        "0└──┬───┬───┬─\n"
                                                        "    a   b   c\n");
    chart_free(chart);
}

TEST(bars_can_stand_on_a_base_above_zero)
{
    Chart *chart = chart_new(NULL, (Axis){0}, (Axis){.base = 1});
    chart_add(chart, (Series){SERIES_BARS, .count = 3, .y = (double[]){1, 2, 4}});
    char *text = drawing_of_chart(chart, 11, 5, false);
    assert_contains(text, "4┤      ▄▄▄\n3┤      ███\n2┤   ▄▄▄███\n1└");
    free(text);
    chart_free(chart);
}

static char *tick_labels(AxisKind kind, double low, double high, int most)
{
    const Axis axis = {.kind = kind};
    const Ticks ticks =
        scale_ticks(&(Scale){&axis, axis_units(&axis, low), axis_units(&axis, high)}, most);
    char *text = text_copy("");
    for (int i = 0; i < ticks.count; i++) {
        char *longer = text_format("%s%s ", text, ticks.labels[i].text);
        free(text);
        text = longer;
    }
    return text;
}

TEST(ticks_are_round)
{
    assert_drawn(tick_labels(AXIS_NUMBER, -0.31, 0.47, 5), "-0.2 0 0.2 0.4 ");
    assert_drawn(tick_labels(AXIS_NUMBER, 0, 23000, 3), "0 10,000 20,000 ");
    assert_drawn(tick_labels(AXIS_WHOLE, 0.5, 2.5, 10), "1 2 ");
    assert_drawn(tick_labels(AXIS_PERCENT, 0, 0.012, 3), "0% 0.5% 1.0% ");
    assert_drawn(tick_labels(AXIS_POINTS, -0.05, 0.05, 2), "-5 0 +5 ");
    assert_drawn(tick_labels(AXIS_LOG, 0.4, 30, 8), "0.5 1 2 5 10 20 ");
}

TEST(many_levels_keep_their_peaks_and_round_ticks_but_not_their_detail)
{
    enum { COUNT = 120 };
    Label names[COUNT];
    const char *ids[COUNT];
    double attempts[COUNT];
    for (int i = 0; i < COUNT; i++) {
        names[i] = text_label("L%d", i < 70 ? i + 1 : i - 2);
        ids[i] = names[i].text;
        attempts[i] = i == 30 ? 3 : 1;
    }
    Chart *chart = chart_new(NULL, (Axis){.labels = ids, .label_count = COUNT}, (Axis){0});
    chart_add(chart, (Series){SERIES_BARS, .count = COUNT, .y = attempts, .peaks = true});
    chart_add(chart,
              (Series){SERIES_POINTS, "target", .count = COUNT, .y = attempts, .zoom = ZOOM_IN});
    assert_drawn(drawing_of_chart(chart, 26, 5, false), "3┤      ▄\n"
                                                        "2┤      █\n"
                                                        "1┤▄▄▄▄▄▄█▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄\n"
                                                        "0└─────────┬──────────┬───\n"
                                                        "          L50       L100\n");
    chart->x.high = 10;
    char *zoomed = drawing_of_chart(chart, 26, 8, false);
    assert_contains(zoomed, "● target");
    free(zoomed);
    chart_free(chart);
}

TEST(a_crowd_is_shaded_by_density_and_keeps_its_outliers)
{
    enum { COUNT = 5000 };
    double *values = NEW(double, COUNT);
    values[0] = 10;
    Chart *chart = chart_new(NULL, (Axis){0}, (Axis){0});
    chart_add(chart, (Series){SERIES_POINTS, .count = COUNT, .x = values, .y = values});
    assert_drawn(drawing_of_chart(chart, 12, 5, false), "10┤        ·\n"
                                                        " 5┤\n"
                                                        " 0┤█\n"
                                                        "  └┬───────┬\n"
                                                        "   0      10\n");
    chart_free(chart);
    free(values);
}

TEST(a_histograms_shares_add_up_without_the_missing)
{
    Chart *chart = chart_new(NULL, (Axis){0}, (Axis){0});
    chart_add_histogram(chart, "w", STYLE_DATA, (double[]){0.1, 0.2, NAN, 0.3, 3.9}, 5);
    Table *table = chart_table(chart);
    assert_drawn(drawing_of_table(table, (OutputConfig){.format = FORMAT_CSV}),
                 "series,x,y,low,high\nw,0.5,0.75,,\nw,1.5,0,,\nw,2.5,0,,\nw,3.5,0.25,,\n");
    table_free(table);
    chart_free(chart);
}

TEST(equal_values_fall_in_one_bin_at_their_value)
{
    Chart *chart = chart_new(NULL, (Axis){0}, (Axis){0});
    chart_add_histogram(chart, NULL, STYLE_DATA, (double[]){1, 1.00004, 0.99997}, 3);
    const Series *bars = chart->series;
    assert_near(bars->x[bars->count / 2], 1, 1e-4);
    assert_near(bars->y[bars->count / 2], 1, 1e-9);
    chart_free(chart);
}

TEST(a_scatter_plots_cursor_steps_to_the_nearest_row_each_way)
{
    static const Column COLUMNS[] = {
        {"x", .kind = KIND_NUMBER}, {"y", .kind = KIND_NUMBER}, {"label", .kind = KIND_TEXT}};
    static const double POINTS[][2] = {{0, 0}, {9, 0.1}, {3, 0.2}, {1, 8}, {NAN, 1}, {0.001, 0}};
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (size_t i = 0; i < COUNT_OF(POINTS); i++)
        TABLE_ADD(table, value_number(POINTS[i][0]), value_number(POINTS[i][1]),
                  value_text(i == 3 ? "hard" : "easy"));
    Listing listing = listing_open(table);
    Scatter *scatter = scatter_new(&listing, 0, 1, 2);
    assert_int_equal(scatter_step(scatter, 0, 1, 0), 2);
    assert_int_equal(scatter_step(scatter, 0, 60, 0), 1);
    assert_int_equal(scatter_step(scatter, 0, 0, 1), 3);
    assert_int_equal(scatter_step(scatter, 5, -1, 0), 0);
    assert_int_equal(scatter_step(scatter, 1, 1, 0), 1);
    assert_int_equal(scatter_step(scatter, 4, 1, 0), 0);
    scatter_point_at(scatter, 2);
    char *text = drawing_of_chart(scatter->chart, 40, 12, false);
    assert_contains(text, "● easy  ○ hard");
    assert_contains(text, "┄┼┄");
    free(text);
    scatter_free(scatter);
    listing_close(&listing);
    table_free(table);
}

static double odd_number(Random *random)
{
    static const double ODD[] = {NAN, INFINITY, 0, 0, 1, -1, 1e-12, 1e12};
    const uint32_t pick = random_below(random, 3 * COUNT_OF(ODD));
    return pick < COUNT_OF(ODD) ? ODD[pick] : 5 * random_normal(random);
}

static Axis odd_axis(Random *random)
{
    static const char *const LABELS[] = {"7", "関門", "a very long name for a level"};
    Axis axis = {"an axis", .kind = random_below(random, AXIS_DATE + 1), .label_count = 3};
    axis.labels = random_below(random, 4) ? NULL : LABELS;
    if (random_below(random, 4) == 0) {
        axis.low = odd_number(random);
        axis.high = odd_number(random);
    }
    return axis;
}

static Chart *odd_chart(Random *random)
{
    Chart *chart = chart_new("Title", odd_axis(random), odd_axis(random));
    for (uint32_t left = random_below(random, 4); left > 0; left--) {
        double numbers[5][6];
        for (int i = 0; i < 30; i++)
            numbers[i / 6][i % 6] = odd_number(random);
        chart_add(chart, (Series){random_below(random, SERIES_HEAT + 1), "series", STYLE_DATA,
                                  random_below(random, 7), numbers[0], numbers[1], numbers[2],
                                  numbers[3], .z = numbers[4]});
    }
    chart_rule(chart, (Rule){"rule", odd_number(random), .horizontal = random_below(random, 2)});
    chart->cursor_x = odd_number(random);
    chart->cursor_y = odd_number(random);
    return chart;
}

TEST(any_numbers_at_any_size_draw_without_nan)
{
    Random random = {11};
    for (int round = 0; round < 3000; round++) {
        Chart *chart = odd_chart(&random);
        char *text = drawing_of_chart(chart, (int)random_below(&random, 60),
                                      (int)random_below(&random, 20), true);
        for (const char *byte = text; *byte; byte++)
            assert_true(*byte == '\n' || (*byte >= ' ' && *byte <= '~'));
        assert_true(!strstr(text, "nan") && !strstr(text, "inf"));
        free(text);
        size_t length;
        FILE *stream = open_memstream(&text, &length);
        chart_write_svg(chart, stream);
        fclose(stream);
        assert_true(!strstr(text, "nan") && !strstr(text, "inf"));
        free(text);
        chart_free(chart);
    }
}

RUN_TESTS(cmocka_unit_test(no_tick_of_a_share_is_above_the_whole),
          cmocka_unit_test(a_short_plot_is_filled_by_its_bars),
          cmocka_unit_test(a_histogram_has_its_bars_overlay_limit_and_legend),
          cmocka_unit_test(a_line_bends_between_rows_and_zooms),
          cmocka_unit_test(bars_can_stand_on_a_base_above_zero), cmocka_unit_test(ticks_are_round),
          cmocka_unit_test(many_levels_keep_their_peaks_and_round_ticks_but_not_their_detail),
          cmocka_unit_test(a_crowd_is_shaded_by_density_and_keeps_its_outliers),
          cmocka_unit_test(a_histograms_shares_add_up_without_the_missing),
          cmocka_unit_test(equal_values_fall_in_one_bin_at_their_value),
          cmocka_unit_test(a_scatter_plots_cursor_steps_to_the_nearest_row_each_way),
          cmocka_unit_test(any_numbers_at_any_size_draw_without_nan))
