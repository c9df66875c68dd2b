#include "input/checks/acceptance.h"

#include <inttypes.h>

#include "base/memory.h"
#include "base/stats.h"
#include "input/checks/missing_roles.h"
#include "input/checks/twin_levels.h"
#include "input/columns/records.h"

enum {
    REASONS_SHOWN = 6,
    TELLING_ROWS = 20, /* a shard that loses this many, and most that it has, is broken */
};

#define REASONS_QUERY "The query of 'levelscope sql --section set_aside' gives the reasons."

/* One config serves files of several shapes, so a column need only be in one of them. */
static bool check_name(const char *name, const char *flag, const Source *sources, size_t count,
                       TextList *warnings, Error *error)
{
    const Source *with = NULL, *without = NULL;
    for (size_t i = count; i-- > 0;) {
        const Source *source = &sources[i];
        if (source->columns.count && !source->reduced)
            *(columns_find(&source->columns, name) == NO_COLUMN ? &without : &with) = source;
    }
    if (without && !with)
        return columns_lack_name(&without->columns, name, flag, error) ||
               error_prefix(error, "%s", without->path);
    if (without && without->shape == with->shape && without->kind == with->kind)
        list_add(warnings, "%s has no column '%s', which %s names.", without->path, name, flag);
    return true;
}

bool accept_names(const ReadingRules *rules, const Source *sources, size_t count,
                  const TextList *table_columns, TextList *warnings, Error *error)
{
    Mapping telemetry;
    bool ok = mapping_parse(&telemetry, FILE_TELEMETRY, &rules->config->columns, error);
    for (Role role = 0; ok && role < ROLE_NONE; role++) {
        const char *name = telemetry.stated[role];
        const Label flag = text_label("--column %s=", role_name(role));
        ok = !name || !*name || columns_find(table_columns, name) != NO_COLUMN ||
             check_name(name, flag.text, sources, count, warnings, error);
    }
    return ok;
}

bool accept_features(const ReadingRules *rules, const Source *sources, size_t count,
                     TextList *warnings, Error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < rules->feature_count; i++)
        ok = check_name(rules->config->features.items[i], "--feature", sources, count, warnings,
                        error);
    return ok;
}

void warn_of_thousands(const char *path, const Rejection *presumed, TextList *warnings)
{
    if (presumed->count)
        list_add(warnings,
                 "%s:%" PRIu64 ": '%s' and its like were read as thousands. State the decimal mark "
                 "with --decimal point or --decimal comma.",
                 path, presumed->line, presumed->value);
}

/* The rows set aside for one reason in all files, and the first file that has one. */
typedef struct {
    const char *path;
    Rejection first;
} Reason;

typedef struct {
    uint64_t kept, skipped, set_aside;
    Reason *reasons; /* commonest first */
    size_t count, capacity;
} Losses;

static int compare_reasons(const void *left, const void *right)
{
    const Rejection *a = &((const Reason *)left)->first, *b = &((const Reason *)right)->first;
    return a->count != b->count ? (a->count < b->count ? 1 : -1) : strcmp(a->reason, b->reason);
}

static void add_reason(Losses *losses, const char *path, const Rejection *rejection)
{
    for (size_t i = 0; i < losses->count; i++) {
        if (strcmp(losses->reasons[i].first.reason, rejection->reason) == 0) {
            losses->reasons[i].first.count += rejection->count;
            return;
        }
    }
    RESERVE(losses->reasons, losses->capacity, losses->count + 1);
    losses->reasons[losses->count++] = (Reason){path, *rejection};
}

static Losses sum_losses(const Source *sources, size_t count)
{
    Losses losses = {0};
    for (const Source *source = sources; source < sources + count; source++) {
        losses.kept += source->kept;
        losses.skipped += source->skipped;
        losses.set_aside += source->set_aside;
        for (size_t i = 0; i < source->rejection_count; i++)
            add_reason(&losses, source->path, &source->rejections[i]);
    }
    if (losses.count)
        qsort(losses.reasons, losses.count, sizeof(Reason), compare_reasons);
    return losses;
}

static const char *advice_on(const char *reason)
{
    static const struct {
        const char *part, *advice;
    } cures[] = {
        {UNKNOWN_OUTCOME, "Say what an outcome means with --outcome win=VALUE, fail=VALUE or "
                          "quit=VALUE, or leave other events out with --where COLUMN=VALUE."},
        {"outcome is missing", "If this is a log of many events, pick those that end an attempt, "
                               "as in --where event_name=level_end."},
        {"time cannot", "Say how times are written with --time-format, or do without them with "
                        "--column time=."},
        {"has a zone",
         "Export times in UTC, or with an offset such as -06:00. To take them as they "
         "stand, write the zone's name itself in --time-format, as in '%Y-%m-%d "
         "%H:%M CST'; or do without them with --column time=."},
        {"level is missing", "Fill in the level or delete those rows. If they are other events, "
                             "pick those that end an attempt, as in --where event_name=level_end."},
        {"closing quote", "If the file's quotes are just text, say --quotes none."},
        {"fields than", "Check the separator, and that the header has a name for every column."},
        {"player is missing", "Totals need a player in every row. If a row adds up all of a "
                              "level's players, say --column player=."},
        {"moves_used is not a whole",
         "If that is the share of the limit that was left, say --column moves_left_share=NAME."},
        {"is not a", "If a column was given the wrong role, --column ROLE= switches that off."},
    };
    for (size_t i = 0; i < COUNT_OF(cures); i++)
        if (strstr(reason, cures[i].part))
            return cures[i].advice;
    return NULL;
}

/* "3 rows: moves_used is negative, first at a.csv:7 (-1)". The caller frees it. */
static char *describe(const Reason *reason)
{
    const Rejection *first = &reason->first;
    const bool shown = *first->value && !strstr(first->reason, UNKNOWN_OUTCOME);
    return text_format("%s: %s, first at %s:%" PRIu64 "%s%s%s",
                       text_counted((int64_t)first->count, "row").text, first->reason, reason->path,
                       first->line, shown ? " (" : "", shown ? first->value : "", shown ? ")" : "");
}

static bool refuse_losses(const Losses *losses, Error *error)
{
    Buffer text = {0};
    for (size_t i = 0; i < MIN(losses->count, (size_t)REASONS_SHOWN); i++) {
        char *line = describe(&losses->reasons[i]);
        buffer_printf(&text, "\n  %s", line);
        free(line);
    }
    const char *advice = losses->count ? advice_on(losses->reasons[0].first.reason) : NULL;
    const uint64_t rows = losses->kept + losses->set_aside;
    error_format(
        error, ERROR_DATA, "%s of %s (%s) cannot be read, and %d%% is the most allowed:%s%s%s",
        text_count((int64_t)losses->set_aside).text, text_counted((int64_t)rows, "row").text,
        text_percent(stats_ratio((double)losses->set_aside, (double)rows)).text,
        MAX_SET_ASIDE_PERCENT, buffer_text(&text), advice ? "\n" : "", advice ? advice : "");
    buffer_free(&text);
    return false;
}

static void warn_of_losses(const Losses *losses, TextList *warnings)
{
    for (size_t i = 0; i < MIN(losses->count, (size_t)REASONS_SHOWN); i++) {
        char *line = describe(&losses->reasons[i]);
        const char *reason = losses->reasons[i].first.reason;
        const bool unknown = strstr(reason, UNKNOWN_OUTCOME);
        list_add(warnings, "Set aside %s.%s", line,
                 unknown ? " --outcome gives it a meaning." : "");
        free(line);
    }
    if (losses->count > REASONS_SHOWN)
        list_add(warnings, "Set aside %s in all: 'levelscope check' gives every reason.",
                 text_counted((int64_t)losses->set_aside, "row").text);
}

static bool refuse_nothing(const Losses *losses, const Source *first, Error *error)
{
    if (losses->skipped)
        return error_set(error, ERROR_DATA,
                         "%s: none of its %s is an attempt: --where leaves them out, they mark a "
                         "start, or they count none",
                         first->path, text_counted((int64_t)losses->skipped, "row").text);
    if (first->reduced)
        return error_set(error, ERROR_DATA, "%s: the warehouse kept no rows. " REASONS_QUERY,
                         first->path);
    return error_set(error, ERROR_DATA, "%s: %s", first->path,
                     first->columns.count ? "there is a header but no rows" : "the file is empty");
}

static bool check_shard(const Source *source, Error *error)
{
    if (100 * source->lost_share > MAX_SET_ASIDE_PERCENT)
        return error_set(error, ERROR_DATA,
                         "%s: the warehouse could not read %s of its rows, and %d%% is the most "
                         "allowed. " REASONS_QUERY,
                         source->path, text_percent(source->lost_share).text,
                         MAX_SET_ASIDE_PERCENT);
    if (source->set_aside < TELLING_ROWS || source->set_aside <= source->kept)
        return true;
    Losses losses = sum_losses(source, 1);
    refuse_losses(&losses, error);
    free(losses.reasons);
    return error_prefix(error, "%s", source->path);
}

static void warn_of_files(const ReadingRules *rules, const Source *sources, size_t count,
                          TextList *warnings)
{
    const Source *empty = NULL, *presumed = NULL, *lossy = NULL;
    int64_t empty_count = 0;
    uint64_t filled[ROLE_NONE] = {0};
    for (size_t i = count; i-- > 0;) {
        const Source *source = &sources[i];
        empty_count += !source->columns.count;
        empty = source->columns.count ? empty : source;
        presumed = source->presumed.count ? source : presumed;
        lossy = source->lost_share > 0 ? source : lossy;
        for (Role role = 0; role < ROLE_NONE; role++)
            filled[role] += source->filled[role] + (source->roles[role] == NO_COLUMN);
    }
    if (empty)
        list_add(warnings, "%s had nothing in it, such as %s.",
                 text_counted(empty_count, "file").text, empty->path);
    if (lossy)
        list_add(warnings, "The warehouse set aside %s of its rows. " REASONS_QUERY,
                 lossy->lost_share < 0.001 ? "under 0.1%" : text_percent(lossy->lost_share).text);
    if (presumed)
        warn_of_thousands(presumed->path, &presumed->presumed, warnings);
    for (Role role = 0; role < ROLE_NONE; role++)
        if (!filled[role] && rules->mapping.stated[role])
            list_add(warnings, "The column '%s', named as %s, is empty in every row.",
                     rules->mapping.stated[role], role_name(role));
}

bool accept_rows(const ReadingRules *rules, const Source *sources, size_t count, TextList *warnings,
                 Error *error)
{
    Losses losses = sum_losses(sources, count);
    uint64_t lost = losses.set_aside; /* a row of totals says nothing that the others do not */
    for (size_t i = 0; i < losses.count; i++)
        lost -= strcmp(losses.reasons[i].first.reason, ROW_OF_TOTALS)
                    ? 0
                    : losses.reasons[i].first.count;
    bool ok = 100 * lost <= MAX_SET_ASIDE_PERCENT * (losses.kept + losses.set_aside) ||
              refuse_losses(&losses, error);
    ok = ok && (losses.kept > 0 || refuse_nothing(&losses, sources, error));
    for (size_t i = 0; ok && i < count; i++)
        ok = check_shard(&sources[i], error);
    if (ok) {
        warn_of_losses(&losses, warnings);
        warn_of_files(rules, sources, count, warnings);
        missing_roles_in_files(rules, sources, count, warnings);
    }
    free(losses.reasons);
    return ok;
}

static void warn_of_unmatched(const Names *played, const Attributes *table, const char *noun,
                              const char *flag, TextList *warnings)
{
    for (uint32_t id = 0; id < table->ids.count; id++)
        if (names_find(played, names_get(&table->ids, id)) != NO_ID)
            return;
    if (table->ids.count && played->count)
        list_add(warnings,
                 "The %ss table has ids such as '%s', and the telemetry only others, such as '%s'. "
                 "If another of its columns has those, say %s.",
                 noun, names_get(&table->ids, 0), names_get(played, 0), flag);
}

void warn_of_unmatched_tables(const Game *game, TextList *warnings)
{
    warn_of_twin_levels(&game->levels, warnings);
    warn_of_unmatched(&game->levels, &game->level_table, "level", "--level-key NAME", warnings);
    warn_of_unmatched(&game->players, &game->player_table, "player", "--column player=NAME",
                      warnings);
}
