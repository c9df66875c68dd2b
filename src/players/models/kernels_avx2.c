/* The kernels for AVX2. */
#ifdef __x86_64__
#define LANES 8
#define TARGET target("avx2,fma")
#include "players/models/lanes_logit.h"
#include "players/models/lanes_normal.h"

#include <immintrin.h>

INLINE Floats lanes_of_bytes(const uint8_t *bytes, uint8_t most)
{
    const __m256i whole = _mm256_cvtepu8_epi32(_mm_loadu_si64(bytes));
    return _mm256_cvtepi32_ps(_mm256_min_epi32(whole, _mm256_set1_epi32(most)));
}

INLINE Floats lanes_min(Floats a, Floats b)
{
    return _mm256_min_ps(a, b);
}

INLINE Floats lanes_sqrt(Floats x)
{
    return _mm256_sqrt_ps(x);
}

INLINE Floats lanes_pair_sums(Floats a, Floats b)
{
    return (Floats)_mm256_permute4x64_pd((__m256d)_mm256_hadd_ps(a, b), _MM_SHUFFLE(3, 1, 2, 0));
}

const Kernels kernels_avx2[2] = {{normal_infer, normal_sample, normal_sum_attempts},
                                 {logit_infer, logit_sample, logit_sum_attempts}};
#else
#include "players/models/kernels.h" /* ISO C has no empty files */
#endif
