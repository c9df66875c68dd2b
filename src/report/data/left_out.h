/* The attempts that a slice keeps out of its rates: replays, cheats, in-house players, and those
 * from before a game-wide step. */
#ifndef REPORT_DATA_LEFT_OUT_H
#define REPORT_DATA_LEFT_OUT_H

#include "data/counts/slice.h"
#include "render/page.h"

/* Sentences about what is enough to change a rate. */
void left_out_warn(const Slice *slice, TextList *warnings);

/* A fact for each kind that the slice has, in the page's current section. */
void left_out_facts(const Slice *slice, Page *page);

/* Of a version's attempts since the step, aided or not. NaN if replays cannot be told. */
double left_out_replay_share(const Slice *slice, const Version *version);

#endif
