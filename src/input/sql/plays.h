/* What an attempt counts as (data/counts/play.c), in SQL. */
#ifndef INPUT_SQL_PLAYS_H
#define INPUT_SQL_PLAYS_H

#include "input/sql/rows.h"

typedef struct {
    bool count_replays, count_cheats;
    const TextList *in_house; /* player ids */
} SqlCounting;

/* Starts a WITH clause that ends in `plays`: the rows of `judged` that are possible, but for those
 * of cheats and in-house players. It adds these columns:
 *   boosted, bought, limit_in_force, moves;
 *   where the table has players, won_before, and steps, the tries that the row stands for;
 *   replayed, for one that is to be left out.
 * Where sql_seeks_cheats, the step `cheats` lists them. */
void sql_add_plays(Sql *sql, const RawTable *table, const SqlCounting *counting);
bool sql_seeks_cheats(const RawTable *table, const SqlCounting *counting);

#endif
