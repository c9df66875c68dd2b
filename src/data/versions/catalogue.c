#include "data/versions/catalogue.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/stats.h"
#include "data/rows/summary.h"
#include "data/versions/limit_changes.h"

enum {
    WHOLE_GOAL = 1000,      /* one piece, or all of a goal that is logged as a share */
    NEAR_GOAL_PERCENT = 10, /* of the most that was ever left */
    NAME_BYTES = 32,        /* of a logged version, leaving room for what sets it apart */
    STRAY_DAYS = 365,
    LEAST_ATTEMPTS = 1000, /* to tell a stray time from a sparse game */
};

#define USUAL_END 0.75 /* as a quantile of the setups's last times */

typedef struct {
    const char *id;
    double order; /* infinite where the levels table gives none */
    uint32_t level, table_row;
    size_t first_period, period_count;
} Placed;

/* One version of a level, before it has its number. */
typedef struct {
    LimitPeriod whole; /* its periods as one */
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
    for (size_t i = 0; i < catalogue->periods.count; i++) {
        Placed *level = &placed[catalogue->periods.items[i].key.level];
        if (!level->period_count++)
            level->first_period = i;
    }
    qsort(placed, catalogue->level_count, sizeof *placed, compare_placed);
    return placed;
}

static int compare_identity(const void *a, const void *b)
{
    const SetupKey *first = &((const Draft *)a)->whole.key;
    const SetupKey *second = &((const Draft *)b)->whole.key;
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
    if (first->whole.key.version == second->whole.key.version &&
        first->in_table != second->in_table)
        return first->in_table ? 1 : -1;
    return compare_identity(a, b);
}

/* By limit, and within a limit the unnamed last. */
static int compare_limits(const void *a, const void *b)
{
    const SetupKey *first = &(*(LimitPeriod *const *)a)->key,
                   *second = &(*(LimitPeriod *const *)b)->key;
    if (first->limit != second->limit)
        return first->limit < second->limit ? -1 : 1;
    return (first->version > second->version) - (first->version < second->version);
}

/* Gives an unnamed period the version of the named ones, if they agree. One that ran wholly before
 * or after them may be another design, from when versions were not logged. */
static bool take_name(LimitPeriod *blank, LimitPeriod *const *named, size_t count)
{
    bool together = blank->weight <= HANDFUL || blank->from == TIME_NONE;
    for (size_t i = 0; i < count; i++)
        together |= named[i]->from == TIME_NONE ||
                    (blank->from <= named[i]->to && named[i]->from <= blank->to);
    if (!together || named[0]->key.version != named[count - 1]->key.version)
        return false;
    blank->key.version = named[0]->key.version;
    return true;
}

/* A level's rows with a blank version belong to the only named version with their limit. */
static void name_blanks(LimitPeriod *periods, size_t count, Finding *unclear)
{
    LimitPeriod **sorted = NEW(LimitPeriod *, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &periods[i];
    qsort((void *)sorted, count, sizeof(LimitPeriod *), compare_limits);
    bool clear = true;
    for (size_t i = 0, first = 0, named = 0; i < count; i++) {
        if (sorted[i]->key.limit != sorted[first]->key.limit) {
            first = i;
            named = 0;
        }
        if (sorted[i]->key.version != NO_ID)
            named++;
        else if (named)
            clear &= take_name(sorted[i], sorted + first, named);
    }
    if (!clear)
        finding_note(unclear, periods->key.level, 0, 0);
    free((void *)sorted);
}

/* Joins the periods of one logged version and limit. Returns how many versions that leaves. */
static size_t draft_versions(const LimitPeriod *periods, size_t count, int table_limit,
                             Draft *drafts)
{
    for (size_t i = 0; i < count; i++)
        drafts[i] = (Draft){periods[i], table_limit && periods[i].key.limit == table_limit};
    qsort(drafts, count, sizeof *drafts, compare_identity);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        LimitPeriod *whole = &drafts[kept - 1].whole;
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
static void name_version(VersionEntry *version, const char *logged, Names *taken)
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
static void mark_live(VersionEntry *versions, const Draft *drafts, size_t count)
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
        LimitPeriod *whole = &drafts[i].whole;
        whole->version = catalogue->version_count++;
        VersionEntry *version = &catalogue->versions[whole->version];
        *version = (VersionEntry){
            .level = level->level,
            .position = position,
            .table_row = level->table_row,
            .previous = i ? whole->version - 1 : NO_ID,
            .limit = whole->key.limit,
            .limit_inferred = whole->inferred,
            .from = whole->from,
            .to = whole->to,
        };
        name_version(version, names_get(&catalogue->game->versions, whole->key.version), &taken);
    }
    mark_live(&catalogue->versions[first], drafts, count);
    names_free(&taken);
}

static void add_level(Catalogue *catalogue, const Placed *level, uint32_t position)
{
    const Histories *histories = &catalogue->histories;
    const int table_limit = history_table_limit(histories->game, histories->unit, level->table_row);
    LimitPeriod unplayed = {{level->level, NO_ID, table_limit}, .from = TIME_NONE, .to = TIME_NONE};
    LimitPeriod *periods =
        level->period_count ? &catalogue->periods.items[level->first_period] : &unplayed;
    const size_t period_count = MAX(level->period_count, 1);
    const Setups *setups = &catalogue->setups;
    if (level->period_count && setups->items[setups->level_starts[level->level]].foreign)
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
    const Setups *setups = &catalogue->setups;
    bool goals_are_counts = false;
    for (uint32_t i = 0; i < setups->count; i++)
        goals_are_counts |= setups->items[i].most_goal > WHOLE_GOAL;
    for (uint32_t i = 0; i < setups->count; i++) {
        const Setup *setup = &setups->items[i];
        const Route route = catalogue->periods.routes[i];
        const int32_t near = goals_are_counts
                                 ? MAX(WHOLE_GOAL, setup->most_goal / 100 * NEAR_GOAL_PERCENT)
                                 : WHOLE_GOAL / 100 * NEAR_GOAL_PERCENT;
        for (uint32_t k = route.first; k < route.first + route.count; k++) {
            VersionEntry *version = &catalogue->versions[catalogue->periods.items[k].version];
            const int limit = catalogue->periods.limited ? version->limit : 0;
            const int bins = limit && setup->bins ? limit + 1 : setup->bins;
            version->bins = MAX(version->bins, bins);
            version->near_goal = MAX(version->near_goal, near);
        }
    }
}

/* One wrong clock would make every player look long gone. So where most setups end
 * together, and others only after a long silence, the data ends with the former. */
static void find_end(Catalogue *catalogue)
{
    const Setups *setups = &catalogue->setups;
    double *ends = NEW(double, setups->count);
    int64_t weight = 0;
    for (uint32_t i = 0; i < setups->count; i++) {
        ends[i] =
            setups->items[i].last_time == TIME_NONE ? NAN : (double)setups->items[i].last_time;
        weight += setups->items[i].weight;
    }
    const double usual = stats_quantile(ends, setups->count, USUAL_END);
    catalogue->end = catalogue->stray_time = TIME_NONE;
    for (uint32_t i = 0; i < setups->count; i++) {
        const bool stray = weight >= LEAST_ATTEMPTS && ends[i] > usual + STRAY_DAYS * TIME_DAY;
        Time *latest = stray ? &catalogue->stray_time : &catalogue->end;
        *latest = time_later(*latest, setups->items[i].last_time);
    }
    free(ends);
}

static void list_versions(Catalogue *catalogue)
{
    periods_finish(&catalogue->periods, &catalogue->setups, catalogue->histories.table_limits);
    Placed *placed = place_levels(catalogue, catalogue->game);
    catalogue->versions = NEW(VersionEntry, catalogue->level_count + catalogue->periods.count);
    for (uint32_t position = 0; position < catalogue->level_count; position++)
        add_level(catalogue, &placed[position], position);
    free(placed);
    size_versions(catalogue);
    find_end(catalogue);
}

static Catalogue *new_catalogue(const Game *game, Unit unit)
{
    Catalogue *catalogue = NEW(Catalogue, 1);
    catalogue->game = game;
    histories_init(&catalogue->histories, game, unit);
    return catalogue;
}

static bool read_rows(Catalogue *catalogue, const Fields *has, Progress *progress, Error *error)
{
    const Histories *histories = &catalogue->histories;
    Setups *setups = &catalogue->setups;
    progress_begin(progress, "Finding versions", catalogue->game->row_count);
    if (!setups_count(setups, histories, has, progress, error))
        return false;
    periods_begin(&catalogue->periods, setups, histories->table_limits);
    if (!limit_changes_find(setups, histories, catalogue->periods.candidates, progress, error))
        return false;
    list_versions(catalogue);
    return game_is_summary(catalogue->game) ||
           steps_find(&catalogue->steps, histories, setups, catalogue->end, progress, error);
}

Catalogue *catalogue_build(const Game *game, Unit unit, Progress *progress, Error *error)
{
    if (!game_load(game, progress, error) || !summary_check_alone(game, error))
        return NULL;
    const Fields has = fields_find(game);
    Catalogue *catalogue = new_catalogue(game, fields_unit(&has, unit));
    if (read_rows(catalogue, &has, progress, error))
        return catalogue;
    catalogue_free(catalogue);
    return NULL;
}

Catalogue *catalogue_restore(const Game *game, Setups setups, GameSteps steps)
{
    Catalogue *catalogue = new_catalogue(game, setups.unit);
    catalogue->setups = setups;
    catalogue->steps = steps;
    periods_begin(&catalogue->periods, &setups, catalogue->histories.table_limits);
    list_versions(catalogue);
    return catalogue;
}

void catalogue_free(Catalogue *catalogue)
{
    if (!catalogue)
        return;
    histories_free(&catalogue->histories);
    setups_free(&catalogue->setups);
    periods_free(&catalogue->periods);
    names_free(&catalogue->levels);
    free(catalogue->versions);
    free(catalogue);
}
