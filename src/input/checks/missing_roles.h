/* Warns when part of the data lacks a role that the rest has, and so is counted differently. */
#ifndef INPUT_CHECKS_MISSING_ROLES_H
#define INPUT_CHECKS_MISSING_ROLES_H

#include "data/rows/game.h"
#include "input/rows/layout.h"
#include "input/rows/source.h"

/* Among files that were read together. */
void missing_roles_in_files(const ReadingRules *rules, const Source *sources, size_t count,
                            TextList *warnings);

/* Between the attempts of one import and those that a project held before it. */
void missing_roles_in_import(const Game *game, uint32_t import, TextList *warnings);

#endif
