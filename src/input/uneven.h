/* Warns when part of the data lacks a role that the rest has, and so is counted differently. */
#ifndef INPUT_UNEVEN_H
#define INPUT_UNEVEN_H

#include "data/game.h"
#include "input/layout.h"
#include "input/source.h"

/* Among files that were read together. */
void uneven_files(const ReadingRules *rules, const Source *sources, size_t count,
                  TextList *warnings);

/* Between the attempts of one import and those that a project held before it. */
void uneven_import(const Game *game, uint32_t import, TextList *warnings);

#endif
