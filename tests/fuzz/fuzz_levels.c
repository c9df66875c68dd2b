/* Any bytes as a level file of each syntax: read as a levels table, and given a plan. */
#include "fuzz/fuzz.h"

#include "base/memory.h"
#include "input/input.h"
#include "render/diff.h"
#include "store/level_edits.h"

static void read_as_table(char *path)
{
    Game game = {0};
    InputReport report = {0};
    Error error = {0};
    if (!input_read_tables(&(InputConfig){.levels = path}, &game, &report, &error))
        fuzz_check_refusal(&error);
    input_report_free(&report);
    game_free(&game);
}

/* Only the digits of the one limit may differ. */
static void check_edit(const EditedFile *file)
{
    size_t differences = 0;
    REQUIRE(file->before.length == file->after.length);
    for (size_t i = 0; i < file->before.length; i++)
        if (file->before.bytes[i] != file->after.bytes[i]) {
            REQUIRE(file->before.bytes[i] == '0' && file->after.bytes[i] == '3');
            differences++;
        }
    REQUIRE(differences == (file->before.length > 0));
    FILE *sink = fopen("/dev/null", "we");
    REQUIRE(sink);
    for (int for_person = 0; for_person < 2; for_person++)
        diff_write(file->path, buffer_text(&file->before), buffer_text(&file->after), for_person,
                   sink);
    fclose(sink);
}

static void apply_plan(char *path)
{
    Change change = {.level = (char[]){"7"}, .old_limit = 20, .new_limit = 23};
    const Plan plan = {.changes = &change, .count = 1};
    LevelEdits edits = {0};
    Error error = {0};
    if (!level_edits_find(&edits, &plan, &(TextList){.items = &path, .count = 1}, &(InputConfig){0},
                          &error))
        fuzz_check_refusal(&error);
    else if (!level_edits_faults(&edits))
        check_edit(&edits.files[0]);
    level_edits_free(&edits);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const ENDINGS[] = {"json", "asset", "csv"};
    const Label written = fuzz_file(data, size);
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        Label path = text_label("level_7-%s.%s", written.text, ENDINGS[i]);
        REQUIRE(link(written.text, path.text) == 0);
        read_as_table(path.text);
        apply_plan(path.text);
        unlink(path.text);
    }
    unlink(written.text);
    return 0;
}
