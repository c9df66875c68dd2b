#include "players/explain/meaning.h"

#include "base/memory.h"
#include "players/evaluate/losses.h"

enum {
    CORRELATED_ROWS = 20000, /* pin a rank correlation to within 0.01 */

    /* Testing the factors must stay small beside training the model itself. */
    TESTED_FACTORS = 4,
    TEST_PAIRS = 1500000,
    TEST_SWEEPS = 100,
};

/* Rank correlations. A factor tracks the order if it follows that strongly, and clearly better than
 * it follows the attempts, since later levels are often harder as well. */
static const double STRONG = 0.7, MODERATE = 0.4, CLEARLY = 0.1;

/* Of how the players differ on a level. */
static const double SIZEABLE = 0.2;

/* A factor that is positive on this share of the levels acts the same way on all. */
static const double NEARLY_ALL = 0.9;

static void correlate(Meaning *meaning, const MeaningSource *source, Subject subject, int parameter)
{
    const bool of_levels = subject == OF_LEVELS;
    const FactorTable *table = of_levels ? &source->factors->levels : &source->factors->players;
    const Slice *slice = source->slice;
    double *values = NEW(double, 3 * (CORRELATED_ROWS + 1));
    double *attempts = values + CORRELATED_ROWS + 1, *order = attempts + CORRELATED_ROWS + 1;
    size_t count = 0;
    for (uint32_t i = 0; i < table->count; i += table->count / CORRELATED_ROWS + 1) {
        if (table->observed[i] < (of_levels ? INSIGHTS_LEAST_PLAYERS : source->least_levels))
            continue;
        values[count] = factors_column(table, parameter)[i];
        attempts[count] = table->attempts[i];
        order[count++] = of_levels ? slice->versions[i].position : source->furthest[i];
    }
    meaning->with_attempts = stats_spearman(values, attempts, count);
    meaning->with_order = slice->ordered ? stats_spearman(values, order, count) : NAN;
    meaning->tracks_order = parameter > 0 && fabs(meaning->with_order) >= STRONG &&
                            fabs(meaning->with_order) > fabs(meaning->with_attempts) + CLEARLY;
    free(values);
}

/* Trains on the split with 0, 1, 2... factors, and sets each against the best with fewer. */
static bool test_factors(Meanings meanings, ModelOptions options, const Training *training,
                         const Split *split, Progress *progress, Error *error)
{
    Metric metric = model_counts_unwon(options.kind) ? METRIC_LOG_LOSS : METRIC_DEVIANCE;
    int most = MIN(options.factors, TESTED_FACTORS);
    progress_begin(progress, "Testing the factors", most + 1);
    Progress inner = {.outer = progress};
    Losses best = {0};
    bool done = true;
    for (options.factors = 0; done && options.factors <= most; options.factors++) {
        Losses losses = {0};
        Model *model = model_train(training, &options, &inner, error);
        done = model && losses_measure(&losses, model, training, split, &inner, error);
        model_free(model);
        bool better = done && options.factors == 0;
        if (done && options.factors > 0) {
            Estimate change = losses_score(&losses, &best, metric, options.seed);
            better = change.value < 0;
            Benefit benefit = estimate_is_gain(change) ? BENEFIT_HELPS : BENEFIT_NONE;
            for (Subject subject = OF_LEVELS; !isnan(change.high) && subject <= OF_PLAYERS;
                 subject++)
                meanings[subject][options.factors].benefit = benefit;
        }
        losses_free(better ? &best : &losses);
        if (better)
            best = losses;
        progress_advance(progress, 1);
    }
    losses_free(&best);
    return done;
}

/* A game too small to split leaves its factors untested. Features would know the test pairs, so
 * fm-features is tested as fm. */
static bool find_benefits(Meanings meanings, const Slice *slice, const Model *model,
                          const Training *training, Progress *progress, Error *error)
{
    ModelOptions options = model->options;
    options.kind = options.kind == MODEL_FM_FEATURES ? MODEL_FM : options.kind;
    options.sweeps = MIN(options.sweeps, TEST_SWEEPS);
    SplitRule rule = {.holdout = 1.0 / 3, .most_pairs = TEST_PAIRS, .seed = options.seed};
    Error failure = {0};
    if (options.factors > 0 && split_settle(&rule, slice, &failure)) {
        Split split;
        split_build(&split, slice, &rule, rule.test_after);
        Training held = {.pairs = &split.train, .items = training->items};
        test_factors(meanings, options, &held, &split, progress, &failure);
        split_free(&split);
    }
    return progress_check(progress, error);
}

static bool acts_one_way(const MeaningSource *source, int parameter)
{
    const FactorTable *levels = &source->factors->levels;
    uint32_t positive = 0, judged = 0;
    for (uint32_t i = 0; i < source->slice->live_count; i++) {
        const uint32_t version = source->slice->live[i];
        if (levels->observed[version] < INSIGHTS_LEAST_PLAYERS)
            continue;
        judged++;
        positive += factors_column(levels, parameter)[version] > 0;
    }
    return positive >= NEARLY_ALL * judged;
}

static StandsFor read_bias(const Meaning *meaning, const Factors *factors, Subject subject)
{
    if (subject == OF_LEVELS)
        return meaning->with_attempts >= STRONG ? STANDS_DIFFICULTY : STANDS_ADJUSTED_DIFFICULTY;
    return meaning->with_attempts >= MODERATE && factors->explained[0] >= SIZEABLE ? STANDS_STRUGGLE
                                                                                   : STANDS_SHIFT;
}

static StandsFor read_parameter(Meanings meanings, const MeaningSource *source, Subject subject,
                                int parameter)
{
    const Meaning *level = &meanings[OF_LEVELS][parameter];
    const Meaning *player = &meanings[OF_PLAYERS][parameter];
    if (parameter > 0 && !(source->factors->explained[parameter] > 0))
        return STANDS_UNUSED;
    if (isnan(meanings[subject][parameter].with_attempts))
        return STANDS_UNREADABLE;
    if (parameter == 0)
        return read_bias(&meanings[subject][0], source->factors, subject);
    if (level->tracks_order && subject == OF_LEVELS)
        return STANDS_LEVEL_ORDER;
    if (level->tracks_order)
        return level->with_order > 0 ? STANDS_WORSE_LATE : STANDS_BETTER_LATE;
    if (subject == OF_PLAYERS && player->tracks_order)
        return STANDS_LEVEL_REACHED;
    return acts_one_way(source, parameter) && player->with_attempts >= MODERATE
               ? STANDS_SKILL
               : STANDS_KIND_OF_LEVEL;
}

bool meanings_find(Meanings meanings, const MeaningSource *source, const Model *model,
                   const Training *training, Progress *progress, Error *error)
{
    if (!find_benefits(meanings, source->slice, model, training, progress, error))
        return false;
    for (int parameter = 0; parameter <= source->factors->factors; parameter++) {
        for (Subject subject = OF_LEVELS; subject <= OF_PLAYERS; subject++)
            correlate(&meanings[subject][parameter], source, subject, parameter);
        for (Subject subject = OF_LEVELS; subject <= OF_PLAYERS; subject++)
            meanings[subject][parameter].stands_for =
                read_parameter(meanings, source, subject, parameter);
    }
    return true;
}
