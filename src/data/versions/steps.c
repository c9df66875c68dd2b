/* The test of a step is that the same players do differently just after some midnight than just
 * before it, by more than they usually do. A change in who plays cannot cause that, and learning,
 * leaving and the days of the week cause it at every such midnight alike. Few players span any one
 * midnight, though, so the rate of all players helps: it says where to look, and which hour. */
#include "data/versions/steps.h"

#include "base/memory.h"
#include "data/versions/timeline.h"

enum {
    WEEK = 7,
    LEAST_USUAL = 3, /* midnights, to say what is usual */
    USUAL_WEEKS = 4, /* two on each side, which follow a drift and outvote one odd week */
};

/* The same players' jump, in standard errors. Chance passes 2.6 at one midnight in 200, and
 * 4.5 at one of a year's midnights in 400 games. */
#define JUMP_WHERE_RATE_BREAKS 2.6
#define JUMP_WHERE_RATE_AGREES 4.5
#define JUMP_ALONE 6.0

/* From one week to the next, in standard errors that take attempts as independent. Simulated games
 * with no step reach 7.6; a patch of 5% passes 9 with 3,000 players. */
#define RATE_BREAKS 8.0

#define LEAST_CHANGE 0.08 /* in log odds: 2 points at a rate of a half */
#define LEAST_SHARE 0.5   /* of a break in the rate, that the same players must show */
#define LEAST_SUDDEN 0.67 /* of a jump, that must also stand out from the days around it */
#define MIDNIGHT_BIAS 6.0 /* in chi-square: what another hour must gain to be preferred */
#define EVENT_SHARE 0.1   /* of the attempts: an event this short hardly moves a rate */

/* What is usual moves with the age of the players, most in a game's first two weeks. In log odds,
 * from simulated games of 12,500 players with no step. */
#define USUAL_DOUBT 0.015
#define YOUNG_DOUBT 0.08

/* What happened at one midnight, in log odds. */
typedef struct {
    Jump same; /* for the same players, beyond what is usual */
    Jump all;  /* for all players, from the week before to the week after */
} Midnight;

typedef struct {
    int hour;
    double change; /* in log odds */
    double same;   /* the same players' jump, which a short event does not blur as it does a week */
} Candidate;

static double errors(Jump jump)
{
    return jump.change / jump.error;
}

static Jump difference(const Surplus *running, int first, int split, int end)
{
    const Surplus before = surplus_between(running, first, split);
    const Surplus after = surplus_between(running, split, end);
    return (Jump){stats_ratio(after.surplus, after.weight) -
                      stats_ratio(before.surplus, before.weight),
                  sqrt(1 / before.weight + 1 / after.weight)};
}

/* From the week before a day to the week after it, parted at an hour. */
static Jump across_weeks(const Timeline *timeline, int day, int hour)
{
    return difference(timeline->hours, MAX(day - WEEK, 0) * HOURS, hour,
                      MIN(day + WEEK, timeline->days) * HOURS);
}

/* Where players are not named, the later levels stand in: newcomers do not reach those at once. On
 * the day that they do, the game as a whole does not jump, so the lesser change counts. */
static void use_deep_levels(Timeline *timeline)
{
    for (int day = 1; day < timeline->days; day++) {
        const Jump deep = difference(timeline->deep, day - 1, day, day + 1);
        const double all =
            difference(timeline->hours, (day - 1) * HOURS, day * HOURS, (day + 1) * HOURS).change;
        timeline->jumps[day] =
            (Jump){fabs(all) < fabs(deep.change) ? all : deep.change, deep.error};
    }
}

/* The median jump on the same day of the nearest weeks, since what is usual drifts as players move
 * through the game. In short data, any day but those near will do. */
static double usual_jump(const Timeline *timeline, int day, double *room)
{
    size_t count = 0;
    for (int stride = WEEK; stride && count < LEAST_USUAL; stride /= WEEK) {
        const size_t enough = stride == WEEK ? USUAL_WEEKS : SIZE_MAX;
        count = 0;
        for (int gap = MAX(stride, NEAR_DAYS); gap < timeline->days && count < enough;
             gap += stride)
            for (int other = day - gap; other <= day + gap; other += 2 * gap)
                if (other >= 0 && other < timeline->days && !isnan(timeline->jumps[other].change))
                    room[count++] = timeline->jumps[other].change;
    }
    return count < LEAST_USUAL ? 0 : stats_quantile(room, count, 0.5);
}

/* Where the other midnights scatter more than their errors say, a midnight's error grows to match.
 */
static Midnight *measure_midnights(const Timeline *timeline)
{
    const int days = timeline->days;
    Midnight *midnights = NEW(Midnight, days);
    double *room = NEW(double, days), *gaps = NEW(double, days);
    for (int day = 0; day < days; day++) {
        const Jump jump = timeline->jumps[day];
        midnights[day] = (Midnight){{jump.change - usual_jump(timeline, day, room), jump.error},
                                    across_weeks(timeline, day, day * HOURS)};
        gaps[day] = fabs(errors(midnights[day].same));
    }
    for (int day = 0; day < days; day++) {
        for (int other = 0; other < days; other++)
            room[other] = abs(other - day) < NEAR_DAYS ? NAN : gaps[other];
        const double scatter = fmax(1, stats_quantile(room, days, 0.5) / Z_50);
        const double youth = fmax(1 - day / (2.0 * WEEK), 0);
        midnights[day].same.error =
            hypot(scatter * midnights[day].same.error, USUAL_DOUBT + youth * YOUNG_DOUBT);
    }
    free(room);
    free(gaps);
    return midnights;
}

/* A step shows at its own midnight, and no longer NEAR_DAYS away. A wave of players who pass
 * through the game moves the jumps of a whole week alike. */
static bool is_sudden(const Timeline *timeline, int day, Jump same)
{
    double around[] = {NAN, NAN, NAN, NAN};
    const int others[] = {day - NEAR_DAYS - 1, day - NEAR_DAYS, day + NEAR_DAYS,
                          day + NEAR_DAYS + 1};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (others[i] > 0 && others[i] < timeline->days)
            around[i] = timeline->jumps[others[i]].change;
    const double rise = timeline->jumps[day].change - stats_mean(around, COUNT_OF(around));
    return !(rise / same.change < LEAST_SUDDEN);
}

static bool rate_agrees(Midnight midnight)
{
    return midnight.all.change * midnight.same.change > 0 &&
           fabs(midnight.all.change) >= LEAST_CHANGE;
}

/* Whether the rate breaks clearly, and nowhere near more clearly than within `slack` days of
 * here. */
static bool rate_breaks(const Midnight *midnights, int days, int day, int slack)
{
    const double direction = copysign(1, midnights[day].all.change);
    int peak = day;
    for (int other = MAX(day - NEAR_DAYS, 0); other <= day + NEAR_DAYS && other < days; other++)
        if (direction * errors(midnights[other].all) > direction * errors(midnights[peak].all))
            peak = other;
    return abs(peak - day) <= slack && fabs(errors(midnights[day].all)) >= RATE_BREAKS;
}

static bool is_step(const Midnight *midnights, int days, int day, bool named)
{
    const Midnight midnight = midnights[day];
    const double jump = fabs(errors(midnight.same)), size = fabs(midnight.same.change);
    if (!(size >= LEAST_CHANGE) || !rate_agrees(midnight))
        return named && size >= LEAST_CHANGE && jump >= JUMP_ALONE;
    const int slack = named ? 1 : 0; /* newcomers can reach the later levels in a day */
    const bool explains = size >= LEAST_SHARE * fabs(midnight.all.change);
    return (jump >= JUMP_WHERE_RATE_AGREES && (named || explains)) ||
           (jump >= JUMP_WHERE_RATE_BREAKS && explains && rate_breaks(midnights, days, day, slack));
}

/* The hour within a day or two of a midnight that best parts the weeks around it. */
static int find_hour(const Timeline *timeline, int day, double direction)
{
    int best = day * HOURS;
    double most = 0;
    for (int hour = MAX(day - NEAR_DAYS + 1, 0) * HOURS;
         hour < MIN(day + NEAR_DAYS - 1, timeline->days) * HOURS; hour++) {
        const double z = errors(across_weeks(timeline, day, hour));
        const double gain = z * z + (hour % HOURS ? 0 : MIDNIGHT_BIAS);
        if (z * direction > 0 && gain > most) {
            most = gain;
            best = hour;
        }
    }
    return best;
}

/* All players measure a step more finely, unless who plays changed too. */
static Candidate locate(const Timeline *timeline, int day, Jump same)
{
    const int hour = find_hour(timeline, day, same.change);
    const double change = across_weeks(timeline, day, hour).change;
    const bool alike = change * same.change > 0 &&
                       fabs(change - same.change) <= 2 * same.error + fabs(same.change) / 3;
    return alike ? (Candidate){hour, change, same.change}
                 : (Candidate){day * HOURS, same.change, same.change};
}

static int compare_candidates(const void *a, const void *b)
{
    return ((const Candidate *)a)->hour - ((const Candidate *)b)->hour;
}

/* The surest steps, each apart from any other in its direction, in order of time. Returns how many.
 */
static int find_candidates(const Timeline *timeline, bool named, Candidate *candidates)
{
    const int days = timeline->days;
    Midnight *midnights = measure_midnights(timeline);
    double *scores = NEW(double, days);
    for (int day = 1; day < days; day++)
        scores[day] =
            is_step(midnights, days, day, named) && is_sudden(timeline, day, midnights[day].same)
                ? errors(midnights[day].same)
                : 0;
    int count = 0;
    for (; count < MOST_STEPS_FOUND; count++) {
        int best = 0;
        for (int day = 1; day < days; day++)
            best = fabs(scores[day]) > fabs(scores[best]) ? day : best;
        if (!best)
            break;
        const double direction = scores[best];
        candidates[count] = locate(timeline, best, midnights[best].same);
        for (int day = MAX(best - NEAR_DAYS, 0); day <= best + NEAR_DAYS && day < days; day++)
            scores[day] = scores[day] * direction > 0 ? 0 : scores[day];
    }
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    free(scores);
    free(midnights);
    return count;
}

static bool cancel(double change, double other)
{
    return fabs(change + other) < fabs(change - other) / 3;
}

/* A short event leaves the game as it was, and the attempts before it as good as those after. */
static bool is_event(const Timeline *timeline, Candidate start, Candidate end)
{
    const double share = surplus_between(timeline->hours, start.hour, end.hour).attempts /
                         timeline->hours[timeline->days * HOURS].attempts;
    return share <= EVENT_SHARE &&
           (cancel(start.change, end.change) || cancel(start.same, end.same));
}

static GameSteps list_steps(const Timeline *timeline, const Candidate *candidates, int count)
{
    const Surplus all = timeline->hours[timeline->days * HOURS];
    GameSteps steps = {0};
    for (int i = 0; i < count; i++) {
        if (i + 1 < count && is_event(timeline, candidates[i], candidates[i + 1]))
            i++;
        else
            steps.items[steps.count++] =
                (GameStep){timeline->start + candidates[i].hour * TIME_HOUR,
                           candidates[i].change * all.weight / all.attempts};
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
    const bool named = setups->has.played ? setups->has.played_by_players : setups->has.players;
    if (!named)
        use_deep_levels(&timeline);
    Candidate candidates[MOST_STEPS_FOUND];
    *steps = list_steps(&timeline, candidates, find_candidates(&timeline, named, candidates));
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
