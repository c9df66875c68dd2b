/* What the user should know of an open game's results. */
#ifndef REPORT_GAME_WARNINGS_H
#define REPORT_GAME_WARNINGS_H

#include "engine/engine.h"

/* Adds whole sentences, about the results that are ready. */
void game_warnings(const Engine *engine, TextList *warnings);

#endif
