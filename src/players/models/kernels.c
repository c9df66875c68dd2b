#include "players/models/kernels.h"

#include "players/models/prior.h"

/* GCC's and Clang's generic vectors, with no demand on alignment. They pass by pointer, since by
 * value their ABI depends on the instruction set. They are never compared, since GCC does that lane
 * by lane where registers are narrower: a sign bit, shifted across the lane, is the mask. */
typedef float Floats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t Ints __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 4")
#define READ(floats) (*(const Floats *)(floats))
#define WRITE(floats) (*(Floats *)(floats))
#define COLUMN(columns, j, first) ((columns).values + (size_t)(j) * (columns).stride + (first))

/* Loops of this constant length are unrolled, and their sums stay in registers. */
enum { USUAL_FACTORS = 2, GROUP = 1 + USUAL_FACTORS };

static const Ints LANE = {0, 1, 2, 3, 4, 5, 6, 7};

INLINE double total(const Floats *lanes)
{
    const Floats x = *lanes;
    return ((x[0] + x[4]) + (x[2] + x[6])) + ((x[1] + x[5]) + (x[3] + x[7]));
}

INLINE void hold_below(Ints *x, int32_t limit)
{
    const Ints excess = *x - limit;
    *x = limit + (excess & (excess >> 31));
}

/* Zero past the `left` cells that remain. */
INLINE void read_cells(const uint8_t *c, uint32_t left, Ints *cells)
{
    *cells = (Ints){c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7]};
    if (left < LANES)
        *cells &= (LANE - (int32_t)left) >> 31;
}

INLINE void read_targets(const uint8_t *cells, uint32_t left, Floats *targets)
{
    Ints attempts;
    read_cells(cells, left, &attempts);
    hold_below(&attempts, ATTEMPTS_CAP);
    *targets = __builtin_convertvector(attempts, Floats);
}

INLINE void gather_group(const uint8_t *cells, uint32_t length, Columns columns, int width,
                         double *sums)
{
    Floats lanes[GROUP] = {{0}}, targets;
    for (uint32_t i = 0; i < length; i += LANES) {
        read_targets(cells + i, length - i, &targets);
        UNROLL
        for (int j = 0; j < width; j++)
            lanes[j] += targets * READ(COLUMN(columns, j, i));
    }
    UNROLL
    for (int j = 0; j < width; j++)
        sums[j] += total(&lanes[j]);
}

INLINE void gather(const uint8_t *cells, uint32_t length, Columns columns, int width, double *sums)
{
    int j = 0;
    for (; j + GROUP <= width; j += GROUP, columns.values += GROUP * columns.stride)
        gather_group(cells, length, columns, GROUP, sums + j);
    for (; j < width; j++, columns.values += columns.stride)
        gather_group(cells, length, columns, 1, sums + j);
}

INLINE void scatter_group(const uint8_t *cells, uint32_t length, Columns columns, int width,
                          const float *weights)
{
    Floats lanes[GROUP] = {{0}}, targets;
    UNROLL
    for (int j = 0; j < width; j++)
        lanes[j] += weights[j];
    for (uint32_t i = 0; i < length; i += LANES) {
        read_targets(cells + i, length - i, &targets);
        UNROLL
        for (int j = 0; j < width; j++)
            WRITE(COLUMN(columns, j, i)) += targets * lanes[j];
    }
}

INLINE void scatter(const uint8_t *cells, uint32_t length, Columns columns, int width,
                    const float *weights)
{
    int j = 0;
    for (; j + GROUP <= width; j += GROUP, columns.values += GROUP * columns.stride)
        scatter_group(cells, length, columns, GROUP, weights + j);
    for (; j < width; j++, columns.values += columns.stride)
        scatter_group(cells, length, columns, 1, weights + j);
}

INLINE size_t unpack(const uint8_t *cells, uint32_t first, uint32_t length, Octet *octets)
{
    Octet *octet = octets;
    for (uint32_t i = 0; i < length; i += LANES, octet++) {
        Ints attempts;
        read_cells(cells + i, length - i, &attempts);
        WRITE(octet->attempts) = __builtin_convertvector(attempts, Floats);
        hold_below(&attempts, 1);
        WRITE(octet->wins) = __builtin_convertvector(attempts, Floats);
        octet->first = first + i;
    }
    return (size_t)(octet - octets);
}

INLINE void read_scores(Columns design, uint32_t first, int width, const float *parameters,
                        Floats *scores)
{
    Floats sum = READ(COLUMN(design, 0, first));
    UNROLL
    for (int j = 0; j < width; j++)
        sum += parameters[j] * READ(COLUMN(design, 1 + j, first));
    *scores = sum;
}

/* exp(-|x|) = 2^n exp(r), with Taylor's series for |r| <= log(2) / 2: within 4e-6 of its value. */
INLINE void decay(const Floats *x, Floats *result)
{
    const int32_t bits_of_32 = 0x42000000; /* positive floats sort as their bits do */
    const float rounder = 0x1.8p23F; /* adding it leaves the nearest integer in the low bits */
    Ints size = (Ints)*x & INT32_MAX;
    hold_below(&size, bits_of_32);
    const Floats rounded = rounder - (Floats)size * (float)M_LOG2E;
    const Floats r = (rounder - rounded) * (float)M_LN2 - (Floats)size, r2 = r * r;
    const Floats series =
        (1 + r) + r2 * ((1.0F / 2 + r * (1.0F / 6)) + r2 * (1.0F / 24 + r * (1.0F / 120)));
    *result = series * (Floats)((((Ints)rounded + 127) & 0xff) << 23);
}

/* For 0 <= e <= 1, within 3e-8: Abramowitz and Stegun, 4.1.44. */
INLINE void log_one_plus(const Floats *e, Floats *result)
{
    const Floats x = *e, x2 = x * x, x4 = x2 * x2;
    const Floats low =
        (0.9999964239F - x * 0.4998741238F) + x2 * (0.3317990258F - x * 0.2407338084F);
    const Floats high =
        (0.1676540711F - x * 0.0953293897F) + x2 * (0.0360884937F - x * 0.0064535442F);
    *result = x * (low + x4 * high);
}

/* The fit comes in holding the scores and e = exp(-|score|). The likelier outcome has chance
 * 1 / (1 + e), and the other, a surprise, has e / (1 + e). */
INLINE void fit_octet(const Octet *octet, OctetFit *fit, Floats *loss)
{
    const Floats attempts = READ(octet->attempts), wins = READ(octet->wins);
    const Floats scores = READ(fit->slope), e = READ(fit->curvature);
    const Ints easy = (Ints)scores >> 31;
    const Floats surprises = (Floats)(((Ints)(attempts - wins) & easy) | ((Ints)wins & ~easy));
    const Floats likelier = 1 / (1 + e), expected = attempts * e * likelier;
    Floats logarithm;
    log_one_plus(&e, &logarithm);
    WRITE(fit->slope) = (Floats)((Ints)(expected - surprises) ^ (easy & INT32_MIN));
    WRITE(fit->curvature) = expected * likelier;
    *loss += attempts * logarithm + surprises * (Floats)((Ints)scores & INT32_MAX);
}

/* Short loops, one after another: in one long loop the processor waits on each chain of results. */
INLINE double fit_octets(const Octet *octets, size_t count, Columns design, int width,
                         const double *parameters, OctetFit *fits)
{
    float narrow[MAX_WIDTH];
    Floats loss = {0};
    for (int j = 0; j < width; j++)
        narrow[j] = (float)parameters[j];
    for (size_t b = 0; b < count; b++)
        read_scores(design, octets[b].first, width, narrow, &WRITE(fits[b].slope));
    for (size_t b = 0; b < count; b++)
        decay(&READ(fits[b].slope), &WRITE(fits[b].curvature));
    for (size_t b = 0; b < count; b++)
        fit_octet(&octets[b], &fits[b], &loss);
    return -total(&loss);
}

INLINE double fit_width(const Octet *octets, size_t count, Columns design, int width,
                        const double *parameters, OctetFit *fits, double *matrix, double *vector)
{
    const double log_likelihood = fit_octets(octets, count, design, width, parameters, fits);
    UNROLL
    for (int i = 0; i < width; i++) {
        Floats gradient = {0}, row[MAX_WIDTH];
        UNROLL
        for (int j = 0; j <= i; j++)
            row[j] = gradient;
        for (size_t b = 0; b < count; b++) {
            const Floats loading = READ(COLUMN(design, 1 + i, octets[b].first));
            const Floats weighted = READ(fits[b].curvature) * loading;
            gradient += READ(fits[b].slope) * loading;
            UNROLL
            for (int j = 0; j <= i; j++)
                row[j] += weighted * READ(COLUMN(design, 1 + j, octets[b].first));
        }
        vector[i] += total(&gradient);
        UNROLL
        for (int j = 0; j <= i; j++)
            matrix[TRIANGLE(i) + j] += total(&row[j]);
    }
    return log_likelihood;
}

INLINE double fit(const Octet *octets, size_t count, Columns design, int width,
                  const double *parameters, OctetFit *fits, double *matrix, double *vector)
{
    if (width == GROUP + 1)
        return fit_width(octets, count, design, GROUP + 1, parameters, fits, matrix, vector);
    return fit_width(octets, count, design, width, parameters, fits, matrix, vector);
}

INLINE void spread_width(const Octet *octets, const OctetFit *fits, size_t count, Columns sums,
                         int width, const double *z)
{
    float narrow[MAX_WIDTH];
    for (int j = 0; j < width; j++)
        narrow[j] = (float)z[j];
    for (size_t b = 0; b < count; b++) {
        const Floats slope = READ(fits[b].slope), curvature = READ(fits[b].curvature);
        const uint32_t first = octets[b].first;
        UNROLL
        for (int i = 0; i < width; i++) {
            const Floats weighted = curvature * narrow[i];
            WRITE(COLUMN(sums, TRIANGLE(width) + i, first)) += slope * narrow[i];
            UNROLL
            for (int j = 0; j <= i; j++)
                WRITE(COLUMN(sums, TRIANGLE(i) + j, first)) += weighted * narrow[j];
        }
    }
}

INLINE void spread(const Octet *octets, const OctetFit *fits, size_t count, Columns sums, int width,
                   const double *z)
{
    if (width == GROUP)
        spread_width(octets, fits, count, sums, GROUP, z);
    else
        spread_width(octets, fits, count, sums, width, z);
}

/* 1 + q + ... + q^(cap - 1), where q is the chance of failing, as a product. */
INLINE void attempts_from_odds(Floats *scores)
{
    _Static_assert(ATTEMPTS_CAP == 30, "the sum below has 2 * 3 * 5 terms");
    const Ints easy = (Ints)*scores >> 31;
    Floats e;
    decay(scores, &e);
    const Floats likelier = 1 / (1 + e);
    const Floats q = (Floats)(((Ints)(e * likelier) & easy) | ((Ints)likelier & ~easy));
    const Floats q2 = q * q, q6 = q2 * q2 * q2;
    *scores = (1 + q) * (1 + q2 * (1 + q2)) * (1 + q6 * (1 + q6 * (1 + q6 * (1 + q6))));
}

INLINE double sum_attempts(Columns design, uint32_t count, int width, const double *parameters,
                           const float *weights, bool log_odds)
{
    float narrow[MAX_WIDTH];
    Floats sum = {0}, scores;
    for (int j = 0; j < width; j++)
        narrow[j] = (float)parameters[j];
    for (uint32_t i = 0; i < count; i += LANES) {
        read_scores(design, i, width, narrow, &scores);
        if (log_odds)
            attempts_from_odds(&scores);
        const Floats failures = scores - 1;
        sum += READ(weights + i) * (1 + (Floats)((Ints)failures & ~((Ints)failures >> 31)));
    }
    return total(&sum);
}

/* Compiles the loops above under a function attribute. */
#define DEFINE_KERNELS(set, attribute)                                                             \
    __attribute__((attribute)) static void gather_##set(const uint8_t *cells, uint32_t length,     \
                                                        Columns columns, int width, double *sums)  \
    {                                                                                              \
        gather(cells, length, columns, width, sums);                                               \
    }                                                                                              \
    __attribute__((attribute)) static void scatter_##set(                                          \
        const uint8_t *cells, uint32_t length, Columns columns, int width, const float *weights)   \
    {                                                                                              \
        scatter(cells, length, columns, width, weights);                                           \
    }                                                                                              \
    __attribute__((attribute)) static size_t unpack_##set(const uint8_t *cells, uint32_t first,    \
                                                          uint32_t length, Octet *octets)          \
    {                                                                                              \
        return unpack(cells, first, length, octets);                                               \
    }                                                                                              \
    __attribute__((attribute)) static double fit_##set(                                            \
        const Octet *octets, size_t count, Columns design, int width, const double *parameters,    \
        OctetFit *fits, double *matrix, double *vector)                                            \
    {                                                                                              \
        return fit(octets, count, design, width, parameters, fits, matrix, vector);                \
    }                                                                                              \
    __attribute__((attribute)) static void spread_##set(const Octet *octets, const OctetFit *fits, \
                                                        size_t count, Columns sums, int width,     \
                                                        const double *z)                           \
    {                                                                                              \
        spread(octets, fits, count, sums, width, z);                                               \
    }                                                                                              \
    __attribute__((attribute)) static double sum_attempts_##set(                                   \
        Columns design, uint32_t count, int width, const double *parameters, const float *weights, \
        bool log_odds)                                                                             \
    {                                                                                              \
        return sum_attempts(design, count, width, parameters, weights, log_odds);                  \
    }                                                                                              \
    const Kernels kernels_##set = {#set,      gather_##set, scatter_##set,     unpack_##set,       \
                                   fit_##set, spread_##set, sum_attempts_##set}

/* The baseline of x86-64 and of arm64 both have vectors of four floats. */
DEFINE_KERNELS(portable, hot);

#ifdef __x86_64__
DEFINE_KERNELS(avx2, target("avx2,fma"));
#endif

const Kernels *kernels_best(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return &kernels_avx2;
#endif
    return &kernels_portable;
}
