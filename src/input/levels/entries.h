/* Which elements of a level file are levels, with their ids and their limits. */
#ifndef INPUT_LEVELS_ENTRIES_H
#define INPUT_LEVELS_ENTRIES_H

#include "input/levels/document.h"

enum { NO_ELEMENT = 0 }; /* element 0 is never a level, an id or a limit */

typedef struct {
    char *id;     /* as the telemetry's reader would spell it */
    size_t level; /* the element that holds all of the level */
    size_t key;   /* that of its id; NO_ELEMENT if the id is the level's or the file's name */
    size_t limit; /* NO_ELEMENT if it has none */
    bool by_file; /* the id comes from the file's name */
} LevelEntry;

/* Starts as {0}. */
typedef struct {
    LevelEntry *items;
    size_t count, capacity;
    Role limit_role; /* ROLE_MOVE_LIMIT or ROLE_TIME_LIMIT */
} LevelEntries;

/* Finds none in a file that is about something else. Fails, naming --limit-key or --level-key,
 * where the file can be read in two ways. The entries are to be freed even after a failure. */
MUST_CHECK bool entries_find(LevelEntries *entries, const Document *document,
                             const InputConfig *config, const Mapping *mapping, Error *error);
void entries_free(LevelEntries *entries);

/* The keys from below `top` down to an element, such as "rules.moves". The caller frees it. */
char *element_path(const Document *document, size_t top, size_t element);

/* An item of a list, or a member that a level's number names: {"7": {...}}. */
bool element_is_item(const Element *element);

/* The file's name without its folder and ending. The caller frees it. */
char *document_stem(const Document *document);

#endif
