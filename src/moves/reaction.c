/* With a multiplier m, a share w of the plain tail and a scatter s,
 *
 *     real = m x + error,   x = (1 - w) wins + w plain,
 *
 * and the error has the variance of the real change, plus m^2 times that of x, plus (s x)^2. It is
 * Student's t with 7 degrees of freedom, so that a level that was redrawn on the same day does
 * little harm. The posterior is summed over a grid. Half the prior lies on no reaction at all: m =
 * 1 and w = 0.
 */
#include "moves/reaction.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"

enum { MULTIPLIERS = 126, SHARES = 5, SCATTERS = 9, UNIT_MULTIPLIER = 50, DEGREES = 7 };

static const double SCATTER[SCATTERS] = {0.005, 0.025, 0.05, 0.08, 0.12, 0.18, 0.27, 0.4, 0.6};

/* The priors are judgements, made with the benchmarks' games in view: standard
 * deviations of m where players react, where bought moves have set the scale, and about a guess. */
static const double REACTION_SPREAD = 0.35, BOUGHT_SPREAD = 0.15, GUESS_SPREAD = 0.6;

/* Levels scatter little in most games, and otherwise by about a tenth, plus a fifth of the
 * reaction; a reaction makes that the likelier. */
static const double SMALL_SCATTER = 0.015, LARGE_SCATTER = 0.1, LARGE_CHANCE = 0.25;
static const double SCATTER_BY_REACTION = 0.2;

/* Under a guessed slope, levels always differ as their tails do: by this share, as in
 * moves/shrink.c, give or take so much in its logarithm. */
static const double GUESS_SCATTER = 0.3, GUESS_SCATTER_DOUBT = 0.3;

/* The scatter's posterior is lopsided: with its mean, intervals hold too seldom, and with its root
 * mean square too often. This margin on the mean was set for coverage on both simulated games. */
static const double SCATTER_MARGIN = 1.12;

/* A reaction is clear at this posterior chance, which takes some three standard errors. */
static const double CLEAR = 0.85;

/* Changes check the forecast if they would give m to within this standard error. Like the
 * chance above, it is a judgement. */
static const double TELLING_ERROR = 0.2;

enum { CELLS = SHARES * SCATTERS * MULTIPLIERS };

struct ReactionFit {
    ReactionPrior prior;
    int changes;
    double likelihoods[DIRECTIONS][CELLS]; /* each over its largest */
    double precisions[DIRECTIONS];         /* of m, were there no reaction */

    /* Over the precision: the plain tail's shifts, and the shared error, for a shift of 1. */
    double plains[DIRECTIONS], leans[DIRECTIONS];
};

static double multiplier_at(int index)
{
    return (double)index / UNIT_MULTIPLIER;
}

static double share_at(int index)
{
    return (double)index / (SHARES - 1);
}

static bool is_usable(const Trial *trial)
{
    const Shifts *shifts = &trial->forecast;
    return isfinite(shifts->wins.size + shifts->wins.variance + shifts->plain.size +
                    shifts->plain.variance + trial->real.size + trial->real.variance);
}

/* In the regression, were there no reaction. */
static double pull_of(const Trial *trial)
{
    return trial->forecast.wins.size / (trial->real.variance + trial->forecast.wins.variance);
}

/* Multiplies a trial's likelihood in, or with `remove` divides it out. The floor keeps the cells
 * that have no chance out of the slow subnormal numbers. */
static void weigh(double grid[CELLS], const Trial *trial, bool remove)
{
    const Shifts *shifts = &trial->forecast;
    double *cell = grid, largest = 0;
    for (int share = 0; share < SHARES; share++) {
        const double w = share_at(share), x = (1 - w) * shifts->wins.size + w * shifts->plain.size;
        const double noise =
            (1 - w) * (1 - w) * shifts->wins.variance + w * w * shifts->plain.variance;
        for (int scatter = 0; scatter < SCATTERS; scatter++)
            for (int i = 0; i < MULTIPLIERS; i++, cell++) {
                const double m = multiplier_at(i), gap = trial->real.size - m * x;
                const double variance = trial->real.variance + m * m * noise +
                                        SCATTER[scatter] * SCATTER[scatter] * x * x;
                const double t = 1 + gap * gap / ((DEGREES - 2) * variance);
                const double surprise = sqrt(variance) * t * t * t * t;
                *cell = remove ? *cell * surprise : *cell / surprise;
                largest = MAX(largest, *cell);
            }
    }
    for (cell = grid; cell < grid + CELLS; cell++)
        *cell = MAX(*cell / largest, 1e-200);
}

ReactionFit *reaction_fit_new(ReactionPrior prior)
{
    ReactionFit *fit = NEW(ReactionFit, 1);
    fit->prior = prior;
    for (Direction direction = 0; direction < DIRECTIONS; direction++)
        for (int cell = 0; cell < CELLS; cell++)
            fit->likelihoods[direction][cell] = 1;
    return fit;
}

static void count_change(ReactionFit *fit, const Trial trials[DIRECTIONS], bool remove)
{
    if (is_usable(&trials[DIRECTION_DOWN]) || is_usable(&trials[DIRECTION_UP]))
        fit->changes += remove ? -1 : 1;
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        const Trial *trial = &trials[direction];
        if (!is_usable(trial))
            continue;
        const double pull = remove ? -pull_of(trial) : pull_of(trial);
        weigh(fit->likelihoods[direction], trial, remove);
        fit->precisions[direction] += pull * trial->forecast.wins.size;
        fit->plains[direction] += pull * trial->forecast.plain.size;
        fit->leans[direction] += pull * trial->shared;
    }
}

void reaction_fit_add(ReactionFit *fit, const Trial trials[DIRECTIONS])
{
    count_change(fit, trials, false);
}

/* The chances of each scatter: a bell with a heavy tail, over the width of each cell. */
static void add_scatter_prior(double scale, double mass, double chances[SCATTERS])
{
    double own[SCATTERS], sum = 0;
    for (int i = 0; i < SCATTERS; i++) {
        const double width = SCATTER[MIN(i + 1, SCATTERS - 1)] - (i ? SCATTER[i - 1] : 0);
        const double spread = 1 + SCATTER[i] * SCATTER[i] / (3 * scale * scale);
        sum += own[i] = width / (spread * spread * spread);
    }
    for (int i = 0; i < SCATTERS; i++)
        chances[i] += mass * own[i] / sum;
}

/* The same about a usual scatter. The cells are nearly even in its logarithm. */
static void add_guess_prior(double usual, double mass, double chances[SCATTERS])
{
    const double centre = CLAMP(usual, SCATTER[1], SCATTER[SCATTERS - 1]);
    double own[SCATTERS], sum = 0;
    for (int i = 0; i < SCATTERS; i++)
        sum += own[i] = exp(-0.5 * pow(log(SCATTER[i] / centre) / GUESS_SCATTER_DOUBT, 2));
    for (int i = 0; i < SCATTERS; i++)
        chances[i] += mass * own[i] / sum;
}

/* Sums over part of the grid, weighted by the posterior. */
typedef struct {
    double mass, scatter;
    Vector weights;
    Symmetric squares;
} Posterior;

static void add_cells(Posterior *sum, const ReactionFit *fit, Direction direction, int share,
                      int multiplier, double prior)
{
    const double m = multiplier_at(multiplier), w = share_at(share);
    const double reaction = fmin(fabs(1 - m / pow(fit->prior.inflation, w)), 0.5);
    const double large = LARGE_CHANCE + (1 - LARGE_CHANCE) * 2 * reaction;
    double chances[SCATTERS] = {0};
    if (fit->prior.guessed) {
        add_guess_prior(GUESS_SCATTER * m, prior, chances);
    } else {
        add_scatter_prior(SMALL_SCATTER, prior * (1 - large), chances);
        add_scatter_prior(LARGE_SCATTER + SCATTER_BY_REACTION * reaction, prior * large, chances);
    }
    const Vector weights = {m * (1 - w), m * w};
    for (int i = 0; i < SCATTERS; i++) {
        const double mass =
            chances[i] *
            fit->likelihoods[direction][(share * SCATTERS + i) * MULTIPLIERS + multiplier];
        sum->mass += mass;
        sum->scatter += mass * SCATTER[i];
        sum->weights = vector_add(sum->weights, mass, weights);
        sum->squares = symmetric_add(sum->squares, mass, symmetric_outer(weights));
    }
}

/* Where the wins are known to be inflated, the plain tail is the likelier, and m is expected to
 * undo the inflation of whatever share of them is left. */
static Posterior sum_reactions(const ReactionFit *fit, Direction direction)
{
    const double inflation = fit->prior.inflation;
    const double spread =
        fit->prior.guessed ? GUESS_SPREAD : (inflation > 1 ? BOUGHT_SPREAD : REACTION_SPREAD);
    Posterior sum = {0};
    for (int share = 0; share < SHARES; share++) {
        const double w = share_at(share), centre = 1 / ((1 - w) * inflation + w);
        const double chance = inflation > 1 ? w * w + 0.05 : 1.0 / SHARES;
        for (int i = 0; i < MULTIPLIERS; i++) {
            const double z = (multiplier_at(i) / centre - 1) / spread;
            const double density = 3 / (8 * spread * centre) * pow(1 + z * z / 4, -2.5); /* t, 4 */
            add_cells(&sum, fit, direction, share, i, chance * density / UNIT_MULTIPLIER);
        }
    }
    return sum;
}

/* The doubt is taken about the weights that are used, which need not be the mean. */
static Correction summarise(Posterior sum, const Vector *used)
{
    const Vector mean = vector_add((Vector){0}, 1 / sum.mass, sum.weights);
    const Vector weights = used ? *used : mean;
    Symmetric doubt =
        symmetric_add(symmetric_outer(vector_add(mean, -1, weights)), -1, symmetric_outer(mean));
    doubt = symmetric_add(doubt, 1 / sum.mass, sum.squares);
    return (Correction){weights, doubt, pow(SCATTER_MARGIN * sum.scatter / sum.mass, 2)};
}

/* Where the wins are few, the plain tail fits better only by being smoother. A reaction also makes
 * the changes larger or smaller on the whole. */
static bool changes_size(const ReactionFit *fit, Direction direction, Posterior reacting)
{
    Correction correction = summarise(reacting, NULL);
    correction.scatter = 0;
    const double plain = stats_ratio(fit->plains[direction], fit->precisions[direction]);
    const Gap unit = reaction_apply(&correction, (Shifts){{1, 0}, {plain, 0}});
    return fabs(unit.size - 1) > Z_95 * sqrt(unit.variance);
}

/* In m. */
static double shared_error(const ReactionFit *fit, Direction direction)
{
    const double precision = fit->precisions[direction];
    return precision > 0 ? fabs(fit->leans[direction]) / precision : 0;
}

/* The standard error of m, were there no reaction; the better direction's. */
static double least_error(const ReactionFit *fit, bool with_shared)
{
    double least = INFINITY;
    for (Direction direction = 0; direction < DIRECTIONS; direction++)
        least = fmin(least, hypot(1 / sqrt(fit->precisions[direction]),
                                  with_shared ? shared_error(fit, direction) : 0));
    return least;
}

static Reaction conclude(const ReactionFit *fit)
{
    static const Vector NONE = {1, 0};
    const bool expected = fit->prior.guessed || fit->prior.inflation > 1;
    Reaction reaction = {fit->prior, fit->changes,
                         .corrections = {{.weights = NONE}, {.weights = NONE}}};
    Posterior reacting[DIRECTIONS], either[DIRECTIONS];
    if (!fit->changes && !expected)
        return reaction;
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        either[direction] = reacting[direction] = sum_reactions(fit, direction);
        add_cells(&either[direction], fit, direction, 0, UNIT_MULTIPLIER, 1);
        reaction.clear |= reacting[direction].mass > CLEAR * either[direction].mass &&
                          changes_size(fit, direction, reacting[direction]);
    }
    /* Nothing is clear that an influx of players could have done by itself. */
    const bool separable = least_error(fit, true) <= hypot(least_error(fit, false), TELLING_ERROR);
    reaction.checked =
        (reaction.clear && separable && !expected) || least_error(fit, true) <= TELLING_ERROR;
    reaction.confounded =
        !reaction.checked && least_error(fit, false) <= TELLING_ERROR && !separable;
    reaction.clear &= reaction.checked;
    for (Direction direction = 0; direction < DIRECTIONS; direction++)
        if (reaction.clear || expected)
            reaction.corrections[direction] = summarise(reacting[direction], NULL);
        else if (reaction.checked)
            reaction.corrections[direction] = summarise(either[direction], &NONE);
    return reaction;
}

/* An error that the changes share does not shrink with their number, so it blurs the likelihood
 * along m. It cancels where a day's changes went both ways. */
static void blur(double grid[CELLS], double deviation)
{
    const double cells = deviation * UNIT_MULTIPLIER;
    if (!(cells > 0.2))
        return;
    const int reach = (int)fmin(ceil(4 * cells), MULTIPLIERS - 1);
    double kernel[MULTIPLIERS], sharp[MULTIPLIERS];
    for (int i = 0; i <= reach; i++)
        kernel[i] = exp(-i * i / (2 * cells * cells));
    for (double *row = grid; row < grid + CELLS; row += MULTIPLIERS) {
        memcpy(sharp, row, sizeof sharp);
        for (int i = 0; i < MULTIPLIERS; i++) {
            row[i] = 0;
            for (int j = MAX(i - reach, 0); j <= MIN(i + reach, MULTIPLIERS - 1); j++)
                row[i] += kernel[abs(i - j)] * sharp[j];
        }
    }
}

Reaction reaction_fit_result(const ReactionFit *fit, const Trial without[DIRECTIONS])
{
    ReactionFit *rest = COPY(ReactionFit, fit, 1);
    if (without)
        count_change(rest, without, true);
    for (Direction direction = 0; rest->changes && direction < DIRECTIONS; direction++)
        blur(rest->likelihoods[direction], shared_error(rest, direction));
    const Reaction reaction = conclude(rest);
    free(rest);
    return reaction;
}

void reaction_fit_free(ReactionFit *fit)
{
    free(fit);
}

/* A level's own changes count as far as levels differ by more than those are in doubt. */
static void hear_level(Correction *correction, Gap departure)
{
    const double weight = correction->scatter / (correction->scatter + departure.variance);
    const double total = correction->weights.x + correction->weights.y;
    const double factor = fmax(1 + weight * departure.size / total, 0);
    correction->weights = vector_add((Vector){0}, factor, correction->weights);
    correction->doubt =
        symmetric_add((Symmetric){0}, (1 - weight) * (1 - weight), correction->doubt);
    correction->scatter *= 1 - weight;
}

/* Late wins are likely to follow the limit, as the plain tail has it, but the interval allows that
 * they do not, and a tenth of the change besides: a judgement. Swelling is in doubt by as much as
 * the simulated games' curves differ without it. */
static Correction late_correction(double swelling)
{
    static const double SWELLING_DOUBT = 0.12;
    const double kept = 1 - swelling, doubt = 0.06 * kept * kept;
    return (Correction){{0.2 * kept, 0.8 * kept},
                        {doubt, -doubt, doubt},
                        pow(0.1 * kept, 2) + pow(fmin(swelling, SWELLING_DOUBT), 2)};
}

bool reaction_correction(const Reaction *reaction, uint32_t level, bool up, bool late_wins,
                         Correction *correction)
{
    const bool learnt =
        reaction->checked || reaction->prior.guessed || reaction->prior.inflation > 1;
    *correction = learnt ? reaction->corrections[up ? DIRECTION_UP : DIRECTION_DOWN]
                         : late_correction(reaction->prior.swelling);
    if (reaction->departures)
        hear_level(correction, reaction->departures[level]);
    return learnt || late_wins;
}

Gap reaction_departure(const Correction *correction, const Trial *trial)
{
    const Vector weights = correction->weights;
    const double expected = reaction_apply(correction, trial->forecast).size;
    const double x = expected / (weights.x + weights.y);
    const double variance = trial->real.variance +
                            weights.x * weights.x * trial->forecast.wins.variance +
                            weights.y * weights.y * trial->forecast.plain.variance;
    return (Gap){(trial->real.size - expected) / x, variance / (x * x)};
}

double reaction_relative_error(const Reaction *reaction)
{
    double worst = 0;
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        const Gap unit =
            reaction_apply(&reaction->corrections[direction], (Shifts){{1, 0}, {1, 0}});
        worst = fmax(worst, sqrt(unit.variance) / unit.size);
    }
    return worst;
}

Gap reaction_apply(const Correction *correction, Shifts shifts)
{
    const Vector sizes = {shifts.wins.size, shifts.plain.size}, weights = correction->weights;
    const Vector doubted = symmetric_apply(correction->doubt, sizes);
    const double size = weights.x * sizes.x + weights.y * sizes.y;
    const double total = weights.x + weights.y, x = total > 0 ? size / total : sizes.x;
    return (Gap){size,
                 fmax(doubted.x * sizes.x + doubted.y * sizes.y, 0) + correction->scatter * x * x};
}
