#include "players/models/predict.h"

#include <string.h>

#include "base/memory.h"

enum { SAMPLED_LEVELS = 100 }; /* stand for the game's, when a level is unknown */

/* Of the log odds between levels: a game of few levels says little of the next one. */
static const double LEAST_SPREAD = 1;

/* The variance of the change in log odds that a new limit brings: a few moves make about one. */
static const double RETUNING = 1;

/* The rows of each distinct player, so that each is folded in once. */
typedef struct {
    Names players;
    size_t *first, *next; /* by player and by row; SIZE_MAX ends a chain */
} Chains;

static Chains chain_rows(const TextList *players)
{
    Chains chains = {.first = NEW(size_t, players->count), .next = NEW(size_t, players->count)};
    for (size_t row = 0; row < players->count; row++) {
        uint32_t known = chains.players.count;
        uint32_t player =
            names_add(&chains.players, players->items[row], strlen(players->items[row]));
        chains.next[row] = player < known ? chains.first[player] : SIZE_MAX;
        chains.first[player] = row;
    }
    return chains;
}

/* The game's version for one of the history's: the newest with the same limit, or else the live
 * one. Their names cannot be trusted to match, since unlogged ones count from 1 in each. */
static uint32_t match_version(const Predictor *predictor, uint32_t version)
{
    const Slice *slice = predictor->slice;
    uint32_t live = slice_find(slice, slice_level_id(predictor->history, version), NULL);
    for (uint32_t v = live; v != NO_ID; v = slice->versions[v].previous)
        if (slice->versions[v].limit == predictor->history->versions[version].limit)
            return v;
    return live;
}

static uint32_t *match_versions(const Predictor *predictor)
{
    uint32_t count = predictor->history ? predictor->history->version_count : 0;
    uint32_t *matches = NEW(uint32_t, count);
    for (uint32_t v = 0; v < count; v++)
        matches[v] = match_version(predictor, v);
    return matches;
}

uint32_t predict_unknown_levels(const Predictor *predictor)
{
    const Slice *history = predictor->history;
    uint32_t unknown = 0;
    for (uint32_t v = 0; history && v < history->version_count; v++)
        unknown += history->versions[v].previous == NO_ID && match_version(predictor, v) == NO_ID;
    return unknown;
}

/* NO_ID for a player with no pair in the slice, or for no slice. */
static uint32_t find_player(const Slice *slice, const char *id)
{
    uint32_t player = slice ? names_find(&slice->game->players, id) : NO_ID;
    bool seen = player != NO_ID && player < slice->pairs.player_count &&
                pairs_observed(&slice->pairs, player) > 0;
    return seen ? player : NO_ID;
}

/* Folds in the history's pairs, with the game's on the other versions. */
static Profile *fold_in_history(const Predictor *predictor, const uint32_t *matches, uint32_t newer,
                                uint32_t older)
{
    uint32_t versions = predictor->slice->version_count;
    Pair *merged = NEW(Pair, versions),
         *pairs = NEW(Pair, MAX(versions, predictor->history->version_count));
    size_t count = pairs_history(&predictor->history->pairs, newer, pairs);
    for (const Pair *pair = pairs; pair < pairs + count; pair++) {
        uint32_t v = matches[pair->version];
        if (v != NO_ID)
            merged[v] = (Pair){v, merged[v].attempts + pair->attempts, merged[v].wins + pair->wins};
    }
    count = older == NO_ID ? 0 : pairs_history(&predictor->slice->pairs, older, pairs);
    for (const Pair *pair = pairs; pair < pairs + count; pair++)
        if (merged[pair->version].attempts == 0)
            merged[pair->version] = *pair;

    count = 0;
    for (uint32_t v = 0; v < versions; v++)
        if (merged[v].attempts > 0)
            merged[count++] = merged[v];
    const float *row = older == NO_ID ? NULL : training_player_row(predictor->training, older);
    Profile *profile = model_fold_in(predictor->model, merged, count, row);
    free(merged);
    free(pairs);
    return profile;
}

/* A level drawn from the game's: the spread between them adds to the doubt about each. */
static Prediction predict_any_level(const Predictor *predictor, const Profile *profile)
{
    const Slice *slice = predictor->slice;
    uint32_t count = MIN(slice->live_count, SAMPLED_LEVELS);
    double odds[SAMPLED_LEVELS];
    double attempts = 0, variance = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t version = slice->live[(uint32_t)((i + 0.5) * slice->live_count / count)];
        Prediction one = model_predict(predictor->model, profile, version);
        odds[i] = one.log_odds;
        attempts += one.attempts / count;
        variance += one.variance / count;
    }
    /* A level that nobody fails has log odds far below the rest, and would swell a variance. */
    double spread = (stats_quantile(odds, count, 0.95) - stats_quantile(odds, count, 0.5)) / Z_90;
    Prediction any = prediction_from_mean(attempts, variance + fmax(spread * spread, LEAST_SPREAD));
    any.origin = ORIGIN_NEW;
    return any;
}

/* The model knows nothing of a limit that only the history has. */
static Prediction predict_version(const Predictor *predictor, const Profile *profile,
                                  uint32_t version)
{
    const Slice *history = predictor->history;
    const Prediction known = model_predict(predictor->model, profile, version);
    const uint32_t newer =
        history ? slice_find(history, slice_level_id(predictor->slice, version), NULL) : NO_ID;
    const int limit = newer == NO_ID ? 0 : history->versions[newer].limit;
    if (!limit || predictor->slice->versions[match_version(predictor, newer)].limit == limit)
        return known;
    Prediction changed = prediction_from_mean(known.attempts, known.variance + RETUNING);
    changed.origin = known.origin == ORIGIN_PLAYED ? ORIGIN_PREVIOUS : known.origin;
    return changed;
}

static void answer_player(const Predictor *predictor, const uint32_t *matches, const Chains *chains,
                          uint32_t player, const TextList *levels, PairPrediction *answers)
{
    const char *id = names_get(&chains->players, player);
    uint32_t older = find_player(predictor->slice, id), newer = find_player(predictor->history, id);
    Profile *profile = newer == NO_ID ? model_profile(predictor->model, predictor->training, older)
                                      : fold_in_history(predictor, matches, newer, older);
    Prediction any = {0};
    for (size_t row = chains->first[player]; row != SIZE_MAX; row = chains->next[row]) {
        uint32_t version = slice_find(predictor->slice, levels->items[row], NULL);
        bool known = version != NO_ID;
        if (!known && any.attempts == 0)
            any = predict_any_level(predictor, profile);
        answers[row] = (PairPrediction){known ? predict_version(predictor, profile, version) : any,
                                        (uint32_t)profile->observed, known};
    }
    free(profile);
}

PairPrediction *predict_pairs(const Predictor *predictor, const TextList *players,
                              const TextList *levels, Progress *progress, Error *error)
{
    Chains chains = chain_rows(players);
    uint32_t *matches = match_versions(predictor);
    PairPrediction *answers = NEW(PairPrediction, players->count);
    progress_begin(progress, "Predicting", chains.players.count);
#pragma omp parallel for schedule(dynamic, 16) if (chains.players.count > 256)
    for (uint32_t player = 0; player < chains.players.count; player++)
        if (progress_advance(progress, 1))
            answer_player(predictor, matches, &chains, player, levels, answers);
    free(matches);
    names_free(&chains.players);
    free(chains.first);
    free(chains.next);
    if (progress_check(progress, error))
        return answers;
    free(answers);
    return NULL;
}
