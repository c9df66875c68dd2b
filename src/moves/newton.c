#include "moves/newton.h"

#include <float.h>

#include "base/stats.h"

enum { MOST_STEPS = 200, MOST_HALVINGS = 30 };

static const double NUDGE = 1e-6;     /* for the Hessian, by differences of the gradient */
static const double LONGEST_STEP = 2; /* parameters are logarithms or chances */
static const double FLATTEST = 1e-10; /* curvature, against the steepest direction's */

static bool is_pinned(const Objective *objective, const Probe *probe, int axis)
{
    return probe->gradient[axis] > 0 ? probe->at[axis] <= objective->low[axis]
                                     : probe->at[axis] >= objective->high[axis];
}

static void measure_hessian(const Objective *objective, const Probe *probe, double hessian[2][2])
{
    for (int axis = 0; axis < 2; axis++) {
        Probe near = *probe;
        near.at[axis] += NUDGE;
        objective->evaluate(objective, &near);
        for (int other = 0; other < 2; other++)
            hessian[axis][other] = (near.gradient[other] - probe->gradient[other]) / NUDGE;
    }
}

/* Newton's step with each eigenvalue taken as positive, so that it descends at a saddle too. */
static void solve_free(double hessian[2][2], const double gradient[2], double step[2])
{
    const double cross = (hessian[0][1] + hessian[1][0]) / 2;
    const double middle = (hessian[0][0] + hessian[1][1]) / 2;
    const double half = (hessian[0][0] - hessian[1][1]) / 2, radius = hypot(half, cross);
    const double angle = atan2(cross, half) / 2, c = cos(angle), s = sin(angle);
    const double least = FLATTEST * (fabs(middle) + radius) + DBL_MIN;
    const double along = (c * gradient[0] + s * gradient[1]) / fmax(fabs(middle + radius), least);
    const double across = (c * gradient[1] - s * gradient[0]) / fmax(fabs(middle - radius), least);
    step[0] = s * across - c * along;
    step[1] = -s * along - c * across;
}

static void choose_step(const Objective *objective, const Probe *probe, double step[2])
{
    double hessian[2][2];
    measure_hessian(objective, probe, hessian);
    solve_free(hessian, probe->gradient, step);
    bool pinned[2];
    for (int axis = 0; axis < 2; axis++)
        pinned[axis] = is_pinned(objective, probe, axis);
    for (int axis = 0; (pinned[0] || pinned[1]) && axis < 2; axis++)
        step[axis] =
            pinned[axis] ? 0 : -probe->gradient[axis] / (fabs(hessian[axis][axis]) + DBL_MIN);
}

/* Halves the step until the value falls. False if it never does. */
static bool descend(const Objective *objective, Probe *probe, const double step[2])
{
    double length = fmin(1, LONGEST_STEP / fmax(fabs(step[0]), fabs(step[1])));
    for (int halving = 0; halving < MOST_HALVINGS; halving++) {
        Probe next = *probe;
        for (int axis = 0; axis < 2; axis++)
            next.at[axis] = CLAMP(probe->at[axis] + length * step[axis], objective->low[axis],
                                  objective->high[axis]);
        objective->evaluate(objective, &next);
        if (next.value < probe->value) {
            *probe = next;
            return true;
        }
        length /= 2;
    }
    return false;
}

bool newton_minimise(const Objective *objective, Probe *probe)
{
    for (int axis = 0; axis < 2; axis++)
        probe->at[axis] = CLAMP(probe->at[axis], objective->low[axis], objective->high[axis]);
    objective->evaluate(objective, probe);
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        double step[2];
        choose_step(objective, probe, step);
        const double promise = -(step[0] * probe->gradient[0] + step[1] * probe->gradient[1]) / 2;
        if (promise < objective->tolerance || !descend(objective, probe, step))
            return isfinite(probe->value);
    }
    return false;
}
