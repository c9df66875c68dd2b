/* Counts a game into a slice: each thread sums its players' plays, and the sums are added up. */
#include "data/counts/slice.h"

#include "base/memory.h"
#include "base/stats.h"
#include "data/counts/carry_over.h"
#include "data/counts/churn.h"
#include "data/counts/counter.h"
#include "data/counts/summary_count.h"
#include "data/rows/in_house.h"
#include "data/rows/summary.h"

#define ORDERED_SHARE 0.8 /* of the steps from one level to a player's next */

typedef struct {
    Pass pass;
    Counter *counters; /* by thread */
    Pairs *chunks;
    Slice *slice;
} CounterPass;

static bool need(bool present, const char *filter, const char *columns, Error *error)
{
    return present || error_set(error, ERROR_USAGE,
                                "filtering by %s needs %s, which the data lacks", filter, columns);
}

static bool check_filter(const Fields *has, const Filter *filter, Error *error)
{
    const bool dated = filter->since != TIME_NONE || filter->until != TIME_NONE;
    const bool started = filter->started_since != TIME_NONE || filter->started_until != TIME_NONE;
    const bool numbered = filter->first_attempt || filter->last_attempt;
    /* Counted rows without players cannot be divided by the players of the totals beside them. */
    const bool players = has->played ? has->played_by_players : has->players;
    return need(!dated || has->times, "date", "a time column", error) &&
           need(!started || has->times, "cohort", "a time column", error) &&
           need(!(started || *filter->attribute) || players, "cohort", "a player column", error) &&
           need(!numbered || has->numbers, "attempt",
                "an attempt column, or single attempts with a player column", error) &&
           need(filter->aid != AID_WITH || has->boosters, "aid", "a boosters column", error) &&
           need(!*filter->group || has->groups, "group", "a group column", error);
}

static void enter_history(Pass *self, const History *history)
{
    const CounterPass *pass = (CounterPass *)self;
    Counter *counter = &pass->counters[history->thread];
    const Lifetime lifetime = counter_count(counter, history);
    if (history->player == NO_ID)
        return;
    Pairs *chunk = &pass->chunks[history->player / HISTORY_CHUNK];
    if (!chunk->starts)
        pairs_init(chunk, pass->slice->version_count);
    pairs_add_player(chunk, counter->pairs, counter->own_pair_count);
    if (pass->slice->lifetimes)
        pass->slice->lifetimes[history->player] = lifetime;
}

/* The variance of the rate with each player as one cluster, over the binomial variance: Kish,
 * "Survey Sampling", section 6.3. Chance alone can put it below 1. */
static double design_effect(const Histogram *moves, const Moments *moments)
{
    const double rate = histogram_rate(moves), players = (double)moves->player_count;
    if (players < 2 || !(rate > 0 && rate < 1))
        return 1;
    const double squares = moments->ww - 2 * rate * moments->wn + rate * rate * moments->nn;
    return fmax(1, squares * players / (players - 1) /
                       ((double)moves->attempt_count * rate * (1 - rate)));
}

/* So far the version has only the attempts that no band took. Bands that lack some are no use. */
static void add_up_bands(Version *version)
{
    const int64_t unbanded = version->moves.attempt_count, players = version->moves.player_count;
    for (int band = 0; version->bands && band < SKILL_BANDS; band++)
        histogram_add(&version->moves, &version->bands[band]);
    version->moves.player_count = players;
    if (unbanded)
        version_free_bands(version);
}

static void take_versions(Slice *slice, Counter *counter)
{
    slice->versions = counter->versions;
    counter->versions = NULL;
    for (uint32_t v = 0; v < slice->version_count; v++) {
        Version *version = &slice->versions[v];
        add_up_bands(version);
        version->design_effect = design_effect(&version->moves, &counter->moments[v]);
        slice->first_time = time_earlier(slice->first_time, version->first_time);
        slice->last_time = time_later(slice->last_time, version->last_time);
        slice->has.failures |= slice->filter.count_quits && version->quits;
        slice->has.moves |= version->moves.size > 0;
    }
}

static void mark_live(Slice *slice, const Visits *visits)
{
    Version *versions = slice->versions;
    for (uint32_t first = 0, end; first < slice->version_count; first = end) {
        for (end = first + 1; end < slice->version_count && versions[end].previous != NO_ID;)
            end++;
        if (end - first > 1)
            live_mark(versions + first, visits + first, end - first);
    }
}

/* In a game played in order, everyone's history would begin on the first level that has any. */
static uint32_t count_midway(const Slice *slice, const Counter *counter)
{
    const uint32_t late = (uint32_t)counter->progression.late_starts;
    uint32_t first = 0;
    while (first < slice->level_count && !counter->starters[first])
        first++;
    return slice->ordered && first < slice->level_count
               ? MAX(late, slice->player_count - counter->starters[first])
               : late;
}

static void take_counter(Slice *slice, Counter *counter)
{
    const Progression *progression = &counter->progression;
    take_versions(slice, counter);
    slice->last_time =
        MIN(slice->last_time, time_later(slice->first_time, counter->rules->catalogue->end));
    mark_live(slice, counter->visits);
    slice_index(slice);
    slice->attempt_count = counter->attempt_count;
    slice->pair_count = counter->pair_count;
    slice->unwon_pair_count = counter->unwon_pair_count;
    slice->player_count = counter->player_count;
    slice->ordered =
        progression->steps &&
        (double)progression->adjacent >= ORDERED_SHARE * (double)progression->steps &&
        (double)progression->forward >= ORDERED_SHARE * (double)progression->timed_steps;
    slice->cheats = counter->cheats;
    slice->in_house = counter->in_house;
    slice->midway_players = count_midway(slice, counter);
}

/* A row fills at most two bins. */
static int counter_threads(const Catalogue *catalogue)
{
    uint64_t bins = 0;
    for (uint32_t v = 0; v < catalogue->version_count; v++)
        bins += (uint64_t)(SKILL_BANDS + 1) * catalogue->versions[v].bins;
    return histories_threads(catalogue->version_count * (sizeof(Version) + sizeof(Visits)) +
                             MIN(bins, 2 * catalogue->game->row_count) * sizeof(MoveBin));
}

/* Counts the game into the slice, with a copy of the blank counter for each thread. */
static bool count_game(Slice *slice, const Counter *blank, Progress *progress, Error *error)
{
    const Catalogue *catalogue = blank->rules->catalogue;
    const size_t players = slice->game->players.count, chunks = players / HISTORY_CHUNK + 1;
    const int threads = counter_threads(catalogue);
    CounterPass pass = {{.visit = enter_history, .threads = threads},
                        NEW(Counter, threads),
                        NEW(Pairs, chunks),
                        slice};
    for (int thread = 0; thread < threads; thread++) {
        pass.counters[thread] = *blank;
        counter_open(&pass.counters[thread]);
    }
    if (slice->has.players && slice->has.times)
        slice->lifetimes = NEW(Lifetime, players);
    progress_begin(progress, "Counting", slice->game->row_count);
    const bool ok = histories_visit(&catalogue->histories, &pass.pass, progress, error);
    pairs_init(&slice->pairs, slice->version_count);
    for (size_t chunk = 0; chunk < chunks; chunk++) {
        if (ok && pass.chunks[chunk].starts)
            pairs_append(&slice->pairs, &pass.chunks[chunk]);
        pairs_free(&pass.chunks[chunk]);
    }
    for (int thread = 1; thread < threads; thread++) {
        counter_add(&pass.counters[0], &pass.counters[thread]);
        counter_free(&pass.counters[thread]);
    }
    take_counter(slice, &pass.counters[0]);
    counter_free(&pass.counters[0]);
    free(pass.counters);
    free(pass.chunks);
    return ok;
}

static Support find_support(const Catalogue *catalogue)
{
    const Fields *has = &catalogue->setups.has;
    return (Support){
        .players = has->players,
        .times = has->times,
        .boosters = has->boosters,
        .extra_moves = has->extra_moves,
        .goal_left = has->goal_left,
        .groups = has->groups,
        .histories = has->histories,
        .limits = catalogue->periods.limited,
        .failures =
            catalogue->setups.failures || !catalogue->periods.limited || !catalogue->setups.count,
    };
}

static Slice *count_once(const PlayRules *rules, const SkillScale *skill_scale, Progress *progress,
                         Error *error)
{
    const Catalogue *catalogue = rules->catalogue;
    const Filter *filter = rules->filter;
    Slice *slice = slice_new(catalogue, filter);
    slice->has = find_support(catalogue);
    slice->unknown_in_house = in_house_unknown(slice->game);
    const Counter blank = {
        .rules = rules,
        .skill_scale = skill_scale,
        .churn_before = churn_deadline(slice),
        .rates_from_totals = !catalogue->setups.has.played,
        .players_from_totals = !catalogue->setups.has.played_by_players,
    };
    if (count_game(slice, &blank, progress, error))
        return slice;
    slice_free(slice);
    return NULL;
}

/* Only a count tells which versions are live, and which have been played enough since a step. The
 * others then need their earlier attempts back. */
static Slice *count_as_now(PlayRules *rules, const SkillScale *skill_scale, Progress *progress,
                           Error *error)
{
    const Filter *filter = rules->filter;
    const Time step = steps_last(&rules->catalogue->steps, filter->since, filter->until).time;
    play_rules_outdate(rules, NULL, filter->count_outdated ? TIME_NONE : step);
    Slice *slice = count_once(rules, skill_scale, progress, error);
    if (!slice || slice_counted_from(slice) == TIME_NONE)
        return slice;
    CarryOver *plan = carry_over_plan(slice);
    for (uint32_t v = 0; v < slice->version_count; v++)
        slice->versions[v].carried = plan[v].attempts;
    play_rules_outdate(rules, slice->versions, step);
    slice_free(slice);
    slice = count_once(rules, skill_scale, progress, error);
    for (uint32_t v = 0; slice && v < slice->version_count; v++)
        if (plan[v].attempts)
            carry_over_apply(&slice->versions[v], plan[v]);
    free(plan);
    return slice;
}

Slice *slice_count(const Catalogue *catalogue, const Filter *filter, Progress *progress,
                   Error *error)
{
    if (!check_filter(&catalogue->setups.has, filter, error) ||
        !game_load(catalogue->game, progress, error))
        return NULL;
    if (game_is_summary(catalogue->game))
        return summary_count(catalogue, filter, progress, error);
    PlayRules rules;
    SkillScale skill_scale = {0};
    const bool ok = play_rules_init(&rules, catalogue, filter, error) &&
                    skill_scale_build(&skill_scale, catalogue, progress, error);
    Slice *slice = ok ? count_as_now(&rules, &skill_scale, progress, error) : NULL;
    skill_scale_free(&skill_scale);
    play_rules_free(&rules);
    return slice;
}

Slice *slice_build(const Game *game, const Filter *filter, Progress *progress, Error *error)
{
    Catalogue *catalogue = catalogue_build(game, filter->unit, progress, error);
    Slice *slice = catalogue ? slice_count(catalogue, filter, progress, error) : NULL;
    if (slice)
        slice->own_catalogue = catalogue;
    else
        catalogue_free(catalogue);
    return slice;
}
