/* How much levels differ beyond what chance explains. */
#ifndef MOVES_SCATTER_H
#define MOVES_SCATTER_H

#include <stddef.h>

/* A measurement less what was expected, and the variance that is accounted for. */
typedef struct {
    double size, variance;
} Gap;

/* The variance that is left over, by scoring the normal likelihood from a prior of `usual` give or
 * take `doubt`, and never under `least`. Gaps that are not finite are left out. */
double scatter_measure(const Gap *gaps, size_t count, double usual, double doubt, double least);

#endif
