/* Games played with no limit, and the completion rates that follow from them. */
#ifndef SIM_PLAYTEST_H
#define SIM_PLAYTEST_H

#include "base/progress.h"
#include "sim/players.h"
#include "sim/streams.h"

enum { PLAYTEST_MOVES = 160 }; /* where a playtest gives up */

typedef struct {
    int games;                                   /* of each grade */
    uint16_t won_by[GRADES][PLAYTEST_MOVES + 1]; /* games won within so many moves */
    uint16_t lost_at[PLAYTEST_MOVES + 1];
} Playtest;

/* One for each level, for the caller to free. Stops short when cancelled. */
Playtest *playtest_levels(const SimSettings *settings, const SimLevel *levels, Stream stream,
                          int games, Progress *progress);

/* Adds a level's games as counted rows. */
void playtest_rows(const Playtest *playtest, int level, Batch *batch);

enum { PANEL_SIZE = 1024 };

/* A sample of the players, followed from level to level by their expected progress. */
typedef struct {
    const SimSettings *settings;
    const SimLevel *levels;
    int level;
    struct Panellist {
        SimPlayer player;
        Manner manner;
        double presence, day;
    } members[PANEL_SIZE];
} Panel;

/* At the first level. The caller frees it. */
Panel *panel_new(const SimSettings *settings, const SimLevel *levels);

/* Wins per unaided attempt on the panel's level, within so many useful taps. Weak players make more
 * attempts. */
double panel_rate(const Panel *panel, const Playtest *playtest, double taps);

/* Plays the level at its limit, and moves on to the next. */
void panel_advance(Panel *panel, const Playtest *playtest);

#endif
