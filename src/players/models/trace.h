/* How well a sampler fitted its pairs after each sweep, and whether that had settled. */
#ifndef PLAYERS_MODELS_TRACE_H
#define PLAYERS_MODELS_TRACE_H

#include <stdint.h>

typedef struct {
    double *values;
    uint32_t count;
    uint32_t burn_in;    /* the first so many sweeps are not used for predictions */
    const char *measure; /* for an axis, such as "training log loss" */
} Trace;

typedef enum { TRACE_TOO_SHORT, TRACE_MOVING, TRACE_SETTLED } TraceVerdict;

typedef struct {
    TraceVerdict verdict;
    double r_hat;     /* between the halves of the sweeps that are used; NaN if too short */
    const char *text; /* the verdict as a sentence for a designer */
} Convergence;

Convergence trace_convergence(const Trace *trace);

#endif
