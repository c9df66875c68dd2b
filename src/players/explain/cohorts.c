#include "players/explain/cohorts.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort_uint.h>

#include "base/memory.h"
#include "data/counts/churn.h"

enum {
    FORECAST_PLAYERS = 400, /* an even sample of a cohort's skill stands for it */
    LEAST_COMPARED = 5,     /* players of a cohort */
    RECENT_LEVELS = 12,     /* what players are used to: the window of the paper's curve */
};

/* A wall holds up one player in ten and is half as hard again as the levels before it, or holds up
 * one in four whatever came before. */
static const double WALL_STUCK = 0.1, WALL_RISE = 1.5, SHEER_STUCK = 0.25;

/* That any of several equal cohorts is called weaker or stronger. */
static const double FALSE_DIFFERENCE = 0.02;

/* In first tries won: with millions of players, less can be certain and still not matter. */
static const double LEAST_GAP = 0.005;

/* Some players of one cohort, weakest first. */
typedef struct {
    const Insights *insights;
    uint32_t *players;
    uint32_t count;
} Members;

bool cohorts_has_passed(const Slice *slice, const Pair *history, size_t count, uint32_t place)
{
    for (size_t i = count; i-- > 0 && slice->versions[history[i].version].position >= place;)
        if (history[i].wins > 0 && slice->versions[history[i].version].position == place)
            return true;
    return false;
}

uint32_t cohorts_next_place(const Slice *slice, const Pair *history, size_t count)
{
    if (!slice->ordered || count == 0)
        return 0;
    uint32_t furthest = slice->versions[history[count - 1].version].position;
    return furthest + cohorts_has_passed(slice, history, count, furthest);
}

static bool has_churned(const Slice *slice, uint32_t player)
{
    return slice->lifetimes && churn_is_silent(slice, slice->lifetimes[player].last_time);
}

static void measure_skill(Cohort *cohort, const Members *members)
{
    const Insights *insights = members->insights;
    double *skills = NEW(double, members->count), *percentiles = NEW(double, members->count);
    size_t seen = 0;
    for (uint32_t i = 0; i < members->count; i++) {
        uint32_t player = members->players[i];
        cohort->judged += insights_can_judge(insights, OF_PLAYERS, player);
        percentiles[seen] = insights->percentiles[player];
        skills[seen] = insights->factors->skill[player];
        seen += !isnan(percentiles[seen]);
    }
    cohort->players = members->count;
    cohort->skill = stats_mean(skills, seen);
    cohort->percentile = stats_mean(percentiles, seen);
    cohort->interval = (Interval){NAN, NAN};
    if (seen > 1) {
        double spread = sqrt(stats_variance(skills, seen) / seen);
        double margin = gsl_cdf_tdist_Pinv(0.975, seen - 1.0) * spread;
        cohort->interval = (Interval){fmax(cohort->skill - margin, 1), cohort->skill + margin};
    }
    free(skills);
    free(percentiles);
}

/* All players' attempts a level, had they this gap to the other cohorts. Failures are odds. */
static double attempts_at_gap(double usual, const FirstTries *tries, double gap)
{
    const double all = CLAMP(tries->rate - (1 - tries->share) * tries->gap, 0.01, 0.99);
    const double own = CLAMP(all + (1 - tries->share) * gap, 0.01, 0.99);
    return fmin(1 + (usual - 1) * exp(stats_logit(all) - stats_logit(own)), ATTEMPTS_CAP);
}

static void compare_cohort(Cohort *cohort, const Cohorts *cohorts)
{
    const FirstTries *tries = &cohort->first_tries;
    if (cohorts->count == 1 && cohort->judged > 1)
        cohort->compared = COHORT_AVERAGE;
    if (tries->players < LEAST_COMPARED || !(tries->error > 0))
        return;
    const double freedom = tries->players - 1.0;
    const double clear =
        gsl_cdf_tdist_Qinv(FALSE_DIFFERENCE / 2 / (double)cohorts->count, freedom) * tries->error;
    cohort->compared = fabs(tries->gap) < fmax(clear, LEAST_GAP) ? COHORT_AVERAGE
                       : tries->gap < 0                          ? COHORT_WEAKER
                                                                 : COHORT_STRONGER;
    if (cohort->who.kind == WHO_BAND || cohort->who.kind == WHO_UNJUDGED)
        return;
    const double margin = gsl_cdf_tdist_Qinv(0.025, freedom) * tries->error;
    cohort->skill = attempts_at_gap(cohorts->skill, tries, tries->gap);
    cohort->interval = (Interval){attempts_at_gap(cohorts->skill, tries, tries->gap + margin),
                                  attempts_at_gap(cohorts->skill, tries, tries->gap - margin)};
}

/* Keeps the members who are still playing, and returns the place that the middle one has next. */
static uint32_t keep_active(Members *members)
{
    const Slice *slice = members->insights->slice;
    Pair *history = NEW(Pair, slice->version_count);
    unsigned *places = NEW(unsigned, members->count + 1);
    uint32_t active = 0;
    for (uint32_t i = 0; i < members->count; i++) {
        uint32_t player = members->players[i];
        if (has_churned(slice, player))
            continue;
        places[active] =
            cohorts_next_place(slice, history, pairs_history(&slice->pairs, player, history));
        members->players[active] = player;
        active += places[active] < slice->level_count;
    }
    members->count = active;
    gsl_sort_uint(places, 1, active);
    uint32_t middle = places[active / 2];
    free(history);
    free(places);
    return middle;
}

/* Adds one player to the sums of the levels that they have yet to pass. */
static void add_player(LevelAhead *levels, size_t count, const Cohorts *cohorts, const Model *model,
                       const Training *training, uint32_t player)
{
    const Slice *slice = cohorts->slice;
    Pair *history = NEW(Pair, pairs_observed(&slice->pairs, player));
    size_t played = pairs_history(&slice->pairs, player, history);
    uint32_t next = cohorts_next_place(slice, history, played);
    Profile *profile = model_profile(model, training, player);
    for (LevelAhead *level = levels; level < levels + count; level++) {
        uint32_t place = slice->versions[level->version].position;
        if (place < next || cohorts_has_passed(slice, history, played, place))
            continue;
        Prediction prediction = model_predict(model, profile, level->version);
        level->players++;
        level->attempts += prediction.attempts;
        level->stuck += prediction_stuck(prediction, cohorts->stuck);
        level->origin = prediction.origin;
    }
    free(profile);
    free(history);
}

/* The median of the mean attempts on the live levels before one; NaN if there are none. */
static double usual_before(const Insights *insights, uint32_t live)
{
    const float *attempts = insights->factors->levels.attempts;
    double recent[RECENT_LEVELS];
    size_t count = MIN(live, RECENT_LEVELS);
    for (size_t i = 0; i < count; i++)
        recent[i] = attempts[insights->slice->live[live - 1 - i]];
    return stats_quantile(recent, count, 0.5);
}

static void look_ahead(Cohort *cohort, const Cohorts *cohorts, Members *members, const Model *model,
                       const Training *training, int ahead)
{
    const Slice *slice = cohorts->slice;
    uint32_t place = keep_active(members), first = 0;
    cohort->active = members->count;
    while (first < slice->live_count && slice->versions[slice->live[first]].position < place)
        first++;
    size_t count = members->count ? MIN(slice->live_count - first, (size_t)ahead) : 0;
    LevelAhead *levels = cohort->ahead = NEW(LevelAhead, count);
    for (size_t i = 0; i < count; i++)
        levels[i].version = slice->live[first + i];

    uint32_t sampled = MIN(members->count, FORECAST_PLAYERS);
    for (uint32_t i = 0; i < sampled; i++)
        add_player(levels, count, cohorts, model, training,
                   members->players[(uint32_t)((i + 0.5) * members->count / sampled)]);
    for (size_t i = 0; i < count; i++) {
        LevelAhead level = levels[i];
        if (level.players == 0)
            continue;
        level.attempts /= level.players;
        level.stuck /= level.players;
        level.players = (uint32_t)lround((double)level.players * members->count / sampled);
        level.so_far = members->insights->factors->levels.attempts[level.version];
        double usual = usual_before(members->insights, first + i);
        level.wall = level.stuck >= SHEER_STUCK ||
                     (level.stuck >= WALL_STUCK && !(level.attempts < WALL_RISE * usual));
        levels[cohort->ahead_count++] = level;
    }
}

static Members members_of(const Insights *insights, const Grouping *grouping, uint32_t group)
{
    Members members = {insights, NEW(uint32_t, insights->player_count), 0};
    for (uint32_t i = 0; i < insights->player_count; i++)
        if (!grouping || grouping->groups[insights->by_skill[i]] == group)
            members.players[members.count++] = insights->by_skill[i];
    return members;
}

Cohorts *cohorts_build(const Insights *insights, const Model *model, const Training *training,
                       const char *by, const Request *request, Progress *progress, Error *error)
{
    Grouping grouping;
    by = by ? by : insights->slice->has.times ? "start" : "skill";
    if (!grouping_build(&grouping, insights, by, request->groups, error))
        return NULL;
    Cohorts *cohorts = NEW(Cohorts, 1);
    *cohorts = (Cohorts){insights->slice, grouping.by, model->options.kind, request->stuck,
                         .items = NEW(Cohort, grouping.count)};
    Members everyone = members_of(insights, NULL, 0);
    Cohort all = {0};
    measure_skill(&all, &everyone);
    cohorts->skill = all.skill;
    free(everyone.players);

    FirstTries *tries =
        first_tries_compare(insights->slice, grouping.groups, grouping.count, progress, error);
    progress_begin(progress, "Forecasting cohorts", grouping.count);
    for (uint32_t group = 0; tries && group < grouping.count && progress_advance(progress, 1);
         group++) {
        Members members = members_of(insights, &grouping, group);
        if (members.count > 0) {
            Cohort *cohort = &cohorts->items[cohorts->count++];
            cohort->who = grouping.who[group];
            cohort->first_tries = tries[group];
            measure_skill(cohort, &members);
            look_ahead(cohort, cohorts, &members, model, training, request->ahead);
        }
        free(members.players);
    }
    for (size_t i = 0; i < cohorts->count; i++)
        compare_cohort(&cohorts->items[i], cohorts);
    const bool done = tries && progress_check(progress, error);
    free(tries);
    grouping_free(&grouping);
    if (done)
        return cohorts;
    cohorts_free(cohorts);
    return NULL;
}

void cohorts_free(Cohorts *cohorts)
{
    if (!cohorts)
        return;
    for (size_t i = 0; i < cohorts->count; i++)
        free(cohorts->items[i].ahead);
    free(cohorts->items);
    free(cohorts);
}
