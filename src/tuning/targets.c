#include "tuning/targets.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/stats.h"

/* Above this, a bare number could be a percentage as well as attempts per win. */
#define MOST_BARE_ATTEMPTS 10

typedef enum { SCALE_BARE, SCALE_PERCENT, SCALE_ATTEMPTS } Scale;

static const Target NO_TARGET = {NAN, NAN, NAN};

/* A written unit replaces *scale. NaN if the text is no rate. */
static double parse_rate(const char *text, Scale *scale)
{
    char *rest;
    const double number = strtod(text, &rest);
    if (rest == text)
        return NAN;
    rest += strspn(rest, " ");
    if (strcmp(rest, "%") == 0)
        *scale = SCALE_PERCENT;
    else if (strcmp(rest, "attempts") == 0 || strcmp(rest, "attempt") == 0)
        *scale = SCALE_ATTEMPTS;
    else if (*rest || (*scale == SCALE_BARE && number > MOST_BARE_ATTEMPTS))
        return NAN;
    const bool attempts = *scale == SCALE_ATTEMPTS || (*scale == SCALE_BARE && number > 1);
    const double rate = attempts ? 1 / number : *scale == SCALE_PERCENT ? number / 100 : number;
    return rate > 0 && rate <= 1 ? rate : NAN;
}

/* The two sides of "..", without the spaces around them; the same text twice if it has none. */
static TextList split_range(const char *text)
{
    const char *dots = strstr(text, "..");
    const char *starts[] = {text, dots ? dots + 2 : text};
    const char *ends[] = {dots ? dots : text + strlen(text), text + strlen(text)};
    TextList sides = {0};
    for (int i = 0; i < 2; i++) {
        starts[i] += strspn(starts[i], " ");
        while (ends[i] > starts[i] && ends[i][-1] == ' ')
            ends[i]--;
        list_add(&sides, "%.*s", (int)(ends[i] - starts[i]), starts[i]);
    }
    return sides;
}

/* The second number's unit also serves the first: 35..45%. */
static Target parse_band(const char *text, Scale scale)
{
    TextList sides = split_range(text);
    const double b = parse_rate(sides.items[1], &scale), a = parse_rate(sides.items[0], &scale);
    list_free(&sides);
    return isnan(a + b) ? NO_TARGET : (Target){(a + b) / 2, fmin(a, b), fmax(a, b)};
}

bool target_parse(Target *target, const char *text, Error *error)
{
    *target = parse_band(text, SCALE_BARE);
    return !isnan(target->rate) ||
           error_set(error, ERROR_USAGE,
                     "'%s' is not a target; write 0.4, 40%%, '2.5 attempts' or 35..45%%", text);
}

/* Whether a bare number is too large for attempts per win, while another has a percent sign. */
static bool shares_percent(const TextList *steps, const char *text)
{
    double number;
    for (size_t i = 0; i < steps->count; i++)
        if (text_to_number(steps->items[i], &number) && number > MOST_BARE_ATTEMPTS)
            return strchr(text, '%');
    return false;
}

bool pattern_parse(Pattern *pattern, const char *text, Error *error)
{
    TextList steps = {0};
    const bool spaced = !strchr(text, ',') && isnan(parse_band(text, SCALE_BARE).rate);
    list_split(&steps, text, spaced ? " " : ",");
    const bool percent = shares_percent(&steps, text);
    *pattern = (Pattern){NEW(Target, steps.count), steps.count};
    bool ok = steps.count || error_set(error, ERROR_USAGE, "it has no targets");
    for (size_t i = 0; ok && i < steps.count; i++) {
        double number;
        if (percent && text_to_number(steps.items[i], &number) && number > 1 && number <= 100)
            pattern->steps[i] = parse_band(steps.items[i], SCALE_PERCENT);
        else
            ok = target_parse(&pattern->steps[i], steps.items[i], error);
    }
    list_free(&steps);
    if (!ok)
        free(pattern->steps);
    return ok;
}

double target_miss(Target target, double rate)
{
    return isnan(target.rate) ? NAN : rate - CLAMP(rate, target.low, target.high);
}

Label target_describe(Target target)
{
    if (target.low < target.high)
        return text_label("%.1f-%.1f%%", 100 * target.low, 100 * target.high);
    return text_percent(target.rate);
}

/* A level's position. A number that is no level stands for the nearest one inside the range. */
static bool find_end(const Slice *slice, const char *id, bool last, uint32_t *position,
                     Error *error)
{
    uint32_t found = slice_find(slice, id, NULL);
    const bool numbered = found == NO_ID && isdigit((unsigned char)*id);
    for (uint32_t i = 0; numbered && i < slice->version_count && found == NO_ID; i++) {
        const uint32_t version = last ? slice->version_count - 1 - i : i;
        const int order = text_compare_natural(slice_level_id(slice, version), id);
        if (last ? order < 0 : order > 0)
            found = version;
    }
    if (found == NO_ID)
        return error_set(error, ERROR_USAGE, "there is no level '%s'", id);
    *position = slice->versions[found].position;
    return true;
}

bool range_parse(Range *range, const Slice *slice, const char *text, Error *error)
{
    *range = RANGE_ALL;
    if (!text)
        return true;
    TextList sides = split_range(text);
    const char *first = sides.items[0], *last = sides.items[1];
    const bool ok = (!*first || find_end(slice, first, false, &range->first, error)) &&
                    (!*last || find_end(slice, last, true, &range->last, error));
    list_free(&sides);
    return ok && (range->first <= range->last ||
                  error_set(error, ERROR_USAGE, "the range %s holds no level", text));
}

bool range_holds(Range range, const Slice *slice, uint32_t version)
{
    const uint32_t position = slice->versions[version].position;
    return position >= range.first && position <= range.last;
}

int live_versions(const Slice *slice, uint32_t version, int limit)
{
    const uint32_t level = slice->versions[version].level;
    int count = 0;
    for (uint32_t v = slice->newest[level]; v != NO_ID; v = slice->versions[v].previous)
        count += (limit == ANY_LIMIT || slice->versions[v].limit == limit) &&
                 slice_is_established(slice, v);
    return count;
}

/* Numbered levels count by their numbers, so that one missing from the data shifts no others. */
static uint64_t pattern_step(const Slice *slice, uint32_t version, const char *text, Range range)
{
    char *after_first, *after_id;
    const unsigned long long first = strtoull(text, &after_first, 10);
    const unsigned long long id = strtoull(slice_level_id(slice, version), &after_id, 10);
    const bool numbered = after_first > text && *after_first == '.' && !*after_id && id >= first &&
                          !attributes_find(&slice->game->level_table, "order");
    return numbered ? id - first : slice->versions[version].position - range.first;
}

static bool apply_pattern(Targets *targets, const Slice *slice, const char *text, const char *steps,
                          Error *error)
{
    Pattern pattern;
    if (!pattern_parse(&pattern, steps, error))
        return error_prefix(error, "the pattern for %s", text);
    Range range;
    Error unmatched;
    const bool matched = range_parse(&range, slice, text, &unmatched);
    if (!matched)
        list_add(&targets->warnings, "The pattern for %s is not used: %s.", text,
                 unmatched.message);
    for (uint32_t v = 0; matched && v < slice->version_count; v++)
        if (range_holds(range, slice, v))
            targets->of[v] = pattern.steps[pattern_step(slice, v, text, range) % pattern.count];
    free(pattern.steps);
    return true;
}

/* Consecutive items with the same range are one pattern. */
static bool apply_patterns(Targets *targets, const Slice *slice, const TextList *patterns,
                           Error *error)
{
    bool ok = true;
    for (size_t i = 0; i < patterns->count && ok;) {
        const char *first = patterns->items[i];
        const size_t length = strcspn(first, "=");
        Buffer steps = {0};
        for (; i < patterns->count && strncmp(patterns->items[i], first, length + 1) == 0; i++)
            buffer_printf(&steps, "%s%s", steps.length ? "," : "",
                          patterns->items[i] + length + (first[length] != '\0'));
        char *range = text_format("%.*s", (int)length, first);
        ok = apply_pattern(targets, slice, range, buffer_text(&steps), error);
        free(range);
        buffer_free(&steps);
    }
    return ok;
}

static bool apply_band(Targets *targets, const Slice *slice, const char *band, Error *error)
{
    const int length = (int)strcspn(band, "=");
    Target target;
    if (!target_parse(&target, band + length + (band[length] != '\0'), error))
        return error_prefix(error, "the band '%.*s'", length, band);
    bool used = false;
    for (uint32_t v = 0; v < slice->version_count; v++) {
        const char *label = slice_attribute(slice, v, "label");
        if (label && text_same_start(label, band, length) && !label[length]) {
            targets->of[v] = target;
            used = true;
        }
    }
    if (!used)
        list_add(&targets->warnings, "No level has the label '%.*s', which has a band.", length,
                 band);
    return true;
}

/* Bare numbers in one column share a unit, which their median shows. */
static Scale column_scale(const Attribute *column, uint32_t rows)
{
    double *numbers = NEW(double, rows);
    for (uint32_t row = 0; row < rows; row++) {
        const char *cell = attribute_text(column, row);
        if (!cell || !text_to_number(cell, &numbers[row]))
            numbers[row] = NAN;
    }
    const double median = stats_quantile(numbers, rows, 0.5);
    free(numbers);
    return median > MOST_BARE_ATTEMPTS ? SCALE_PERCENT : median > 1 ? SCALE_ATTEMPTS : SCALE_BARE;
}

static void apply_table(Targets *targets, const Slice *slice)
{
    const Attributes *table = &slice->game->level_table;
    const Attribute *column = attributes_find(table, "target");
    const Scale scale = column_scale(column, table->ids.count);
    if (scale != SCALE_BARE)
        list_add(&targets->warnings, "The levels table's targets are read as %s.",
                 scale == SCALE_PERCENT ? "percentages" : "attempts per win");
    uint32_t unread = 0, example = 0;
    for (uint32_t v = 0; v < slice->version_count; v++) {
        const char *cell = attribute_text(column, slice->versions[v].table_row);
        const Target target = cell ? parse_band(cell, scale) : NO_TARGET;
        if (!isnan(target.rate))
            targets->of[v] = target;
        else if (cell && slice->versions[v].live && unread++ == 0)
            example = v;
    }
    if (unread)
        list_add(&targets->warnings,
                 "The target of %s cannot be read, such as '%s' for level %s. Write 0.4, 40%% or "
                 "2.5 attempts.",
                 text_counted(unread, "level").text, slice_attribute(slice, example, "target"),
                 slice_level_id(slice, example));
}

/* What --pattern and --band ask for, with a pattern over a band where both may overrule. */
static bool apply_rules(Targets *targets, const Slice *slice, const TuningConfig *config,
                        Error *error)
{
    bool ok = config->overrule || apply_patterns(targets, slice, &config->patterns, error);
    for (size_t i = 0; ok && i < config->bands.count; i++)
        ok = apply_band(targets, slice, config->bands.items[i], error);
    return ok && (!config->overrule || apply_patterns(targets, slice, &config->patterns, error));
}

/* Gives each version with no target the one that `others` has for it. Returns how many live ones
 * keep another than that, and sets `example` to the first of them. */
static uint32_t fill_gaps(Target *targets, const Target *others, const Slice *slice,
                          uint32_t *example)
{
    uint32_t kept = 0;
    for (uint32_t v = 0; v < slice->version_count; v++) {
        if (isnan(targets[v].rate))
            targets[v] = others[v];
        else if (slice->versions[v].live && fabs(targets[v].rate - others[v].rate) > 0 && !kept++)
            *example = v;
    }
    return kept;
}

static Target *same_for_all(const Slice *slice, Target target)
{
    Target *all = NEW(Target, slice->version_count);
    for (uint32_t v = 0; v < slice->version_count; v++)
        all[v] = target;
    return all;
}

/* The targets hold what the rules ask for, and gain those that are listed. */
static void apply_listed(Targets *targets, const Slice *slice, const TuningConfig *config,
                         Target common, bool typed)
{
    Target *asked = targets->of, *listed = targets->of = same_for_all(slice, common);
    if (!config->target)
        apply_table(targets, slice);
    uint32_t example = 0;
    const uint32_t kept = config->overrule ? fill_gaps(asked, listed, slice, &example)
                                           : fill_gaps(listed, asked, slice, &example);
    if (kept && typed && !config->overrule)
        list_add(&targets->warnings,
                 "--pattern and --band are not used on %s, where %s comes first: level %s keeps "
                 "%s, not %s. Add --overrule to use them.",
                 text_counted(kept, "level").text,
                 config->target ? "--target" : "the levels table's target",
                 slice_level_id(slice, example), target_describe(listed[example]).text,
                 target_describe(asked[example]).text);
    targets->of = config->overrule ? asked : listed;
    free(config->overrule ? listed : asked);
}

Targets *targets_build(const Slice *slice, const TuningConfig *config, bool typed, Error *error)
{
    Target common = NO_TARGET;
    if (config->target && !target_parse(&common, config->target, error))
        return NULL;
    Targets *targets = NEW(Targets, 1);
    targets->of = same_for_all(slice, NO_TARGET);
    const bool ruled = !config->target || config->overrule || typed;
    if (ruled && !apply_rules(targets, slice, config, error)) {
        targets_free(targets);
        return NULL;
    }
    apply_listed(targets, slice, config, common, typed);
    for (uint32_t i = 0; i < slice->live_count; i++)
        targets->count += !isnan(targets->of[slice->live[i]].rate);
    return targets;
}

void targets_free(Targets *targets)
{
    if (!targets)
        return;
    free(targets->of);
    list_free(&targets->warnings);
    free(targets);
}
