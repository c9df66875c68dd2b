/* The project file as the engine sees it. tests/cli/project.sh has what the commands promise. */
#include "unit/unit.h"

#include <stdio.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/random.h"
#include "data/versions/catalogue.h"
#include "store/archive.h"
#include "store/import.h"
#include "store/project.h"

typedef struct {
    char folder[32];
    char *project, *telemetry, *levels, *copy;
} Place;

typedef struct {
    Game game, bots;
    Project *project;
    Catalogue *catalogue;
    Slice *slice, *whole;
    Error error;
} Reading;

static void write_file(const char *path, const void *bytes, size_t length)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
}

static void import_rows(const Place *place, const char *rows)
{
    Config config;
    config_init(&config);
    char *text = text_format("player,level,outcome,moves_used,time,combo\n%s", rows);
    write_file(place->telemetry, text, strlen(text));
    list_add(&config.input.data, "%s", place->telemetry);
    list_add(&config.input.features, "combo");
    config.input.levels = text_copy(place->levels);
    ImportResult result = {0};
    Error error;
    if (!import_replace(place->project, 0, &config.input, &FILTER_DEFAULT, &result, NULL, &error))
        fail_msg("%s", error.message);
    import_result_free(&result);
    config_free(&config);
    free(text);
}

static Place make_project(void)
{
    static const char LEVELS[] = "level,move_limit,label\n1,8,easy\n2,6,hard\n";
    Place place = {.folder = "/tmp/levelscope-XXXXXX"};
    assert_non_null(mkdtemp(place.folder));
    place.project = text_format("%s/game.lvs", place.folder);
    place.telemetry = text_format("%s/attempts.csv", place.folder);
    place.levels = text_format("%s/levels.csv", place.folder);
    place.copy = text_format("%s/copy", place.folder);
    write_file(place.levels, LEVELS, strlen(LEVELS));
    import_rows(&place, "a,1,fail,8,2026-01-01 10:00:00,1\na,1,win,7,2026-01-01 10:05:00,2\n"
                        "a,2,fail,6,2026-01-01 10:09:00,3\nb,1,win,5,2026-01-02 08:00:00,4\n");
    return place;
}

static void remove_place(Place *place)
{
    char *const paths[] = {place->project, place->telemetry, place->levels, place->copy};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        unlink(paths[i]);
        free(paths[i]);
    }
    assert_int_equal(rmdir(place->folder), 0);
}

static bool start_reading(Reading *reading, const char *path)
{
    *reading = (Reading){0};
    reading->project = project_open(path, &reading->game, &reading->bots, &reading->error);
    if (reading->project)
        reading->catalogue = project_catalogue(reading->project, UNIT_AUTO, NULL, &reading->error);
    if (reading->catalogue)
        reading->slice = project_slice(reading->project, reading->catalogue, &FILTER_DEFAULT, NULL,
                                       &reading->error);
    return reading->slice;
}

static void ignore(HistoryVisitor *self, uint32_t player, const Attempt *attempts, size_t count)
{
    (void)self, (void)player, (void)attempts, (void)count;
}

/* Reads all that opening left in the file. Returns the attempts in the rows, or -1 on failure. */
static int64_t finish_reading(Reading *reading)
{
    Error *error = &reading->error;
    const Slice *whole = reading->slice;
    if (!whole->pairs.starts)
        whole = reading->whole = project_whole_slice(reading->project, whole, error);
    if (!whole || !slice_walk(reading->slice, &(HistoryVisitor){ignore}, NULL, error))
        return -1;
    Pair *history = NEW(Pair, reading->slice->version_count);
    for (uint32_t player = 0; player < reading->game.players.count; player++)
        pairs_history(&whole->pairs, player, history);
    free(history);
    Slice *anew = slice_count(reading->catalogue, &FILTER_DEFAULT, NULL, error);
    const int64_t attempts = anew ? (int64_t)anew->attempt_count : -1;
    slice_free(anew);
    return attempts;
}

static void stop_reading(Reading *reading)
{
    slice_free(reading->slice);
    slice_free(reading->whole);
    catalogue_free(reading->catalogue);
    game_free(&reading->game);
    game_free(&reading->bots);
    project_close(reading->project);
}

TEST(opening_reads_neither_rows_nor_players)
{
    Place place = make_project();
    Reading reading;
    assert_true(start_reading(&reading, place.project));
    assert_near(slice_rate(reading.slice, 0), 2.0 / 3, 1e-12);
    assert_string_equal(slice_attribute(reading.slice, 1, "label"), "hard");
    assert_true(!reading.game.block_count && !reading.game.players.count);
    reading.whole = project_whole_slice(reading.project, reading.slice, &reading.error);
    assert_non_null(reading.whole);
    assert_null(reading.slice->pairs.starts);
    assert_int_equal(pairs_observed(&reading.whole->pairs, names_find(&reading.game.players, "a")),
                     2);
    assert_int_equal(reading.game.block_count, 0);
    stop_reading(&reading);
    remove_place(&place);
}

TEST(an_open_project_keeps_its_state_through_an_import)
{
    Place place = make_project();
    Reading reading;
    assert_true(start_reading(&reading, place.project));
    assert_false(project_changed(reading.project));
    import_rows(&place, "c,1,win,3,2026-01-03 10:00:00,5\n");
    assert_true(project_changed(reading.project));
    assert_int_equal(finish_reading(&reading), 4);
    stop_reading(&reading);
    assert_true(start_reading(&reading, place.project));
    assert_int_equal(finish_reading(&reading), 5);
    stop_reading(&reading);
    remove_place(&place);
}

TEST(a_model_trained_during_an_import_is_stale_and_loses_no_rows)
{
    Place place = make_project();
    Reading reading;
    StoredModel model = {.name = "fm"};
    buffer_printf(&model.bytes, "weights");
    assert_true(start_reading(&reading, place.project));
    import_rows(&place, "c,1,win,3,2026-01-03 10:00:00,5\n");
    assert_true(
        project_store_models(reading.project, &FILTER_DEFAULT, &model, 1, NULL, &reading.error));
    stop_reading(&reading);

    assert_true(start_reading(&reading, place.project));
    assert_int_equal(finish_reading(&reading), 5);
    assert_true(project_model(reading.project, &FILTER_DEFAULT, &model, &reading.error));
    assert_true(model.stale && model.bytes.length == strlen("weights"));
    Filter later = FILTER_DEFAULT;
    later.since = calendar_date(2026, 1, 2);
    assert_true(project_model(reading.project, &later, &model, &reading.error));
    assert_int_equal(model.bytes.length, 0);
    stop_reading(&reading);
    remove_place(&place);
}

static Buffer read_file(const char *path)
{
    Buffer bytes = {0};
    char piece[4096];
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    for (size_t length; (length = fread(piece, 1, sizeof piece, file));)
        buffer_add(&bytes, piece, length);
    fclose(file);
    return bytes;
}

TEST(a_flipped_byte_is_refused_by_name_or_changes_nothing)
{
    Place place = make_project();
    Buffer bytes = read_file(place.project);
    int refused = 0;
    for (size_t at = 0; at < bytes.length; at += at < 200 ? 1 : 37) {
        Reading reading;
        bytes.bytes[at] ^= 0x11;
        write_file(place.copy, bytes.bytes, bytes.length);
        bytes.bytes[at] ^= 0x11;
        if (start_reading(&reading, place.copy)) {
            assert_near(slice_rate(reading.slice, 0), 2.0 / 3, 1e-12);
            assert_int_equal(finish_reading(&reading), 4);
        } else {
            assert_contains(reading.error.message, place.copy);
            refused++;
        }
        stop_reading(&reading);
    }
    assert_true(refused > 100);
    buffer_free(&bytes);
    remove_place(&place);
}

/* Writes the copy with one byte of a part changed, under a checksum that fits. */
static void forge(const Place *place, const Archive *archive, const char *part, Random *random)
{
    Archive forged;
    Buffer bytes = {0};
    Error error;
    write_file(place->copy, "", 0);
    assert_true(archive_get(archive, part, &bytes, &error));
    bytes.bytes[random_below(random, bytes.length)] ^= (char)(1 + random_below(random, 255));
    assert_true(archive_create(&forged, place->copy, "copy", &archive->manifest, &error) &&
                archive_copy(&forged, archive, "*", NULL, &error) &&
                archive_put_buffer(&forged, part, &bytes, &error) &&
                archive_finish(&forged, &error));
    archive_close(&forged);
}

TEST(nonsense_under_a_good_checksum_is_never_a_crash)
{
    const char *const parts[] = {"game/head",   "game/players",   "game/rows/0",
                                 "game/rows/0", "slice/versions", "slice/starts",
                                 "slice/runs",  "slice/odd",      "versions/setups"};
    Place place = make_project();
    Archive archive;
    Error error;
    Random random = random_stream(1, 0, 0);
    assert_true(archive_open(&archive, place.project, &error));
    int refused = 0;
    for (size_t round = 0; round < 600; round++) {
        Reading reading;
        forge(&place, &archive, parts[round % COUNT_OF(parts)], &random);
        if (!start_reading(&reading, place.copy) || finish_reading(&reading) < 0) {
            assert_contains(reading.error.message, "damaged");
            refused++;
        }
        stop_reading(&reading);
    }
    assert_true(refused > 100);
    archive_close(&archive);
    remove_place(&place);
}

RUN_TESTS(cmocka_unit_test(opening_reads_neither_rows_nor_players),
          cmocka_unit_test(an_open_project_keeps_its_state_through_an_import),
          cmocka_unit_test(a_model_trained_during_an_import_is_stale_and_loses_no_rows),
          cmocka_unit_test(a_flipped_byte_is_refused_by_name_or_changes_nothing),
          cmocka_unit_test(nonsense_under_a_good_checksum_is_never_a_crash))
