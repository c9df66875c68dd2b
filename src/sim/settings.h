/* What decides a simulated game. */
#ifndef SIM_SETTINGS_H
#define SIM_SETTINGS_H

#include <stdint.h>

typedef enum {
    PLANT_NATURAL,  /* the demo: a few levels are off, and a few were re-tuned */
    PLANT_NONE,     /* every level is on target */
    PLANT_PROBLEMS, /* problems of every kind, on about one level in eight */
} Plant;

typedef struct {
    uint64_t seed;
    int player_count, level_count; /* 0 for the demo's */
    Plant plant;
} SimSettings;

#endif
