/* The censored fit. With mean m, scale s and t = log(1 + s) = -log p,
 *
 *     log f(k) = sum over j < k of log((m + j s) / (j + 1)) - (k + m / s) t,
 *
 * which stays smooth down to the Poisson limit. The search runs over log m and t. */
#include <gsl/gsl_sf_gamma.h>
#include <gsl/gsl_sf_psi.h>

#include "base/memory.h"
#include "base/stats.h"
#include "moves/cumulative.h"
#include "moves/fit.h"
#include "moves/newton.h"

static const double WIDEST_T = 12;
static const double LEAST_MEAN = 1e-3, MOST_MEAN = 1e8;
static const double LEAST_CHANCE = 1e-12; /* under this, 1 - F is rounding error */

static const double STRAY_SHARE = 0.01; /* of the wins: the fastest, which may be bugs or cheats */
static const double SHIFT_GAIN = 5.4;   /* in log likelihood: chi-square at 0.1%, halved */
static const double SHIFT_CLOSER = 0.005;   /* in distance: less would not show on a chart */
static const double CHANCE_DISTANCE = 1.05; /* over root wins: Lilliefors's 1% point */

enum { TESTABLE_MOVES = 3 }; /* any curve can be made to fit wins on fewer moves */

typedef struct {
    Objective objective;
    const Histogram *moves;
    int first_censored; /* failures below this move did not run out, and are left out */
    bool far_apart;
    int shift;
    int first_solid; /* wins below this move are strays */
    double contenders;
    double win_scale; /* stands the wins with a move count in for those without */
} Likelihood;

/* A chance and its derivatives by log m and t. */
typedef struct {
    double value, by_mean, by_t;
} Chance;

static Chance complement(Chance chance)
{
    return (Chance){1 - chance.value, -chance.by_mean, -chance.by_t};
}

static void observe(Probe *probe, double count, Chance chance)
{
    if (count == 0)
        return;
    const double value = fmax(chance.value, 0) + LEAST_CHANCE;
    probe->value -= count * log(value);
    probe->gradient[0] -= count * chance.by_mean / value;
    probe->gradient[1] -= count * chance.by_t / value;
}

/* The strays are one cell. If the curve gives it less than they need, the rest of them come from
 * elsewhere, and the curve is judged on the other attempts alone. */
static void observe_strays(Probe *probe, double strays, double contenders, Chance below)
{
    const double share = strays / contenders;
    if (below.value >= share) {
        observe(probe, strays, below);
        return;
    }
    observe(probe, strays - contenders, complement(below));
    probe->value -= strays * log(share) + (contenders - strays) * log1p(-share);
}

/* The curve at a move past the shift: its log mass, and the chance of no more moves than that. */
typedef struct {
    double mean, t, scale, n;
    int k;
    Chance log_mass, below;
    double psi_n, log_gamma_n; /* only where the bins lie far apart */
} Place;

static Place place_start(double log_mean, double t)
{
    const double mean = exp(log_mean), scale = expm1(t), n = mean / scale;
    return (Place){mean, t,       scale,
                   n,    .k = -1, .log_mass = {-n * t, -n * t, n * (t * (1 + scale) / scale - 1)}};
}

static void step_to(Place *place, int k)
{
    Chance *log_mass = &place->log_mass, *below = &place->below;
    for (; place->k < k; place->k++) {
        if (place->k >= 0) {
            const double ratio = place->mean + place->k * place->scale;
            log_mass->value += log(ratio / (place->k + 1)) - place->t;
            log_mass->by_mean += place->mean / ratio;
            log_mass->by_t += place->k * (1 + place->scale) / ratio - 1;
        }
        const double mass = exp(log_mass->value);
        *below = (Chance){below->value + mass, below->by_mean + mass * log_mass->by_mean,
                          below->by_t + mass * log_mass->by_t};
    }
}

/* The sums of step_to in closed form, from the start. */
static Chance log_mass_far(const Place *start, int k)
{
    const double n = start->n, s = start->scale, by_mean = n * (gsl_sf_psi(n + k) - start->psi_n);
    const double value =
        gsl_sf_lngamma(n + k) - start->log_gamma_n - gsl_sf_lnfact(k) + k * (log(s) - start->t);
    return (Chance){start->log_mass.value + value, start->log_mass.by_mean + by_mean,
                    start->log_mass.by_t + (1 + s) / s * (k - by_mean) - k};
}

static double below_at(double mean, double t, int k)
{
    return negbin_cdf((NegBin){mean / expm1(t), exp(-t), 0}, k);
}

/* The incomplete beta function has no derivatives in closed form. */
static Chance below_far(const Place *start, int k)
{
    const double m = start->mean, t = start->t, h = 1e-5, ht = h * fmin(t, 1);
    return (Chance){below_at(m, t, k),
                    (below_at(m * exp(h), t, k) - below_at(m * exp(-h), t, k)) / (2 * h),
                    (below_at(m, t + ht, k) - below_at(m, t - ht, k)) / (2 * ht)};
}

/* Each of these is asked of moves in rising order. */
static Chance log_mass_at(const Likelihood *self, Place *place, int move)
{
    if (self->far_apart)
        return log_mass_far(place, move - self->shift);
    step_to(place, move - self->shift);
    return place->log_mass;
}

static Chance chance_below(const Likelihood *self, Place *place, int move)
{
    if (move < self->shift)
        return (Chance){0};
    if (self->far_apart)
        return below_far(place, move - self->shift);
    step_to(place, move - self->shift);
    return place->below;
}

static void evaluate(const Objective *objective, Probe *probe)
{
    const Likelihood *self = (const Likelihood *)objective;
    Place place = place_start(probe->at[0], probe->at[1]);
    if (self->far_apart) {
        place.psi_n = gsl_sf_psi(place.n);
        place.log_gamma_n = gsl_sf_lngamma(place.n);
    }
    double strays = 0;
    probe->value = probe->gradient[0] = probe->gradient[1] = 0;
    for (int i = 0; i < self->moves->bin_count; i++) {
        const MoveBin bin = self->moves->bins[i];
        const double wins = (double)bin.wins * self->win_scale;
        if (bin.move == self->first_solid)
            observe_strays(probe, strays, self->contenders,
                           chance_below(self, &place, bin.move - 1));
        strays += wins;
        if (bin.move < self->shift)
            continue;
        if (bin.wins && bin.move >= self->first_solid) {
            const Chance log_mass = log_mass_at(self, &place, bin.move);
            probe->value -= wins * log_mass.value;
            probe->gradient[0] -= wins * log_mass.by_mean;
            probe->gradient[1] -= wins * log_mass.by_t;
        }
        if (bin.fails && bin.move >= self->first_censored)
            observe(probe, (double)bin.fails, complement(chance_below(self, &place, bin.move)));
    }
}

/* Whether special functions at each bin cost less than stepping through every move: in steps, a
 * bin's wins cost about 8 and its censored failures about 200. */
static bool lies_far_apart(const Histogram *moves, int first_censored)
{
    int cost = NEGBIN_NEAR_MOVES, last = 0;
    for (int i = 0; i < moves->bin_count; i++) {
        const MoveBin bin = moves->bins[i];
        const bool censored = bin.fails && bin.move >= first_censored;
        cost += 8 * (bin.wins > 0) + 200 * censored;
        last = bin.wins || censored ? bin.move : last;
    }
    return cost < last;
}

typedef struct {
    Probe probe;
    int shift;
    bool settled; /* at a maximum, which may be the Poisson limit but no other bound */
} Candidate;

static NegBin candidate_curve(Candidate candidate)
{
    const double *at = candidate.probe.at;
    return (NegBin){exp(at[0]) / expm1(at[1]), exp(-at[1]), candidate.shift};
}

/* Searches from the curve that has this mean and variance. */
static Candidate search(Likelihood *likelihood, int shift, double mean, double variance)
{
    const double rest = fmax(mean - shift, 0.5);
    Candidate found = {{.at = {log(rest), log(fmax(variance / rest, 1))}}, .shift = shift};
    likelihood->shift = shift;
    found.settled = newton_minimise(&likelihood->objective, &found.probe) &&
                    found.probe.at[0] < log(MOST_MEAN) && found.probe.at[1] < WIDEST_T;
    return found;
}

static Candidate search_near(Likelihood *likelihood, int shift, Candidate known)
{
    const double rest = exp(known.probe.at[0]);
    return search(likelihood, shift, known.shift + rest, rest * exp(known.probe.at[1]));
}

/* Starts from the moments that the attempts would have if each failure had won at once. */
static Candidate search_unshifted(Likelihood *likelihood)
{
    const Histogram *moves = likelihood->moves;
    double count = 0, sum = 0, squares = 0;
    for (int i = 0; i < moves->bin_count; i++) {
        const int move = moves->bins[i].move;
        const int64_t fails = move >= likelihood->first_censored ? moves->bins[i].fails : 0;
        const double ended = (double)(moves->bins[i].wins + fails);
        count += ended;
        sum += ended * move;
        squares += ended * move * move;
    }
    const double mean = sum / count;
    return search(likelihood, 0, mean, fmax(squares / count - mean * mean, 2 * mean));
}

/* The lowest move past the stray wins, of which there may always be one. */
static int first_solid_move(const Histogram *moves, double wins)
{
    return MAX(histogram_reach(moves, floor(fmax(1, STRAY_SHARE * wins)) + 1), 0);
}

/* The likelihood has one peak over the shifts, so steps of halving length find it. */
static Candidate search_shifts(Likelihood *likelihood, Candidate unshifted, double wins)
{
    const int most = likelihood->first_solid = first_solid_move(likelihood->moves, wins);
    const Candidate plain = search_near(likelihood, 0, unshifted);
    Candidate best = plain;
    for (int step = most; step > 0; step = step > 1 ? (step + 1) / 2 : 0) {
        const int centre = best.shift;
        for (int shift = centre + step; shift >= centre - step; shift -= 2 * step) {
            if (shift <= 0 || shift > most || best.shift != centre)
                continue;
            const Candidate other = search_near(likelihood, shift, best);
            if (other.settled && other.probe.value < best.probe.value)
                best = other;
        }
    }
    return plain.probe.value - best.probe.value > SHIFT_GAIN ? best : unshifted;
}

/* Without a limit the wins are thinned by the failures, so the curve is set against the estimate
 * of Kaplan and Meier. */
static double unlimited_distance(const Histogram *moves, NegBin curve)
{
    Cumulative cumulative = cumulative_build(moves, 0, 1);
    double *masses = NEW(double, cumulative.seen + 1), fitted = 0, distance = 0;
    negbin_masses(curve, cumulative.seen + 1, masses);
    for (int move = 0; move <= cumulative.seen; move++) {
        fitted += masses[move];
        distance = fmax(distance, fabs(fitted - cumulative_won(&cumulative, move)));
    }
    free(masses);
    cumulative_free(&cumulative);
    return distance;
}

static double distance_of(const Histogram *moves, int limit, Candidate candidate)
{
    const NegBin curve = candidate_curve(candidate);
    return limit ? fit_distance(moves, curve, 0, limit) : unlimited_distance(moves, curve);
}

static FitStatus judge(const Fit *fit, const Histogram *moves, double wins)
{
    int winning_moves = 0;
    for (int i = 0; i < moves->bin_count; i++)
        winning_moves += moves->bins[i].wins > 0;
    if (wins < FIT_ENOUGH_WINS)
        return STATUS_FEW;
    if (!fit->converged)
        return STATUS_FAILED;
    const bool close = winning_moves >= TESTABLE_MOVES &&
                       fit->ks < fmax(FIT_KS_BOUND, CHANCE_DISTANCE / sqrt(wins));
    return close && !fit_is_narrow(fit) ? STATUS_GOOD : STATUS_POOR;
}

Fit fit_censored(const Histogram *moves, int limit)
{
    double wins = 0, early = 0;
    for (int i = 0; i < moves->bin_count; i++) {
        wins += (double)moves->bins[i].wins;
        early += moves->bins[i].move < limit ? (double)moves->bins[i].fails : 0;
    }
    if (wins == 0)
        return fit_absent(moves->win_count > 0 ? STATUS_NO_MOVES : STATUS_FEW);

    Likelihood likelihood = {
        {evaluate, {log(LEAST_MEAN), log1p(FIT_LEAST_SCALE)}, {log(MOST_MEAN), WIDEST_T}, 1e-6},
        moves,
        .first_censored = limit,
        .far_apart = lies_far_apart(moves, limit),
        .contenders = (double)moves->attempt_count - early,
        .win_scale = (double)moves->win_count / wins,
    };
    Candidate best = search_unshifted(&likelihood);
    Fit fit = {.exists = true, .ks = distance_of(moves, limit, best)};
    fit.scale = negbin_scale(candidate_curve(best));
    if (fit.ks > SHIFT_CLOSER) {
        const Candidate shifted = search_shifts(&likelihood, best, wins);
        const double distance = distance_of(moves, limit, shifted);
        if (distance < fit.ks - SHIFT_CLOSER) {
            best = shifted;
            fit.ks = distance;
        }
    }
    fit.curve = candidate_curve(best);
    fit.converged = best.settled;
    fit.share = 1 - early / (double)moves->attempt_count;
    fit.rate = limit ? fit.share * negbin_cdf(fit.curve, limit) : NAN;
    fit.status = judge(&fit, moves, wins);
    return fit;
}
