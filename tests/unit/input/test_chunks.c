/* Cutting a file into chunks for several threads must change nothing. */
#include "unit/unit.h"

#include <omp.h>
#include <stdio.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/random.h"
#include "input/input.h"
#include "input/text/delimited.h"

enum { ROWS = 160000, BAD_ROW = 155555 };

static void note_field(void *field, size_t length, void *log)
{
    buffer_printf(log, "[%.*s]", (int)length, length ? (const char *)field : "");
}

static void note_row(int terminator, void *log)
{
    (void)terminator;
    buffer_printf(log, "\n");
}

static Buffer random_table(Random *random)
{
    static const char *const fields[] = {
        "",         "a",          " padded ",           "12345678",       "123456789abcdefgh",
        "5\" disk", "\"a,b\"",    "\"say \"\"hi\"\"\"", "\"two\nlines\"", " \"spaced\" ",
        "\"\"",     "\xac\xad-+", "\"x\"\",\ny\"",
    };
    Buffer text = {0};
    for (int row = 0; row < 20; row++) {
        buffer_printf(&text, "r%d", row);
        for (uint32_t left = random_below(random, 6); left > 0; left--)
            buffer_printf(&text, ",%s", fields[random_below(random, COUNT_OF(fields))]);
        buffer_printf(&text, random_below(random, 2) ? "\n" : "\r\n");
    }
    return text;
}

static void split_into(Buffer *log, const char *text, size_t length, Splitter *splitter)
{
    char *copy = NEW(char, length + 1);
    memcpy(copy, text, length);
    for (char *at = copy; at < copy + length; note_row(0, log)) {
        assert_int_equal(splitter_next(splitter, &at, copy + length), SPLIT_DONE);
        for (size_t i = 0; i < splitter->count; i++)
            buffer_printf(log, "[%s]", splitter->cells[i].text);
    }
    free(copy);
}

TEST(any_cut_gives_the_fields_that_libcsv_finds_in_the_whole)
{
    const Syntax syntax = {',', '\n'};
    Splitter *splitter = NEW(Splitter, 1);
    splitter_init(splitter, syntax);
    Random random = {1};
    for (int trial = 0; trial < 1000; trial++) {
        Buffer text = random_table(&random), expected = {0}, found = {0};
        struct csv_parser parser;
        csv_init(&parser, 0);
        csv_parse(&parser, text.bytes, text.length, note_field, note_row, &expected);
        csv_free(&parser);

        const size_t cut = delimited_whole(syntax, text.bytes, random_below(&random, text.length));
        split_into(&found, text.bytes, cut, splitter);
        split_into(&found, text.bytes + cut, text.length - cut, splitter);
        assert_string_equal(found.bytes, expected.bytes);
        buffer_free(&text);
        buffer_free(&expected);
        buffer_free(&found);
    }
    splitter_free(splitter);
    free(splitter);
}

typedef struct {
    Config config;
    Label path;
    uint64_t bad_line;
} LongFile;

/* Every seventh row has a note of two lines. Row n has the time n. */
static int write_long_file(void **state)
{
    LongFile *file = *state = NEW(LongFile, 1);
    file->path = text_label("long-file-XXXXXX");
    FILE *stream = fdopen(mkstemp(file->path.text), "w");
    fprintf(stream, "Exported today\n\nplayer,level,won,moves_used,time,note\n");
    for (int row = 0, line = 4; row < ROWS; line += 1 + (row % 7 == 0), row++) {
        if (row == BAD_ROW)
            file->bad_line = line;
        fprintf(stream, "player-%06d,%d,1,%d,%d,%s\n", row / 10, row % 10, row == BAD_ROW ? -1 : 9,
                row, row % 7 ? "nothing to say" : "\"first,\nsecond\"");
    }
    config_init(&file->config);
    list_add(&file->config.input.data, "%s", file->path.text);
    return fclose(stream);
}

static int remove_long_file(void **state)
{
    LongFile *file = *state;
    unlink(file->path.text);
    config_free(&file->config);
    free(file);
    return 0;
}

static void check_order(const Game *game)
{
    Time expected = 0;
    for (size_t i = 0; i < game->block_count; i++) {
        for (uint32_t k = 0; k < game->blocks[i].row_count; k++, expected++) {
            Row row;
            block_unpack(&game->blocks[i], k, 1, NO_ID, &row);
            expected += expected == BAD_ROW;
            assert_int_equal(row.time, expected * TIME_SECOND);
        }
    }
    assert_int_equal(expected, ROWS);
}

static void rows_and_line_numbers_do_not_depend_on_the_threads(void **state)
{
    LongFile *file = *state;
    InputConfig *config = &file->config.input;
    for (int threads = 1; threads <= 5; threads += 2) {
        omp_set_num_threads(threads);
        Game game = {0};
        InputReport report = {0};
        Error error;
        config->strict = false;
        assert_true(input_read(&config->data, config, &game, &report, NULL, &error));
        assert_true(game.block_count > 3);
        assert_int_equal(report.sources[0].rejections[0].line, file->bad_line);
        check_order(&game);

        config->strict = true;
        assert_false(input_read(&config->data, config, &game, &report, NULL, &error));
        assert_contains(error.message, text_label(":%d: moves_used", (int)file->bad_line).text);
        game_free(&game);
        input_report_free(&report);
    }
}

static void reading_reports_progress_and_can_be_cancelled(void **state)
{
    const InputConfig *config = &((LongFile *)*state)->config.input;
    Game game = {0};
    InputReport report = {0};
    Progress progress = {0};
    Error error;
    assert_true(input_read(&config->data, config, &game, &report, &progress, &error));
    assert_int_equal(progress.done, progress.total);
    progress_cancel(&progress);
    assert_false(input_read(&config->data, config, &game, &report, &progress, &error));
    assert_int_equal(error.kind, ERROR_CANCELLED);
    game_free(&game);
    input_report_free(&report);
}

RUN_TESTS(cmocka_unit_test(any_cut_gives_the_fields_that_libcsv_finds_in_the_whole),
          cmocka_unit_test_setup_teardown(rows_and_line_numbers_do_not_depend_on_the_threads,
                                          write_long_file, remove_long_file),
          cmocka_unit_test_setup_teardown(reading_reports_progress_and_can_be_cancelled,
                                          write_long_file, remove_long_file))
