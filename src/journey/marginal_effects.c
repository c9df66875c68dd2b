/* A change is played through the next few levels. The rest of the game is worth so much for each
 * player who is then left, by their kind and impatience, which one pass from the end works out. */
#include "journey/marginal_effects.h"

#include "base/memory.h"
#include "base/stats.h"
#include "journey/chain.h"

enum { WINDOW = 12 }; /* levels, after which the strain of a change has faded */
enum { KEPT, PURCHASES, WORTHS };

static const double NUDGE = 1e-4; /* of impatience, to take a derivative */

/* What one player who comes to a place will yet do. */
typedef struct {
    double value, by_impatience;
} Worth;

typedef struct {
    Crowd crowd;
    bool played;
    double rate[EVENT_COUNT];
    Worth worth[WORTHS][KINDS];
} Waypoint;

struct Margins {
    const Journey *journey;
    const Scenario *scenario;
    uint32_t count;   /* steps up to the last that is played */
    Waypoint *points; /* one more than that */
    double totals[WORTHS];
};

static double worth_at(const Waypoint *point, int what, int kind, double impatience)
{
    const Worth worth = point->worth[what][kind];
    return worth.value + worth.by_impatience * (impatience - point->crowd.impatience[kind]);
}

static double worth_before(const Margins *margins, uint32_t index, int what, int kind,
                           double impatience)
{
    const JourneyModel *model = margins->journey->model;
    const Waypoint *point = &margins->points[index];
    if (!point->played)
        return worth_at(point + 1, what, kind, impatience);
    const Passage one =
        chain_passage(model, kind, point->rate, impatience, model->response.impatience_variance);
    const double here = what == PURCHASES ? one.fails * point->rate[EVENT_PURCHASE] *
                                                model->factor[EVENT_PURCHASE][kind]
                                          : one.passes * (index + 1 == margins->count);
    return here + one.stays * worth_at(point + 1, what, kind, one.impatience);
}

static void find_worths(Margins *margins, uint32_t index)
{
    Waypoint *point = &margins->points[index];
    for (int what = 0; what < WORTHS; what++)
        for (int kind = 0; kind < KINDS; kind++) {
            const double impatience = point->crowd.impatience[kind], nudge = NUDGE * impatience;
            const double value = worth_before(margins, index, what, kind, impatience);
            point->worth[what][kind] = (Worth){
                value,
                (worth_before(margins, index, what, kind, impatience + nudge) - value) / nudge};
        }
}

static double crowd_worth(const Waypoint *point, int what, const Crowd *crowd)
{
    double sum = 0;
    for (int kind = 0; kind < KINDS; kind++)
        sum += crowd->share[kind] * worth_at(point, what, kind, crowd->impatience[kind]);
    return sum;
}

Margins *margins_new(const Journey *journey, const Scenario *scenario)
{
    const JourneyModel *model = journey->model;
    Margins *margins = NEW(Margins, 1);
    *margins = (Margins){journey, scenario, .points = NEW(Waypoint, scenario->count + 1)};
    Crowd crowd = chain_set_out(journey, scenario->first);
    for (uint32_t i = 0; i < scenario->count; i++) {
        Waypoint *point = &margins->points[i];
        point->crowd = crowd;
        point->played = chain_rates(journey, &model->response, scenario->steps[i],
                                    scenario->first + i, &crowd.recent, point->rate);
        if (point->played) {
            chain_pass(model, &model->response, point->rate, &crowd);
            margins->count = i + 1;
        }
    }
    for (uint32_t i = margins->count; i--;)
        find_worths(margins, i);
    for (int what = 0; what < WORTHS; what++)
        margins->totals[what] = crowd_worth(margins->points, what, &margins->points->crowd);
    return margins;
}

void margins_free(Margins *margins)
{
    free(margins->points);
    free(margins);
}

Margin margins_of(const Margins *margins, uint32_t index, Step step)
{
    const Journey *journey = margins->journey;
    const Response *response = &journey->model->response;
    const Waypoint *start = &margins->points[index];
    const uint32_t end = MIN(index + WINDOW, margins->count);
    Crowd crowd = start->crowd;
    double more[WORTHS] = {0};
    for (uint32_t i = index; i < end; i++) {
        double rate[EVENT_COUNT];
        if (!chain_rates(journey, response, i == index ? step : margins->scenario->steps[i],
                         margins->scenario->first + i, &crowd.recent, rate))
            continue;
        const Stage stage = chain_pass(journey->model, response, rate, &crowd);
        more[KEPT] += i + 1 == margins->count ? stage.passed : 0;
        more[PURCHASES] += stage.purchases;
    }
    for (int what = 0; what < WORTHS; what++) {
        more[what] += crowd_worth(&margins->points[end], what, &crowd) -
                      crowd_worth(start, what, &start->crowd);
        more[what] = margins->totals[what] > 0 ? log1p(more[what] / margins->totals[what]) : 0;
    }
    return (Margin){more[KEPT], more[PURCHASES]};
}
