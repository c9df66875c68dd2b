/* Arithmetic on vectors of LANES floats, in GCC's and Clang's generic vectors. The file that
 * includes this first defines LANES and TARGET, the attribute of its instruction set, and later the
 * four functions that differ between sets. Only the kernels_*.c files do. */
#ifndef PLAYERS_MODELS_LANES_H
#define PLAYERS_MODELS_LANES_H

/* In ISO mode GCC fuses no multiplication with an addition unless it is asked to. */
#ifndef __clang__
#pragma GCC optimize("fp-contract=fast")
#endif

#include <string.h>

#include "players/models/kernels.h"

#ifndef LANES
#define LANES 4
#define TARGET hot
#endif

typedef float Floats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t Ints __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef uint32_t Bits __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

#define KERNEL static __attribute__((TARGET, unused))
#define INLINE static inline __attribute__((TARGET, always_inline))
#define UNROLL _Pragma("GCC unroll 4")
#define READ(floats) (*(const Floats *)(floats))
#define WRITE(floats) (*(Floats *)(floats))

/* Loops over the usual number of factors are compiled apart, so that their sums stay in registers.
 */
enum { USUAL_FACTORS = 2 };

/* Capped as whole numbers, which leaves the multipliers free. */
INLINE Floats lanes_of_bytes(const uint8_t *bytes, uint8_t most);
INLINE Floats lanes_min(Floats a, Floats b);
INLINE Floats lanes_sqrt(Floats x);

/* a[0] + a[1], a[2] + a[3], ..., and then the same of b. */
INLINE Floats lanes_pair_sums(Floats a, Floats b);

INLINE Floats lanes_all(float x)
{
    return x - (Floats){0};
}

/* A mask is all ones in the lanes that it holds, as comparisons give it. */
INLINE Ints lanes_first(uint32_t count)
{
    static const int32_t NUMBERS[MOST_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                8, 9, 10, 11, 12, 13, 14, 15};
    return *(const Ints *)NUMBERS < (int32_t)count;
}

INLINE Floats lanes_keep(Ints mask, Floats x)
{
    return (Floats)((Ints)x & mask);
}

INLINE Floats lanes_choose(Ints mask, Floats yes, Floats no)
{
    return (Floats)(((Ints)yes & mask) | ((Ints)no & ~mask));
}

INLINE Floats lanes_abs(Floats x)
{
    return (Floats)((Ints)x & INT32_MAX);
}

INLINE bool lanes_any(Ints mask)
{
    int32_t any = 0;
    for (int lane = 0; lane < LANES; lane++)
        any |= mask[lane];
    return any;
}

INLINE double lanes_total(Floats x)
{
    UNROLL
    for (int left = LANES; left > 1; left /= 2)
        x = lanes_pair_sums(x, x);
    return x[0];
}

/* Lane i gets the total of vectors[i]. */
KERNEL Floats lanes_totals(const Floats vectors[LANES])
{
    Floats sums[LANES / 2];
#pragma GCC unroll 8
    for (int i = 0; i < LANES / 2; i++)
        sums[i] = lanes_pair_sums(vectors[2 * i], vectors[2 * i + 1]);
    UNROLL
    for (int count = LANES / 4; count > 0; count /= 2) {
        UNROLL
        for (int i = 0; i < count; i++)
            sums[i] = lanes_pair_sums(sums[2 * i], sums[2 * i + 1]);
    }
    return sums[0];
}

/* exp(-|x|) = 2^n 2^r, with a minimax polynomial for |r| <= 1/2: within 3e-6 of its value. It stops
 * at exp(-32), well above the slow subnormal numbers. */
INLINE Floats lanes_decay(Floats x)
{
    const float rounder = 0x1.8p23F; /* adding it leaves the nearest integer in the low bits */
    const Floats size = lanes_min(lanes_abs(x), lanes_all(32));
    const Floats rounded = rounder - size * (float)M_LOG2E;
    const Floats r = (rounder - rounded) - size * (float)M_LOG2E;
    const Floats series =
        0.9999992614F +
        r * (0.6931218147F + r * (0.2402474483F + r * (0.0559178603F + r * 0.0095701019F)));
    return (Floats)((Bits)series + ((Bits)rounded << 23));
}

/* For 0 <= x <= 1, within 1e-5: Abramowitz and Stegun, 4.1.43. */
INLINE Floats lanes_rough_log_one_plus(Floats x)
{
    return x * (0.99949556F +
                x * (-0.49190896F + x * (0.28947478F + x * (-0.13606275F + x * 0.03215845F))));
}

/* The same within 3e-8, by their 4.1.44. */
INLINE Floats lanes_log_one_plus(Floats x)
{
    const Floats x2 = x * x;
    const Floats low =
        (0.9999964239F - x * 0.4998741238F) + x2 * (0.3317990258F - x * 0.2407338084F);
    const Floats high =
        (0.1676540711F - x * 0.0953293897F) + x2 * (0.0360884937F - x * 0.0064535442F);
    return x * (low + x2 * x2 * high);
}

/* Of a positive x, from its exponent and its mantissa. */
INLINE Floats lanes_log(Floats x)
{
    const Floats mantissa = (Floats)(((Ints)x & 0x007fffff) | 0x3f800000);
    return __builtin_convertvector(((Ints)x >> 23) - 127, Floats) * (float)M_LN2 +
           lanes_log_one_plus(mantissa - 1);
}

/* The finaliser of Appleby's MurmurHash3. */
INLINE Bits lanes_mix(Bits z)
{
    z = (z ^ (z >> 16)) * 0x85ebca6bU;
    z = (z ^ (z >> 13)) * 0xc2b2ae35U;
    return z ^ (z >> 16);
}

/* In (0, 1). A lane's draw depends only on the stream and on its own number. */
INLINE Floats lanes_uniform(Random *random, Bits numbers)
{
    const uint64_t key = random_bits(random);
    const Bits bits = lanes_mix(lanes_mix(numbers + (uint32_t)key) ^ (uint32_t)(key >> 32));
    return (__builtin_convertvector((Ints)(bits >> 9), Floats) + 0.5F) * 0x1p-23F;
}

/* Box and Muller's transform, with Taylor's series for the sine of an angle within pi / 2. */
KERNEL Floats lanes_normal(Random *random, Bits numbers)
{
    const Floats radius = lanes_sqrt(2 * lanes_abs(lanes_log(lanes_uniform(random, numbers))));
    const Floats a = (lanes_uniform(random, numbers) - 0.5F) * (float)M_PI, a2 = a * a;
    return radius * a *
           (1 - a2 * (1.0F / 6 - a2 * (1.0F / 120 - a2 * (1.0F / 5040 - a2 * (1.0F / 362880)))));
}

#endif
