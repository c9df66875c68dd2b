/* Section III of "Statistical Modelling of Level Difficulty in Puzzle Games": least squares between
 * the wins and the curve, both normalised over (0, M], from the start whose result has the least
 * Kolmogorov-Smirnov distance. The search runs over the logarithms of the mean and of the scale,
 * along which the valleys towards the Poisson limit and towards a rising ramp are both straight. */
#include "base/memory.h"
#include "base/stats.h"
#include "moves/fit.h"
#include "moves/newton.h"

/* The paper starts from n between 1 and 10 M. Only p stays bounded during the search, as its
 * cluster of fits at p = 0.001 shows. The bounds on the mean merely keep the numbers finite. */
static const double MOST_N_PER_MOVE = 10, LEAST_P = 0.001, MOST_P = 0.999;
static const double LEAST_MEAN = 1e-3, MOST_MEAN = 1e9;

/* Each is a share of the way across the paper's ranges of log n and p. */
static const double STARTS[][2] = {{0.2, 0.1}, {0.4, 0.3}, {0.6, 0.5}, {0.8, 0.8}, {0.95, 0.9}};

static const double RESCALE = 1e150; /* keeps the running product of ratios finite */

enum { UNLIMITED_REACH = 2 }; /* times the longest win: far enough to leave nothing truncated */

typedef struct {
    Objective objective;
    int last;
    double *shares;          /* of the wins */
    double *masses, *scores; /* room for the curve, and for d log mass / d log n */
} Squares;

/* The masses up to a constant factor, and their sum. */
static double fill_masses(const Squares *self, double n, double p)
{
    double mass = 1, score = 0, sum = 0;
    for (int move = 1; move <= self->last; move++) {
        self->masses[move] = mass;
        self->scores[move] = score;
        sum += mass;
        mass *= (n + move) * (1 - p) / (move + 1);
        score += n / (n + move);
        if (mass > RESCALE) {
            for (int earlier = 1; earlier <= move; earlier++)
                self->masses[earlier] /= RESCALE;
            mass /= RESCALE;
            sum /= RESCALE;
        }
    }
    return sum;
}

static NegBin curve_at(const Probe *probe)
{
    return (NegBin){exp(probe->at[0] - probe->at[1]), stats_logistic(-probe->at[1]), 0};
}

/* Normalising subtracts from each score its mean under the curve. */
static void evaluate(const Objective *objective, Probe *probe)
{
    const Squares *self = (const Squares *)objective;
    const NegBin curve = curve_at(probe);
    const double unit = 1 / fill_masses(self, curve.n, curve.p);
    double mean_score = 0, mean_move = 0, pull = 0, pull_score = 0, pull_move = 0;
    probe->value = 0;
    for (int move = 1; move <= self->last; move++) {
        const double mass = self->masses[move] * unit, gap = mass - self->shares[move];
        probe->value += gap * gap;
        mean_score += mass * self->scores[move];
        mean_move += mass * move;
        pull += 2 * gap * mass;
        pull_score += 2 * gap * mass * self->scores[move];
        pull_move += 2 * gap * mass * move;
    }
    probe->gradient[0] = pull_score - pull * mean_score;
    probe->gradient[1] = curve.p * (pull_move - pull * mean_move) - probe->gradient[0];
}

static Fit search(const Squares *squares, const Histogram *moves, const double start[2])
{
    const Objective *box = &squares->objective;
    const double log_n = start[0] * log(MOST_N_PER_MOVE * squares->last);
    const double log_scale = -stats_logit(LEAST_P + start[1] * (MOST_P - LEAST_P));
    Probe probe = {.at = {log_n + log_scale, log_scale}};
    Fit fit = {.exists = true, .converged = newton_minimise(box, &probe)};
    /* The least scale is the Poisson limit, which is a best curve like any other. */
    fit.converged &=
        probe.at[0] > box->low[0] && probe.at[0] < box->high[0] && probe.at[1] < box->high[1];
    fit.curve = curve_at(&probe);
    fit.ks = fit_distance(moves, fit.curve, 1, squares->last);
    return fit;
}

static Fit search_starts(const Histogram *moves, int last, double wins)
{
    Squares squares = {
        {evaluate,
         {log(LEAST_MEAN), -stats_logit(MOST_P)},
         {log(MOST_MEAN), -stats_logit(LEAST_P)},
         1e-13},
        last,
        .shares = NEW(double, last + 1),
        .masses = NEW(double, last + 1),
        .scores = NEW(double, last + 1),
    };
    for (int move = 1; move <= last; move++)
        squares.shares[move] = (double)histogram_at(moves, move).wins / wins;
    Fit best = search(&squares, moves, STARTS[0]);
    for (size_t start = 1; start < COUNT_OF(STARTS); start++) {
        const Fit other = search(&squares, moves, STARTS[start]);
        if (other.ks < best.ks)
            best = other;
    }
    free(squares.shares);
    free(squares.masses);
    free(squares.scores);
    return best;
}

/* A limit far beyond every win truncates nothing, and so is as good as none. */
static int last_move(const Histogram *moves, int limit)
{
    const int longest = histogram_reach(moves, (double)histogram_wins(moves, 0, moves->size));
    if (!limit)
        return UNLIMITED_REACH * moves->size;
    return limit <= NEGBIN_NEAR_MOVES ? limit : MIN(limit, UNLIMITED_REACH * (longest + 1));
}

Fit fit_paper(const Histogram *moves, int limit)
{
    const int last = last_move(moves, limit);
    const double wins = (double)histogram_wins(moves, 1, last);
    if (wins == 0)
        return fit_absent(moves->win_count > 0 ? STATUS_NO_MOVES : STATUS_FEW);

    Fit fit = search_starts(moves, last, wins);
    const double within = negbin_cdf(fit.curve, last);
    fit.share = histogram_rate(moves) / (within - negbin_cdf(fit.curve, 0));
    if (!isfinite(fit.share))
        return fit_absent(STATUS_FAILED);
    fit.scale = negbin_scale(fit.curve);
    fit.rate = limit ? negbin_cdf(fit.curve, limit) : NAN;
    if (wins < FIT_ENOUGH_WINS)
        fit.status = STATUS_FEW;
    else if (!fit.converged)
        fit.status = STATUS_FAILED;
    else
        fit.status = fit.ks < FIT_KS_BOUND ? STATUS_GOOD : STATUS_POOR;
    return fit;
}
