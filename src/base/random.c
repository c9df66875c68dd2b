#include "base/random.h"

#include <math.h>

/* Leva, "A Fast Normal Random Number Generator": a ratio of uniforms, whose quadratic bounds
 * leave the logarithm to about one draw in a hundred. */
double random_normal(Random *random)
{
    for (;;) {
        const double u = random_uniform(random), v = 1.7156 * (random_uniform(random) - 0.5);
        const double x = u - 0.449871, y = fabs(v) + 0.386595;
        const double q = x * x + y * (0.19600 * y - 0.25472 * x);
        if (q < 0.27597 || (q <= 0.27846 && v * v <= -4 * u * u * log(u)))
            return v / u;
    }
}

/* Marsaglia and Tsang, "A Simple Method for Generating Gamma Variables". */
double random_gamma(Random *random, double shape)
{
    if (shape < 1) {
        const double boost = pow(random_uniform(random), 1 / shape);
        return boost * random_gamma(random, shape + 1);
    }
    const double d = shape - 1.0 / 3, c = 1 / sqrt(9 * d);
    for (;;) {
        const double x = random_normal(random), root = 1 + c * x, v = root * root * root;
        if (v > 0 && log(random_uniform(random)) < x * x / 2 + d * (1 - v + log(v)))
            return d * v;
    }
}
