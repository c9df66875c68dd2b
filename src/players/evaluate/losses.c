#include "players/evaluate/losses.h"

#include <gsl/gsl_cdf.h>

#include "base/memory.h"
#include "base/random.h"

enum {
    RESAMPLES = 1000,
    ENTRIES = 2048,   /* more players are resampled in groups, which gives the same intervals */
    LEVEL_PARTS = 16, /* sums by level are made in parts, in an order that threads cannot change */
};

_Static_assert(ENTRIES % LEVEL_PARTS == 0, "each entry is summed by one thread");

static const double NEGLIGIBLE = 1e-4;

static void add_loss(Loss *loss, double sum, double count)
{
    loss->sum += sum;
    loss->count += count;
}

static void score_pair(Loss losses[METRIC_COUNT], Prediction prediction, Pair pair)
{
    add_loss(&losses[METRIC_LOG_LOSS], prediction_log_loss(prediction, pair), pair.attempts);
    if (pair.wins == 0)
        return;
    double actual = pair_target(pair), miss = actual - prediction.attempts;
    add_loss(&losses[METRIC_RMSE], miss * miss, 1);
    add_loss(&losses[METRIC_MAE], fabs(miss), 1);
    add_loss(&losses[METRIC_DEVIANCE], 2 * (actual * log(actual / prediction.attempts) - miss), 1);
}

/* Scores one player's pairs in `part`: by level, and in `totals` unless that is NULL. */
static void score_part(const Model *model, const Profile *profile, const Item *items,
                       const Pairs *part, uint32_t player, Loss *levels, Loss *totals)
{
    Pair *history = NEW(Pair, pairs_observed(part, player));
    size_t count = pairs_history(part, player, history);
    Prediction *predictions = NEW(Prediction, count);
    model_predict_many(model, profile, history, count, predictions);
    for (const Pair *pair = history; pair < history + count; pair++) {
        const Prediction prediction = predictions[pair - history];
        if (totals)
            score_pair(totals, prediction, *pair);
        if (pair->wins > 0)
            add_loss(&levels[items[pair->version].position],
                     fabs(pair_target(*pair) - prediction.attempts), 1);
    }
    free(predictions);
    free(history);
}

bool losses_measure(Losses *losses, const Model *model, const Training *training,
                    const Split *split, Progress *progress, Error *error)
{
    uint32_t *tested = NEW(uint32_t, split->held_out), count = 0;
    for (uint32_t p = 0; p < split->test.player_count; p++)
        if (pairs_observed(&split->test, p) > 0)
            tested[count++] = p;
    size_t places = split->test.version_count;
    uint32_t entries = MIN(count, ENTRIES);
    *losses = (Losses){entries, memory_new(entries, sizeof *losses->players),
                       NEW(Loss, LEVEL_PARTS * places)};

#pragma omp parallel for schedule(dynamic)
    for (uint32_t part = 0; part < LEVEL_PARTS; part++) {
        Loss *levels = losses->levels + part * places;
        for (uint32_t i = part; i < count && progress_advance(progress, 0); i += LEVEL_PARTS) {
            Profile *profile = model_profile(model, training, tested[i]);
            score_part(model, profile, training->items, &split->between, tested[i], levels, NULL);
            score_part(model, profile, training->items, &split->test, tested[i], levels,
                       losses->players[i % ENTRIES]);
            free(profile);
        }
    }
    for (size_t i = places; i < LEVEL_PARTS * places; i++)
        add_loss(&losses->levels[i % places], losses->levels[i].sum, losses->levels[i].count);
    free(tested);
    return progress_check(progress, error);
}

void losses_free(Losses *losses)
{
    free(losses->players);
    free(losses->levels);
    *losses = (Losses){0};
}

static double mean_of(Loss total, Metric metric)
{
    const double mean = stats_ratio(total.sum, total.count);
    return metric == METRIC_RMSE ? sqrt(mean) : mean;
}

double losses_mean(const Losses *losses, Metric metric)
{
    Loss total = {0};
    for (uint32_t i = 0; i < losses->player_count; i++)
        add_loss(&total, losses->players[i][metric].sum, losses->players[i][metric].count);
    return mean_of(total, metric);
}

/* The score of as many players drawn at random, minus the rival's on the same players. */
static double resample(const Losses *losses, const Losses *rival, Metric metric, Random *random)
{
    Loss own = {0}, other = {0};
    for (uint32_t i = 0; i < losses->player_count; i++) {
        const uint32_t player = random_below(random, losses->player_count);
        add_loss(&own, losses->players[player][metric].sum, losses->players[player][metric].count);
        if (rival)
            add_loss(&other, rival->players[player][metric].sum,
                     rival->players[player][metric].count);
    }
    return mean_of(own, metric) - (rival ? mean_of(other, metric) : 0);
}

/* The percentile interval is too narrow for few players. This is the tail of the expanded one:
 * Hesterberg, "What Teachers Should Know About the Bootstrap". */
static double tail_for(double players)
{
    return stats_normal_cdf(sqrt(players / (players - 1)) * gsl_cdf_tdist_Pinv(0.025, players - 1));
}

Estimate losses_score(const Losses *losses, const Losses *rival, Metric metric, uint64_t seed)
{
    uint32_t scored = 0;
    for (uint32_t i = 0; i < losses->player_count; i++)
        scored += losses->players[i][metric].count > 0;
    Estimate estimate = {losses_mean(losses, metric) - (rival ? losses_mean(rival, metric) : 0),
                         NAN, NAN};
    if (scored >= LOSSES_LEAST_PLAYERS) {
        double draws[RESAMPLES];
        Random random = random_stream(seed, 0, 0);
        for (int draw = 0; draw < RESAMPLES; draw++)
            draws[draw] = resample(losses, rival, metric, &random);
        estimate.low = stats_quantile(draws, RESAMPLES, tail_for(scored));
        estimate.high = stats_quantile(draws, RESAMPLES, 1 - tail_for(scored));
    }
    return estimate;
}

bool estimate_is_gain(Estimate change)
{
    return change.high < 0 && change.value < -NEGLIGIBLE;
}
