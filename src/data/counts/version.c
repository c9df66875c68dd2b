#include "data/counts/version.h"

#include <string.h>

#include "base/memory.h"

Version version_blank(const VersionEntry *entry)
{
    Version version = {.level = entry->level,
                       .position = entry->position,
                       .table_row = entry->table_row,
                       .previous = entry->previous,
                       .limit = entry->limit,
                       .limit_inferred = entry->limit_inferred,
                       .live = entry->live,
                       .first_time = TIME_NONE,
                       .last_time = TIME_NONE};
    memcpy(version.name, entry->name, sizeof version.name);
    return version;
}

static void add_counts(int64_t *sum, const int64_t *part, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sum[i] += part[i];
}

static void add_tallies(Tally *sum, const Tally *part, size_t count)
{
    for (size_t i = 0; i < count; i++)
        tally_add(&sum[i], part[i].wins, part[i].attempts);
}

void version_add(Version *sum, const Version *part)
{
    sum->first_time = time_earlier(sum->first_time, part->first_time);
    sum->last_time = time_later(sum->last_time, part->last_time);
    histogram_add(&sum->moves, &part->moves);
    histogram_add(&sum->in_house, &part->in_house);
    if (part->bands && !sum->bands)
        sum->bands = NEW(Histogram, SKILL_BANDS);
    for (int band = 0; part->bands && band < SKILL_BANDS; band++)
        histogram_add(&sum->bands[band], &part->bands[band]);
    goals_add(&sum->goals, part->goals);
    nearby_add(&sum->nearby, part->nearby);
    add_counts(sum->bought_wins, part->bought_wins, BOUGHT_BINS);
    add_counts(sum->bought_fails, part->bought_fails, BOUGHT_BINS);
    add_counts(sum->tries, part->tries, COUNT_OF(sum->tries));
    add_tallies(&sum->unaided, &part->unaided, 1);
    add_tallies(&sum->boosted, &part->boosted, 1);
    add_tallies(&sum->bought, &part->bought, 1);
    add_tallies(&sum->first_try, &part->first_try, 1);
    add_tallies(sum->cohorts, part->cohorts, COHORTS);
    sum->all_attempts += part->all_attempts;
    add_tallies(&sum->outdated, &part->outdated, 1);
    sum->replays += part->replays;
    sum->groups =
        (GroupSums){sum->groups.rows + part->groups.rows, sum->groups.sum + part->groups.sum,
                    sum->groups.squares + part->groups.squares};
    sum->quits += part->quits;
    sum->goals_known += part->goals_known;
    sum->near_misses += part->near_misses;
    sum->reached += part->reached;
    sum->passed += part->passed;
    sum->churned += part->churned;
    sum->unfollowed += part->unfollowed;
    sum->boosting_players += part->boosting_players;
    sum->buying_players += part->buying_players;
}

void version_free_bands(Version *version)
{
    for (int band = 0; version->bands && band < SKILL_BANDS; band++)
        histogram_free(&version->bands[band]);
    free(version->bands);
    version->bands = NULL;
}

void versions_free(Version *versions, size_t count)
{
    for (size_t i = 0; versions && i < count; i++) {
        histogram_free(&versions[i].moves);
        histogram_free(&versions[i].in_house);
        version_free_bands(&versions[i]);
        free(versions[i].goals);
        free(versions[i].nearby);
    }
    free(versions);
}
