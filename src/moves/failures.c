/* Over d more moves, a failure is taken to win if its goal_left is under
 *
 *     scale x unit x d / (limit + d).
 *
 * The unit is the level's whole goal, which logs do not give: 1 suits a share, and the limit or a
 * column of the levels table may suit a count. The one under which the failures agree best with the
 * wins is used. The scale makes the two agree over the game as a whole. */
#include "moves/failures.h"

#include "base/memory.h"
#include "base/stats.h"

enum {
    REACH_PART = 7,   /* d is a seventh of the limit: about a usual change, and a pack of moves */
    LEAST_LEVELS = 8, /* with failures, to learn a scale and a scatter from */
    HALVINGS = 16,
    MOST_UNITS = 12,
    TRIAL_VERSIONS = 400, /* an even sample of so many gives the unit and the scale */
};

/* A level with this many failures counts half in the scale, and a busier one hardly more than 1.
 * The number is a judgement. */
static const double HALF_WEIGHT = 100;

/* Goals are taken to differ between levels by at least 4% in what they are worth in moves, and by
 * 30% until the game says otherwise. Judgements, made with the benchmarks' games in view. */
static const double LEAST_SCATTER = 0.04 * 0.04, USUAL_SCATTER = 0.1, USUAL_SCATTER_DOUBT = 0.1;

/* The tails' stated variance errs on the wide side. Only this share of it is taken to explain their
 * gaps from the failures, which would otherwise seem better than they are. Chosen on the tests'
 * reacting game. */
static const double TAIL_BLAME = 0.5;

/* The bought moves' scale is only good to about 10%. On simulated games whose winners spare their
 * moves the inflation measures up to 1.1, so it counts from here on, and if beyond chance. */
static const double LEAST_INFLATION = 1.25;

typedef struct {
    const Slice *slice;
    const Cumulative *levels;
    const Tail *tails;
    double *units; /* by version; NaN leaves it out */
    int pack;      /* the moves that are usually bought at once; 0 if none are */
    double middles[GOAL_BINS];
} Source;

/* A soft threshold, since the same goal_left does not always need the same moves. */
static double count_close(const Source *source, const int64_t *bins, double threshold, double *all)
{
    double close = 0;
    *all = 0;
    for (int bin = 0; bin < GOAL_BINS; bin++) {
        if (!bins[bin])
            continue;
        const double ratio = source->middles[bin] / threshold, square = ratio * ratio;
        close += (double)bins[bin] / (1 + square * square);
        *all += (double)bins[bin];
    }
    return close;
}

static double close_share(const Source *source, uint32_t v, bool bought, double scale, int moves)
{
    const Goals *goals = source->slice->versions[v].goals;
    const int from = source->levels[v].seen + bought * source->pack;
    double all;
    const double close = count_close(source, bought ? goals->after_buying : goals->at_limit,
                                     scale * source->units[v] * moves / (from + moves), &all);
    return all > 0 ? close / all : 0;
}

static double open_count(const Source *source, uint32_t v)
{
    return cumulative_open(&source->levels[v]) * source->levels[v].attempts;
}

/* The share of those who ran out that more moves would gain. Of buyers, that is mostly known. */
static double failures_gain(const Source *source, uint32_t v, double scale, int moves)
{
    const Version *version = &source->slice->versions[v];
    double gained = 0, unbought = open_count(source, v);
    for (int past = 1; past < BOUGHT_BINS; past++) {
        gained += past <= moves ? (double)version->bought_wins[past] : 0;
        unbought -= (double)(version->bought_wins[past] + version->bought_fails[past]);
    }
    if (source->pack && source->pack < moves)
        gained += (double)version->bought_fails[source->pack] *
                  close_share(source, v, true, scale, moves - source->pack);
    gained += fmax(unbought, 0) * close_share(source, v, false, scale, moves);
    return fmin(gained / open_count(source, v), 1);
}

static double wins_gain(const Tail *tail, int moves, double inflation)
{
    return tail_gain(tail->odds, tail_rise(tail, tail->seen + moves).size / inflation);
}

static int reach_of(const Source *source, uint32_t v)
{
    return MAX((source->levels[v].seen + REACH_PART / 2) / REACH_PART, 1);
}

static double weight_of(const Source *source, uint32_t v)
{
    return open_count(source, v) / (open_count(source, v) + HALF_WEIGHT);
}

/* A sum over the game that rises with the scale. */
typedef double Total(const Source *source, double scale);

/* By bisection; NaN if no scale gives that total. */
static double solve_scale(const Source *source, Total *total, double wanted)
{
    double low = -20, high = 30; /* logarithms */
    if (!(total(source, exp(low)) < wanted && wanted < total(source, exp(high))))
        return NAN;
    for (int halving = 0; halving < HALVINGS; halving++)
        *(total(source, exp((low + high) / 2)) < wanted ? &low : &high) = (low + high) / 2;
    return exp((low + high) / 2);
}

static double total_gain(const Source *source, double scale)
{
    double total = 0;
    for (uint32_t v = 0; v < source->slice->version_count; v++)
        if (!isnan(source->units[v]))
            total += weight_of(source, v) * failures_gain(source, v, scale, reach_of(source, v));
    return total;
}

/* Two imagined failures at the tail's own gain keep a thin level's rise finite. */
static FailureRise measure_rise(const Source *source, uint32_t v, double scale, double inflation)
{
    const Tail *tail = &source->tails[v];
    const int moves = reach_of(source, v);
    if (isnan(source->units[v]) || isnan(scale))
        return (FailureRise){tail->seen + moves, NAN, NAN};
    const double count = open_count(source, v), expected = wins_gain(tail, moves, inflation);
    const double gain =
        (count * failures_gain(source, v, scale, moves) + 2 * expected) / (count + 2);
    const double lever = tail_lever(tail->odds, tail_rise_for(tail->odds, expected));
    return (FailureRise){tail->seen + moves, tail_rise_for(tail->odds, gain),
                         expected * (1 - expected) / (count * lever * lever)};
}

static double relative_gap(const Failures *failures, const Tail *tails, uint32_t v)
{
    const FailureRise *own = &failures->rises[v];
    return own->rise * failures->inflation / tail_rise(&tails[v], own->limit).size - 1;
}

static double match_wins(const Source *source, double inflation)
{
    const uint32_t count = source->slice->version_count;
    double wanted = 0;
    int levels = 0;
    for (uint32_t v = 0; v < count; v++)
        if (!isnan(source->units[v])) {
            wanted +=
                weight_of(source, v) * wins_gain(&source->tails[v], reach_of(source, v), inflation);
            levels++;
        }
    return levels >= LEAST_LEVELS ? solve_scale(source, total_gain, wanted) : NAN;
}

static Failures compare_with_wins(const Source *source, double scale, double inflation)
{
    const uint32_t count = source->slice->version_count;
    Failures failures = {NEW(FailureRise, count), !isnan(scale), INFINITY, inflation};
    Gap *gaps = NEW(Gap, count);
    for (uint32_t v = 0; v < count; v++) {
        const FailureRise own = failures.rises[v] = measure_rise(source, v, scale, inflation);
        gaps[v] =
            isnan(own.rise)
                ? (Gap){NAN, NAN}
                : (Gap){relative_gap(&failures, source->tails, v),
                        own.variance +
                            TAIL_BLAME * tail_rise(&source->tails[v], own.limit).log_variance};
    }
    if (failures.heard)
        failures.scatter =
            scatter_measure(gaps, count, USUAL_SCATTER, USUAL_SCATTER_DOUBT, LEAST_SCATTER);
    free(gaps);
    return failures;
}

/* The buyers' second limit, at the end of their pack, is one that nobody dawdles up to. So the wins
 * that would come next are a fair guess from the last ones, and give a scale of their own. */
static int next_moves(const Source *source)
{
    return (source->pack + 1) / 3;
}

static double total_after_buying(const Source *source, double scale)
{
    double total = 0;
    for (uint32_t v = 0; v < source->slice->version_count; v++)
        if (!isnan(source->units[v]))
            total += (double)source->slice->versions[v].bought_fails[source->pack] *
                     close_share(source, v, true, scale, next_moves(source));
    return total;
}

static double count_bought_wins(const Source *source, int first, int last)
{
    double wins = 0;
    for (uint32_t v = 0; v < source->slice->version_count; v++)
        for (int past = first; !isnan(source->units[v]) && past <= MIN(last, BOUGHT_BINS - 1);
             past++)
            wins += (double)source->slice->versions[v].bought_wins[past];
    return wins;
}

static double measure_inflation(const Source *source)
{
    const int pack = source->pack, moves = next_moves(source);
    if (!moves)
        return 1;
    const double last = count_bought_wins(source, pack - moves + 1, pack);
    const double earlier = count_bought_wins(source, pack - 2 * moves + 1, pack - moves);
    const double next = last * last / earlier - count_bought_wins(source, pack + 1, pack + moves);
    const double scale = solve_scale(source, total_after_buying, next);
    double by_wins = 0, by_failures = 0;
    for (uint32_t v = 0; !isnan(scale) && v < source->slice->version_count; v++) {
        const Tail *tail = &source->tails[v];
        if (isnan(source->units[v]))
            continue;
        const double gain = fmin(failures_gain(source, v, scale, moves), 0.99);
        by_wins += weight_of(source, v) * tail_rise(tail, tail->seen + moves).size;
        by_failures += weight_of(source, v) * tail_rise_for(tail->odds, gain);
    }
    const double inflation = stats_ratio(by_wins, by_failures);
    const double error = sqrt(4 / last + 1 / earlier + 1 / next);
    return log(inflation / LEAST_INFLATION) > Z_90 * error ? inflation : 1;
}

static int find_pack(const Slice *slice)
{
    int64_t ends[BOUGHT_BINS - 1] = {0}; /* the last bin holds all beyond it */
    int pack = 0;
    for (int past = 1; past < BOUGHT_BINS - 1; past++) {
        for (uint32_t v = 0; v < slice->version_count; v++)
            ends[past] += slice->versions[v].bought_fails[past];
        pack = ends[past] > ends[pack] ? past : pack;
    }
    return pack;
}

/* Candidate 0 is a share, 1 the limit, and the rest the levels table's columns. False if the
 * candidate is no positive number on every level that needs it. */
static bool choose_units(Source *source, size_t candidate, uint32_t stride)
{
    const Attributes *table = &source->slice->game->level_table;
    bool usable = true;
    for (uint32_t v = 0; v < source->slice->version_count; v++) {
        const Version *version = &source->slice->versions[v];
        double unit = candidate ? version->limit : 1;
        if (candidate > 1)
            unit = attribute_number(&table->columns[candidate - 2], version->table_row);
        const bool needed = version->goals && version->limit && source->levels[v].seen &&
                            version->moves.win_count && open_count(source, v) > 0;
        source->units[v] = needed && v % stride == 0 ? unit : NAN;
        usable &= !needed || unit > 0;
    }
    return usable;
}

/* Returns the best candidate, having left its units in place. */
static size_t find_unit(Source *source, uint32_t stride)
{
    const size_t candidates = 2 + source->slice->game->level_table.column_count;
    size_t best = 0, tried = 0;
    double least = INFINITY;
    for (size_t candidate = 0; candidate < candidates && tried < MOST_UNITS; candidate++) {
        if (!choose_units(source, candidate, stride))
            continue;
        tried++;
        Failures trial = compare_with_wins(source, match_wins(source, 1), 1);
        best = trial.scatter < least ? candidate : best;
        least = fmin(least, trial.scatter);
        failures_free(&trial);
    }
    choose_units(source, best, stride);
    return best;
}

Failures failures_measure(const Slice *slice, const Cumulative *levels, const Tail *tails)
{
    Source source = {slice, levels, tails, NEW(double, slice->version_count),
                     .pack = find_pack(slice)};
    for (int bin = 0; bin < GOAL_BINS; bin++)
        source.middles[bin] = goals_middle(bin);
    uint32_t with_goals = 0;
    for (uint32_t v = 0; v < slice->version_count; v++)
        with_goals += slice->versions[v].goals != NULL;
    const size_t unit = with_goals ? find_unit(&source, with_goals / TRIAL_VERSIONS + 1) : 0;
    const double inflation = with_goals >= LEAST_LEVELS ? measure_inflation(&source) : 1;
    const double scale = with_goals ? match_wins(&source, inflation) : NAN;
    choose_units(&source, unit, 1);
    const Failures failures = compare_with_wins(&source, scale, isnan(scale) ? 1 : inflation);
    free(source.units);
    return failures;
}

void failures_adjust(const Failures *failures, uint32_t count, Tail *tails)
{
    for (uint32_t v = 0; v < count; v++) {
        const FailureRise *own = &failures->rises[v];
        if (isfinite(own->rise))
            tail_hear(&tails[v], own->limit,
                      (Gap){relative_gap(failures, tails, v), own->variance + failures->scatter});
    }
}

void failures_free(Failures *failures)
{
    free(failures->rises);
    failures->rises = NULL;
}
