/* Seeded random streams. Give each unit of parallel work (a player in a sweep, a tree) its own
 * stream, and the results do not depend on which thread does it. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

/* SplitMix64: Steele, Lea and Flood, "Fast Splittable Pseudorandom Number Generators". */
typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_mix(uint64_t z)
{
    z = (z ^ (z >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94d049bb133111eb);
    return z ^ (z >> 31);
}

static inline uint64_t random_bits(Random *random)
{
    random->state += UINT64_C(0x9e3779b97f4a7c15);
    return random_mix(random->state);
}

/* The stream for one unit of one round of work. */
static inline Random random_stream(uint64_t seed, uint64_t round, uint64_t unit)
{
    return (Random){random_mix(random_mix(random_mix(seed + 1) + round) + unit)};
}

/* In (0, 1): never 0 or 1. */
static inline double random_uniform(Random *random)
{
    return ((double)(random_bits(random) >> 12) + 0.5) * 0x1p-52;
}

/* In [0, bound). */
static inline uint32_t random_below(Random *random, uint32_t bound)
{
    return (uint32_t)(((random_bits(random) >> 32) * bound) >> 32);
}

double random_normal(Random *random);

/* With scale 1. */
double random_gamma(Random *random, double shape);

#endif
