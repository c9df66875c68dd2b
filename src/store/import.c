/* A change reads the whole project, alters it in memory and writes a new one. So the result of any
 * series of imports and removals is that of reading the remaining files together. */
#include "store/import.h"

#include <string.h>

#include "base/memory.h"
#include "base/output.h"
#include "data/rows/in_house.h"
#include "input/checks/missing_roles.h"
#include "store/stored_catalogue.h"
#include "store/stored_game.h"
#include "store/stored_models.h"
#include "store/stored_slice.h"
#include "store/stored_table.h"

typedef struct {
    Output output;
    Archive old, next;
    Manifest *manifest; /* the old archive's, as it is changed */
    Game game, bots;
    Game tables; /* holds just the tables that are being imported */
    uint32_t first_new_import;
    Progress *progress;
} Edit;

static bool is_table(ImportKind kind)
{
    return kind == IMPORT_LEVELS || kind == IMPORT_PLAYERS;
}

static Attributes *table_of(Game *game, ImportKind kind)
{
    return kind == IMPORT_LEVELS ? &game->level_table : &game->player_table;
}

static Game *game_of(Edit *edit, ImportKind kind)
{
    return kind == IMPORT_BOTS ? &edit->bots : &edit->game;
}

static bool edit_begin(Edit *edit, const char *path, Progress *progress, Error *error)
{
    *edit = (Edit){.manifest = &edit->old.manifest, .progress = progress};
    const bool ok = output_take_turn(&edit->output, path, progress, error) &&
                    (!edit->output.replaces ||
                     (archive_open(&edit->old, path, error) &&
                      stored_game_read(&edit->old, GAME_PARTS, &edit->game, progress, error) &&
                      stored_game_read(&edit->old, BOTS_PARTS, &edit->bots, progress, error)));
    edit->first_new_import = edit->manifest->last_import + 1;
    return ok;
}

static void edit_end(Edit *edit)
{
    archive_close(&edit->next);
    archive_close(&edit->old);
    output_abandon(&edit->output);
    game_free(&edit->game);
    game_free(&edit->bots);
    game_free(&edit->tables);
}

/* Carries an imported table into the next archive, and lays it over the earlier ones. */
static bool carry_table(Edit *edit, const Holding *holding, Error *error)
{
    const Label part = text_label("table/%u", holding->file);
    Buffer bytes = {0};
    if (holding->import >= edit->first_new_import)
        codec_put_table(&bytes, table_of(&edit->tables, holding->kind));
    else if (!archive_get(&edit->old, part.text, &bytes, error))
        return false;
    Attributes table = {0};
    Cursor in = {bytes.bytes, bytes.length, false};
    codec_get_table(&in, &table);
    const bool ok = archive_put(&edit->next, part.text, bytes.bytes, bytes.length, error) &&
                    archive_decoded(&edit->old, part.text, &bytes, &in, error);
    if (holding->kind == IMPORT_LEVELS)
        attributes_respell(&table, &edit->game.levels);
    if (ok)
        attributes_merge(table_of(&edit->game, holding->kind), &table);
    buffer_free(&bytes);
    attributes_free(&table);
    return ok;
}

static bool carry_tables(Edit *edit, Error *error)
{
    attributes_free(&edit->game.level_table);
    attributes_free(&edit->game.player_table);
    for (size_t i = 0; i < edit->manifest->count; i++)
        if (is_table(edit->manifest->holdings[i].kind) &&
            !carry_table(edit, &edit->manifest->holdings[i], error))
            return false;
    return true;
}

static bool write_slice(Edit *edit, const Filter *given, ImportResult *result, Error *error)
{
    Filter filter = FILTER_DEFAULT;
    filter.unit = given->unit;
    filter.count_quits = given->count_quits;
    filter.count_replays = given->count_replays;
    filter.count_cheats = given->count_cheats;
    filter.count_outdated = given->count_outdated;
    filter.churn_days = given->churn_days;
    Slice *slice = slice_build(&edit->game, &filter, edit->progress, error);
    progress_begin(edit->progress, "Writing the project",
                   edit->game.row_count + edit->bots.row_count);
    /* A summary is counted as quickly as it would be read back. */
    const bool ok =
        slice && (slice->has.summary ||
                  (stored_catalogue_write(&edit->next, slice->catalogue, filter.unit, error) &&
                   stored_slice_write(&edit->next, slice, error)));
    if (ok && result->add_caveats)
        result->add_caveats(slice, &result->input.warnings);
    slice_free(slice);
    return ok;
}

static bool edit_commit(Edit *edit, const Filter *filter, ImportResult *result, Error *error)
{
    Archive *next = &edit->next;
    return archive_create(next, edit->output.staged, edit->output.name, edit->manifest, error) &&
           carry_tables(edit, error) && write_slice(edit, filter, result, error) &&
           stored_game_write(next, GAME_PARTS, &edit->game, edit->progress, error) &&
           stored_game_write(next, BOTS_PARTS, &edit->bots, edit->progress, error) &&
           (!edit->output.replaces || stored_models_carry(next, &edit->old, edit->manifest,
                                                          &result->dropped_models, error)) &&
           archive_finish(next, error) && output_commit(&edit->output, error);
}

static Holding new_holding(const Edit *edit, ImportKind kind, char *path)
{
    return (Holding){.import = edit->manifest->last_import + 1,
                     .kind = kind,
                     .imported = calendar_now(),
                     .first_time = TIME_NONE,
                     .last_time = TIME_NONE,
                     .path = path};
}

static Holding hold_source(const Edit *edit, const Game *game, ImportKind kind,
                           const Source *source)
{
    Holding holding = new_holding(edit, kind, source->path);
    holding.file = source->file;
    holding.fingerprint = source->checksum;
    holding.rows = source->kept;
    for (size_t i = 0; i < game->block_count; i++)
        if (game->blocks[i].origin.file == source->file) {
            holding.first_time = time_earlier(holding.first_time, game->blocks[i].time_low);
            holding.last_time = time_later(holding.last_time, game->blocks[i].time_high);
        }
    return holding;
}

static void warn_of_known(TextList *warnings, const char *path, size_t others)
{
    if (others)
        list_add(warnings, "%s and %s are already in the project, and count once.", path,
                 text_counted((int64_t)others, "other file").text);
    else
        list_add(warnings, "%s is already in the project, and counts once.", path);
    text_clean(warnings->items[warnings->count - 1]);
}

/* Makes one import of the sources from `first` on, unless the project has them all. */
static void hold_sources(Edit *edit, ImportKind kind, InputReport *report, size_t first)
{
    Game *game = game_of(edit, kind);
    Manifest *manifest = edit->manifest;
    const uint32_t import = manifest->last_import + 1;
    size_t known_count = 0, example = 0;
    bool any_new = false;
    for (size_t i = first; i < report->count; i++) {
        const Source *source = &report->sources[i];
        const Holding *known = manifest_find(manifest, kind, source->checksum.text);
        if (!source->kept || (known && known->import == import))
            continue;
        Holding holding = hold_source(edit, game, kind, source);
        if (known) {
            game_drop_file(game, source->file);
            holding.file = known->file;
            holding.rows = known->rows;
            example = known_count++ ? example : i;
        }
        any_new |= !known;
        manifest_add(manifest, holding);
    }
    if (known_count) {
        warn_of_known(&report->warnings, report->sources[example].path, known_count - 1);
        game_finish(game);
    }
    if (any_new)
        manifest->last_import = import;
    else
        manifest_remove(manifest, import);
}

static bool add_rows(Edit *edit, ImportKind kind, const InputConfig *config, InputReport *report,
                     Error *error)
{
    Game *game = game_of(edit, kind);
    const size_t first = report->count;
    game->origin = (Origin){edit->manifest->last_file, edit->manifest->last_import + 1};
    if (kind == IMPORT_BOTS
            ? !input_read_bots(config, game, report, edit->progress, error)
            : !input_read(&config->data, config, game, report, edit->progress, error))
        return false;
    game->simulated |= config->simulated;
    edit->manifest->last_file = game->origin.file;
    hold_sources(edit, kind, report, first);
    missing_roles_in_import(game, game->origin.import, &report->warnings);
    return true;
}

/* Makes an import of a table, unless the latest of its kind is the same. */
static void hold_table(Edit *edit, ImportKind kind, char *path)
{
    Manifest *manifest = edit->manifest;
    const Attributes *table = table_of(&edit->tables, kind);
    Buffer bytes = {0};
    codec_put_table(&bytes, table);
    const size_t length = bytes.length;
    Holding holding = new_holding(edit, kind, path);
    holding.fingerprint = text_label("%08x-%zx", codec_fingerprint(&bytes), length);
    holding.rows = table->ids.count;
    size_t after = manifest->count;
    while (after && manifest->holdings[after - 1].kind != kind)
        after--;
    if (after &&
        strcmp(manifest->holdings[after - 1].fingerprint.text, holding.fingerprint.text) == 0)
        return;
    holding.file = ++manifest->last_file;
    manifest->last_import++;
    manifest_add(manifest, holding);
}

/* Drops the rows that no import holds any longer. */
static void drop_unheld(Game *game, const Manifest *manifest)
{
    for (size_t i = 0; i < game->block_count;) {
        Origin *origin = &game->blocks[i].origin;
        const Holding *holding = manifest_find_file(manifest, origin->file);
        if (holding) {
            origin->import = holding->import;
            i++;
        } else {
            game_drop_file(game, origin->file);
        }
    }
    game_finish(game);
}

static bool remove_import(Edit *edit, uint32_t import, Error *error)
{
    const char *path = edit->output.name;
    if (!edit->output.replaces)
        return error_set(error, ERROR_DATA, "%s: there is no such project", path);
    if (!manifest_remove(edit->manifest, import))
        return error_set(error, ERROR_USAGE, "%s has no import %u; --list shows its imports", path,
                         import);
    drop_unheld(&edit->game, edit->manifest);
    drop_unheld(&edit->bots, edit->manifest);
    return true;
}

bool import_replace(const char *path, uint32_t old, const InputConfig *config, const Filter *filter,
                    ImportResult *result, Progress *progress, Error *error)
{
    Edit edit;
    InputReport *report = &result->input;
    bool ok = edit_begin(&edit, path, progress, error) &&
              (!old || remove_import(&edit, old, error)) &&
              input_read_tables(config, &edit.tables, report, error) &&
              (!config->data.count || add_rows(&edit, IMPORT_TELEMETRY, config, report, error)) &&
              (!config->bots.count || add_rows(&edit, IMPORT_BOTS, config, report, error));
    if (ok && config->levels)
        hold_table(&edit, IMPORT_LEVELS, config->levels);
    in_house_name(&edit.game, &config->in_house);
    if (ok && config->players)
        hold_table(&edit, IMPORT_PLAYERS, config->players);
    if (ok && (old || edit.manifest->last_import >= edit.first_new_import))
        ok = edit_commit(&edit, filter, result, error);
    for (size_t i = 0; ok && i < edit.manifest->count; i++)
        if (edit.manifest->holdings[i].import >= edit.first_new_import)
            manifest_add(&result->added, edit.manifest->holdings[i]);
    edit_end(&edit);
    return ok;
}

void import_result_free(ImportResult *result)
{
    manifest_free(&result->added);
    input_report_free(&result->input);
}
