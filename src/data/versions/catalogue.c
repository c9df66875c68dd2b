#include "data/versions/catalogue.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/stats.h"

enum {
    WHOLE_GOAL = 1000,      /* one piece, or all of a goal that is logged as a share */
    NEAR_GOAL_PERCENT = 10, /* of the most that was ever left */
    NAME_BYTES = 32,        /* of a logged version, leaving room for what sets it apart */
    STRAY_DAYS = 365,
    LEAST_ATTEMPTS = 1000, /* to tell a stray time from a sparse game */
};

#define USUAL_END 0.75 /* as a quantile of the strata's last times */

typedef struct {
    const char *id;
    double order; /* infinite where the levels table gives none */
    uint32_t level, table_row;
    size_t first_period, period_count;
} Placed;

/* One version of a level, before it has its number. */
typedef struct {
    VersionPeriod whole; /* its spells as one */
    bool in_table;
} Draft;

static int compare_placed(const void *a, const void *b)
{
    const Placed *first = a, *second = b;
    if (first->order != second->order)
        return first->order < second->order ? -1 : 1;
    const int order = text_compare_natural(first->id, second->id);
    return order ? order : strcmp(first->id, second->id);
}

static Placed *place_levels(Catalogue *catalogue, const Game *game)
{
    const Attribute *orders = attributes_find(&game->level_table, "order");
    names_add_all(&catalogue->levels, &game->levels);
    names_add_all(&catalogue->levels, &game->level_table.ids);
    catalogue->level_count = catalogue->levels.count;
    Placed *placed = NEW(Placed, catalogue->level_count);
    for (uint32_t level = 0; level < catalogue->level_count; level++) {
        const char *id = names_get(&catalogue->levels, level);
        const uint32_t row = names_find(&game->level_table.ids, id);
        const double order = attribute_number(orders, row);
        placed[level] = (Placed){id, isnan(order) ? INFINITY : order, level, row, 0, 0};
    }
    for (size_t i = 0; i < catalogue->period_count; i++) {
        Placed *level = &placed[catalogue->periods[i].heading.level];
        if (!level->period_count++)
            level->first_period = i;
    }
    qsort(placed, catalogue->level_count, sizeof *placed, compare_placed);
    return placed;
}

static int compare_identity(const void *a, const void *b)
{
    const Heading *first = &((const Draft *)a)->whole.heading;
    const Heading *second = &((const Draft *)b)->whole.heading;
    if (first->version != second->version)
        return first->version < second->version ? -1 : 1;
    return (first->limit > second->limit) - (first->limit < second->limit);
}

/* Without times, the levels table's limit is taken to be the newest. */
static int compare_age(const void *a, const void *b)
{
    const Draft *first = a, *second = b;
    if (first->whole.from != second->whole.from)
        return first->whole.from < second->whole.from ? -1 : 1;
    if (first->whole.heading.version == second->whole.heading.version &&
        first->in_table != second->in_table)
        return first->in_table ? 1 : -1;
    return compare_identity(a, b);
}

/* By limit, and within a limit the unnamed last. */
static int compare_limits(const void *a, const void *b)
{
    const Heading *first = &(*(VersionPeriod *const *)a)->heading,
                  *second = &(*(VersionPeriod *const *)b)->heading;
    if (first->limit != second->limit)
        return first->limit < second->limit ? -1 : 1;
    return (first->version > second->version) - (first->version < second->version);
}

/* Gives an unnamed spell the version of the named ones, if they agree. One that ran wholly before
 * or after them may be another design, from when versions were not logged. */
static bool take_name(VersionPeriod *blank, VersionPeriod *const *named, size_t count)
{
    bool together = blank->weight <= HANDFUL || blank->from == TIME_NONE;
    for (size_t i = 0; i < count; i++)
        together |= named[i]->from == TIME_NONE ||
                    (blank->from <= named[i]->to && named[i]->from <= blank->to);
    if (!together || named[0]->heading.version != named[count - 1]->heading.version)
        return false;
    blank->heading.version = named[0]->heading.version;
    return true;
}

/* A level's rows with a blank version belong to the only named version with their limit. */
static void name_blanks(VersionPeriod *periods, size_t count, Finding *unclear)
{
    VersionPeriod **sorted = NEW(VersionPeriod *, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &periods[i];
    qsort((void *)sorted, count, sizeof(VersionPeriod *), compare_limits);
    bool clear = true;
    for (size_t i = 0, first = 0, named = 0; i < count; i++) {
        if (sorted[i]->heading.limit != sorted[first]->heading.limit) {
            first = i;
            named = 0;
        }
        if (sorted[i]->heading.version != NO_ID)
            named++;
        else if (named)
            clear &= take_name(sorted[i], sorted + first, named);
    }
    if (!clear)
        finding_note(unclear, periods->heading.level, 0, 0);
    free((void *)sorted);
}

/* Joins the spells of one logged version and limit. Returns how many versions that leaves. */
static size_t draft_versions(const VersionPeriod *periods, size_t count, int table_limit,
                             Draft *drafts)
{
    for (size_t i = 0; i < count; i++)
        drafts[i] = (Draft){periods[i], table_limit && periods[i].heading.limit == table_limit};
    qsort(drafts, count, sizeof *drafts, compare_identity);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        VersionPeriod *whole = &drafts[kept - 1].whole;
        if (compare_identity(&drafts[kept - 1], &drafts[i]) != 0) {
            drafts[kept++] = drafts[i];
            continue;
        }
        whole->from = time_earlier(whole->from, drafts[i].whole.from);
        whole->to = time_later(whole->to, drafts[i].whole.to);
        whole->inferred &= drafts[i].whole.inferred;
    }
    return kept;
}

/* A name that an earlier version took gets the limit too, and failing that the version's number. */
static void name_version(Version *version, const char *logged, Names *taken)
{
    const uint32_t earlier = taken->count;
    size_t length = strlen(logged);
    while (length > NAME_BYTES || (logged[length] & 0xc0) == 0x80)
        length--;
    const Label plain =
        length ? text_label("%.*s", (int)length, logged) : text_label("%u", earlier + 1);
    Label name = plain;
    if (names_find(taken, name.text) != NO_ID)
        name = text_label("%s/%d", plain.text, version->limit);
    for (uint32_t number = earlier + 1; names_find(taken, name.text) != NO_ID; number++)
        name = text_label("%s#%u", plain.text, number);
    names_add(taken, name.text, strlen(name.text));
    snprintf(version->name, sizeof version->name, "%s", name.text);
}

/* The last to be played; without times, those with the levels table's limit, or else all. */
static void mark_live(Version *versions, const Draft *drafts, size_t count)
{
    Time latest = TIME_NONE;
    bool any_in_table = false;
    for (size_t i = 0; i < count; i++) {
        latest = time_later(latest, drafts[i].whole.to);
        any_in_table |= drafts[i].in_table;
    }
    for (size_t i = 0; i < count; i++)
        versions[i].live = latest != TIME_NONE ? drafts[i].whole.to == latest
                                               : drafts[i].in_table || !any_in_table;
}

static void number_versions(Catalogue *catalogue, const Placed *level, uint32_t position,
                            Draft *drafts, size_t count)
{
    const uint32_t first = catalogue->version_count;
    Names taken = {0};
    qsort(drafts, count, sizeof *drafts, compare_age);
    for (size_t i = 0; i < count; i++) {
        VersionPeriod *whole = &drafts[i].whole;
        whole->version = catalogue->version_count++;
        Version *version = &catalogue->versions[whole->version];
        *version = (Version){
            .level = level->level,
            .position = position,
            .table_row = level->table_row,
            .previous = i ? whole->version - 1 : NO_ID,
            .limit = whole->heading.limit,
            .limit_inferred = whole->inferred,
            .first_time = whole->from,
            .last_time = whole->to,
        };
        name_version(version,
                     names_get(&catalogue->histories.game->versions, whole->heading.version),
                     &taken);
    }
    mark_live(&catalogue->versions[first], drafts, count);
    names_free(&taken);
}

static void add_level(Catalogue *catalogue, const Placed *level, uint32_t position)
{
    const Histories *histories = &catalogue->histories;
    const int table_limit = history_table_limit(histories->game, histories->unit, level->table_row);
    VersionPeriod unplayed = {
        {level->level, NO_ID, table_limit}, .from = TIME_NONE, .to = TIME_NONE};
    VersionPeriod *periods =
        level->period_count ? &catalogue->periods[level->first_period] : &unplayed;
    const size_t period_count = MAX(level->period_count, 1);
    const Endings *endings = &catalogue->endings;
    if (level->period_count && endings->strata[endings->level_starts[level->level]].foreign)
        finding_note(&catalogue->foreign, level->level, 0, 0);
    name_blanks(periods, period_count, &catalogue->unnamed);
    Draft *drafts = NEW(Draft, period_count);
    const size_t count = draft_versions(periods, period_count, table_limit, drafts);
    number_versions(catalogue, level, position, drafts, count);
    qsort(drafts, count, sizeof *drafts, compare_identity);
    bool in_table = false;
    for (size_t i = 0; i < period_count; i++) {
        const Draft *draft =
            bsearch(&(Draft){.whole = periods[i]}, drafts, count, sizeof *drafts, compare_identity);
        periods[i].version = draft->whole.version;
        in_table |= draft->in_table;
    }
    if (table_limit && !in_table)
        finding_note(&catalogue->overruled, level->level,
                     catalogue->versions[catalogue->version_count - 1].limit, table_limit);
    free(drafts);
}

static void size_versions(Catalogue *catalogue)
{
    const Endings *endings = &catalogue->endings;
    catalogue->bins = NEW(int, catalogue->version_count);
    catalogue->near_goal = NEW(int32_t, catalogue->version_count);
    bool goals_are_counts = false;
    for (uint32_t i = 0; i < endings->count; i++)
        goals_are_counts |= endings->strata[i].most_goal > WHOLE_GOAL;
    for (uint32_t i = 0; i < endings->count; i++) {
        const Stratum *stratum = &endings->strata[i];
        const Route route = catalogue->routes[i];
        const int32_t near = goals_are_counts
                                 ? MAX(WHOLE_GOAL, stratum->most_goal / 100 * NEAR_GOAL_PERCENT)
                                 : WHOLE_GOAL / 100 * NEAR_GOAL_PERCENT;
        for (uint32_t k = route.first; k < route.first + route.count; k++) {
            const uint32_t version = catalogue->periods[k].version;
            const int limit = catalogue->limited ? catalogue->versions[version].limit : 0;
            const int bins = limit && stratum->bins ? limit + 1 : stratum->bins;
            catalogue->bins[version] = MAX(catalogue->bins[version], bins);
            catalogue->near_goal[version] = MAX(catalogue->near_goal[version], near);
        }
    }
}

/* One wrong clock would make every player look long gone. So where most strata end
 * together, and others only after a long silence, the data ends with the former. */
static void find_end(Catalogue *catalogue)
{
    const Endings *endings = &catalogue->endings;
    double *ends = NEW(double, endings->count);
    int64_t weight = 0;
    for (uint32_t i = 0; i < endings->count; i++) {
        ends[i] =
            endings->strata[i].last_time == TIME_NONE ? NAN : (double)endings->strata[i].last_time;
        weight += endings->strata[i].weight;
    }
    const double usual = stats_quantile(ends, endings->count, USUAL_END);
    catalogue->end = catalogue->stray_time = TIME_NONE;
    for (uint32_t i = 0; i < endings->count; i++) {
        const bool stray = weight >= LEAST_ATTEMPTS && ends[i] > usual + STRAY_DAYS * TIME_DAY;
        Time *latest = stray ? &catalogue->stray_time : &catalogue->end;
        *latest = time_later(*latest, endings->strata[i].last_time);
    }
    free(ends);
}

bool catalogue_build(Catalogue *catalogue, const Game *game, Unit unit, Progress *progress,
                     Error *error)
{
    *catalogue = (Catalogue){0};
    progress_begin(progress, "Finding versions", game->row_count);
    histories_init(&catalogue->histories, game, unit);
    if (!endings_count(&catalogue->endings, &catalogue->histories, progress, error) ||
        !periods_find(catalogue, progress, error))
        return false;
    Placed *placed = place_levels(catalogue, game);
    catalogue->versions = NEW(Version, catalogue->level_count + catalogue->period_count);
    for (uint32_t position = 0; position < catalogue->level_count; position++)
        add_level(catalogue, &placed[position], position);
    free(placed);
    size_versions(catalogue);
    find_end(catalogue);
    return true;
}

void catalogue_free(Catalogue *catalogue)
{
    histories_free(&catalogue->histories);
    endings_free(&catalogue->endings);
    free(catalogue->periods);
    free(catalogue->routes);
    names_free(&catalogue->levels);
    free(catalogue->versions);
    free(catalogue->bins);
    free(catalogue->near_goal);
    *catalogue = (Catalogue){0};
}
