#include "input/input.h"

#include <inttypes.h>

#include "base/memory.h"
#include "input/checks/acceptance.h"
#include "input/checks/two_meanings.h"
#include "input/pipeline.h"
#include "input/rows/notation.h"
#include "input/text/paths.h"

static const char *syntax_name(Syntax syntax)
{
    switch (syntax.separator) {
    case '\0':
        return "JSON Lines";
    case ',':
        return "commas";
    case '\t':
        return "tabs";
    case ';':
        return "semicolons";
    case '|':
        return "pipes";
    default:
        return "delimited";
    }
}

static Source *add_source(InputReport *report, const Reader *reader)
{
    RESERVE(report->sources, report->capacity, report->count + 1);
    Source *source = &report->sources[report->count++];
    *source = (Source){.path = text_copy(reader->name), .syntax = "empty"};
    for (Role role = 0; role < ROLE_NONE; role++)
        source->roles[role] = NO_COLUMN;
    return source;
}

typedef struct {
    ReadingRules rules;
    FileList list;
    Game *game;
    Names checksums;
    InputReport *report;
    Progress *progress;
} Scan;

/* A name may be meant for a table, or for the playtests, which are read last. */
static bool check_names(const Scan *scan, Error *error)
{
    InputReport *report = scan->report;
    const bool last = scan->rules.mapping.kind == FILE_BOTS || !scan->rules.config->bots.count;
    const bool telemetry = report->sources[0].kind == FILE_TELEMETRY;
    return accept_features(&scan->rules, report->sources, report->count, &report->warnings,
                           error) &&
           (!last || !telemetry ||
            accept_names(&scan->rules, report->sources, report->count, &report->table_columns,
                         &report->warnings, error));
}

static bool read_rows(const Scan *scan, Reader *reader, Source *source, Error *error)
{
    const InputConfig own_terms = {.time_format = (char[]){"%s"},
                                   .decimal = DECIMAL_POINT,
                                   .strict = scan->rules.config->strict};
    ReadingRules own_rules = {.config = &own_terms, .mapping.kind = FILE_TELEMETRY};
    const char *version = scan->rules.mapping.stated[ROLE_VERSION];
    own_rules.mapping.stated[ROLE_VERSION] = version && !*version ? "" : NULL;
    source->reduced = columns_find(&reader->columns, REDUCED_MARK) != NO_COLUMN;
    source->lost_share = source->reduced ? notation_first_number(reader, REDUCED_LOSS) : 0;
    const double cheats = source->reduced ? notation_first_number(reader, REDUCED_CHEATS) : 0;
    if (cheats >= 1 && cheats <= MAX_COUNT)
        list_add(&scan->report->warnings,
                 "The warehouse set aside %s whose wins are impossibly quick on level after level; "
                 "'levelscope sql --count-cheats' keeps them.",
                 text_counted((int64_t)cheats, "player").text);
    Layout layout;
    bool ok = layout_build(&layout, source->reduced ? &own_rules : &scan->rules, reader, error);
    for (size_t i = 0; i < reader->columns.count; i++)
        list_add(&source->columns, "%s", reader->columns.items[i]);
    source->syntax = syntax_name(reader->syntax);
    source->shape = layout.shape;
    memcpy(source->roles, layout.roles, sizeof source->roles);
    /* With one file, a mistyped name can be told before it is read. */
    if (scan->list.files.count == 1 && (ok || error->kind == ERROR_DATA))
        ok = check_names(scan, error) && ok;
    ok = ok && pipeline_run(reader, &layout, scan->game, source, scan->progress, error);
    if (ok && source->shape == SHAPE_SUMMARY && !scan->rules.config->levels)
        summary_offer_as_table(source, scan->game->levels.count, &scan->report->warnings);
    layout_free(&layout);
    return ok;
}

static void drop_if_copy(Scan *scan, const Source *source)
{
    const uint32_t known = scan->checksums.count;
    const char *checksum = source->checksum.text;
    if (!source->kept || names_add(&scan->checksums, checksum, strlen(checksum)) == known)
        return;
    game_drop_file(scan->game, source->file);
    list_add(&scan->report->warnings, "%s is a copy of an earlier file, and counts once.",
             source->path);
}

static bool read_file(Scan *scan, const char *path, Error *error)
{
    Reader reader;
    bool ok = reader_open(&reader, path, scan->rules.config, &scan->rules.mapping, error);
    if (ok) {
        Source *source = add_source(scan->report, &reader);
        source->kind = scan->rules.mapping.kind;
        source->file = ++scan->game->origin.file;
        if (scan->list.files.count == 1 && !scan->game->origin.import) /* nothing to be a copy of */
            stream_drop_checksum(reader.stream);
        if (reader.lost_line)
            list_add(&scan->report->warnings,
                     "%s:%" PRIu64 ": what is above the header on line %" PRIu64 " was not read.",
                     reader.name, reader.lost_line, reader.lines_read);
        ok = !reader.columns.count || read_rows(scan, &reader, source, error);
        source->checksum = stream_checksum(reader.stream);
        drop_if_copy(scan, source);
    }
    reader_close(&reader);
    return ok;
}

static bool name_features(ReadingRules *rules, TextList *known, Error *error)
{
    for (size_t i = 0; i < rules->feature_count; i++) {
        const char *name = rules->config->features.items[i];
        const int place = columns_find(known, name);
        rules->feature_ids[i] = (uint8_t)(place == NO_COLUMN ? known->count : (size_t)place);
        if (place == NO_COLUMN)
            list_add(known, "%s", name);
    }
    return known->count <= MAX_FEATURES ||
           error_set(error, ERROR_USAGE, "a game can have at most %d features", MAX_FEATURES);
}

static bool scan_files(Scan *scan, const TextList *paths, const InputConfig *config, FileKind kind,
                       Error *error)
{
    InputReport *report = scan->report;
    const size_t first = report->count;
    bool ok = rules_parse(&scan->rules, config, kind, error) &&
              name_features(&scan->rules, &scan->game->features, error) &&
              paths_expand(paths, config, &scan->list, &report->warnings, error);
    const size_t count = scan->list.files.count;
    progress_begin(scan->progress, "Reading", scan->list.bytes);
    for (size_t i = 0; ok && i < count; i++)
        ok = read_file(scan, scan->list.files.items[i], error);
    ok =
        ok && check_names(scan, error) &&
        accept_rows(&scan->rules, report->sources + first, count, &report->warnings, error) &&
        two_meanings_check(&scan->rules.mapping, scan->game, report->sources + first, count, error);
    if (ok) {
        game_finish(scan->game);
        warn_of_unmatched_tables(scan->game, &report->warnings);
    }
    names_free(&scan->checksums);
    list_free(&scan->list.files);
    rules_free(&scan->rules);
    return ok;
}

bool input_read(const TextList *paths, const InputConfig *config, Game *game, InputReport *report,
                Progress *progress, Error *error)
{
    Scan scan = {.game = game, .report = report, .progress = progress};
    return scan_files(&scan, paths, config, FILE_TELEMETRY, error);
}

bool input_read_bots(const InputConfig *config, Game *game, InputReport *report, Progress *progress,
                     Error *error)
{
    Scan scan = {.game = game, .report = report, .progress = progress};
    return scan_files(&scan, &config->bots, config, FILE_BOTS, error);
}

void input_report_free(InputReport *report)
{
    for (size_t i = 0; i < report->count; i++)
        source_free(&report->sources[i]);
    free(report->sources);
    list_free(&report->table_columns);
    list_free(&report->warnings);
    *report = (InputReport){0};
}
