/* The demo game's levels as their designer meant them, and what went wrong with some. */
#ifndef SIM_LEVELS_H
#define SIM_LEVELS_H

#include "data/rows/game.h"
#include "sim/board.h"
#include "sim/settings.h"

typedef enum {
    FAULT_NONE,
    FAULT_TOO_HARD,
    FAULT_TOO_EASY,
    FAULT_SPIKE,
    FAULT_RUN,
    FAULT_CHURN,
    FAULT_BOOSTERS,
    FAULT_BOUGHT,
    FAULT_LUCK,
    FAULT_DRIFT,
    FAULT_COUNT,
} Fault;

typedef struct {
    Recipe recipe;
    int colours;
    const char *label;
    double target; /* NaN if the designer set none */
    double aim;    /* the completion rate that its limit is tuned to */
    Fault fault;
    bool released;
    int limit;
    int retuned_by, retuned_on; /* moves that it gained, and on which day after the launch */
    int b_bonus;                /* moves that group b has more */
} SimLevel;

/* All but their limits. The caller frees them. */
SimLevel *sim_design_levels(const SimSettings *settings);

/* As `levelscope problems` names them. */
const char *sim_fault_name(Fault fault);
void sim_describe_levels(const SimLevel *levels, int count, Attributes *table);

#endif
