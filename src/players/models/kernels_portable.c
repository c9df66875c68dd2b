/* The kernels for any processor: the baselines of x86-64 and arm64 have vectors of four floats. */
#include "players/models/lanes_logit.h"
#include "players/models/lanes_normal.h"

/* GCC widens a vector of bytes one by one, so each is masked where it lies, and scaled. */
INLINE Floats lanes_of_bytes(const uint8_t *bytes, uint8_t most)
{
    const int32_t low = bytes[0] | bytes[1] << 8, high = bytes[2] | bytes[3] << 8;
    const Ints placed = (Ints){low, low, high, high} & (Ints){0xff, 0xff00, 0xff, 0xff00};
    return lanes_min(__builtin_convertvector(placed, Floats) * (Floats){1, 0x1p-8F, 1, 0x1p-8F},
                     lanes_all(most));
}

INLINE Floats lanes_min(Floats a, Floats b)
{
    return lanes_choose(a < b, a, b);
}

INLINE Floats lanes_sqrt(Floats x)
{
    return (Floats){sqrtf(x[0]), sqrtf(x[1]), sqrtf(x[2]), sqrtf(x[3])};
}

INLINE Floats lanes_pair_sums(Floats a, Floats b)
{
    return (Floats){a[0], a[2], b[0], b[2]} + (Floats){a[1], a[3], b[1], b[3]};
}

const Kernels kernels_portable[2] = {{normal_infer, normal_sample, normal_sum_attempts},
                                     {logit_infer, logit_sample, logit_sum_attempts}};
