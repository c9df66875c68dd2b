#include "players/models/prediction.h"

enum {
    NODES = 13,
    LONGEST = 10000, /* attempts: an interval ends here, however hopeless the level */
};

/* The trapezoid rule on a normal density errs by about exp(-2 pi^2 / STEP^2). */
static const double STEP = 0.7;

/* exp(-z^2 / 2) at z = 0, STEP, 2 STEP, ..., scaled so that both sides add to 1. */
static const double WEIGHTS[NODES / 2 + 1] = {0.27926057438,    0.218578518919,   0.104809593036,
                                              0.0307886250222,  0.00554083551463, 0.000610880026114,
                                              4.12602919421e-05};

/* Beyond this a chance would round to 0 or 1. */
static const double LOG_ODDS_LIMIT = 30;

/* For each win: even a level that nobody has failed can be failed. */
static const double FEWEST_FAILURES = 0.005;

/* The chance of failing an attempt, at each node. */
typedef struct {
    double fail[NODES];
} Mixture;

static double weight(int node)
{
    return WEIGHTS[node > NODES / 2 ? node - NODES / 2 : NODES / 2 - node];
}

static Mixture mixture_of(Prediction prediction)
{
    const double step = STEP * sqrt(prediction.variance);
    const double lowest = prediction.log_odds - step * (NODES - 1) / 2;
    Mixture mixture;
    if (lowest < -LOG_ODDS_LIMIT || lowest + step * (NODES - 1) > LOG_ODDS_LIMIT) {
        for (int i = 0; i < NODES; i++)
            mixture.fail[i] =
                stats_logistic(CLAMP(lowest + i * step, -LOG_ODDS_LIMIT, LOG_ODDS_LIMIT));
        return mixture;
    }
    const double ratio = exp(step);
    double odds = exp(lowest);
    for (int i = 0; i < NODES; i++, odds *= ratio)
        mixture.fail[i] = odds / (1 + odds);
    return mixture;
}

static double power(double base, int exponent)
{
    double result = 1;
    for (; exponent > 0; exponent /= 2) {
        result *= exponent % 2 ? base : 1;
        base *= base;
    }
    return result;
}

static double beyond(const Mixture *mixture, int attempts)
{
    double chance = 0;
    for (int i = 0; i < NODES; i++)
        chance += weight(i) * power(mixture->fail[i], attempts);
    return fmin(chance, 1);
}

/* The fewest attempts that are exceeded with at most this chance. */
static int quantile(const Mixture *mixture, double chance)
{
    int low = 0, high = 1;
    while (high < LONGEST && beyond(mixture, high) > chance) {
        low = high;
        high = MIN(2 * high, LONGEST);
    }
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (beyond(mixture, middle) > chance)
            low = middle;
        else
            high = middle;
    }
    return high;
}

/* E min(T, cap) = 1 + q + ... + q^(cap - 1), for a geometric T that fails with chance q. */
Prediction prediction_from_odds(double log_odds, double variance)
{
    Prediction prediction = {.log_odds = log_odds, .variance = variance};
    const Mixture mixture = mixture_of(prediction);
    double sum = 0;
    for (int i = 0; i < NODES; i++)
        sum += weight(i) * (1 - power(mixture.fail[i], ATTEMPTS_CAP)) / (1 - mixture.fail[i]);
    prediction.attempts = CLAMP(sum, 1, ATTEMPTS_CAP);
    return prediction;
}

/* Uncapped, the expected failures are the expected odds, exp(log_odds + variance / 2). On a hard
 * level the cap hides some of them, which a few corrections put back. */
Prediction prediction_from_mean(double attempts, double variance)
{
    enum { HARD = ATTEMPTS_CAP / 6, CORRECTIONS = 6 };
    attempts = CLAMP(attempts, 1, ATTEMPTS_CAP);
    const double failures = fmax(attempts - 1, FEWEST_FAILURES);
    double log_odds = log(failures) - variance / 2;
    for (int i = 0; attempts > HARD && i < CORRECTIONS; i++)
        log_odds += log(failures / (prediction_from_odds(log_odds, variance).attempts - 1));
    return (Prediction){.attempts = attempts, .log_odds = log_odds, .variance = variance};
}

double prediction_win_chance(Prediction prediction)
{
    return stats_logistic(-CLAMP(prediction.log_odds, -LOG_ODDS_LIMIT, LOG_ODDS_LIMIT));
}

double prediction_stuck(Prediction prediction, int attempts)
{
    const Mixture mixture = mixture_of(prediction);
    return beyond(&mixture, attempts);
}

Interval prediction_interval(Prediction prediction)
{
    const Mixture mixture = mixture_of(prediction);
    return (Interval){fmin(quantile(&mixture, 0.95), floor(prediction.attempts)),
                      fmax(quantile(&mixture, 0.05), ceil(prediction.attempts))};
}

/* A product of so many chances within the limit cannot underflow, and needs no logarithms. */
enum { SHORT_PAIR = 20 };

double prediction_log_loss(Prediction prediction, Pair pair)
{
    const Mixture mixture = mixture_of(prediction);
    const double failures = (double)pair.attempts - pair.wins;
    if (pair.attempts <= SHORT_PAIR) {
        double chance = 0;
        for (int i = 0; i < NODES; i++)
            chance += weight(i) * power(mixture.fail[i], (int)failures) *
                      power(1 - mixture.fail[i], (int)pair.wins);
        return -log(chance);
    }
    double logs[NODES], largest = -INFINITY, sum = 0;
    for (int i = 0; i < NODES; i++) {
        logs[i] = failures * log(mixture.fail[i]) + pair.wins * log1p(-mixture.fail[i]);
        largest = fmax(largest, logs[i]);
    }
    for (int i = 0; i < NODES; i++)
        sum += weight(i) * exp(logs[i] - largest);
    return -largest - log(sum);
}
