#include "players/models/kernels.h"

#include <string.h>

#include "base/memory.h"

const Kernels *kernels_of(KernelSet set, bool log_odds)
{
#ifdef __x86_64__
    if (set == KERNELS_AVX512 && __builtin_cpu_supports("avx512f") &&
        __builtin_cpu_supports("avx512dq"))
        return &kernels_avx512[log_odds];
    if (set == KERNELS_AVX2 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return &kernels_avx2[log_odds];
#endif
    return set == KERNELS_PORTABLE ? &kernels_portable[log_odds] : NULL;
}

const Kernels *kernels_best(bool log_odds)
{
    KernelSet set = KERNEL_SETS - 1;
    while (!kernels_of(set, log_odds))
        set--;
    return kernels_of(set, log_odds);
}

void pass_begin(Pass *pass)
{
    const Draw *draw = pass->draw;
    const bool log_odds = draw_progress(draw) != NULL;
    const int columns = log_odds ? draw_evidence_size(draw) : draw->width;
    const size_t steps = log_odds ? 0 : ((size_t)draw->count + 1) * draw_evidence_size(draw);
    if (!pass->sums.values) {
        pass->sums = columns_new(columns, draw->count);
        pass->steps = NEW(double, steps);
        pass->population = NEW(double, prior_sum_count(&draw->players));
    }
    memset(pass->sums.values, 0, columns * pass->sums.stride * sizeof(float));
    memset(pass->steps, 0, steps * sizeof(double));
    memset(pass->population, 0, prior_sum_count(&draw->players) * sizeof(double));
    pass->loss = 0;
}

void pass_free(Pass *pass)
{
    free(pass->sums.values);
    free(pass->steps);
    free(pass->population);
    free(pass->partial_sums.values);
    free(pass->unpacked.values);
}
