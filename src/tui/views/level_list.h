/* The list of the Levels view: the table of levels, with what the screen adds to it. */
#ifndef TUI_VIEWS_LEVEL_LIST_H
#define TUI_VIEWS_LEVEL_LIST_H

#include "tui/views/slider.h"
#include "tui/widgets/browser.h"

/* Starts as {0}. Row i is the slice's live[i]. */
typedef struct {
    Browser browser;
    Sliders sliders;
    const View *view;
    Table *source;
    char (*letters)[2]; /* by A/B group: its mark */
} LevelList;

/* The first time, also takes up the config's columns, filter and order. Until a key is
 * pressed, the cursor goes to the level that most needs attention. */
void level_list_refresh(LevelList *list, View *view);

/* The version under the cursor; NO_ID if the list is empty. */
uint32_t level_list_version(const LevelList *list);

/* Moves to a version, or to the live one of its level. */
void level_list_go(LevelList *list, uint32_t version);

/* The cells that the list wants, of `room`. Until the user chooses columns, it chooses those that
 * fit. */
int level_list_fit(LevelList *list, int room);
bool level_list_write(LevelList *list, const OutputConfig *config, FILE *stream, Error *error);
void level_list_free(LevelList *list);

#endif
