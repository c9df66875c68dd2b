/* The order of one player's rows, and the attempts that two files share. */
#ifndef DATA_ROWS_CHRONOLOGY_H
#define DATA_ROWS_CHRONOLOGY_H

#include "data/rows/history.h"

/* Puts the rows in order of time and drops the shared ones. Returns how many are left. The Rows
 * must lie in one array, in the order in which they were logged. */
size_t chronology_settle(Logged *rows, size_t count, Doubts *doubts);

#endif
