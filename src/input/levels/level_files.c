#include "input/levels/level_files.h"

#include <errno.h>
#include <fts.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "data/rows/names.h"
#include "input/columns/reader.h"

typedef struct {
    const InputConfig *config;
    Mapping mapping, telemetry;
    LevelFileVisitor *visitor;
    Names seen; /* by device and inode */
    int64_t found, unread;
    Error first_unread;
} Walk;

/* Telemetry, and levelscope's own results, have a level and a limit too. */
static bool is_other_table(const Walk *walk, const char *path)
{
    Reader reader;
    Error ignored;
    const bool opened = reader_open(&reader, path, walk->config, &walk->mapping, &ignored);
    bool other = false;
    for (size_t i = 0; opened && i < reader.columns.count; i++) {
        const Key key = key_of(reader.columns.items[i]);
        other |= key_place(&key, "outcome attempts newlimit delta problem") >= 0 ||
                 mapping_recognise(&walk->telemetry, reader.columns.items[i]) == ROLE_PLAYER;
    }
    reader_close(&reader);
    return other;
}

static bool may_hold_levels(const Walk *walk, const FTSENT *file)
{
    const DocumentSyntax syntax = document_syntax(file->fts_name);
    if (syntax == DOCUMENT_UNKNOWN || text_contains(file->fts_name, "levelscope"))
        return false;
    return (syntax != DOCUMENT_SHEET && !text_contains(file->fts_name, ".jsonl")) ||
           !is_other_table(walk, file->fts_path);
}

/* A plan names levels and their limits, whatever its file is called. */
static bool is_plan(const Buffer *bytes)
{
    return strstr(buffer_text(bytes), "levelscope_plan:");
}

static bool refuse_empty(const Walk *walk, const char *path, Error *error)
{
    if (walk->config->limit_key || walk->config->level_key)
        return error_set(error, ERROR_DATA,
                         "%s: no level has the keys that --limit-key and --level-key name", path);
    return error_set(error, ERROR_DATA,
                     "%s: no level was found. Name the key of the limit with --limit-key KEY, and "
                     "that of the level's id with --level-key KEY.",
                     path);
}

static bool visit_file(Walk *walk, const char *path, bool named, Error *error)
{
    Buffer bytes = {0};
    Document document = {0};
    LevelEntries entries = {0};
    bool ok = document_read_bytes(path, &bytes, error);
    const bool binary_asset =
        document_syntax(path) == DOCUMENT_YAML && strlen(buffer_text(&bytes)) < bytes.length;
    if (ok && (named || !(binary_asset || is_plan(&bytes))))
        ok = (!is_plan(&bytes) ||
              error_set(error, ERROR_USAGE, "%s is a plan: give it with --plan", path)) &&
             document_parse(&document, path, &bytes, walk->config, &walk->mapping, error) &&
             entries_find(&entries, &document, walk->config, &walk->mapping, error);
    if (!ok && !named) {
        if (!walk->unread++)
            walk->first_unread = *error;
        ok = true;
    } else if (ok && entries.count) {
        walk->found++;
        ok = walk->visitor->visit(walk->visitor, &document, &entries, error);
    } else if (ok && named) {
        ok = refuse_empty(walk, path, error);
    }
    entries_free(&entries);
    document_free(&document);
    buffer_free(&bytes);
    return ok;
}

static bool is_new(Walk *walk, const struct stat *status)
{
    const Label identity =
        text_label("%jx:%jx", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino);
    const uint32_t known = walk->seen.count;
    return names_add(&walk->seen, identity.text, strlen(identity.text)) == known;
}

/* A shell's `*` brings Unity's .meta files along with the assets. */
static bool is_hidden(const FTSENT *entry)
{
    const char *ending = strrchr(entry->fts_name, '.');
    return (entry->fts_level > FTS_ROOTLEVEL && ending && entry->fts_name[0] == '.') ||
           (ending && strcmp(ending, ".meta") == 0);
}

static bool visit_entry(Walk *walk, FTS *tree, FTSENT *entry, Error *error)
{
    const bool named = entry->fts_level == FTS_ROOTLEVEL;
    if (is_hidden(entry)) {
        fts_set(tree, entry, FTS_SKIP);
        return true;
    }
    switch (entry->fts_info) {
    case FTS_F:
        return (!named && !may_hold_levels(walk, entry)) || !is_new(walk, entry->fts_statp) ||
               visit_file(walk, entry->fts_path, named, error);
    case FTS_DEFAULT:
    case FTS_SLNONE:
        return !named ||
               error_set(error, ERROR_DATA, "%s: not a file or a folder", entry->fts_path);
    case FTS_DNR:
    case FTS_ERR:
    case FTS_NS:
        errno = entry->fts_errno;
        return error_system(error, entry->fts_path);
    default:
        return true;
    }
}

static int compare_entries(const FTSENT **a, const FTSENT **b)
{
    return text_compare_natural((*a)->fts_name, (*b)->fts_name);
}

static bool visit_path(Walk *walk, char *path, Error *error)
{
    FTS *tree = fts_open((char *[]){path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, compare_entries);
    if (!tree)
        return error_system(error, path);
    bool ok = true;
    for (FTSENT *entry; ok && (entry = fts_read(tree));)
        ok = visit_entry(walk, tree, entry, error);
    fts_close(tree);
    return ok;
}

static bool account_for_files(const Walk *walk, const char *path, TextList *warnings, Error *error)
{
    if (!walk->seen.count)
        return error_set(error, ERROR_DATA,
                         "%s: there is no level file here that ends in .json, .asset, .yaml, .csv "
                         "or .tsv. Files with other endings are read if you name each.",
                         path);
    if (!walk->found && !walk->unread)
        return refuse_empty(walk, path, error);
    if (!walk->found) {
        *error = walk->first_unread;
        return false;
    }
    if (walk->unread)
        list_add(warnings, "%s could not be read for levels. %s%s",
                 text_counted(walk->unread, "file").text, walk->unread > 1 ? "The first: " : "",
                 walk->first_unread.message);
    return true;
}

bool level_files_visit(const TextList *paths, const InputConfig *config, LevelFileVisitor *visitor,
                       TextList *warnings, Error *error)
{
    Walk walk = {.config = config, .visitor = visitor};
    bool ok = mapping_parse(&walk.mapping, FILE_LEVELS, &config->columns, error) &&
              mapping_parse(&walk.telemetry, FILE_TELEMETRY, &config->columns, error);
    if (config->level_key)
        walk.mapping.stated[ROLE_LEVEL] = config->level_key;
    for (size_t i = 0; ok && i < paths->count; i++)
        ok = visit_path(&walk, paths->items[i], error);
    ok = ok && account_for_files(&walk, paths->items[0], warnings, error);
    names_free(&walk.seen);
    return ok;
}
