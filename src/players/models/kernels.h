/* The passes over the players, which are all of a factorization machine's time. They are written
 * once, in the lanes*.h headers, and compiled for each instruction set; the processor's own is
 * chosen at run time.
 *
 * Players go through in batches of one vector's width. Their pairs are read with a lane for each
 * version, and then their small systems are solved with a lane for each player. */
#ifndef PLAYERS_MODELS_KERNELS_H
#define PLAYERS_MODELS_KERNELS_H

#include "players/models/draw.h"

/* One thread's work on some players. Start with the first three fields; release with pass_free. */
typedef struct {
    const Draw *draw; /* prepared */
    const Pairs *pairs;
    const float *features; /* a row of the prior's inputs for each player; NULL for the average */

    /* For sampling: see pass_begin. */
    Random random; /* the same for all players of a sweep; each one's number picks their draws */
    bool warming;  /* the first sweeps need only head for the posterior */

    /* Sums over the players sampled so far. */
    Columns sums;       /* by version; what they are of depends on the likelihood */
    double *steps;      /* changes in the evidence from each version to the next */
    double *population; /* as prior_observe adds them */
    double loss;

    Columns partial_sums, unpacked; /* the kernels' own */
} Pass;

/* `parameters` has a column for each of the draw's width, and a row for each of `players`. Whole
 * vectors are written, so threads must share such columns at multiples of MOST_LANES rows. */
typedef struct {
    /* Turns first guesses into the means of the posteriors. `factors`, if it has values, gets each
     * posterior's precision as triangle_factor leaves it. */
    void (*infer)(Pass *pass, const uint32_t *players, uint32_t count, Columns parameters,
                  Columns factors);

    /* Replaces each player's parameters with a new draw, and adds them to the pass's sums. */
    void (*sample)(Pass *pass, const uint32_t *players, uint32_t count, Columns parameters);

    /* The sum over the versions of weight times expected attempts. The weights are a column. */
    double (*sum_attempts)(const Draw *draw, const float *parameters, const float *weights);
} Kernels;

typedef enum { KERNELS_PORTABLE, KERNELS_AVX2, KERNELS_AVX512, KERNEL_SETS } KernelSet;

/* For scores in attempts, then for scores in log odds. */
extern const Kernels kernels_portable[2], kernels_avx2[2], kernels_avx512[2];

/* NULL if this processor lacks the set. */
const Kernels *kernels_of(KernelSet set, bool log_odds);

/* The fastest that this processor runs. */
const Kernels *kernels_best(bool log_odds);

/* Sets the pass's sums to zero, which `sample` needs first. */
void pass_begin(Pass *pass);
void pass_free(Pass *pass);

#endif
