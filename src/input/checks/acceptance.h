/* Checks files that were read together: what to warn of, and whether to refuse them. */
#ifndef INPUT_CHECKS_ACCEPTANCE_H
#define INPUT_CHECKS_ACCEPTANCE_H

#include "data/rows/game.h"
#include "input/rows/layout.h"
#include "input/rows/source.h"

/* Both fail if the config names a column that none of the files has. */
MUST_CHECK bool accept_names(const ReadingRules *rules, const Source *sources, size_t count,
                             const TextList *table_columns, TextList *warnings, Error *error);
MUST_CHECK bool accept_features(const ReadingRules *rules, const Source *sources, size_t count,
                                TextList *warnings, Error *error);

/* Fails if too many rows were set aside, or none was kept. */
MUST_CHECK bool accept_rows(const ReadingRules *rules, const Source *sources, size_t count,
                            TextList *warnings, Error *error);

/* Says that numbers such as 1,234 were read as thousands by custom alone, if any were. */
void warn_of_thousands(const char *path, const Rejection *presumed, TextList *warnings);

/* Says so if a table has none of the ids that were played, or two levels' ids are nearly alike. */
void warn_of_unmatched_tables(const Game *game, TextList *warnings);

#endif
