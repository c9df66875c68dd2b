/* One draw from a factorization machine's posterior: the versions' parameters, and the population
 * of the players. A player's score on a version is
 *
 *     version's w + player's w + version's v . player's v  [+ progress * player's drift]
 *
 * which is linear in either side's parameters once the other's are given. */
#ifndef PLAYERS_MODELS_DRAW_H
#define PLAYERS_MODELS_DRAW_H

#include "players/models/prior.h"

enum {
    MOST_LANES = 16, /* floats in the widest vector */
    MAX_EVIDENCE = TRIANGLE(MAX_WIDTH) + MAX_WIDTH,
};

/* Columns of floats, `stride` apart. A vector may be read, or have zeros added, from any row on. */
typedef struct {
    float *values;
    size_t stride;
} Columns;

/* Of zeros. Release the values with free(). */
Columns columns_new(int count, uint32_t rows);

static inline float *columns_at(Columns columns, int column)
{
    return columns.values + (size_t)column * columns.stride;
}

static inline Columns columns_from(Columns columns, int first)
{
    return (Columns){columns_at(columns, first), columns.stride};
}

typedef struct {
    int factors;
    int width;      /* of a player: 1 + factors, and one more with drift */
    uint32_t count; /* of versions */
    Columns design; /* w, 1, each factor, and last the progress with drift or else the weight */
    Prior players;
    double noise; /* times a version's weight, the precision of a target around its score */

    /* What Likelihood.prepare derives from the design, if anything. */
    double *prefix;
    Columns weighted;
} Draw;

Draw draw_new(int factors, bool drift, uint32_t versions, int player_inputs);
Draw draw_copy(const Draw *draw); /* not prepared */
void draw_free(Draw *draw);

static inline float *draw_column(const Draw *draw, int column)
{
    return columns_at(draw->design, column);
}

static inline int draw_column_count(const Draw *draw)
{
    return 3 + draw->factors;
}

/* What the pairs say of one version's parameters, as in a Belief: a triangle, then a vector. */
static inline int draw_evidence_size(const Draw *draw)
{
    return TRIANGLE(1 + draw->factors) + 1 + draw->factors;
}

/* Only without drift. They start as 1. */
static inline float *draw_weights(const Draw *draw)
{
    return draw_column(draw, 2 + draw->factors);
}

/* NULL without drift. */
float *draw_progress(const Draw *draw);

/* A version's own 1 + factors parameters: w, then v. */
void draw_get_version(const Draw *draw, uint32_t version, double *parameters);
void draw_set_version(Draw *draw, uint32_t version, const double *parameters);

/* Writes the `width` numbers that multiply a player's parameters, and returns the version's w. */
static inline double draw_loadings(const Draw *draw, uint32_t version, double *loadings)
{
    for (int j = 0; j < draw->width; j++)
        loadings[j] = draw_column(draw, 1 + j)[version];
    return draw_column(draw, 0)[version];
}

/* The numbers that multiply a version's parameters: 1, then the player's v. */
static inline void draw_player_loadings(const Draw *draw, const double *player, double *loadings)
{
    loadings[0] = 1;
    for (int f = 1; f <= draw->factors; f++)
        loadings[f] = player[f];
}

#endif
