#include "unit/unit.h"

#include <locale.h>

#include "render/html.h"
#include "support/drawing.h"

static const OutputConfig TEXT = {.format = FORMAT_TABLE, .width = 40};
static const OutputConfig CSV = {.format = FORMAT_CSV}, JSON = {.format = FORMAT_JSON};

static Table *ids(const char *first, const char *second)
{
    static const Column COLUMNS[] = {{"level", "id", .kind = KIND_ID}, {"n", .kind = KIND_COUNT}};
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    TABLE_ADD(table, value_text(first), value_number(1));
    TABLE_ADD(table, value_text(second), value_number(-2));
    return table;
}

TEST(each_kind_has_a_form_for_people_and_one_for_scripts)
{
    static const struct {
        ColumnKind kind;
        double number;
        const char *text, *csv, *json;
    } CASES[] = {
        {KIND_COUNT, 123456789, "123,456,789", "123456789", "123456789"},
        {KIND_CHANGE, 3, "+3", "3", "3"},
        {KIND_CHANGE, 0, "0", "0", "0"},
        {KIND_NUMBER, -0.001, "0.00", "-0.001", "-0.001"},
        {KIND_RATE, 1 / 3.0, "33.3%", "0.3333333", "0.3333333"},
        {KIND_POINTS, 0.148, "+14.8", "0.148", "0.148"},
        {KIND_ERROR, 0.014, "1.4", "0.014", "0.014"},
        {KIND_DATE, 1769817600000, "2026-01-31", "2026-01-31", "\"2026-01-31\""},
        {KIND_FLAG, 1, "yes", "1", "true"},
        {KIND_RATE, NAN, "-", "", "null"},
        {KIND_NUMBER, INFINITY, "-", "", "null"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Table *table = table_new(&(Column){"x", .kind = CASES[i].kind}, 1);
        TABLE_ADD(table, value_number(CASES[i].number));
        assert_drawn(drawing_of_table(table, TEXT),
                     text_label("%*s\n%s\n", (int)strlen(CASES[i].text), "x", CASES[i].text).text);
        assert_drawn(drawing_of_table(table, CSV), text_label("x\n%s\n", CASES[i].csv).text);
        assert_drawn(drawing_of_table(table, JSON),
                     text_label("[\n  {\"x\":%s}\n]\n", CASES[i].json).text);
        table_free(table);
    }
}

TEST(text_stays_text_in_a_spreadsheet)
{
    Table *table = ids("=1+1", "@a,\"b\"");
    assert_drawn(drawing_of_table(table, CSV), "level,n\n'=1+1,1\n\"'@a,\"\"b\"\"\",-2\n");
    table_free(table);
}

TEST(no_format_passes_control_characters_on)
{
    Table *table = ids("\ta\x1b", "\xc2\x9b\x7f");
    assert_drawn(drawing_of_table(table, TEXT), "level   n\n  ?a?   1\n   ??  -2\n");
    assert_drawn(drawing_of_table(table, CSV), "level,n\n'?a?,1\n???,-2\n");
    assert_drawn(drawing_of_table(table, JSON),
                 "[\n  {\"level\":\"?a?\",\"n\":1},\n  {\"level\":\"???\",\"n\":-2}\n]\n");
    table_free(table);
}

TEST(wide_and_combining_characters_keep_columns_aligned)
{
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    Table *table = ids("関門関", "e\u0301");
    assert_drawn(drawing_of_table(table, TEXT), " level   n\n関門関   1\n     e\u0301  -2\n");
    table_free(table);
}

TEST(a_failed_write_is_an_error)
{
    Table *table = ids("a", "b");
    FILE *full = fopen("/dev/full", "w");
    Error error;
    assert_false(write_table(table, &CSV, full, &error));
    assert_contains(error.message, "No space left");
    fclose(full);
    table_free(table);
}

static Page *sample_page(const char *id)
{
    Page *page = page_new(id);
    page_section(page, "summary", NULL);
    page_text(page, STYLE_PLAIN, "We hid the last %d moves of every level here.", 5);
    page_fact(page, (Column){"coverage", "Held", "of intervals", .kind = KIND_RATE},
              value_number(0.9));
    page_fact(page, (Column){"worst", "Worst", .kind = KIND_TEXT}, value_text(id));
    page_section(page, "errors", "Errors");
    page_table(page, ids(id, "b"));
    return page;
}

static const char PAGE_TEXT[] = "a\nWe hid the last 5 moves of every level\nhere.\n\n"
                                "Held   90.0%  of intervals\nWorst  a\n\n"
                                "Errors\nid   n\n a   1\n b  -2\n";

TEST(a_page_is_written_whole_or_by_section)
{
    Page *page = sample_page("a");
    assert_drawn(drawing_of_page(page, TEXT), PAGE_TEXT);
    OutputConfig config = {FORMAT_CSV, .sort = (char[]){"n"}};
    assert_drawn(drawing_of_page(page, config), "level,n\nb,-2\na,1\n");
    config = (OutputConfig){FORMAT_CSV, .section = (char[]){"summary"}};
    assert_drawn(drawing_of_page(page, config), "coverage,worst\n0.9,a\n");
    config.section = (char[]){"other"};
    assert_drawn(drawing_of_page(page, config), "no section 'other'; there are: summary, errors");
    char *json = drawing_of_page(page, JSON);
    assert_contains(json, "\"summary\": {\n    \"notes\": [");
    assert_contains(json, "\"coverage\": 0.9,");
    assert_contains(json, "\"errors\": {\n    \"rows\": [");
    free(json);
    page_free(page);
}

TEST(a_scrolled_page_keeps_a_tables_titles_in_sight)
{
    Page *page = sample_page("a");
    const Grid grid = grid_new(40, 3, false);
    assert_int_equal(page_draw(page, grid, (Viewport){9, .chart_lines = 10}).lines, 11);
    assert_drawn(drawing_of_grid(grid), "  id   n\n   b  -2\n\n");
    page_free(page);
}

TEST(turning_the_page_shows_a_cut_section_whole)
{
    Page *page = sample_page("a");
    Grid tall = grid_new(40, 10, false), low = grid_new(40, 3, false);
    assert_int_equal(page_draw(page, tall, (Viewport){0, .chart_lines = 10}).turn, 7);
    assert_int_equal(page_draw(page, low, (Viewport){7, .chart_lines = 10}).turn, 9);
    grid_free(&tall);
    grid_free(&low);
    page_free(page);
}

TEST(items_line_up_across_sections_and_one_can_be_selected)
{
    Page *page = page_new(NULL);
    page_item(page, (Anchor){0}, "a", STYLE_PLAIN, "leads nowhere");
    page_section(page, "more", "More");
    page_item(page, (Anchor){1, .id = 7}, "long", STYLE_PLAIN, "wraps onto a second line");
    const PageItem *first = page_find_item(page, 0);
    assert_int_equal(first->anchor.id, 7);
    assert_null(page_find_item(page, 1));
    const Grid grid = grid_new(24, 5, false);
    const PageExtent extent = page_draw(page, grid, (Viewport){.selected = first});
    assert_true(extent.selected_top == 3 && extent.selected_end == 5);
    assert_drawn(drawing_of_grid(grid),
                 "  a     leads nowhere\n\nMore\n> long  wraps onto a\n        second line\n");
    assert_drawn(drawing_of_page(page, (OutputConfig){.format = FORMAT_CSV}),
                 "note\na: leads nowhere\nlong: wraps onto a second line\n");
    page_free(page);
}

TEST(html_escapes_text_wherever_it_stands)
{
    const char *id = "<i>\"&";
    Page *pages[] = {sample_page(id), sample_page(id)};
    Chart *chart = chart_new(id, (Axis){id, .labels = &id, .label_count = 1}, (Axis){.title = id});
    chart_add(chart, (Series){SERIES_BARS, id, STYLE_DATA, 1, .y = (double[]){1}});
    chart_rule(chart, (Rule){id, .at = 0});
    page_chart(pages[1], chart);
    char *html;
    size_t length;
    FILE *stream = open_memstream(&html, &length);
    html_write(pages, COUNT_OF(pages), stream);
    fclose(stream);
    assert_contains(html, "<title>&#60;i&#62;&#34;&#38;</title>");
    assert_contains(html, "<rect ");
    assert_null(strstr(html, "<i>"));
    free(html);
    page_free(pages[0]);
    page_free(pages[1]);
}

RUN_TESTS(cmocka_unit_test(each_kind_has_a_form_for_people_and_one_for_scripts),
          cmocka_unit_test(text_stays_text_in_a_spreadsheet),
          cmocka_unit_test(no_format_passes_control_characters_on),
          cmocka_unit_test(wide_and_combining_characters_keep_columns_aligned),
          cmocka_unit_test(a_failed_write_is_an_error),
          cmocka_unit_test(a_page_is_written_whole_or_by_section),
          cmocka_unit_test(a_scrolled_page_keeps_a_tables_titles_in_sight),
          cmocka_unit_test(turning_the_page_shows_a_cut_section_whole),
          cmocka_unit_test(items_line_up_across_sections_and_one_can_be_selected),
          cmocka_unit_test(html_escapes_text_wherever_it_stands))
