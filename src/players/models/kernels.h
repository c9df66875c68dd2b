/* The loops that touch every pair, eight pairs at a time. They are written once and compiled for
 * each instruction set, and the processor's own is chosen at run time.
 *
 * They work on columns of floats with an element for each version, `stride` apart, and may read or
 * add zero to LANES - 1 elements past the versions that they are given. */
#ifndef PLAYERS_MODELS_KERNELS_H
#define PLAYERS_MODELS_KERNELS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LANES = 8 };

typedef struct {
    float *values;
    size_t stride;
} Columns;

/* One player's pairs on the versions from `first` on. A lane with no attempts holds no pair. */
typedef struct {
    float attempts[LANES], wins[LANES];
    uint32_t first;
} Octet;

/* The first two derivatives of an octet's log likelihood in the log odds; the second is negated. */
typedef struct {
    float slope[LANES], curvature[LANES];
} OctetFit;

/* In a `design`, column 0 is the versions' offsets and the next `width` are their loadings, so that
 * a player's score on a version is offset + loadings . parameters. */
typedef struct {
    const char *name;

    /* sums[j] += the dot product of column j and the capped cells. */
    void (*gather)(const uint8_t *cells, uint32_t length, Columns columns, int width, double *sums);

    /* Column j += weights[j] times the capped cells. */
    void (*scatter)(const uint8_t *cells, uint32_t length, Columns columns, int width,
                    const float *weights);

    /* Writes a run as octets, and returns how many. */
    size_t (*unpack)(const uint8_t *cells, uint32_t first, uint32_t length, Octet *octets);

    /* The log likelihood when scores are log odds of failing. Fills in `fits`, and adds the negated
     * Hessian in the parameters to the triangle `matrix`, and the gradient to `vector`. */
    double (*fit)(const Octet *octets, size_t count, Columns design, int width,
                  const double *parameters, OctetFit *fits, double *matrix, double *vector);

    /* Adds curvature times z z' to the first triangle of columns, and slope times z to the next. */
    void (*spread)(const Octet *octets, const OctetFit *fits, size_t count, Columns sums, int width,
                   const double *z);

    /* The sum over `count` versions of weight times expected attempts, from scores that are
     * attempts or log odds. The weights are padded with zeros. */
    double (*sum_attempts)(Columns design, uint32_t count, int width, const double *parameters,
                           const float *weights, bool log_odds);
} Kernels;

extern const Kernels kernels_portable;

/* The fastest that this processor runs. */
const Kernels *kernels_best(void);

#endif
