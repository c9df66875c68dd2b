/* The game's own level files: JSON, Unity's YAML and sheets, named singly or by their folder. */
#ifndef INPUT_LEVELS_LEVEL_FILES_H
#define INPUT_LEVELS_LEVEL_FILES_H

#include "input/levels/entries.h"

/* Sees each file that has levels, once however many paths lead to it. */
typedef struct LevelFileVisitor {
    bool (*visit)(struct LevelFileVisitor *self, const Document *document,
                  const LevelEntries *entries, Error *error);
} LevelFileVisitor;

/* Walks folders in natural order. A file that is named must have levels. One that is only found in
 * a folder is passed over if it has none, and with a warning if it cannot be read. */
MUST_CHECK bool level_files_visit(const TextList *paths, const InputConfig *config,
                                  LevelFileVisitor *visitor, TextList *warnings, Error *error);

#endif
