#include "input/text/paths.h"

#include <dirent.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "data/rows/names.h"
#include "input/text/bounds.h"
#include "input/text/cell.h"

typedef struct {
    FileList *list;
    TextList *warnings;
    Names seen, tables; /* by device and inode */
    bool piped;
} Search;

static Label identity_of(const struct stat *status)
{
    return text_label("%jx:%jx", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino);
}

/* Whether it is new. */
static bool remember(Names *files, const struct stat *status)
{
    const Label identity = identity_of(status);
    const uint32_t known = files->count;
    return names_add(files, identity.text, strlen(identity.text)) == known;
}

/* What Spark, Hadoop and Redshift leave beside their shards, and what people do. */
static bool is_no_shard(const char *name)
{
    const char *dot = strrchr(name, '.');
    const Key extension = key_of(dot ? dot : ""), whole = key_of(name);
    return name[0] == '_' || name[0] == '.' || name[0] == '~' ||
           strncmp(whole.text, "readme", strlen("readme")) == 0 ||
           text_contains(name, "manifest") || text_contains(name, ".lvs") ||
           key_place(&extension, "yaml yml md html sql crc md5 sha256") >= 0;
}

/* Whether the name is that of a table, such as levels.csv, which is no telemetry. */
static bool names_table(Search *search, const char *name, const char *path)
{
    const Key stem = key_of(text_label("%.*s", (int)strcspn(name, "."), name).text);
    if (key_place(&stem, "levels players bots") < 0)
        return key_place(&stem, "truth planted") >= 0; /* what `simulate` leaves beside them */
    list_add(search->warnings, "%s was not read: give it with --%s.", path, stem.text);
    return true;
}

static int compare_entries(const struct dirent **a, const struct dirent **b)
{
    return text_compare_natural((*a)->d_name, (*b)->d_name);
}

static bool add_path(Search *search, const char *path, const char *name, int depth, Error *error);

static bool add_folder(Search *search, const char *path, int depth, Error *error)
{
    if (depth >= MAX_FOLDER_DEPTH)
        return error_set(error, ERROR_DATA, "%s: folders are nested more than %d deep", path,
                         MAX_FOLDER_DEPTH);
    struct dirent **entries;
    const int count = scandir(path, &entries, NULL, compare_entries);
    if (count < 0)
        return error_system(error, path);
    bool ok = true;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char *inner = text_format("%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/", name);
        ok = ok && (is_no_shard(name) || add_path(search, inner, name, depth + 1, error));
        free(inner);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

/* `name` is the entry in a folder; NULL for a path that the user gave. */
static bool add_path(Search *search, const char *path, const char *name, int depth, Error *error)
{
    struct stat status;
    if ((strcmp(path, "-") ? stat(path, &status) : fstat(STDIN_FILENO, &status)) != 0)
        return error_system(error, path);
    const bool regular = S_ISREG(status.st_mode), folder = S_ISDIR(status.st_mode);
    if (name && !folder &&
        (!regular || names_find(&search->tables, identity_of(&status).text) != NO_ID ||
         names_table(search, name, path)))
        return true;
    if (!remember(&search->seen, &status))
        return true;
    if (folder)
        return add_folder(search, path, depth, error);
    list_add(&search->list->files, "%s", path);
    search->list->bytes += status.st_size;
    search->piped |= !regular;
    return true;
}

/* A shell's `*` brings the marker along with the shards. */
static bool is_marker(const char *path)
{
    const char *slash = strrchr(path, '/');
    return strcmp(slash ? slash + 1 : path, "_SUCCESS") == 0;
}

static void note_table(Search *search, const char *path)
{
    struct stat status;
    if (path && stat(path, &status) == 0)
        remember(&search->tables, &status);
}

bool paths_expand(const TextList *paths, const InputConfig *config, FileList *list,
                  TextList *warnings, Error *error)
{
    Search search = {.list = list, .warnings = warnings};
    note_table(&search, config->levels);
    note_table(&search, config->players);
    for (size_t i = 0; paths != &config->bots && i < config->bots.count; i++)
        note_table(&search, config->bots.items[i]);
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++)
        ok = is_marker(paths->items[i]) || add_path(&search, paths->items[i], NULL, 0, error);
    names_free(&search.seen);
    names_free(&search.tables);
    if (search.piped)
        list->bytes = 0;
    if (ok && list->files.count == 0)
        return error_set(error, ERROR_DATA, "%s: no files of telemetry here",
                         paths->count ? paths->items[0] : "DATA");
    return ok;
}
