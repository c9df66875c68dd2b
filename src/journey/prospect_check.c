#include "journey/prospect_check.h"

#include <gsl/gsl_sort_double.h>

#include "base/memory.h"
#include "data/counts/churn.h"
#include "journey/prospects.h"

enum {
    HELD_OUT = 5,
    MOST_PLAYERS = 50000, /* who take part: a decile's share is then known to about a point */
    FEWEST_CASES = 100,
    NEARBY = 5, /* levels on each side */
};

/* A level's rate leans on that of the levels nearby, as if they were so many cases of its own. */
static const double PRIOR_CASES = 20;

/* No chance is taken as certain, so that one surprise does not decide the loss. */
static const double LEAST_CHANCE = 1e-4;

/* The held-out players' cases, each with what was foreseen for it. */
typedef struct {
    const ProspectCase **cases;
    Prospect *prospects;
    size_t count;
} Trial;

static Trial trial_of(const ProspectCases *cases)
{
    Trial trial = {NEW(const ProspectCase *, cases->count), NEW(Prospect, cases->count), 0};
    for (size_t i = 0; i < cases->count; i++)
        if (cases->items[i].player % HELD_OUT == 0)
            trial.cases[trial.count++] = &cases->items[i];
    return trial;
}

static Pairs trained_pairs(const CaseRule *rule)
{
    const Pairs *all = &rule->journey->slice->pairs;
    Pair *history = NEW(Pair, all->version_count);
    Pairs pairs;
    pairs_init(&pairs, all->version_count);
    for (uint32_t p = 0; p < all->player_count; p++)
        if (p % HELD_OUT && case_rule_takes(rule, p))
            pairs_add_player(&pairs, history, pairs_history(all, p, history));
    free(history);
    return pairs;
}

/* Each case as a player of its own, with only what had been played by its date. */
static Pairs tried_pairs(const Trial *trial, uint32_t versions)
{
    Pair *history = NEW(Pair, versions);
    Pairs pairs;
    pairs_init(&pairs, versions);
    for (size_t i = 0; i < trial->count; i++) {
        const PlayerState *state = &trial->cases[i]->state;
        size_t count = 0;
        for (const Visit *at = state->visits; at < state->visits + state->count; at++)
            if (!count || at->version > history[count - 1].version)
                history[count++] = (Pair){at->version, at->fails + at->won, at->won};
        pairs_add_player(&pairs, history, count);
    }
    free(history);
    return pairs;
}

/* The players' features would know their future, so no model is given any. */
static bool foresee(Trial *trial, const CaseRule *rule, const ModelOptions *options,
                    Progress *progress, Error *error)
{
    const Slice *slice = rule->journey->slice;
    Item *items = training_items(slice);
    Pairs trained = trained_pairs(rule), tried = tried_pairs(trial, slice->version_count);
    const bool factored = model_has_factors(options->kind);
    Model *model =
        factored ? model_train(&(Training){&trained, items, NULL}, options, progress, error) : NULL;
    Factors *factors =
        model ? factors_build(model, &(Training){&tried, items, NULL}, progress, error) : NULL;
    const bool done = factors || !factored;
    for (uint32_t i = 0; done && i < trial->count; i++)
        trial->prospects[i] =
            prospect_of(rule->journey, &trial->cases[i]->state, rule->ahead, factors, i);
    factors_free(factors);
    model_free(model);
    pairs_free(&trained);
    pairs_free(&tried);
    free(items);
    return done;
}

/* By position, among the players who were not held out. */
static double *level_rates(const ProspectCases *cases, Deed deed, uint32_t length)
{
    double *rates = NEW(double, 3 * (size_t)length), *did = rates + length, *all = did + length;
    for (const ProspectCase *item = cases->items; item < cases->items + cases->count; item++)
        if (item->player % HELD_OUT) {
            all[item->state.next]++;
            did[item->state.next] += item->did[deed];
        }
    for (uint32_t at = 0; at < length; at++) {
        double near_did = 0.5, near_all = 1;
        for (uint32_t near = at - MIN(at, NEARBY); near < MIN(at + NEARBY + 1, length); near++) {
            near_did += did[near];
            near_all += all[near];
        }
        rates[at] = (did[at] + PRIOR_CASES * near_did / near_all) / (all[at] + PRIOR_CASES);
    }
    return rates;
}

static double chance_of(Prospect prospect, Deed deed)
{
    return deed == DEED_LEAVING ? prospect.leaves : prospect.buys;
}

/* One player's cases go together, so they share an entry. */
static void add_loss(Losses *losses, bool new_player, double chance, bool did)
{
    losses->player_count += new_player;
    Loss *loss = &losses->players[losses->player_count - 1][METRIC_LOG_LOSS];
    loss->sum -= log(fmax(did ? chance : 1 - chance, LEAST_CHANCE));
    loss->count++;
}

static uint32_t score(DeedCheck *check, const Trial *trial, Deed deed, const double *rates)
{
    Losses own = {.players = memory_new(trial->count, sizeof *own.players)};
    Losses level = {.players = memory_new(trial->count, sizeof *level.players)};
    for (size_t i = 0; i < trial->count; i++) {
        const ProspectCase *item = trial->cases[i];
        const bool new_player = !i || item->player != trial->cases[i - 1]->player;
        add_loss(&own, new_player, chance_of(trial->prospects[i], deed), item->did[deed]);
        add_loss(&level, new_player, rates[item->state.next], item->did[deed]);
        check->share += item->did[deed] / (double)trial->count;
    }
    const uint32_t players = own.player_count;
    check->loss = losses_mean(&own, METRIC_LOG_LOSS);
    check->rate_loss = losses_mean(&level, METRIC_LOG_LOSS);
    check->change = losses_score(&own, &level, METRIC_LOG_LOSS, 0);
    losses_free(&own);
    losses_free(&level);
    return players;
}

/* A decile's interval counts its players, since one player's cases often share an ending. */
static void calibrate(DeedCheck *check, const Trial *trial, Deed deed)
{
    double *chances = NEW(double, trial->count), players[DECILES] = {0};
    size_t *order = NEW(size_t, trial->count), *places = NEW(size_t, trial->count);
    for (size_t i = 0; i < trial->count; i++)
        chances[i] = chance_of(trial->prospects[i], deed);
    gsl_sort_index(order, chances, 1, trial->count);
    for (size_t rank = 0; rank < trial->count; rank++)
        places[order[rank]] = rank * DECILES / trial->count;
    uint32_t last[DECILES] = {0}; /* one more than its latest player */
    for (size_t i = 0; i < trial->count; i++) {
        Decile *decile = &check->deciles[places[i]];
        decile->count++;
        decile->foreseen += chances[i];
        decile->observed += trial->cases[i]->did[deed];
        players[places[i]] += last[places[i]] != trial->cases[i]->player + 1;
        last[places[i]] = trial->cases[i]->player + 1;
    }
    for (int d = 0; d < DECILES; d++) {
        Decile *decile = &check->deciles[d];
        decile->foreseen /= decile->count;
        decile->observed /= decile->count;
        decile->interval = stats_wilson(decile->observed * players[d], players[d], Z_95);
        check->miss += fabs(decile->foreseen - decile->observed) / DECILES;
    }
    free(chances);
    free(order);
    free(places);
}

static bool judge(ProspectCheck *check, const CaseRule *rule, const ProspectCases *cases,
                  const ModelOptions *options, Progress *progress, Error *error)
{
    Trial trial = trial_of(cases);
    check->state = trial.count < FEWEST_CASES ? CHECK_TOO_FEW : CHECK_DONE;
    check->cases = trial.count;
    check->dates = cases->date_count;
    const bool ok = check->state != CHECK_DONE || foresee(&trial, rule, options, progress, error);
    for (Deed deed = 0; ok && check->state == CHECK_DONE && deed < DEED_COUNT; deed++) {
        if (deed == DEED_BUYING && !rule->journey->has_purchases)
            continue;
        double *rates = level_rates(cases, deed, rule->journey->length);
        check->deeds[deed].tested = true;
        check->players = score(&check->deeds[deed], &trial, deed, rates);
        calibrate(&check->deeds[deed], &trial, deed);
        free(rates);
    }
    free(trial.cases);
    free(trial.prospects);
    return ok;
}

static bool run_check(ProspectCheck *check, const Slice *slice, const Config *config,
                      Progress *progress, Error *error)
{
    Pauses pauses;
    ProspectCases cases = {0};
    Journey *journey = journey_build(slice, HELD_OUT, progress, error);
    const CaseRule rule = {journey, &pauses, HELD_OUT, slice->player_count / MOST_PLAYERS + 1,
                           check->ahead};
    const ModelOptions options = model_options(&config->model, MODEL_FOR_PREDICTIONS);
    const bool ok =
        journey &&
        pauses_measure(&pauses, slice, churn_deadline(slice), HELD_OUT, progress, error) &&
        prospect_cases_find(&cases, &rule, progress, error) &&
        judge(check, &rule, &cases, &options, progress, error);
    prospect_cases_free(&cases);
    journey_free(journey);
    return ok;
}

ProspectCheck *prospect_check_build(const Slice *slice, const Config *config, Progress *progress,
                                    Error *error)
{
    ProspectCheck *check = NEW(ProspectCheck, 1);
    *check = (ProspectCheck){CHECK_IMPOSSIBLE, .ahead = (uint32_t)config->request.ahead};
    if (!prospects_are_possible(slice) || !churn_is_known(slice) ||
        run_check(check, slice, config, progress, error))
        return check;
    free(check);
    return NULL;
}
