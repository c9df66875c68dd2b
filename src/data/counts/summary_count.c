#include "data/counts/summary_count.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"
#include "base/text.h"
#include "data/counts/play.h"
#include "data/rows/ids.h"
#include "data/rows/summary.h"

#define DIGITS "0123456789"

typedef struct {
    uint32_t version, group, file;
    Time time;
    Summary counts;
} SummaryRow;

typedef struct {
    Pass pass;
    const PlayRules *rules;
    Classifier classifier;
    SummaryRow *rows;
    size_t count, capacity;
} Gatherer;

static void gather(Pass *pass, const History *history)
{
    Gatherer *self = (Gatherer *)pass;
    const Play *plays = classifier_run(&self->classifier, self->rules, history);
    RESERVE(self->rows, self->capacity, self->count + history->count);
    for (size_t i = 0; i < history->count; i++) {
        const Logged *logged = &history->rows[i];
        if (plays[i].within)
            self->rows[self->count++] =
                (SummaryRow){plays[i].version, logged->row->group, logged->block->origin.file,
                             logged->row->time, summary_get(logged->block, logged->index)};
    }
}

/* Within one version, group and date, the latest file comes first. */
static int compare_rows(const void *left, const void *right)
{
    const SummaryRow *a = left, *b = right;
    if (a->version != b->version)
        return a->version < b->version ? -1 : 1;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return (a->file < b->file) - (a->file > b->file);
}

/* Each player who passed has one win that counts, since replays do not. */
static int64_t wins_of(const Summary *counts, Support *has)
{
    if (counts->wins != NO_VALUE || counts->passed != NO_VALUE)
        return counts->wins != NO_VALUE ? counts->wins : counts->passed;
    has->stand_in_wins = true;
    return counts->leavers == NO_VALUE ? NO_VALUE : counts->players - counts->leavers;
}

static void enter_players(Version *version, const Summary *counts, int64_t wins)
{
    const int64_t players = MAX(counts->players, 0);
    version->reached += players;
    version->moves.player_count += players;
    version->passed += CLAMP(counts->passed != NO_VALUE ? counts->passed : wins, 0, players);
    if (counts->leavers == NO_VALUE)
        version->unfollowed += players;
    else
        version->churned += counts->leavers;
}

static void enter_row(Slice *slice, const SummaryRow *row)
{
    const Summary *counts = &row->counts;
    Version *version = &slice->versions[row->version];
    Support *has = &slice->has;
    const int64_t quits = MAX(counts->quits, 0), ended = counts->attempts - quits;
    const int64_t wins = MIN(wins_of(counts, has), ended);
    version->first_time = time_earlier(version->first_time, row->time);
    version->last_time = time_later(version->last_time, row->time);
    version->all_attempts += counts->attempts;
    version->quits += quits;
    version->bought.attempts += MAX(counts->purchases, 0);
    version->boosted.attempts += MAX(counts->boosters, 0);
    if (wins != NO_VALUE)
        tally_add(&version->unaided, wins, ended);
    enter_players(version, counts, wins);
    slice->attempt_count += counts->attempts;
    has->headcounts |= counts->players != NO_VALUE;
    has->leavers |= counts->leavers != NO_VALUE;
    has->extra_moves |= counts->purchases != NO_VALUE;
    has->boosters |= counts->boosters != NO_VALUE;
}

/* A day that two exports share counts once. Undated rows cannot be matched, and add up. */
static void enter_rows(Slice *slice, SummaryRow *rows, size_t count)
{
    if (count)
        qsort(rows, count, sizeof *rows, compare_rows);
    for (const SummaryRow *row = rows, *kept = NULL; row < rows + count; row++) {
        const bool again = kept && kept->version == row->version && kept->group == row->group;
        if (again && row->time != TIME_NONE && row->time == kept->time && row->file != kept->file)
            continue;
        slice->has.pooled_rows |= again && (row->time == kept->time || slice->has.headcounts);
        enter_row(slice, row);
        kept = row;
    }
}

/* A level's versions, which lie together. */
typedef struct {
    Version *first, *end;
} LevelRun;

static LevelRun level_at(const Slice *slice, Version *first)
{
    LevelRun level = {first, first};
    const Version *last = slice->versions + slice->version_count;
    while (level.end < last && level.end->position == first->position)
        level.end++;
    return level;
}

/* "v1.9" and "v1.10" sort by age. "Mar 2026" and "Apr 2026" do not, nor "15/01/2026" and
 * "02/03/2026", and names with no number may be two arms of a test. */
static bool sorts_by_age(const char *name, const char *other)
{
    const size_t prefix = strcspn(name, DIGITS);
    const char *number = name + prefix;
    const size_t length = strlen(number), year = strlen("2026");
    const bool ends_in_year = length > year && strchr("/-. ", number[length - year - 1]) &&
                              strncmp(number + length - year, "20", 2) == 0;
    return id_age(name) || (length && !ends_in_year && text_same_start(name, other, prefix));
}

/* Without dates, the last patch is the live one. */
static void mark_live(LevelRun level, bool named)
{
    const Version *newest = NULL;
    bool numbered = named;
    for (const Version *version = level.first; version < level.end; version++) {
        numbered &= sorts_by_age(version->name, level.first->name);
        if (version->all_attempts && (!newest || version->last_time >= newest->last_time))
            newest = version;
    }
    for (Version *version = level.first; newest && version < level.end; version++)
        if (newest->last_time != TIME_NONE)
            version->live = version->last_time == newest->last_time;
        else if (numbered)
            version->live = version == newest;
}

/* A dashboard may list every tenth level, or levels by title, and then the next row is not the
 * next level. */
static bool comes_next(const Slice *slice, const Version *version, const Version *next)
{
    const char *id = names_get(&slice->levels, version->level);
    const char *next_id = names_get(&slice->levels, next->level);
    double number, next_number;
    if (slice_attribute(slice, (uint32_t)(next - slice->versions), "order"))
        return true;
    if (text_to_number(id, &number) && text_to_number(next_id, &next_number))
        return next_number == number + 1;
    return strpbrk(id, DIGITS) && strpbrk(next_id, DIGITS);
}

static int64_t players_of(LevelRun level)
{
    int64_t players = 0;
    for (const Version *version = level.first; version < level.end; version++)
        players += version->reached;
    return players;
}

/* Those of a version's players who are on the next level; 0 if that cannot be told. With a row for
 * each patch, they are on its row for the same patch. */
static int64_t players_next(const Version *version, LevelRun own, LevelRun next, bool named)
{
    if (own.end - own.first == 1)
        return players_of(next);
    if (!named || own.end - own.first != next.end - next.first)
        return 0;
    for (const Version *other = next.first; other < next.end; other++)
        if (strcmp(other->name, version->name) == 0)
            return other->reached;
    return 0;
}

/* Where the file does not say who left or who won, the next level's players do. */
static void follow_players(Version *version, int64_t arrived, bool leavers)
{
    if (!leavers) {
        version->churned = MAX(version->reached - arrived, 0);
        version->unfollowed = 0;
    }
    if (!version->unaided.attempts) {
        const int64_t ended = version->all_attempts - version->quits;
        version->unaided = (Tally){MIN(arrived, ended), ended};
        version->passed = MIN(arrived, version->reached);
    }
}

/* Where a level's versions have no counterparts on the next level, its fall in players is shared
 * among them by how many did not pass each. The one is for a level that everybody passed. */
static void share_leavers(LevelRun own, LevelRun next)
{
    const int64_t fall = MAX(players_of(own) - players_of(next), 0);
    double unpassed = 0;
    for (const Version *version = own.first; version < own.end; version++)
        unpassed += (double)(version->reached - version->passed + (version->reached > 0));
    for (Version *version = own.first; version < own.end; version++) {
        const double share = (double)(version->reached - version->passed + 1) / unpassed;
        if (version->reached && version->unaided.attempts)
            follow_players(version, MAX(version->reached - llround(share * (double)fall), 0),
                           false);
    }
}

static void follow_level(const Slice *slice, LevelRun level, LevelRun next, bool named)
{
    bool followed = false;
    for (Version *version = level.first; version < level.end; version++) {
        const int64_t arrived = players_next(version, level, next, named);
        if (arrived && version->reached)
            follow_players(version, arrived, slice->has.leavers);
        followed |= arrived > 0;
    }
    if (!followed && !slice->has.leavers && players_of(next))
        share_leavers(level, next);
}

static void close_version(Slice *slice, Version *version)
{
    Histogram *moves = &version->moves;
    moves->win_count = version->unaided.wins;
    moves->attempt_count = version->unaided.attempts;
    if (slice->filter.count_quits && moves->attempt_count)
        moves->attempt_count += version->quits;
    /* Whoever went on had passed, though the wins may leave out those with boosters. */
    if (!slice->has.leavers && !version->unfollowed)
        version->passed = MAX(version->passed, version->reached - version->churned);
    version->design_effect = USUAL_DESIGN_EFFECT;
    slice->first_time = time_earlier(slice->first_time, version->first_time);
    slice->last_time = time_later(slice->last_time, version->last_time);
}

static void close_levels(Slice *slice)
{
    const Version *last = slice->versions + slice->version_count;
    const bool named = slice->game->versions.count > 0;
    for (LevelRun level = level_at(slice, slice->versions), next; level.first < last;
         level = next) {
        next = level_at(slice, level.end);
        if (next.first < last && comes_next(slice, level.first, next.first))
            follow_level(slice, level, next, named);
        for (Version *version = level.first; version < level.end; version++)
            close_version(slice, version);
        mark_live(level, named);
    }
}

static Slice *sum_up(const Catalogue *catalogue, const Filter *filter, SummaryRow *rows,
                     size_t count)
{
    const Fields *has = &catalogue->setups.has;
    Slice *slice = slice_new(catalogue, filter);
    slice->has =
        (Support){.summary = true, .failures = true, .times = has->times, .groups = has->groups};
    slice->ordered = true;
    slice->versions = NEW(Version, slice->version_count);
    for (uint32_t v = 0; v < slice->version_count; v++) {
        slice->versions[v] = version_blank(&catalogue->versions[v]);
        slice->has.limits |= slice->versions[v].limit > 0;
    }
    enter_rows(slice, rows, count);
    close_levels(slice);
    slice_index(slice);
    return slice;
}

Slice *summary_count(const Catalogue *catalogue, const Filter *filter, Progress *progress,
                     Error *error)
{
    PlayRules rules;
    Gatherer gatherer = {{.visit = gather, .threads = 1}, .rules = &rules};
    const bool ok = play_rules_init(&rules, catalogue, filter, error) &&
                    histories_visit(&catalogue->histories, &gatherer.pass, progress, error);
    Slice *slice = ok ? sum_up(catalogue, filter, gatherer.rows, gatherer.count) : NULL;
    classifier_free(&gatherer.classifier);
    play_rules_free(&rules);
    free(gatherer.rows);
    return slice;
}
