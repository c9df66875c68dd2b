#include "data/versions/timeline.h"

#include "base/memory.h"

enum {
    MOST_DAYS = 730,
    ROWS_A_DAY = 5000,  /* enough to show a patch of 5% in the simulated seasons */
    UNIT = 4096,        /* sums are whole numbers of 1/UNIT, and so the same in any order */
    LEAST_PLAYERS = 30, /* on both sides of a midnight, for their scatter to be known */
};

/* Judgements: the share of a level's attempts that its other setups must have for it to count as
 * changed, and the share of the game's that the unchanged levels must have to speak for it. */
#define LEAST_CHANGED 0.05
#define LEAST_UNCHANGED 0.25

typedef struct {
    int64_t surplus, weight, attempts;
} Sum;

/* Over players, of their change d across a midnight and its precision h. */
typedef struct {
    int64_t players, h, hd, hdhd;
} JumpSum;

/* One thread's sums. */
typedef struct {
    Sum *hours, *deep;
    JumpSum *jumps;
    Sum *own; /* the current player's days, as running sums from their first */
} Sums;

typedef struct {
    Pass pass;
    const Timeline *timeline;
    const Setups *setups;
    int *rates;          /* by setup, in 1/UNIT; 0 for one that says nothing */
    uint32_t first_deep; /* of the setups */
    Sums *sums;          /* by thread */
} TimelinePass;

static inline void add_sum(Sum *sum, Sum part)
{
    sum->surplus += part.surplus;
    sum->weight += part.weight;
    sum->attempts += part.attempts;
}

static void add_jumps(JumpSum *jumps, Sum *own, int first, int last)
{
    for (int day = first; day <= last; day++)
        add_sum(&own[day + 1], own[day]);
    for (int day = first + 1; day <= last; day++) {
        const Sum from = own[MAX(day - NEAR_DAYS, first)], at = own[day];
        const Sum to = own[MIN(day + NEAR_DAYS, last + 1)];
        const double before = (double)(at.weight - from.weight),
                     after = (double)(to.weight - at.weight);
        if (before <= 0 || after <= 0)
            continue;
        const double h = before * after / (before + after);
        const double hd = h * ((double)(to.surplus - at.surplus) / after -
                               (double)(at.surplus - from.surplus) / before);
        jumps[day].players++;
        jumps[day].h += (int64_t)h;
        jumps[day].hd += (int64_t)hd;
        jumps[day].hdhd += (int64_t)fmin(hd * hd / UNIT, 1e12);
    }
    for (int day = first; day <= last + 1; day++)
        own[day] = (Sum){0};
}

static void add_history(Pass *self, const History *history)
{
    const TimelinePass *pass = (TimelinePass *)self;
    const Timeline *timeline = pass->timeline;
    const Sums *sums = &pass->sums[history->thread];
    int first = timeline->days, last = -1;
    for (const Logged *logged = history->rows; logged < history->rows + history->count; logged++) {
        const Time time = logged->row->time;
        const Tally tally = setups_first_clear(logged, pass->setups->has.played);
        const uint32_t setup = setups_find(pass->setups, logged->row);
        const int64_t rate = pass->rates[setup];
        if (!tally.attempts || !rate || time < timeline->start ||
            time >= timeline->start + timeline->days * TIME_DAY)
            continue;
        const int hour = (int)((time - timeline->start) / TIME_HOUR), day = hour / HOURS;
        const Sum sum = {tally.wins * UNIT - tally.attempts * rate,
                         tally.attempts * rate * (UNIT - rate) / UNIT, tally.attempts};
        add_sum(&sums->hours[hour], sum);
        if (setup >= pass->first_deep)
            add_sum(&sums->deep[day], sum);
        if (history->player == NO_ID)
            continue;
        add_sum(&sums->own[day + 1], sum);
        first = MIN(first, day);
        last = MAX(last, day);
    }
    add_jumps(sums->jumps, sums->own, first, last);
}

static bool is_unchanged(const Setup *setup, const int64_t *level_attempts)
{
    const int64_t all = level_attempts[setup->key.level];
    return (double)(all - setup->firsts.attempts) <= LEAST_CHANGED * (double)all;
}

/* A setup whose limit changed unlogged has no one rate. Those of a level that changed openly each
 * have the rate of their own players and their own days, which would hide a patch and make a jump
 * out of a change in who plays. So they are left out too, where enough levels remain. */
static void set_rates(TimelinePass *pass, uint32_t level_count)
{
    const Setups *setups = pass->setups;
    const Setup *const end = setups->items + setups->count;
    int64_t *by_level = NEW(int64_t, level_count), all = 0, unchanged = 0, early = 0;
    for (const Setup *setup = setups->items; setup < end; setup++) {
        by_level[setup->key.level] += setup->firsts.attempts;
        all += setup->firsts.attempts;
    }
    for (const Setup *setup = setups->items; setup < end; setup++)
        unchanged += is_unchanged(setup, by_level) ? setup->firsts.attempts : 0;
    const bool enough = (double)unchanged >= LEAST_UNCHANGED * (double)all;
    pass->rates = NEW(int, setups->count);
    for (uint32_t i = 0; i < setups->count; i++) {
        const Setup *setup = &setups->items[i];
        const Tally firsts = setup->firsts;
        if (firsts.wins < firsts.attempts && !setup->change_count &&
            (!enough || is_unchanged(setup, by_level)))
            pass->rates[i] = (int)lround(UNIT * (double)firsts.wins / (double)firsts.attempts);
    }
    for (; pass->first_deep < setups->count && 2 * early < all; pass->first_deep++)
        early += setups->items[pass->first_deep].firsts.attempts;
    free(by_level);
}

static Surplus *running_sums(const Sum *sums, int count)
{
    Surplus *running = NEW(Surplus, count + 1);
    Sum sum = {0};
    for (int i = 0; i < count; i++) {
        add_sum(&sum, sums[i]);
        running[i + 1] =
            (Surplus){(double)sum.surplus / UNIT, (double)sum.weight / UNIT, (double)sum.attempts};
    }
    return running;
}

/* The error is that of a weighted mean over players, were there no change. */
static Jump jump_of(JumpSum sum)
{
    if (sum.players < LEAST_PLAYERS || !sum.h)
        return (Jump){NAN, NAN};
    return (Jump){(double)sum.hd / (double)sum.h, sqrt((double)sum.hdhd * UNIT) / (double)sum.h};
}

static void take_sums(Timeline *timeline, const Sums *sums, int threads)
{
    const int days = timeline->days;
    for (const Sums *part = sums + 1; part < sums + threads; part++) {
        for (int hour = 0; hour < days * HOURS; hour++)
            add_sum(&sums->hours[hour], part->hours[hour]);
        for (int day = 0; day < days; day++) {
            add_sum(&sums->deep[day], part->deep[day]);
            sums->jumps[day].players += part->jumps[day].players;
            sums->jumps[day].h += part->jumps[day].h;
            sums->jumps[day].hd += part->jumps[day].hd;
            sums->jumps[day].hdhd += part->jumps[day].hdhd;
        }
    }
    timeline->hours = running_sums(sums->hours, days * HOURS);
    timeline->deep = running_sums(sums->deep, days);
    timeline->jumps = NEW(Jump, days);
    for (int day = 0; day < days; day++)
        timeline->jumps[day] = jump_of(sums->jumps[day]);
}

static Timeline blank_timeline(const Setups *setups, Time end)
{
    Time first = end;
    for (uint32_t i = 0; i < setups->count; i++)
        first = time_earlier(first, setups->items[i].first_time);
    const Time last_day = (Time)floor((double)end / TIME_DAY);
    const Time first_day = MAX((Time)floor((double)first / TIME_DAY), last_day + 1 - MOST_DAYS);
    return (Timeline){.start = first_day * TIME_DAY, .days = (int)(last_day + 1 - first_day)};
}

/* The sample grows as the root of the game, so that a busier one still shows a smaller step. */
static uint32_t sample_stride(uint64_t rows, int days)
{
    return (uint32_t)fmax(1, sqrt((double)rows / days / ROWS_A_DAY));
}

bool timeline_build(Timeline *timeline, const Histories *histories, const Setups *setups, Time end,
                    Progress *progress, Error *error)
{
    *timeline = blank_timeline(setups, end);
    const uint64_t rows = histories->game->row_count;
    const int days = timeline->days, threads = histories_threads(sizeof(Sum) * days * HOURS);
    TimelinePass pass = {.pass = {add_history, threads, sample_stride(rows, days)},
                         .timeline = timeline,
                         .setups = setups,
                         .sums = NEW(Sums, threads)};
    for (Sums *sums = pass.sums; sums < pass.sums + threads; sums++)
        *sums = (Sums){NEW(Sum, (size_t)days * HOURS), NEW(Sum, days), NEW(JumpSum, days),
                       NEW(Sum, days + 1)};
    set_rates(&pass, histories->game->levels.count);
    progress_begin(progress, "Looking for patches", rows / pass.pass.stride);
    const bool ok = histories_visit(histories, &pass.pass, progress, error);
    take_sums(timeline, pass.sums, threads);
    for (Sums *sums = pass.sums; sums < pass.sums + threads; sums++) {
        free(sums->hours);
        free(sums->deep);
        free(sums->jumps);
        free(sums->own);
    }
    free(pass.sums);
    free(pass.rates);
    return ok;
}

Surplus surplus_between(const Surplus *running, int first, int end)
{
    return (Surplus){running[end].surplus - running[first].surplus,
                     running[end].weight - running[first].weight,
                     running[end].attempts - running[first].attempts};
}

void timeline_free(Timeline *timeline)
{
    free(timeline->hours);
    free(timeline->deep);
    free(timeline->jumps);
}
