#include "moves/scatter.h"

#include <math.h>

enum { ROUNDS = 8 };

double scatter_measure(const Gap *gaps, size_t count, double usual, double doubt, double least)
{
    double scatter = usual;
    for (int round = 0; round < ROUNDS; round++) {
        double precision = 1 / (doubt * doubt), pull = precision * usual;
        for (const Gap *gap = gaps; gap < gaps + count; gap++) {
            if (!isfinite(gap->size) || !isfinite(gap->variance))
                continue;
            const double weight = 1 / (2 * (gap->variance + scatter) * (gap->variance + scatter));
            pull += weight * (gap->size * gap->size - gap->variance);
            precision += weight;
        }
        scatter = fmax(pull / precision, least);
    }
    return scatter;
}
