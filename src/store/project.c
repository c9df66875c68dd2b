#include "store/project.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/output.h"
#include "store/stored_catalogue.h"
#include "store/stored_game.h"
#include "store/stored_slice.h"

struct Project {
    GameLoader loader;
    Archive archive;
    struct stat file;
    Game *game;
    pthread_mutex_t players_lock, rows_lock; /* rows_lock is taken first */
    bool has_players, has_rows;
};

bool project_is(const char *path)
{
    static const char MAGIC[] = "SQLite format 3", APPLICATION[] = "LvSc";
    enum { APPLICATION_AT = 68 };
    const char *ending = strrchr(path, '.');
    struct stat file;
    if (stat(path, &file) == 0 && !S_ISREG(file.st_mode))
        return false;
    if (ending && strcmp(ending, ".lvs") == 0)
        return true;
    char head[APPLICATION_AT + sizeof APPLICATION - 1];
    FILE *stream = fopen(path, "rbe");
    const bool read = stream && fread(head, sizeof head, 1, stream) == 1;
    if (stream)
        fclose(stream);
    return read && memcmp(head, MAGIC, sizeof MAGIC) == 0 &&
           memcmp(head + APPLICATION_AT, APPLICATION, sizeof APPLICATION - 1) == 0;
}

static bool load_players(Project *project, Error *error)
{
    pthread_mutex_lock(&project->players_lock);
    if (!project->has_players)
        project->has_players =
            stored_game_read_players(&project->archive, GAME_PARTS, project->game, error);
    const bool ok = project->has_players;
    pthread_mutex_unlock(&project->players_lock);
    return ok;
}

static bool load_rows(GameLoader *loader, Progress *progress, Error *error)
{
    Project *project = (Project *)loader;
    pthread_mutex_lock(&project->rows_lock);
    if (!project->has_rows)
        project->has_rows =
            load_players(project, error) &&
            stored_game_read_rows(&project->archive, GAME_PARTS, project->game, progress, error);
    const bool ok = project->has_rows;
    pthread_mutex_unlock(&project->rows_lock);
    return ok;
}

Project *project_open(const char *path, Game *game, Game *bots, Error *error)
{
    Project *project = NEW(Project, 1);
    project->loader.load = load_rows;
    project->game = game;
    pthread_mutex_init(&project->players_lock, NULL);
    pthread_mutex_init(&project->rows_lock, NULL);
    const Archive *archive = &project->archive;
    if ((stat(path, &project->file) == 0 || error_system(error, path)) &&
        archive_open(&project->archive, path, error) &&
        stored_game_read_head(archive, GAME_PARTS, game, error) &&
        (!bots || stored_game_read(archive, BOTS_PARTS, bots, NULL, error))) {
        game->loader = &project->loader;
        return project;
    }
    project_close(project);
    return NULL;
}

void project_close(Project *project)
{
    if (!project)
        return;
    archive_close(&project->archive);
    pthread_mutex_destroy(&project->players_lock);
    pthread_mutex_destroy(&project->rows_lock);
    free(project);
}

Catalogue *project_catalogue(Project *project, Unit unit, Progress *progress, Error *error)
{
    Catalogue *catalogue;
    if (!stored_catalogue_read(&project->archive, project->game, unit, &catalogue, error))
        return NULL;
    return catalogue ? catalogue : catalogue_build(project->game, unit, progress, error);
}

Slice *project_slice(Project *project, const Catalogue *catalogue, const Filter *filter,
                     Progress *progress, Error *error)
{
    bool fits;
    pthread_mutex_lock(&project->players_lock);
    const bool ok = stored_slice_fits(&project->archive, project->game, filter, &fits, error);
    pthread_mutex_unlock(&project->players_lock);
    if (!ok)
        return NULL;
    return fits ? stored_slice_read(&project->archive, catalogue, filter, error)
                : slice_count(catalogue, filter, progress, error);
}

Slice *project_whole_slice(Project *project, const Slice *stored, Error *error)
{
    const Archive *archive = &project->archive;
    Slice *slice = stored_slice_read(archive, stored->catalogue, &stored->filter, error);
    if (slice && load_players(project, error) && stored_slice_read_players(archive, slice, error))
        return slice;
    slice_free(slice);
    return NULL;
}

bool project_changed(const Project *project)
{
    const struct stat *then = &project->file;
    struct stat now;
    return stat(project->archive.name, &now) == 0 &&
           (now.st_ino != then->st_ino || now.st_size != then->st_size ||
            now.st_mtim.tv_sec != then->st_mtim.tv_sec ||
            now.st_mtim.tv_nsec != then->st_mtim.tv_nsec);
}

const Manifest *project_manifest(const Project *project)
{
    return &project->archive.manifest;
}

bool project_model(Project *project, const Filter *filter, StoredModel *model, Error *error)
{
    return stored_model_read(&project->archive, filter, model, error);
}

bool project_store_models(Project *project, const Filter *filter, const StoredModel *models,
                          size_t count, Progress *progress, Error *error)
{
    const char *path = project->archive.name;
    Output output;
    Archive current = {0}, next = {0};
    bool ok =
        output_take_turn(&output, path, progress, error) && archive_open(&current, path, error) &&
        (manifest_holds(&current.manifest, project->archive.revision) ||
         error_set(error, ERROR_DATA, "%s: an import was removed meanwhile: train again", path)) &&
        archive_create(&next, output.staged, path, &current.manifest, error);
    progress_begin(progress, "Writing the project", current.size);
    ok = ok && archive_need_format(&next, current.format, error) &&
         archive_copy(&next, &current, "*", progress, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = stored_model_write(&next, filter, &models[i], project->archive.revision, error);
    ok = ok && archive_finish(&next, error) && output_commit(&output, error);
    archive_close(&next);
    archive_close(&current);
    output_abandon(&output);
    return ok;
}
