#include "players/explain/meaning.h"

#include <stdio.h>

#include "base/memory.h"
#include "players/evaluate/trial.h"
#include "players/models/kind.h"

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

static void correlate(Meaning *meaning, const Insights *insights, Subject subject, int parameter)
{
    const FactorTable *table = insights_table(insights, subject);
    const Slice *slice = insights->slice;
    double *values = NEW(double, 3 * (CORRELATED_ROWS + 1));
    double *attempts = values + CORRELATED_ROWS + 1, *order = attempts + CORRELATED_ROWS + 1;
    size_t count = 0;
    for (uint32_t i = 0; i < table->count; i += table->count / CORRELATED_ROWS + 1) {
        if (!insights_can_judge(insights, subject, i))
            continue;
        values[count] = factors_column(table, parameter)[i];
        attempts[count] = table->attempts[i];
        order[count++] = subject == OF_LEVELS ? slice->versions[i].position : insights->furthest[i];
    }
    meaning->with_attempts = stats_spearman(values, attempts, count);
    meaning->with_order = slice->ordered ? stats_spearman(values, order, count) : NAN;
    meaning->tracks_order = parameter > 0 && fabs(meaning->with_order) >= STRONG &&
                            fabs(meaning->with_order) > fabs(meaning->with_attempts) + CLEARLY;
    free(values);
}

/* Trains on the split with 0, 1, 2... factors, and sets each against the best with fewer. */
static bool test_factors(Insights *insights, ModelOptions options, const Training *training,
                         const Split *split, Progress *progress, Error *error)
{
    Metric metric = model_ops(options.kind)->censors ? METRIC_LOG_LOSS : METRIC_RMSE;
    int most = MIN(options.factors, TESTED_FACTORS);
    progress_begin(progress, "Testing the factors", most + 1);
    Progress inner = {.outer = progress};
    Losses best = {0};
    bool done = true;
    for (options.factors = 0; done && options.factors <= most; options.factors++) {
        Losses losses = {0};
        Model *model = model_train(training, &options, &inner, error);
        done = model && trial_score(&losses, model, training, split, &inner, error);
        model_free(model);
        bool better = done && options.factors == 0;
        if (done && options.factors > 0) {
            Estimate change = losses_score(&losses, &best, metric, options.seed);
            better = change.value < 0;
            Worth worth = estimate_is_gain(change) ? WORTH_HELPS : WORTH_NONE;
            for (Subject subject = OF_LEVELS; !isnan(change.high) && subject <= OF_PLAYERS;
                 subject++)
                insights->meanings[subject][options.factors].worth = worth;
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
static bool find_worth(Insights *insights, const Model *model, const Training *training,
                       Progress *progress, Error *error)
{
    ModelOptions options = model->options;
    options.kind = options.kind == MODEL_FM_FEATURES ? MODEL_FM : options.kind;
    options.sweeps = MIN(options.sweeps, TEST_SWEEPS);
    SplitRule rule = {.holdout = 1.0 / 3, .most_pairs = TEST_PAIRS, .seed = options.seed};
    Error failure = {0};
    if (options.factors > 0 && split_settle(&rule, insights->slice, &failure)) {
        Split split;
        split_build(&split, insights->slice, &rule, rule.test_after);
        Training held = {.pairs = &split.train, .items = training->items};
        test_factors(insights, options, &held, &split, progress, &failure);
        split_free(&split);
    }
    return progress_check(progress, error);
}

static bool acts_one_way(const Insights *insights, int parameter)
{
    const float *values = factors_column(&insights->factors->levels, parameter);
    uint32_t positive = 0;
    for (uint32_t i = 0; i < insights->gap_count; i++)
        positive += values[insights->by_gap[i]] > 0;
    return positive >= NEARLY_ALL * insights->gap_count;
}

static const char *describe_bias(const Insights *insights, Subject subject)
{
    const Meaning *meaning = &insights->meanings[subject][0];
    if (subject == OF_LEVELS)
        return meaning->with_attempts >= STRONG
                   ? "is how hard a level is for an average player"
                   : "is how hard a level is: the skill of those who played it is allowed for";
    return meaning->with_attempts >= MODERATE && insights->factors->explained[0] >= SIZEABLE
               ? "is how much a player struggles on every level: lower is stronger"
               : "says little about skill: it shifts a player on every level alike";
}

static const char *describe_factor(const Insights *insights, Subject subject, int parameter)
{
    const Meaning *level = &insights->meanings[OF_LEVELS][parameter];
    const Meaning *player = &insights->meanings[OF_PLAYERS][parameter];
    bool of_levels = subject == OF_LEVELS;
    if (level->tracks_order && of_levels)
        return "only follows the level order: it says little about a level's design";
    if (level->tracks_order)
        return level->with_order > 0
                   ? "is a change of form: higher players do worse late in the game"
                   : "is a change of form: higher players do better late in the game";
    if (!of_levels && player->tracks_order)
        return "only follows how far a player has got";
    if (acts_one_way(insights, parameter) && player->with_attempts >= MODERATE)
        return of_levels
                   ? "is how much skill matters: weak and strong players differ most where it is "
                     "high"
                   : "is skill: lower players need fewer attempts, above all where skill matters";
    return of_levels ? "marks levels that only some players find hard"
                     : "is a weakness for one kind of level: those where it is also high";
}

static void write_sentence(Insights *insights, Subject subject, int parameter)
{
    Meaning *meaning = &insights->meanings[subject][parameter];
    Buffer text = {0};
    buffer_printf(&text, "%s ", insights_parameter_name(parameter).text);
    if (parameter > 0 && !(insights->factors->explained[parameter] > 0)) {
        buffer_printf(&text, "is not used: the players do not differ in it.");
    } else if (isnan(meaning->with_attempts)) {
        buffer_printf(&text, "cannot be read: too few %s differ in their attempts.",
                      subject == OF_LEVELS ? "levels" : "players");
    } else {
        buffer_printf(&text, "%s%s (rank correlation %s with attempts",
                      parameter ? describe_factor(insights, subject, parameter)
                                : describe_bias(insights, subject),
                      meaning->worth == WORTH_NONE ? "; it does not clearly improve predictions"
                                                   : "",
                      text_fixed(meaning->with_attempts, 2).text);
        if (!isnan(meaning->with_order))
            buffer_printf(&text, ", %s with %s", text_fixed(meaning->with_order, 2).text,
                          subject == OF_LEVELS ? "level order" : "level reached");
        buffer_printf(&text, ").");
    }
    snprintf(meaning->sentence, sizeof meaning->sentence, "%s", buffer_text(&text));
    buffer_free(&text);
}

bool meanings_find(Insights *insights, const Model *model, const Training *training,
                   Progress *progress, Error *error)
{
    if (!find_worth(insights, model, training, progress, error))
        return false;
    for (int parameter = 0; parameter <= insights->factors->factors; parameter++) {
        for (Subject subject = OF_LEVELS; subject <= OF_PLAYERS; subject++)
            correlate(&insights->meanings[subject][parameter], insights, subject, parameter);
        for (Subject subject = OF_LEVELS; subject <= OF_PLAYERS; subject++)
            write_sentence(insights, subject, parameter);
    }
    return true;
}
