/* Forecasts for the levels that players have not met, or have barely met: a guess from the
 * released levels, moved by playtests and by the first attempts. */
#include <string.h>

#include "base/memory.h"
#include "moves/model.h"
#include "players/models/feature_block.h"

/* A guess fades as players' attempts come in. It is gone when they are twice its worth, so that
 * little is lost, and by this many at the latest, so that today's rate is soon the observed one. */
enum { FADE_WORTHS = 2, FADE_ATTEMPTS = 100 };

/* A level's second rate is taken at even odds, or at least this far from its limit: above it
 * where the rate is under LOW_SHARE of its ceiling. All three are a judgement. */
static const double LEAST_STRIDE = 0.15, MOST_STRIDE = 0.5, LOW_SHARE = 0.35;

/* In units of score, and both a judgement: how far in-house players may be ahead of the others
 * before any level shows it, and how much that lead varies from level to level. */
static const double LEAD_DOUBT = 0.7, LEAD_SCATTER = 0.25;

static bool teaches(const MoveModel *model, uint32_t v)
{
    const Version *level = &model->slice->versions[v];
    return level->live && level->limit > 0 && level->moves.attempt_count >= FIT_ENOUGH_WINS &&
           !isnan(slice_rate(model->slice, v));
}

static double bots_log_moves(const MoveModel *model, uint32_t v, double share)
{
    const Fit *fit = &model->levels[v].bot_fit;
    return fit->exists && fit->converged ? log(fmax(negbin_quantile(fit->curve, share), 0.5)) : NAN;
}

/* Towards even odds, but not so far up that the forecast there is a guess itself. */
static int other_limit(const MoveModel *model, uint32_t v, double share)
{
    const int limit = model->slice->versions[v].limit;
    const double stride =
        share < LOW_SHARE ? LEAST_STRIDE : -CLAMP(share - 0.5, LEAST_STRIDE, MOST_STRIDE);
    const int change = (int)fmax(round(fabs(stride) * limit), 1);
    return stride > 0 || change >= limit ? limit + change : limit - change;
}

static KnownLevel know_level(const MoveModel *model, uint32_t v, Basis source)
{
    KnownLevel level = {NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    if (source == BASIS_BOTS) {
        const double quartiles = bots_log_moves(model, v, 0.75) - bots_log_moves(model, v, 0.25);
        level.bots_centre = bots_log_moves(model, v, 0.5);
        level.bots_spread = quartiles / (2 * Z_50);
    }
    if (!teaches(model, v) || (source == BASIS_BOTS && !(level.bots_spread > 0)))
        return level;
    const Cumulative *seen = &model->cumulatives[v];
    level.limit = model->slice->versions[v].limit;
    level.rate = slice_rate(model->slice, v);
    level.ceiling = seen->seen ? 1 - cumulative_lost(seen, seen->seen) : 1;
    level.other_limit = other_limit(model, v, level.rate / level.ceiling);
    const Forecast other = moves_forecast(model, v, (int)level.other_limit, SKILL_ALL);
    level.other_rate = forecast_is_unreleased(other) ? NAN : other.rate;
    return level;
}

static double bots_failing(const MoveModel *model, uint32_t v)
{
    const Histogram *bots = model->levels[v].bots;
    double early = 0;
    for (int move = 0; bots && move < bots->size - 1; move++)
        early += (double)histogram_at(bots, move).fails;
    return bots ? early / (double)bots->attempt_count : NAN;
}

static void add_bots(BlockBuilder *builder, const MoveModel *model, const KnownLevel *levels,
                     double *values)
{
    const uint32_t count = builder->block->row_count;
    for (uint32_t v = 0; v < count; v++)
        values[v] = levels[v].bots_centre;
    block_add(builder, "centre", values);
    for (uint32_t v = 0; v < count; v++)
        values[v] = levels[v].bots_spread;
    block_add(builder, "spread", values);
    for (uint32_t v = 0; v < count; v++)
        values[v] = log(moves_fast_bots(model, v)) - levels[v].bots_centre;
    block_add(builder, "fastest", values);
    for (uint32_t v = 0; v < count; v++)
        values[v] = bots_failing(model, v);
    block_add(builder, "failing", values);
}

/* Players grow stronger along a game, as they learn and as the weak leave. A level past the last
 * one that teaches is given that one's players. */
static void add_place(BlockBuilder *builder, const Slice *slice, const KnownLevel *levels,
                      double *values)
{
    uint32_t last = 0;
    for (uint32_t v = 0; v < slice->version_count; v++)
        if (!isnan(levels[v].rate))
            last = MAX(last, slice->versions[v].position);
    for (uint32_t v = 0; v < slice->version_count; v++)
        values[v] = sqrt(MIN(slice->versions[v].position, last));
    block_add(builder, "place", values);
}

/* Moves grow in proportion to most counts of pieces, so each count also comes as its logarithm.
 * Returns the number of columns added. */
static int add_attributes(BlockBuilder *builder, const FeatureBlock *traits, double *values)
{
    const int before = builder->block->width;
    for (int logged = 0; logged <= 1; logged++) {
        for (int trait = 0; trait < traits->width; trait++) {
            bool counts = true, many = false;
            for (uint32_t v = 0; v < traits->row_count; v++) {
                const double value = traits->centres[trait] +
                                     traits->spreads[trait] * features_row(traits, v)[trait];
                counts &= value > -0.5;
                many |= value > 1.5;
                values[v] = logged ? log1p(value) : value;
            }
            if (strcmp(traits->names.items[trait], MOVES_LIMIT_TRAIT) != 0 &&
                (!logged || (counts && many)))
                block_add(builder, "attribute", values);
        }
    }
    return builder->block->width - before;
}

Guess *moves_guess_levels(const MoveModel *model, Basis source)
{
    const uint32_t count = model->slice->version_count;
    KnownLevel *levels = NEW(KnownLevel, count);
    Guess *guesses = NEW(Guess, count);
    double *values = NEW(double, count);
    for (uint32_t v = 0; v < count; v++)
        levels[v] = know_level(model, v, source);
    FeatureBlock features = {.row_count = count};
    BlockBuilder builder = {.block = &features};
    if (source == BASIS_BOTS)
        add_bots(&builder, model, levels, values);
    add_place(&builder, model->slice, levels, values);
    const int attributes = add_attributes(&builder, &model->traits, values);
    block_finish(&builder);
    if (source == BASIS_BOTS || attributes > 0)
        guess_all(&features, levels, guesses);
    for (uint32_t v = 0; v < count; v++)
        if (source == BASIS_BOTS ? !(levels[v].bots_spread > 0)
                                 : model->slice->versions[v].table_row == NO_ID)
            guesses[v] = (Guess){0};
    feature_block_free(&features);
    free(values);
    free(levels);
    return guesses;
}

typedef struct {
    double score, variance;
} Lead;

/* How far in-house players are ahead of the others on the levels that both have played: a probit
 * regression with an offset alone, by Fisher's scoring. */
static Lead measure_lead(const MoveModel *model)
{
    enum { STEPS = 8 };
    const Guess plain = {.ceiling = 1};
    Lead lead = {0};
    for (int step = 0; step < STEPS; step++) {
        double precision = 1 / (LEAD_DOUBT * LEAD_DOUBT), pull = -lead.score * precision;
        for (uint32_t v = 0; v < model->slice->version_count; v++) {
            const Histogram *staff = &model->slice->versions[v].in_house;
            if (!staff->attempt_count || !teaches(model, v))
                continue;
            const double score =
                CLAMP(guess_score(&plain, slice_rate(model->slice, v)) + lead.score, -4, 4);
            const double chance = stats_normal_cdf(score);
            const double slope = exp(-score * score / 2) / sqrt(2 * M_PI);
            const double weight = (double)staff->attempt_count * slope / (chance * (1 - chance));
            pull += weight * (histogram_rate(staff) - chance);
            precision += weight * slope;
        }
        lead = (Lead){lead.score + CLAMP(pull / precision, -1, 1), 1 / precision};
    }
    return lead;
}

static Trials trials_of(const Histogram *moves, int limit, double attempts)
{
    return (Trials){limit, histogram_rate(moves) * attempts, attempts, 0};
}

/* However much in-house players play, they say no more than their lead is known. */
static Guess hear_playtests(Guess guess, const Version *level, Lead lead)
{
    const Guess doubt = {.variance = lead.variance + LEAD_SCATTER * LEAD_SCATTER};
    const double worth = 1 / (1 / (double)level->in_house.attempt_count + 1 / guess_worth(&doubt));
    Trials trials = trials_of(&level->in_house, level->limit, worth);
    trials.lead = lead.score;
    return guess_update(&guess, trials, 1);
}

/* Whether a level is new enough for a guess to matter: a changed one has its own past. */
static bool is_new(const MoveModel *model, uint32_t v)
{
    const Slice *slice = model->slice;
    int64_t attempts = 0;
    for (uint32_t past = v; past != NO_ID; past = slice->versions[past].previous)
        attempts += slice->versions[past].all_attempts + slice->versions[past].outdated.attempts;
    return slice->versions[v].live && slice->versions[v].moves.attempt_count < FADE_ATTEMPTS &&
           attempts < 2 * FADE_ATTEMPTS;
}

static void adopt(MoveModel *model, uint32_t v, Guess guess, Basis source, Lead lead)
{
    const Version *level = &model->slice->versions[v];
    const double attempts = (double)level->moves.attempt_count;
    const double heed = 1 - attempts / fmin(FADE_WORTHS * guess_worth(&guess), FADE_ATTEMPTS);
    if (heed <= 0 || (attempts > 0 && !level->limit))
        return;
    if (level->in_house.attempt_count > 0 && level->limit)
        guess = hear_playtests(guess, level, lead);
    if (attempts > 0) {
        const double worth = attempts / fmax(level->design_effect, 1);
        guess = guess_update(&guess, trials_of(&level->moves, level->limit, worth), heed);
    }
    model->levels[v].guess = guess;
    model->levels[v].guessed_from = source;
}

void moves_guess_new_levels(MoveModel *model)
{
    static const Basis SOURCES[] = {BASIS_BOTS, BASIS_ATTRIBUTES};
    const Lead lead = measure_lead(model);
    bool *settled = NEW(bool, model->slice->version_count);
    for (size_t i = 0; i < COUNT_OF(SOURCES); i++) {
        Guess *guesses = NULL;
        for (uint32_t v = 0; v < model->slice->version_count; v++) {
            if (settled[v] || !is_new(model, v))
                continue;
            guesses = guesses ? guesses : moves_guess_levels(model, SOURCES[i]);
            settled[v] = guess_exists(&guesses[v]);
            if (settled[v])
                adopt(model, v, guesses[v], SOURCES[i], lead);
        }
        free(guesses);
    }
    free(settled);
}

double moves_bots_rate(const MoveModel *model, uint32_t version, int limit)
{
    const LevelFit *level = &model->levels[version];
    if (!level->bots)
        return NAN;
    const int64_t stopped = histogram_at(level->bots, level->bots->size - 1).fails;
    if (limit >= level->bots->size && stopped > 0 && level->bot_fit.exists)
        return fmax(level->bot_fit.share * negbin_cdf(level->bot_fit.curve, limit),
                    histogram_rate(level->bots));
    return (double)histogram_wins(level->bots, 0, limit) / (double)level->bots->attempt_count;
}
