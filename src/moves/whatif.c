/* The model's answers for one version: which evidence speaks for it, and what that says. */
#include "base/memory.h"
#include "moves/model.h"
#include "moves/rate.h"

static const Forecast NO_FORECAST = {NAN, NAN, NAN, .basis = BASIS_NONE};

/* By the paper's own account its completion rates are typically off by half, which is about this
 * many logits. */
static const double PAPER_DEVIATION = 1;

enum { GROUP_BANDS = SKILL_BANDS / SKILL_GROUPS };

int moves_limit(const MoveModel *model, uint32_t version)
{
    const Fit *bots = &model->levels[version].bot_fit;
    if (model->slice->versions[version].limit > 0)
        return model->slice->versions[version].limit;
    if (model->cumulatives[version].seen > 0)
        return model->cumulatives[version].seen;
    return bots->exists ? (int)lround(fmin(negbin_quantile(bots->curve, 0.5), MAX_MOVES)) : 0;
}

Histogram moves_histogram(const MoveModel *model, uint32_t version, Skill skill)
{
    const Version *level = &model->slice->versions[version];
    Histogram sum = {0};
    if (skill == SKILL_ALL)
        histogram_add(&sum, &level->moves);
    for (int band = 0; skill != SKILL_ALL && level->bands && band < GROUP_BANDS; band++)
        histogram_add(&sum, &level->bands[(skill * GROUP_BANDS) + band]);
    return sum;
}

/* With no limit to run out of, a failure is a player who gave up. */
static bool some_gave_up(const Version *version)
{
    return !version->limit && version->moves.win_count < version->moves.attempt_count;
}

/* A group is taken to have the level's own tail. */
static Forecast from_moves(const MoveModel *model, uint32_t v, const Cumulative *level, int limit)
{
    const Version *version = &model->slice->versions[v];
    Tail tail = model->tails[v];
    tail.seen = level->seen;
    tail.odds = cumulative_odds(level, level->seen);
    Forecast forecast = rate_pooled(level, &tail, limit);
    if (version->limit && limit == version->limit)
        forecast.basis = BASIS_OBSERVED;
    /* Where no limit left an attempt unfinished, a higher one is no guess. */
    if (!version->limit && (limit <= level->seen || cumulative_open(level) <= 0))
        forecast = (Forecast){forecast.rate, forecast.low, forecast.high,
                              .basis = some_gave_up(version) ? BASIS_IMPOSED : BASIS_WINS};
    return forecast;
}

static Forecast for_group(const MoveModel *model, uint32_t version, int limit, Skill skill)
{
    Cumulative group = moves_cumulative(model, version, skill);
    const Forecast forecast = group.seen ? from_moves(model, version, &group, limit) : NO_FORECAST;
    Histogram moves = moves_histogram(model, version, skill);
    /* The last few to win would stand for all who gave up. */
    const bool thin =
        some_gave_up(&model->slice->versions[version]) && moves.win_count < FIT_ENOUGH_WINS;
    histogram_free(&moves);
    cumulative_free(&group);
    return thin ? NO_FORECAST : forecast;
}

static Forecast for_all(const MoveModel *model, uint32_t version, int limit)
{
    Forecast forecast = from_moves(model, version, &model->cumulatives[version], limit);
    if (forecast.basis == BASIS_OBSERVED || !model->slice->versions[version].limit)
        return forecast;
    forecast.pooled = !model->mixes[version].known;
    return rate_mixed(forecast, &model->mixes[version]);
}

Forecast moves_observed(const MoveModel *model, uint32_t version, Skill skill)
{
    Histogram moves = moves_histogram(model, version, skill);
    const double rate = model->slice->has.failures ? histogram_rate(&moves) : NAN;
    const double trials =
        (double)moves.attempt_count / fmax(model->slice->versions[version].design_effect, 1);
    histogram_free(&moves);
    if (isnan(rate))
        return NO_FORECAST;
    const Interval interval = stats_wilson(rate * trials, trials, Z_90);
    return (Forecast){rate, interval.low, interval.high, .basis = BASIS_OBSERVED};
}

static Forecast from_fit(const Fit *fit, int limit)
{
    const double rate = negbin_cdf(fit->curve, limit), factor = exp(Z_90 * PAPER_DEVIATION);
    return (Forecast){rate, rate / (rate + (1 - rate) * factor),
                      rate / (rate + (1 - rate) / factor), .basis = BASIS_FIT,
                      .trust = trust_judge((Claim){.no_failures = true})};
}

static Forecast from_bots(const MoveModel *model, uint32_t version, int limit)
{
    const Line *line = &model->bots;
    Tail tail = model->tails[version];
    tail.seen = moves_limit(model, version);
    const double room = log(tail.seen / moves_fast_bots(model, version));
    tail.odds = line->intercept + line->slope * room;
    if (!isfinite(tail.odds))
        return NO_FORECAST;
    return rate_guessed(&tail, regression_error(line, room), limit);
}

Forecast moves_forecast(const MoveModel *model, uint32_t version, int limit, Skill skill)
{
    if (limit < 0)
        return NO_FORECAST;
    if (skill != SKILL_ALL)
        return for_group(model, version, limit, skill);
    if (model->cumulatives[version].seen)
        return for_all(model, version, limit);
    if (!isnan(slice_rate(model->slice, version)))
        return limit == moves_limit(model, version) ? moves_observed(model, version, SKILL_ALL)
                                                    : NO_FORECAST;
    if (model->levels[version].fit.converged)
        return from_fit(&model->levels[version].fit, limit);
    return from_bots(model, version, limit);
}

void moves_shares(const MoveModel *model, uint32_t version, Skill skill, int size, double *shares)
{
    Cumulative level = moves_cumulative(model, version, skill);
    Histogram moves = moves_histogram(model, version, skill);
    const Fit *fit = &model->levels[version].fit;
    if (!level.seen && fit->converged)
        negbin_masses(fit->curve, size, shares);
    double before = 0;
    for (int move = 0; move < size; move++) {
        double won = before;
        if (level.seen)
            won = from_moves(model, version, &level, move).rate;
        else if (move < moves.size)
            won += (double)moves.wins[move] / (double)MAX(moves.attempt_count, 1);
        else if (fit->converged)
            won += fit->share * shares[move];
        shares[move] = won - before;
        before = won;
    }
    histogram_free(&moves);
    cumulative_free(&level);
}
