#include "tuning/episode.h"

#include "base/memory.h"

Range episode_clip(Range range, const Slice *slice)
{
    return (Range){range.first, MIN(range.last, slice->level_count - 1)};
}

bool episode_of_new_levels(Range *range, const MoveModel *model)
{
    const Slice *slice = model->slice;
    *range = (Range){slice->level_count, slice->level_count - 1};
    for (uint32_t i = slice->live_count; i-- > 0;) {
        const Version *level = &slice->versions[slice->live[i]];
        if (level->all_attempts && !propose_is_unreleased(model, slice->live[i]))
            break;
        range->first = level->position;
    }
    return range->first <= range->last;
}

static Proposal at_limit(const MoveModel *model, Proposal proposal, int limit)
{
    proposal.limit = limit;
    proposal.forecast =
        propose_forecast(model, proposal.version,
                         limit ? limit : moves_limit(model, proposal.version), proposal.shift);
    return proposal;
}

/* A level that gets no proposal stays as the plan has it. */
static void settle(EpisodePlace *place, Findings findings, Selection selection, Wish wish)
{
    const MoveModel *model = findings.model;
    const uint32_t partner = plan_partner(findings.plan, model->slice, place->today);
    const uint32_t version = partner == NO_ID ? place->today : partner;
    const int listed = model->slice->versions[version].limit,
              planned = plan_pending_limit(findings.plan, model->slice, version);
    const Target kept = plan_target(findings.plan, findings.targets, model->slice, version);
    Proposal aim = propose_start(findings, version);
    aim.target = wish.has_target ? wish.target : kept;
    int limit = wish.limit ? wish.limit : planned;
    if (!wish.limit && (wish.has_target || !planned)) {
        aim = propose_within(model, aim, selection);
        limit = aim.status == PROPOSAL_CHANGE      ? aim.limit
                : aim.status == PROPOSAL_ON_TARGET ? 0
                                                   : planned;
    }
    place->proposal = at_limit(model, aim, limit ? limit : listed);
    const bool retargeted = planned && aim.status == PROPOSAL_CHANGE &&
                            fabs(aim.target.rate - kept.rate) >= PLAN_PRECISION;
    place->unsaved = place->proposal.limit != (planned ? planned : listed) || retargeted;
}

Episode episode_build(Findings findings, Selection selection, const Wish *wishes)
{
    const MoveModel *model = findings.model;
    const Slice *slice = model->slice;
    const Range range = selection.range;
    Episode episode = {
        .count = range.last - range.first + 1, .span = range, .draft = plan_copy(findings.plan)};
    episode.places = NEW(EpisodePlace, episode.count);
    for (uint32_t first = 0; first < slice->version_count;
         first = slice->newest[slice->versions[first].level] + 1) {
        if (!range_holds(range, slice, first))
            continue;
        const uint32_t live = slice_find(slice, slice_level_id(slice, first), NULL);
        const uint32_t v = live == NO_ID ? first : live;
        const uint32_t i = slice->versions[v].position - range.first;
        EpisodePlace *place = &episode.places[i];
        const bool unreleased = propose_is_unreleased(model, v);
        place->today = v;
        place->today_rate = !unreleased ? slice_rate(slice, v)
                            : slice->versions[v].limit
                                ? propose_forecast(model, v, slice->versions[v].limit, 0).rate
                                : NAN;
        settle(place, findings, selection, wishes[i]);
        episode.unsaved += place->unsaved;
        const uint32_t origin = slice->versions[place->proposal.version].position;
        episode.span = (Range){MIN(episode.span.first, origin), MAX(episode.span.last, origin)};
    }
    episode_keep(&episode, &episode.draft, model);
    return episode;
}

void episode_free(Episode *episode)
{
    free(episode->places);
    plan_free(&episode->draft);
    *episode = (Episode){0};
}

void episode_keep(const Episode *episode, Plan *plan, const MoveModel *model)
{
    const size_t done = plan->done;
    Proposal *changes = NEW(Proposal, episode->count);
    size_t count = 0;
    for (const EpisodePlace *place = episode->places; place < episode->places + episode->count;
         place++) {
        if (place->unsaved && place->proposal.limit)
            changes[count++] = place->proposal;
        else if (place->unsaved)
            plan_drop(plan, slice_level_id(model->slice, place->proposal.version));
    }
    propose_keep(plan, model, changes, count, NULL);
    plan_join_steps(plan, done);
    free(changes);
}
