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
    const LevelFit *level = &model->levels[version];
    if (model->slice->versions[version].limit > 0)
        return model->slice->versions[version].limit;
    if (model->cumulatives[version].seen > 0)
        return model->cumulatives[version].seen;
    if (level->guessed_from)
        return (int)lround(CLAMP(exp(level->guess.centre), 1, MAX_MOVES));
    const Fit *bots = &level->bot_fit;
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

/* A skill group is taken to have the level's own tail. */
static Tail tail_from(Tail tail, const Cumulative *level)
{
    tail.seen = level->seen;
    tail.odds = cumulative_odds(level, level->seen);
    return tail;
}

/* Some of a version's attempts: all of them, or a skill group's. */
typedef struct {
    const MoveModel *model;
    uint32_t version;
    const Cumulative *level;
    const Mix *mix; /* NULL keeps today's mix of players */
} Attempts;

/* If players did not react. */
static Forecast from_moves(Attempts of, int limit)
{
    const Version *version = &of.model->slice->versions[of.version];
    const Tail tail = tail_from(of.model->tails[of.version], of.level);
    /* Where no limit left an attempt unfinished, a higher one is no guess, and no surer either. */
    if (!version->limit && cumulative_open(of.level) <= 0)
        limit = MIN(limit, of.level->seen);
    Forecast forecast = rate_pooled(of.level, &tail, limit);
    if (version->limit && limit == version->limit)
        forecast.basis = BASIS_OBSERVED;
    if (!version->limit && limit <= of.level->seen)
        forecast.basis = some_gave_up(version) ? BASIS_IMPOSED : BASIS_WINS;
    if (forecast.basis == BASIS_OBSERVED || !version->limit || !of.mix)
        return forecast;
    forecast.pooled = !of.mix->known;
    return rate_mixed(forecast, of.mix);
}

static Gap plain_shift(Attempts of, int limit)
{
    const Tail tail = tail_from(of.model->plain_tails[of.version], of.level);
    return rate_tail_shift(of.level, &tail, of.mix ? of.mix : &(Mix){0}, limit);
}

static Forecast reacting(Attempts of, const Reaction *reaction, int limit)
{
    const Forecast then = from_moves(of, limit);
    const Slice *slice = of.model->slice;
    const int today = slice->has.limits ? slice->versions[of.version].limit : 0;
    if (!today || limit == today)
        return then;
    const bool late = of.model->cumulatives[of.version].late_moves;
    Correction correction;
    Forecast forecast = then;
    if (reaction_correction(reaction, slice->versions[of.version].level, limit > today, late,
                            &correction)) {
        forecast = rate_reacting(from_moves(of, today), then, plain_shift(of, limit), &correction);
        /* No reaction gains an attempt that failed for good. */
        forecast.rate = fmin(forecast.rate, fmax(1 - cumulative_lost(of.level, today), then.rate));
        forecast.low = fmin(forecast.low, forecast.rate);
    }
    return limit > today ? rate_resigning(forecast, of.level) : forecast;
}

static Forecast for_group(const MoveModel *model, const Reaction *reaction, uint32_t version,
                          int limit, Skill skill)
{
    Cumulative group = moves_cumulative(model, version, skill);
    const Forecast forecast =
        group.seen ? reacting((Attempts){model, version, &group, NULL}, reaction, limit)
                   : NO_FORECAST;
    Histogram moves = moves_histogram(model, version, skill);
    /* The last few to win would stand for all who gave up. */
    const bool thin =
        some_gave_up(&model->slice->versions[version]) && moves.win_count < FIT_ENOUGH_WINS;
    histogram_free(&moves);
    cumulative_free(&group);
    return thin ? NO_FORECAST : forecast;
}

static Attempts all_attempts(const MoveModel *model, uint32_t version)
{
    return (Attempts){model, version, &model->cumulatives[version], &model->mixes[version]};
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
                      rate / (rate + (1 - rate) / factor), .basis = BASIS_FIT};
}

/* The released levels' slopes have taught the guess how players react. */
static Forecast from_guess(const MoveModel *model, uint32_t version, int limit)
{
    const LevelFit *level = &model->levels[version];
    const Version *counts = &model->slice->versions[version];
    const Interval interval = guess_interval(&level->guess, limit);
    return (Forecast){guess_rate(&level->guess, limit), interval.low, interval.high,
                      level->guessed_from,
                      .tried = counts->moves.attempt_count || counts->in_house.attempt_count};
}

/* With no moves logged, the tail is a usual one: the shipped changes give it its true slope. */
static Gap guessed_shift(const MoveModel *model, uint32_t version, int limit)
{
    Tail tail = model->tails[version];
    tail.seen = model->slice->versions[version].limit;
    return (Gap){tail_rise(&tail, limit).size, 0};
}

static Forecast from_changes(const MoveModel *model, const Reaction *reaction, uint32_t version,
                             int limit)
{
    const Forecast today = moves_observed(model, version, SKILL_ALL);
    const int start = model->slice->versions[version].limit;
    if (limit == moves_limit(model, version))
        return today;
    if (model->slice->has.moves || !reaction_is_telling(reaction) ||
        !(today.rate > 0 && today.rate < 1) || !shipped_reaches(&model->shipped, start, limit))
        return NO_FORECAST;
    const Gap shift = guessed_shift(model, version, limit);
    const Forecast then = {stats_logistic(stats_logit(today.rate) + shift.size),
                           stats_logistic(stats_logit(today.low) + shift.size),
                           stats_logistic(stats_logit(today.high) + shift.size),
                           .basis = BASIS_CHANGES};
    Correction correction;
    reaction_correction(reaction, model->slice->versions[version].level, limit > start, false,
                        &correction);
    return rate_reacting(today, then, shift, &correction);
}

Shifts moves_shifts(const MoveModel *model, uint32_t version, int limit)
{
    const Attempts all = all_attempts(model, version);
    if (!model->slice->has.moves)
        return (Shifts){guessed_shift(model, version, limit), guessed_shift(model, version, limit)};
    if (!all.level->seen)
        return (Shifts){{NAN, NAN}, {NAN, NAN}};
    return (Shifts){rate_shift(from_moves(all, all.level->seen), from_moves(all, limit)),
                    plain_shift(all, limit)};
}

static Forecast from_best_evidence(const MoveModel *model, const Reaction *reaction,
                                   uint32_t version, int limit, Skill skill)
{
    if (limit < 0)
        return NO_FORECAST;
    if (model->levels[version].guessed_from)
        return skill == SKILL_ALL ? from_guess(model, version, limit) : NO_FORECAST;
    if (skill != SKILL_ALL)
        return for_group(model, reaction, version, limit, skill);
    if (model->cumulatives[version].seen)
        return reacting(all_attempts(model, version), reaction, limit);
    if (!isnan(slice_rate(model->slice, version)))
        return from_changes(model, reaction, version, limit);
    if (model->levels[version].fit.converged)
        return from_fit(&model->levels[version].fit, limit);
    return NO_FORECAST;
}

static Claim game_claim(const MoveModel *model, const Reaction *reaction)
{
    return (Claim){reaction, .no_failures = model->slice->has.limits && !model->slice->has.failures,
                   .widened = model->slice->version_count && model->tails[0].widened};
}

Forecast moves_forecast_under(const MoveModel *model, const Reaction *reaction, uint32_t version,
                              int limit, Skill skill)
{
    Forecast forecast = from_best_evidence(model, reaction, version, limit, skill);
    const Cumulative *level = &model->cumulatives[version];
    Claim claim = game_claim(model, reaction);
    claim.observed = forecast.basis == BASIS_OBSERVED;
    claim.unreleased =
        forecast_is_unreleased(forecast) || !model->slice->versions[version].moves.attempt_count;
    claim.width = forecast.high - forecast.low;
    claim.widened &= forecast.basis == BASIS_EXTRAPOLATED;
    claim.late_wins = level->late_moves;
    if (forecast.basis == BASIS_EXTRAPOLATED) {
        claim.seen = level->seen;
        claim.beyond = limit - level->seen;
        claim.no_wins = cumulative_won(level, level->seen) <= 0;
    }
    forecast.trust = trust_judge(claim);
    forecast.far = trust_is_out_of_reach(forecast.trust);
    return forecast;
}

Forecast moves_forecast(const MoveModel *model, uint32_t version, int limit, Skill skill)
{
    return moves_forecast_under(model, &model->shipped.reaction, version, limit, skill);
}

Trust moves_trust(const MoveModel *model)
{
    const Slice *slice = model->slice;
    uint32_t late = 0;
    for (uint32_t i = 0; i < slice->live_count; i++)
        late += model->cumulatives[slice->live[i]].late_moves > 0;
    Claim claim = game_claim(model, &model->shipped.reaction);
    claim.late_wins = 2 * late > slice->live_count;
    return trust_judge(claim);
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
        if (level.seen && move <= level.seen)
            won = cumulative_won(&level, move);
        else if (level.seen)
            won = reacting((Attempts){model, version, &level, NULL}, &model->shipped.reaction, move)
                      .rate;
        else if (move < moves.size)
            won += (double)histogram_at(&moves, move).wins / (double)MAX(moves.attempt_count, 1);
        else if (fit->converged)
            won += fit->share * shares[move];
        shares[move] = won - before;
        before = won;
    }
    histogram_free(&moves);
    cumulative_free(&level);
}
