/* The kernels for AVX-512. */
#ifdef __x86_64__
#define LANES 16
#define TARGET target("avx512f,avx512dq,fma")
#include "players/models/lanes_logit.h"
#include "players/models/lanes_normal.h"

#include <immintrin.h>

INLINE Floats lanes_of_bytes(const uint8_t *bytes, uint8_t most)
{
    const __m512i whole = _mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)bytes));
    return _mm512_cvtepi32_ps(_mm512_min_epi32(whole, _mm512_set1_epi32(most)));
}

INLINE Floats lanes_min(Floats a, Floats b)
{
    return _mm512_min_ps(a, b);
}

INLINE Floats lanes_sqrt(Floats x)
{
    return _mm512_sqrt_ps(x);
}

INLINE Floats lanes_pair_sums(Floats a, Floats b)
{
    const Ints even = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    return _mm512_permutex2var_ps(a, (__m512i)even, b) +
           _mm512_permutex2var_ps(a, (__m512i)(even + 1), b);
}

const Kernels kernels_avx512[2] = {{normal_infer, normal_sample, normal_sum_attempts},
                                   {logit_infer, logit_sample, logit_sum_attempts}};
#else
#include "players/models/kernels.h" /* ISO C has no empty files */
#endif
