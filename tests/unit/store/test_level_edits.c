/* Level files of every shape are written twice from one seed, with a plan's old limits and with its
 * new ones. Applying the plan must turn the first into the second, and its reverse must turn it
 * back, byte for byte. */
#include "unit/unit.h"

#include <stdio.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/random.h"
#include "input/levels/document.h"
#include "store/level_edits.h"

enum { LEVELS = 6, ROUNDS = 160 };

typedef enum { ONE_JSON_EACH, ONE_JSON, UNITY, SHEET, SHAPES } FileShape;

typedef struct {
    Random random;
    Buffer text;
    const char *line_end;
} Writer;

#define PICK(writer, ...)                                                                          \
    ((const char *[]){                                                                             \
        __VA_ARGS__}[random_below(&(writer)->random, COUNT_OF(((const char *[]){__VA_ARGS__})))])

static const char *any_title(Writer *writer)
{
    return PICK(writer, "Forêt 20", "第20关 🍬", "moves 20", "plain", "Größe\u2028 25");
}

static void begin_file(Writer *writer)
{
    buffer_free(&writer->text);
    writer->line_end = PICK(writer, "\n", "\r\n");
    buffer_printf(&writer->text, "%s", PICK(writer, "", "\xef\xbb\xbf"));
}

static void add_limit(Writer *writer, int limit, bool may_pad)
{
    const char *quote = PICK(writer, "", "", "\"");
    const char *padding = PICK(writer, "", "", "", "0");
    buffer_printf(&writer->text, "%s%0*d%s%s", quote, may_pad && *padding ? 4 : 0, limit,
                  PICK(writer, "", "", ".0"), quote);
}

static void add_json_level(Writer *writer, int level, int limit, bool own_file)
{
    const char *gap = PICK(writer, "", " ", "\t", writer->line_end);
    buffer_printf(&writer->text, "{%s\"name\":%s\"%s \\\"moves\\\": 20 \\ud83c\\udf6c\",%s", gap,
                  gap, any_title(writer), gap);
    buffer_printf(&writer->text, "\"bonus\": [{\"id\": 2, \"moves\": %d}], \"%s\":%s", level,
                  own_file ? "move_count" : "moves", gap);
    add_limit(writer, limit, false);
    buffer_printf(&writer->text, "%s,\"%s\": %d%s}", gap, own_file ? "level_number" : "level",
                  level, PICK(writer, "", ", /* \"moves\": 1 */"));
}

static void add_asset(Writer *writer, int level, int limit)
{
    const char *end = writer->line_end;
    buffer_printf(&writer->text,
                  "%%YAML 1.1%s%%TAG !u! tag:unity3d.com,2011:%s--- !u!114 &11400000%s"
                  "MonoBehaviour:%s  m_Script: {fileID: 11500000, type: 3}%s",
                  end, end, end, end, end);
    buffer_printf(&writer->text, "  title: %s%s  levelIndex: %d%s", any_title(writer), end,
                  level - 1, end);
    const bool nested = random_below(&writer->random, 2);
    if (nested)
        buffer_printf(&writer->text, "  rules:%s  ", end);
    buffer_printf(&writer->text, "  movesLimit: ");
    add_limit(writer, limit, true);
    buffer_printf(&writer->text, "%s%s", PICK(writer, "", " # was 20"), end);
    if (random_below(&writer->random, 2))
        buffer_printf(&writer->text, "--- !u!4 &7 stripped%sTransform:%s  x: 20", end, end);
}

static void add_sheet(Writer *writer, const int *limits)
{
    const char *mark = PICK(writer, ",", "\t", ";"), *end = writer->line_end;
    buffer_printf(&writer->text, "title%sLevel%sMove limit%sice", mark, mark, mark);
    for (int level = 1; level <= LEVELS; level++) {
        const char *within = PICK(writer, "", mark, "\"\"", end);
        buffer_printf(&writer->text, "%s\"%s%s 20\"%s", end, any_title(writer), within, mark);
        buffer_printf(&writer->text, "%s%d%s", PICK(writer, "", "Level "), level, mark);
        buffer_printf(&writer->text, "%s", PICK(writer, "", " "));
        add_limit(writer, limits[level - 1], true);
        buffer_printf(&writer->text, "%s20", mark);
    }
    buffer_printf(&writer->text, "%s", PICK(writer, "", end));
}

static Label path_of(FileShape shape, int file)
{
    static const char *const ENDINGS[] = {"json", "json", "asset", "csv"};
    return shape == ONE_JSON || shape == SHEET ? text_label("levels.%s", ENDINGS[shape])
                                               : text_label("Level_%02d.%s", file, ENDINGS[shape]);
}

static Buffer file_text(uint64_t seed, FileShape shape, int file, const int *limits)
{
    Writer writer = {.random = random_stream(seed, 0, file)};
    begin_file(&writer);
    if (shape == ONE_JSON_EACH)
        add_json_level(&writer, file, limits[file - 1], true);
    if (shape == UNITY)
        add_asset(&writer, file, limits[file - 1]);
    if (shape == SHEET)
        add_sheet(&writer, limits);
    for (int level = 1; shape == ONE_JSON && level <= LEVELS; level++) {
        buffer_printf(&writer.text, "%s", level == 1 ? "{\"moves\": 20, \"levels\": [" : ",");
        add_json_level(&writer, level, limits[level - 1], false);
        buffer_printf(&writer.text, "%s", level == LEVELS ? "]}" : "");
    }
    return writer.text;
}

static int file_count(FileShape shape)
{
    return shape == ONE_JSON || shape == SHEET ? 1 : LEVELS;
}

static void apply(const int *from, const int *to)
{
    Change changes[LEVELS];
    Label ids[LEVELS];
    Plan plan = {.changes = changes};
    for (int i = 0; i < LEVELS; i++) {
        ids[i] = text_label("%d", i + 1);
        if (from[i] != to[i])
            changes[plan.count++] =
                (Change){.level = ids[i].text, .old_limit = from[i], .new_limit = to[i]};
    }
    TextList paths = {0};
    list_add(&paths, ".");
    LevelEdits edits = {0};
    Error error = {0};
    if (!level_edits_find(&edits, &plan, &paths, &(InputConfig){0}, &error) ||
        level_edits_faults(&edits) || edits.warnings.count || !level_edits_write(&edits, &error))
        fail_msg("not applied: %s", edits.warnings.count ? edits.warnings.items[0] : error.message);
    level_edits_free(&edits);
    list_free(&paths);
}

static void check_files(uint64_t seed, FileShape shape, const int *limits)
{
    for (int file = 1; file <= file_count(shape); file++) {
        Buffer expected = file_text(seed, shape, file, limits), found = {0};
        Error error;
        assert_true(document_read_bytes(path_of(shape, file).text, &found, &error));
        assert_string_equal(found.bytes, expected.bytes);
        buffer_free(&expected);
        buffer_free(&found);
    }
}

static void try_seed(uint64_t seed, FileShape shape)
{
    Random random = random_stream(seed, 0, 0);
    int before[LEVELS], after[LEVELS];
    for (int i = 0; i < LEVELS; i++) {
        before[i] = 1 + (int)random_below(&random, 120);
        after[i] = random_below(&random, 3) ? before[i] : 1 + (int)random_below(&random, 120);
    }
    for (int file = 1; file <= file_count(shape); file++) {
        Buffer text = file_text(seed, shape, file, before);
        FILE *stream = fopen(path_of(shape, file).text, "we");
        assert_true(stream && fputs(text.bytes, stream) >= 0 && fclose(stream) == 0);
        buffer_free(&text);
    }
    for (int again = 0; again < 2; again++) {
        apply(before, after);
        check_files(seed, shape, after);
    }
    apply(after, before);
    check_files(seed, shape, before);
    for (int file = 1; file <= file_count(shape); file++)
        unlink(path_of(shape, file).text);
}

TEST(a_plan_changes_only_digits_and_its_reverse_restores_every_byte)
{
    char folder[] = "/tmp/levelscope-test-XXXXXX";
    assert_true(mkdtemp(folder) && chdir(folder) == 0);
    for (uint64_t seed = 0; seed < ROUNDS; seed++)
        try_seed(seed, seed % SHAPES);
    assert_int_equal(rmdir(folder), 0);
}

RUN_TESTS(cmocka_unit_test(a_plan_changes_only_digits_and_its_reverse_restores_every_byte))
