/* How well a sampler fitted its pairs after each sweep, and whether that had settled. */
#ifndef PLAYERS_MODELS_TRACE_H
#define PLAYERS_MODELS_TRACE_H

#include <stdint.h>

typedef struct {
    double *values;
    uint32_t count;
    uint32_t burn_in; /* the first so many sweeps are not used for predictions */
} Trace;

typedef enum { TRACE_TOO_SHORT, TRACE_MOVING, TRACE_SETTLED } TraceState;

typedef struct {
    TraceState state;
    double r_hat; /* between the halves of the sweeps that are used; NaN if too short */
} Convergence;

Convergence trace_convergence(const Trace *trace);

#endif
