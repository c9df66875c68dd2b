/* Level ids that differ only as one id does between two exports: 12 and 012, Lvl 12 and '12, Pond
 * and pond. They may well be two levels, so they stay apart. */
#ifndef INPUT_CHECKS_TWIN_LEVELS_H
#define INPUT_CHECKS_TWIN_LEVELS_H

#include "base/list.h"
#include "data/rows/names.h"

void warn_of_twin_levels(const Names *levels, TextList *warnings);

#endif
