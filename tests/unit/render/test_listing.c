#include "unit/unit.h"

#include "base/buffer.h"
#include "base/calendar.h"
#include "base/random.h"
#include "support/drawing.h"

static const Column COLUMNS[] = {
    {"level", "level", .kind = KIND_ID},
    {"completion_rate", "win%", .kind = KIND_RATE},
    {"label", "label", .kind = KIND_TEXT},
    {"live", "live", .kind = KIND_FLAG, .optional = true},
    {"since", "since", .kind = KIND_DATE, .optional = true},
};

static Table *levels(void)
{
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    const Value noon = value_number(calendar_date(2026, 1, 31) + TIME_DAY / 2.0);
    TABLE_ADD(table, value_text("10"), value_number(0.551), value_text("easy"), value_number(1));
    TABLE_ADD(table, value_text("9"), value_number(0.2), value_text("hard"), value_number(0), noon);
    TABLE_ADD(table, value_text("100"), VALUE_NONE, value_text("very hard"));
    TABLE_ADD(table, value_text("2"), value_number(0.2));
    return table;
}

/* The ids that are listed, or the error. */
static char *listed(const char *filter, const char *sort)
{
    Table *table = levels();
    Listing listing = listing_open(table);
    OutputConfig config = {.filter = text_copy(filter), .sort = text_copy(sort)};
    Buffer ids = {0};
    Error error;
    const bool ok = listing_query(&listing, &config, &error);
    buffer_printf(&ids, "%s", ok ? "" : error.message);
    for (size_t i = 0; ok && i < listing.count; i++)
        buffer_printf(&ids, "%s ", table_get(table, listing_row(&listing, i), 0).text);
    free(config.filter);
    free(config.sort);
    listing_close(&listing);
    table_free(table);
    return buffer_release(&ids);
}

TEST(filters_keep_the_rows_that_meet_every_term)
{
    static const char *const CASES[][2] = {
        {"completion_rate<0.3 label=hard", "9 "},
        {"completion_rate < 30%", "9 2 "},
        {"win%=55.1%", "10 "},
        {"completion_rate>=0.2 level!=9", "10 2 "},
        {"completion_rate=", "100 "},
        {"label= level=2", "2 "},
        {"label!=hard", "10 100 2 "},
        {"label~HARD", "9 100 "},
        {"label!~hard label!=", "10 "},
        {"label=easy,'very hard'", "10 100 "},
        {"level>9", "10 100 "},
        {"level=3..10", "10 9 "},
        {"live=yes", "10 "},
        {"since<=2026-01-31", "9 "},
        {" ", "10 9 100 2 "},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_drawn(listed(CASES[i][0], NULL), CASES[i][1]);
}

TEST(a_wrong_filter_says_what_to_write)
{
    static const char *const CASES[][2] = {
        {"completion<0.3", "the nearest is 'completion_rate'"},
        {"completion_rate<30", "write 30% or 0.3"},
        {"completion_rate<low", "'low' is not"},
        {"completion_rate<0,3", "without commas"},
        {"completion_rate<", "needs a value"},
        {"completion_rate~1", "needs text"},
        {"hard", "is not a term"},
        {"label='very", "not closed"},
        {"live=maybe", "yes or no"},
        {"since>soon", "is a date"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char *message = listed(CASES[i][0], NULL);
        assert_contains(message, CASES[i][1]);
        free(message);
    }
}

TEST(sorting_is_natural_and_stable_with_missing_values_last)
{
    assert_drawn(listed(NULL, "level"), "2 9 10 100 ");
    assert_drawn(listed(NULL, "completion_rate"), "9 2 10 100 ");
    assert_drawn(listed(NULL, "-completion_rate"), "10 9 2 100 ");
    assert_drawn(listed("level>2", "-label"), "100 9 10 ");
}

static Table *random_rows(size_t count)
{
    Random random = {3};
    Table *table = table_new(COLUMNS, 2);
    for (size_t row = 0; row < count; row++) {
        char id[24] = "episode";
        char *end = id + random_below(&random, 2) * strlen(id);
        for (uint32_t left = 1 + random_below(&random, 9); left > 0; left--)
            *end++ = "1239a-\xc3"[random_below(&random, 7)];
        *end = '\0';
        const double close = 1 + random_below(&random, 50) * 1e-12;
        TABLE_ADD(table, value_text(id), value_number(row % 2 ? close : random_normal(&random)));
    }
    return table;
}

TEST(the_radix_sort_agrees_with_comparison)
{
    Table *table = random_rows(20000);
    Listing listing = listing_open(table);
    for (int round = 0; round < 4; round++) {
        const size_t column = round / 2;
        listing_sort(&listing, column, round % 2);
        for (size_t i = 1; i < listing.count; i++) {
            const size_t before = listing_row(&listing, i - 1), after = listing_row(&listing, i);
            const Value a = table_get(table, before, column), b = table_get(table, after, column);
            const double order =
                column ? a.number - b.number : text_compare_natural(a.text, b.text);
            assert_true(order == 0 ? before < after : (order > 0) == listing.descending);
        }
    }
    listing_sort(&listing, LISTING_NONE, false);
    assert_int_equal(listing_position(&listing, 1234), 1234);
    listing_close(&listing);
    table_free(table);
}

TEST(a_prepared_list_answers_as_one_that_is_not)
{
    Error error;
    Table *table = random_rows(110000);
    for (size_t row = 0; row < table->row_count; row++) /* few values, and some missing */
        table->values[2 * row + 1].number = row % 7 ? (double)(row % 5) / 10 : NAN;
    Listing prepared = listing_open(table), plain = listing_open(table);
    int steps = 0;
    while (listing_prepare(&prepared))
        steps++;
    assert_true(steps > 10);
    for (size_t row = 0; row < table->row_count; row += 9999) {
        const char *id = table_get(table, row, 0).text;
        assert_int_equal(listing_find(&prepared, id), listing_find(&plain, id));
    }
    assert_true(listing_find(&prepared, "zebra") == LISTING_NONE);
    assert_true(listing_filter(&plain, "completion_rate!=0.2 level~a", &error));
    assert_true(listing_filter(&prepared, "completion_rate!=0.2 level~a", &error));
    listing_sort(&plain, 1, true);
    listing_sort(&prepared, 1, true);
    assert_true(plain.count > 1000 && plain.count < table->row_count / 2);
    assert_int_equal(prepared.count, plain.count);
    assert_memory_equal(prepared.rows, plain.rows, plain.count * sizeof *plain.rows);
    assert_near(table_get(table, plain.rows[0], 1).number, 0.4, 0);
    assert_true(isnan(table_get(table, plain.rows[plain.count - 1], 1).number));
    listing_close(&prepared);
    listing_close(&plain);
    table_free(table);
}

TEST(searching_wraps_round_and_finding_is_exact)
{
    Table *table = levels();
    Listing listing = listing_open(table);
    assert_int_equal(listing_search(&listing, "Hard", 3, false), 1);
    assert_int_equal(listing_search(&listing, "hard", 0, true), 2);
    assert_true(listing_search(&listing, "boss", 0, false) == LISTING_NONE);
    listing_sort(&listing, 0, true);
    assert_int_equal(listing_find(&listing, "10"), 1);
    assert_true(listing_find(&listing, "1") == LISTING_NONE);
    listing_close(&listing);
    table_free(table);
}

TEST(a_long_search_finds_the_last_row)
{
    Table *table = random_rows(30000);
    TABLE_ADD(table, value_text("needle"));
    Listing listing = listing_open(table);
    listing_sort(&listing, 1, false);
    assert_int_equal(listing_search(&listing, "needle", 0, false), 30000);
    listing_close(&listing);
    table_free(table);
}

static char *drawn_at(int width)
{
    Table *table = levels();
    Listing listing = listing_open(table);
    listing_sort(&listing, 0, false);
    const Grid grid = grid_new(width ? width : listing_width(&listing), 3, false);
    listing_draw(&listing, grid, 2, 3);
    listing_close(&listing);
    table_free(table);
    return drawing_of_grid(grid);
}

TEST(a_narrow_list_closes_up_and_then_drops_columns)
{
    assert_drawn(drawn_at(0),
                 "  level▲  win%  label\n     10  55.1%  easy\n>   100      -  very hard\n");
    assert_drawn(drawn_at(16), "  level▲ win%  …\n     10 55.1%\n>   100     -\n");
    for (int width = 1; width < 30; width++)
        free(drawn_at(width));
}

RUN_TESTS(cmocka_unit_test(filters_keep_the_rows_that_meet_every_term),
          cmocka_unit_test(a_wrong_filter_says_what_to_write),
          cmocka_unit_test(sorting_is_natural_and_stable_with_missing_values_last),
          cmocka_unit_test(the_radix_sort_agrees_with_comparison),
          cmocka_unit_test(a_prepared_list_answers_as_one_that_is_not),
          cmocka_unit_test(searching_wraps_round_and_finding_is_exact),
          cmocka_unit_test(a_long_search_finds_the_last_row),
          cmocka_unit_test(a_narrow_list_closes_up_and_then_drops_columns))
