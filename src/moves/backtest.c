#include "moves/backtest.h"

#include "base/memory.h"
#include "moves/rate.h"

static const double RULE_PER_MOVE = 0.02; /* the designers' rule of thumb */

enum {
    LEAST_WINS = 5,   /* a level is scored if it keeps this many, and a failure, after the cut */
    LEAST_SPAN = 3,   /* moves past the first win that a level with no limit keeps */
    USUAL_LIMIT = 30, /* the limit that USUAL_HIDE suits; much longer ones stretch it */
};

static const int USUAL_HIDE[] = {1, 2, 3, 5, 8, 10};

/* Scores hold sums until score_finish. */
static void score_add(Score *score, double forecast, double actual, double covered)
{
    if (isnan(forecast))
        return;
    score->levels++;
    score->error += fabs(forecast - actual);
    score->bias += forecast - actual;
    score->coverage += covered;
}

static void score_finish(Score *scores, size_t count)
{
    for (Score *score = scores; score < scores + count; score++) {
        score->error = stats_ratio(score->error, score->levels);
        score->bias = stats_ratio(score->bias, score->levels);
        score->coverage = stats_ratio(score->coverage, score->levels);
    }
}

static double by_rule(double rate, int delta)
{
    return CLAMP(rate + RULE_PER_MOVE * delta, 0, 1);
}

static double by_paper(const Histogram *moves, int seen, int limit)
{
    const Fit fit = fit_paper(moves, seen);
    return fit.exists ? negbin_cdf(fit.curve, limit) : NAN;
}

/* A level with no limit is cut at its median win, and forecast from there. */
static Cumulative cut_level(const MoveModel *model, uint32_t version, int hidden)
{
    const Cumulative *whole = &model->cumulatives[version];
    const int limit = model->slice->versions[version].limit;
    if (limit || !whole->seen)
        return cumulative_cut(whole, limit - hidden);
    const int median = cumulative_reach(whole, cumulative_won(whole, whole->seen) / 2);
    return cumulative_cut(whole, MAX(median, cumulative_reach(whole, 0) + LEAST_SPAN));
}

static bool is_scored(const Version *version, const Cumulative *cut)
{
    return version->live && cut->seen && cumulative_open(cut) > 0 &&
           cumulative_won(cut, cut->seen) * cut->attempts > LEAST_WINS - 0.5;
}

static double hidden_rate(const MoveModel *model, uint32_t version, int limit)
{
    const Cumulative *whole = &model->cumulatives[version];
    return cumulative_won(whole, MIN(limit, whole->seen));
}

static void test_forecast_and_rule(const MoveModel *model, const Cumulative *cuts,
                                   Distance *distance)
{
    const Slice *slice = model->slice;
    Tail *tails = NEW(Tail, slice->version_count);
    tail_calibrate_all(cuts, &model->traits, tails);
    for (uint32_t v = 0; v < slice->version_count; v++) {
        const Cumulative *cut = &cuts[v];
        if (!is_scored(&slice->versions[v], cut))
            continue;
        const int limit = cut->seen + distance->hidden;
        const double actual = hidden_rate(model, v, limit);
        const Forecast ours = rate_hidden(cut, &tails[v], limit);
        score_add(&distance->scores[METHOD_FORECAST], ours.rate, actual,
                  ours.low <= actual && actual <= ours.high);
        score_add(&distance->scores[METHOD_RULE],
                  by_rule(cumulative_won(cut, cut->seen), distance->hidden), actual, NAN);
    }
    free(tails);
}

static void test_paper(const MoveModel *model, const Cumulative *cuts, Distance *distance,
                       Progress *progress)
{
    const Slice *slice = model->slice;
    const int hidden = distance->hidden;
    double *rates = NEW(double, slice->version_count);
#pragma omp parallel for schedule(dynamic, 8)
    for (uint32_t v = 0; v < slice->version_count; v++)
        if (progress_advance(progress, 1) && is_scored(&slice->versions[v], &cuts[v]))
            rates[v] = by_paper(&slice->versions[v].moves, cuts[v].seen, cuts[v].seen + hidden);
    for (uint32_t v = 0; v < slice->version_count; v++)
        if (is_scored(&slice->versions[v], &cuts[v]))
            score_add(&distance->scores[METHOD_PAPER], rates[v],
                      hidden_rate(model, v, cuts[v].seen + hidden), NAN);
    free(rates);
}

static void test_distance(const MoveModel *model, Distance *distance, Progress *progress)
{
    Cumulative *cuts = NEW(Cumulative, model->slice->version_count);
    for (uint32_t v = 0; v < model->slice->version_count; v++)
        cuts[v] = cut_level(model, v, distance->hidden);
    test_forecast_and_rule(model, cuts, distance);
    test_paper(model, cuts, distance, progress);
    score_finish(distance->scores, METHOD_COUNT);
    free(cuts);
}

/* The old version's forecast of the new limit, under a reaction that is learnt without it. The
 * forecast's own interval has the chance in the old rate, so the rest of the real change's is
 * added. */
static bool score_change(const MoveModel *model, const ShippedChange *shipped,
                         const Reaction *others, ScoredChange *change)
{
    const Version *old = &model->slice->versions[shipped->before];
    const int limit = model->slice->versions[shipped->after].limit;
    const Forecast ours = moves_forecast_under(model, others, shipped->before, limit, SKILL_ALL);
    if (isnan(ours.rate) || old->moves.win_count < LEAST_WINS)
        return false;
    const Reaction none = {.prior.inflation = 1};
    const Forecast before = moves_observed(model, shipped->before, SKILL_ALL);
    const double after = slice_rate(model->slice, shipped->after);
    const double real = stats_logistic(stats_logit(after) - shipped->like.nearby);
    const double own = (stats_logit(before.high) - stats_logit(before.low)) / (2 * Z_90);
    const double chance =
        Z_90 * real * (1 - real) * sqrt(fmax(shipped_real(shipped).variance - own * own, 0));
    const double reach = hypot((real > ours.rate ? ours.high : ours.low) - ours.rate, chance);
    *change = (ScoredChange){
        shipped->before,
        shipped->after,
        real,
        ours,
        .rates = {ours.rate, old->moves.size ? by_paper(&old->moves, old->limit, limit) : NAN,
                  by_rule(before.rate, limit - old->limit),
                  moves_forecast_under(model, &none, shipped->before, limit, SKILL_ALL).rate},
        .covered = fabs(real - ours.rate) <= reach,
    };
    return true;
}

static void test_changes(const MoveModel *model, Backtest *backtest, Progress *progress)
{
    const Shipped *shipped = &model->shipped;
    Reaction *others = shipped_leave_each_out(shipped);
    backtest->changes = NEW(ScoredChange, shipped->count);
    for (size_t i = 0; i < shipped->count && progress_advance(progress, 1); i++) {
        ScoredChange *change = &backtest->changes[backtest->change_count];
        if (!score_change(model, &shipped->items[i], &others[i], change))
            continue;
        backtest->change_count++;
        for (int method = 0; method < METHOD_COUNT; method++)
            score_add(&backtest->change_scores[method], change->rates[method], change->real,
                      method == METHOD_FORECAST ? (double)change->covered : NAN);
    }
    score_finish(backtest->change_scores, METHOD_COUNT);
    free(others);
}

/* Keeps the distances in order, each once. */
static void add_distance(Backtest *backtest, int hidden)
{
    Distance *distances = backtest->distances;
    int at = 0;
    while (at < backtest->distance_count && distances[at].hidden < hidden)
        at++;
    if (distances[at % BACKTEST_MOST_DISTANCES].hidden == hidden ||
        backtest->distance_count == BACKTEST_MOST_DISTANCES)
        return;
    for (int later = backtest->distance_count++; later > at; later--)
        distances[later] = distances[later - 1];
    distances[at].hidden = hidden;
}

static void add_usual_distances(Backtest *backtest, const Slice *slice)
{
    double *limits = NEW(double, slice->live_count);
    for (uint32_t i = 0; i < slice->live_count; i++)
        limits[i] = slice->versions[slice->live[i]].limit
                        ? (double)slice->versions[slice->live[i]].limit
                        : NAN;
    const double median = stats_quantile(limits, slice->live_count, 0.5);
    const int stretch = (int)fmax(median / USUAL_LIMIT, 1);
    for (size_t i = 0; i < COUNT_OF(USUAL_HIDE); i++)
        if (i == 0 || !(2 * USUAL_HIDE[i] > median))
            add_distance(backtest, USUAL_HIDE[i] * stretch);
    free(limits);
}

static double rate_to_guess(const Slice *slice, uint32_t v)
{
    const Version *level = &slice->versions[v];
    const bool played =
        level->live && level->limit && level->moves.attempt_count >= FIT_ENOUGH_WINS;
    return played ? slice_rate(slice, v) : NAN;
}

static void test_guesses(const MoveModel *model, Basis source, const double *rates, Score *score)
{
    Guess *guesses = moves_guess_levels(model, source);
    for (uint32_t v = 0; v < model->slice->version_count; v++) {
        const int limit = model->slice->versions[v].limit;
        if (isnan(rates[v]) || !guess_exists(&guesses[v]))
            continue;
        const Interval interval = guess_interval(&guesses[v], limit);
        score_add(score, guess_rate(&guesses[v], limit), rates[v],
                  interval.low <= rates[v] && rates[v] <= interval.high);
    }
    free(guesses);
}

static void test_unreleased(const MoveModel *model, Score scores[GUESS_METHODS])
{
    const uint32_t count = model->slice->version_count;
    double *rates = NEW(double, count), levels = 0;
    for (uint32_t v = 0; v < count; v++)
        levels += !isnan(rates[v] = rate_to_guess(model->slice, v));
    test_guesses(model, BASIS_BOTS, rates, &scores[GUESS_BOTS]);
    test_guesses(model, BASIS_ATTRIBUTES, rates, &scores[GUESS_ATTRIBUTES]);
    const double sum = stats_mean(rates, count) * levels;
    for (uint32_t v = 0; v < count; v++)
        score_add(&scores[GUESS_AVERAGE], stats_ratio(sum - rates[v], levels - 1), rates[v], NAN);
    score_finish(scores, GUESS_METHODS);
    free(rates);
}

Backtest *backtest_build(const MoveModel *model, const int *hide, size_t hide_count,
                         Progress *progress, Error *error)
{
    Backtest *backtest = NEW(Backtest, 1);
    for (size_t i = 0; i < hide_count; i++)
        add_distance(backtest, hide[i]);
    if (!hide_count)
        add_usual_distances(backtest, model->slice);
    progress_begin(progress, "Back-testing",
                   (uint64_t)backtest->distance_count * model->slice->version_count +
                       model->shipped.count);
    for (int i = 0; i < backtest->distance_count && progress_advance(progress, 0); i++)
        test_distance(model, &backtest->distances[i], progress);
    test_changes(model, backtest, progress);
    test_unreleased(model, backtest->unreleased);
    if (progress_check(progress, error))
        return backtest;
    backtest_free(backtest);
    return NULL;
}

void backtest_free(Backtest *backtest)
{
    if (backtest)
        free(backtest->changes);
    free(backtest);
}

double backtest_error(const Backtest *backtest, int delta)
{
    double nearer_error = 0;
    int nearer = 0;
    for (int i = 0; delta > 0 && i < backtest->distance_count; i++) {
        const Distance *distance = &backtest->distances[i];
        const double error = distance->scores[METHOD_FORECAST].error;
        if (delta <= distance->hidden)
            return nearer_error +
                   (error - nearer_error) * (delta - nearer) / (distance->hidden - nearer);
        nearer = distance->hidden;
        nearer_error = error;
    }
    return NAN;
}
