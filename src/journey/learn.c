/* Builds the Journey of journey/journey.h. */
#include "journey/journey.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"
#include "journey/links.h"

/* The kinds of player and the levels' rates are learnt by turns. All but the last few rounds need
 * only some of the players. */
enum { ROUNDS = 10, FULL_ROUNDS = 2, EARLY_VISITS = 400000 };

static Link unseen_link(const Slice *slice)
{
    if (!slice->has.players)
        return LINK_NO_PLAYERS;
    if (!slice->has.times)
        return LINK_NO_TIMES;
    return slice->ordered ? LINK_TOO_SOON : LINK_UNORDERED;
}

/* A level's last version that is in play, or else its last. */
static void find_path(Journey *journey)
{
    const Slice *slice = journey->slice;
    for (uint32_t v = 0; v < slice->version_count; v++)
        if (!v || slice->versions[v].level != slice->versions[v - 1].level)
            journey->path[slice->versions[v].position] =
                slice_find(slice, slice_level_id(slice, v), NULL);
}

static Journey *journey_new(const Slice *slice, const Events *events)
{
    const Expected unknown = {NAN, NAN, NAN};
    Journey *journey = NEW(Journey, 1);
    *journey = (Journey){.slice = slice,
                         .link = events->leaving ? LINK_NONE : unseen_link(slice),
                         .has_purchases = events_total(events, slice, EVENT_PURCHASE) > 0,
                         .has_boosters = events_total(events, slice, EVENT_BOOSTER) > 0,
                         .active_as_lost = events->active_as_lost,
                         .levels = NEW(JourneyLevel, slice->version_count),
                         .path = NEW(uint32_t, slice->level_count),
                         .length = events->length,
                         .model = NEW(JourneyModel, 1)};
    for (uint32_t v = 0; v < slice->version_count; v++)
        journey->levels[v] = (JourneyLevel){events->levels[v].players,
                                            events->levels[v].watched,
                                            unknown,
                                            unknown,
                                            unknown,
                                            NAN,
                                            NAN,
                                            NAN};
    journey->model->levels = NEW(LevelRates, slice->version_count);
    journey->model->places = memory_new(slice->level_count, sizeof *journey->model->places);
    journey->model->crowds = NEW(Crowd, journey->length + 1);
    find_path(journey);
    kinds_start(journey->model, events);
    return journey;
}

static void follow_crowd(const Journey *journey)
{
    JourneyModel *model = journey->model;
    Crowd crowd = {0};
    memcpy(crowd.share, model->share, sizeof crowd.share);
    for (int kind = 0; kind < KINDS; kind++)
        crowd.impatience[kind] = 1;
    for (uint32_t position = 0; position < journey->length; position++) {
        const Step step = {journey->path[position], NAN, NAN, NAN};
        double rate[EVENT_COUNT];
        model->crowds[position] = crowd;
        if (chain_rates(journey, &model->response, step, position, &crowd.recent, rate))
            chain_pass(model, &model->response, rate, &crowd);
    }
    model->crowds[journey->length] = crowd;
}

static void find_losses(Journey *journey)
{
    const JourneyModel *model = journey->model;
    for (uint32_t position = 0; position < journey->length; position++) {
        const uint32_t version = journey->path[position];
        if (version == NO_ID || !model->levels[version].played)
            continue;
        JourneyLevel *level = &journey->levels[version];
        level->reached = crowd_size(&model->crowds[position]);
        level->lost = level->reached - crowd_size(&model->crowds[position + 1]);
        level->lost_expected = level->reached * stats_ratio(level->left.expected, level->watched);
    }
}

static bool learn(Journey *journey, const Events *events, Progress *progress, Error *error)
{
    PlayerMix(*mixes)[EVENT_COUNT] = memory_new(journey->slice->version_count, sizeof *mixes);
    progress_begin(progress, "Learning the journey", ROUNDS);
    const Luck luck = luck_measure(journey->slice, events);
    follow_crowd(journey);
    for (int round = 0; round < ROUNDS && progress_advance(progress, 1); round++) {
        const bool full = round >= ROUNDS - FULL_ROUNDS;
        const size_t visits = full ? SIZE_MAX : EARLY_VISITS;
        kinds_learn(journey, events, round ? visits : 0, mixes);
        links_learn(journey, events, full ? &luck : NULL, mixes);
        follow_crowd(journey);
        kinds_prepare(journey);
    }
    free(mixes);
    free(luck.strain);
    return progress_check(progress, error);
}

Journey *journey_build(const Slice *slice, uint32_t held_out, Progress *progress, Error *error)
{
    Events events;
    Journey *journey = NULL;
    if (events_count(&events, slice, held_out, progress, error)) {
        journey = journey_new(slice, &events);
        if (!learn(journey, &events, progress, error)) {
            journey_free(journey);
            journey = NULL;
        } else if (journey_sees_leaving(journey)) {
            find_losses(journey);
        }
    }
    events_free(&events);
    return journey;
}

uint32_t journey_worst_level(const Journey *journey)
{
    uint32_t worst = NO_ID;
    for (uint32_t v = 0; v < journey->slice->version_count; v++)
        if (journey->levels[v].lost > (worst == NO_ID ? 0 : journey->levels[worst].lost))
            worst = v;
    return worst;
}

void journey_free(Journey *journey)
{
    if (!journey)
        return;
    free(journey->model->levels);
    free(journey->model->places);
    free(journey->model->crowds);
    free(journey->model);
    free(journey->levels);
    free(journey->path);
    free(journey);
}
