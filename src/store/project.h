/* The project file: a game's imports and trained models, in one SQLite file.
 *
 * A file is never changed in place. A writer builds the next one beside it and renames it, so a
 * reader needs no lock and no write access, and keeps the state that it opened for as long as it
 * likes. Opening reads only what the first screen shows. levelscope-project(5) has the format. */
#ifndef STORE_PROJECT_H
#define STORE_PROJECT_H

#include "data/counts/slice.h"
#include "store/stored_models.h"

typedef struct Project Project;

/* Whether the path names a project rather than telemetry: by its ending, or by its first bytes. */
bool project_is(const char *path);

/* Fills in two games that start as {0}; `bots` may be NULL. The game's rows stay in the file until
 * a slice or a walk needs them, and its players until project_whole_slice. Its tables may be
 * replaced before the first slice. The caller frees the games, even after a failure, and uses
 * neither after closing the project. Any threads may call the functions below at once. */
MUST_CHECK Project *project_open(const char *path, Game *game, Game *bots, Error *error);
void project_close(Project *project);

/* The stored catalogue if it fits the unit and the levels table, or else one from the rows. */
MUST_CHECK Catalogue *project_catalogue(Project *project, Unit unit, Progress *progress,
                                        Error *error);

/* The stored slice, if it is the one that is asked for; it has no pairs or lifetimes. Any other
 * comes from slice_count. */
MUST_CHECK Slice *project_slice(Project *project, const Catalogue *catalogue, const Filter *filter,
                                Progress *progress, Error *error);

/* A second reading of the stored slice, with its pairs and lifetimes. It brings in the game's
 * players and their table. */
MUST_CHECK Slice *project_whole_slice(Project *project, const Slice *stored, Error *error);

/* Whether the path now names another state of the project. One stat call. */
bool project_changed(const Project *project);
const Manifest *project_manifest(const Project *project);

/* As stored_model_read. */
MUST_CHECK bool project_model(Project *project, const Filter *filter, StoredModel *model,
                              Error *error);

/* Stores models that were trained on this open project, in the file as it now is. */
MUST_CHECK bool project_store_models(Project *project, const Filter *filter,
                                     const StoredModel *models, size_t count, Progress *progress,
                                     Error *error);

#endif
