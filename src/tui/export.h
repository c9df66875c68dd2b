/* Writes the view, or the plan, to a file whose name gives the format. */
#ifndef TUI_EXPORT_H
#define TUI_EXPORT_H

#include "tui/widgets/view.h"

/* For ACTION_EXPORT and ACTION_EXPORT_PLAN. A file that exists is replaced only when the user
 * says so. */
void export_ask(Screen *screen, Action action);
bool export_answer(Screen *screen, Answer answer, Error *error);

#endif
