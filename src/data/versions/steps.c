/* A step must show in two ways. The same players must do differently just after some midnight than
 * just before it, by more than they usually do: a change in who plays cannot cause that, and
 * learning, leaving and the days of the week cause it at every such midnight alike. And the game's
 * rate must stay changed, by enough to matter. */
#include "data/versions/steps.h"

#include "base/memory.h"
#include "data/versions/timeline.h"

enum { WEEK = 7, LEAST_USUAL = 3 /* midnights, to say what is usual */ };

/* In standard errors. Chance passes 4.5 at one of a year's midnights in 400 games. */
#define SURE_JUMP 4.5
#define SURE_CHANGE 3.0

#define NORMAL_QUARTILE 0.6745
#define LEAST_CHANGE 0.08 /* in log odds: 2 points at a rate of a half */
#define LEAST_SHARE 0.4   /* of the lasting change, that must have come at once */
#define MIDNIGHT_BIAS 6.0 /* in chi-square: what another hour must gain to be preferred */

typedef struct {
    int hour;
    double jump;
} Candidate;

static double log_odds(Surplus sum)
{
    return stats_ratio(sum.surplus, sum.weight);
}

static Jump difference(Surplus before, Surplus after)
{
    return (Jump){log_odds(after) - log_odds(before), sqrt(1 / before.weight + 1 / after.weight)};
}

/* Where players are not named, the later levels stand in: newcomers do not reach those at once. */
static void use_deep_levels(Timeline *timeline)
{
    for (int day = 1; day < timeline->days; day++)
        timeline->jumps[day] = difference(surplus_between(timeline->deep, day - 1, day),
                                          surplus_between(timeline->deep, day, day + 1));
}

/* How far a midnight's jump lies from those of every `stride`th other one, and the error of that.
 * Where the others scatter more than their errors say, the error grows to match. */
static Jump against_usual(const Timeline *timeline, int day, int stride)
{
    const Jump *jumps = timeline->jumps;
    double *others = NEW(double, timeline->days), *gaps = NEW(double, timeline->days);
    size_t count = 0;
    for (int other = day % stride; other < timeline->days; other += stride)
        if (abs(other - day) >= NEAR_DAYS && !isnan(jumps[other].change)) {
            gaps[count] = jumps[other].error;
            others[count++] = jumps[other].change;
        }
    Jump jump = jumps[day];
    if (count >= LEAST_USUAL) {
        const double usual = stats_quantile(others, count, 0.5);
        for (size_t i = 0; i < count; i++)
            gaps[i] = fabs(others[i] - usual) / gaps[i];
        jump.change -= usual;
        jump.error *= fmax(1, stats_quantile(gaps, count, 0.5) / NORMAL_QUARTILE);
    } else if (stride > 1) {
        jump = against_usual(timeline, day, 1);
    }
    free(others);
    free(gaps);
    return jump;
}

/* The hour within NEAR_DAYS of a midnight that best parts the week around it, in one direction. */
static int find_hour(const Timeline *timeline, int day, double direction)
{
    const int first = MAX(day - WEEK, 0) * HOURS, end = MIN(day + WEEK, timeline->days) * HOURS;
    int best = day * HOURS;
    double most = 0;
    for (int hour = MAX(first + 1, (day - NEAR_DAYS + 1) * HOURS);
         hour < MIN(end, (day + NEAR_DAYS) * HOURS); hour++) {
        const Jump split = difference(surplus_between(timeline->hours, first, hour),
                                      surplus_between(timeline->hours, hour, end));
        const double z = split.change / split.error,
                     gain = z * z + (hour % HOURS ? 0 : MIDNIGHT_BIAS);
        if (z * direction > 0 && gain > most) {
            most = gain;
            best = hour;
        }
    }
    return best;
}

static int compare_candidates(const void *a, const void *b)
{
    return ((const Candidate *)a)->hour - ((const Candidate *)b)->hour;
}

/* The surest jumps, each apart from the others, in order of time. Returns how many. */
static int find_candidates(const Timeline *timeline, Candidate *candidates)
{
    double *scores = NEW(double, timeline->days), *changes = NEW(double, timeline->days);
    for (int day = 1; day < timeline->days; day++) {
        const Jump weekly = against_usual(timeline, day, WEEK),
                   daily = against_usual(timeline, day, 1);
        changes[day] = daily.change;
        if (weekly.change * daily.change > 0 && fabs(weekly.change) >= SURE_CHANGE * weekly.error)
            scores[day] = fabs(daily.change) / daily.error;
    }
    int count = 0;
    for (; count < MOST_STEPS_FOUND; count++) {
        int best = 0;
        for (int day = 1; day < timeline->days; day++)
            best = scores[day] > scores[best] ? day : best;
        if (scores[best] < SURE_JUMP)
            break;
        candidates[count] = (Candidate){find_hour(timeline, best, changes[best]), changes[best]};
        for (int day = MAX(best - NEAR_DAYS, 0); day <= best + NEAR_DAYS && day < timeline->days;
             day++)
            scores[day] = changes[day] * changes[best] > 0 || day == best ? 0 : scores[day];
    }
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    free(scores);
    free(changes);
    return count;
}

static bool lasts(const Candidate *candidate, Surplus before, Surplus after)
{
    const Jump jump = difference(before, after);
    const double size = candidate->jump > 0 ? jump.change : -jump.change;
    return size >= LEAST_CHANGE && size >= SURE_CHANGE * jump.error &&
           fabs(candidate->jump) >= LEAST_SHARE * size;
}

/* A short event leaves the game as it was, and the attempts before it as good as those after. */
static bool is_undone(const Surplus *hours, int start, int undoing, int end)
{
    return fabs(difference(surplus_between(hours, start, undoing),
                           surplus_between(hours, undoing, end))
                    .change) < LEAST_CHANGE / 2;
}

static GameSteps keep_lasting(const Timeline *timeline, const Candidate *candidates, int count)
{
    GameSteps steps = {0};
    int starts[MOST_STEPS_FOUND + 1] = {0}; /* the hour from which each state of the game held */
    for (int i = 0; i < count; i++) {
        const int hour = candidates[i].hour;
        const int end = i + 1 < count ? candidates[i + 1].hour : timeline->days * HOURS;
        const Surplus before = surplus_between(timeline->hours, starts[steps.count], hour);
        const Surplus after = surplus_between(timeline->hours, hour, end);
        if (!lasts(&candidates[i], before, after))
            continue;
        if (steps.count && is_undone(timeline->hours, starts[steps.count - 1], hour, end)) {
            steps.count--;
            continue;
        }
        steps.items[steps.count++] =
            (GameStep){timeline->start + hour * TIME_HOUR,
                       after.surplus / after.attempts - before.surplus / before.attempts};
        starts[steps.count] = hour;
    }
    return steps;
}

bool steps_find(GameSteps *steps, const Histories *histories, const Setups *setups, Time end,
                Progress *progress, Error *error)
{
    enum { LEAST_LEVELS = 3 }; /* to call a change game-wide */
    *steps = (GameSteps){0};
    if (end == TIME_NONE || histories->game->levels.count < LEAST_LEVELS)
        return true;
    Timeline timeline;
    const bool ok = timeline_build(&timeline, histories, setups, end, progress, error);
    if (!(setups->has.played ? setups->has.played_by_players : setups->has.players))
        use_deep_levels(&timeline);
    Candidate candidates[MOST_STEPS_FOUND];
    *steps = keep_lasting(&timeline, candidates, find_candidates(&timeline, candidates));
    timeline_free(&timeline);
    return ok;
}

GameStep steps_last(const GameSteps *steps, Time since, Time until)
{
    for (int i = steps->count; i--;)
        if (steps->items[i].time > since && (until == TIME_NONE || steps->items[i].time < until))
            return steps->items[i];
    return (GameStep){.time = TIME_NONE};
}
