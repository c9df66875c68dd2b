/* Any bytes as telemetry, on through the slice and the starter config. */
#include "fuzz/fuzz.h"

#include "config/file.h"
#include "input/checks/audit.h"
#include "input/starter.h"

static void check_game(const Game *game, const Source *source)
{
    REQUIRE(game->row_count == source->kept && source->kept > 0);
    Error error = {0};
    Slice *slice = slice_build(game, &FILTER_DEFAULT, NULL, &error);
    if (!slice) {
        fuzz_check_refusal(&error);
        return;
    }
    for (uint32_t version = 0; version < slice->version_count; version++) {
        const Histogram *moves = &slice->versions[version].moves;
        REQUIRE(moves->win_count >= 0 && moves->win_count <= moves->attempt_count);
    }
    TextList findings = {0};
    audit_findings(slice, &findings);
    list_free(&findings);
    slice_free(slice);
}

/* Whatever the columns are called, the config that names them can be read back. */
static void check_starter(const InputConfig *input, const InputReport *report, const Error *failure)
{
    char *yaml = starter_config(input, report, failure);
    FILE *stream = fmemopen(yaml, strlen(yaml), "r");
    Config config;
    config_init(&config);
    Error error;
    REQUIRE(config_read(&config, stream, "starter", &error));
    config_free(&config);
    fclose(stream);
    free(yaml);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Label path = fuzz_file(data, size);
    InputConfig config = {0};
    list_add(&config.data, "%s", path.text);
    Game game = {0};
    InputReport report = {0};
    Error error = {0};
    const bool ok = input_read(&config.data, &config, &game, &report, NULL, &error);
    if (ok)
        check_game(&game, &report.sources[0]);
    else
        fuzz_check_refusal(&error);
    if (report.count)
        check_starter(&config, &report, ok ? NULL : &error);
    input_report_free(&report);
    game_free(&game);
    list_free(&config.data);
    unlink(path.text);
    return 0;
}
