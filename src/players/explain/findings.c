#include "players/explain/findings.h"

#include <gsl/gsl_sort.h>

#include "base/memory.h"

enum {
    READ_FACTORS = 4,      /* later ones explain too little to be worth their share of the tests */
    TESTED_PLAYERS = 8000, /* an even sample: ample for the least correlation that counts */
    ORDER_CONTROLS = 3,
    LEVEL_CONTROLS = ORDER_CONTROLS + 2,
    LEAST_MARKED = 3,
};

/* That a game with nothing to find gets any finding about a trait. */
static const double FALSE_FINDING = 0.01;

/* By Subject. With many rows, a link can be certain and still too slight to matter. */
static const double LEAST_CORRELATION[] = {0.25, 0.1};

/* Where a model's priors read the table, they copy its chance links into the factors, and inflate a
 * test by the inverse of the share of a factor that the pairs decide. That share is over a half
 * for a factor that helps. */
static const double PRIOR_DISCOUNT = 0.5;

/* "Much" of a number is its top quarter. A group is a standard deviation out: one player in six. */
static const double MUCH = 0.75, GROUP_FROM = 1;

static const double LEAST_VARIANCE = 0.1; /* of the attempts of a player who never fails */

/* The rows of one side that can be judged. */
typedef struct {
    uint32_t *indices, *rows; /* versions or players, and their rows of the table */
    size_t count;
    Traits traits;
} Side;

typedef struct {
    const Slice *slice;
    const Factors *factors;
    Side levels, players, sample; /* the last is of the players */
    double least_p;
    FactorFindings findings;
} Study;

static Side side_new(size_t most)
{
    return (Side){.indices = NEW(uint32_t, most), .rows = NEW(uint32_t, most)};
}

static void side_free(Side *side)
{
    free(side->indices);
    free(side->rows);
    traits_free(&side->traits);
}

/* A target or a label says how hard a level is meant to be, which is no cause. One colour's
 * spawn weight only stands in for how many there are. */
static Side judged_levels(const MeaningSource *source)
{
    const Slice *slice = source->slice;
    Side side = side_new(slice->live_count);
    for (uint32_t i = 0; i < slice->live_count; i++) {
        const uint32_t v = slice->live[i];
        if (source->factors->levels.observed[v] >= INSIGHTS_LEAST_PLAYERS) {
            side.indices[side.count] = v;
            side.rows[side.count++] = slice->versions[v].table_row;
        }
    }
    TextList skipped = {0};
    list_split(&skipped, "order target label", " ");
    for (size_t i = 0; source->spawn_weights && i < source->spawn_weights->count; i++)
        list_add(&skipped, "%s", source->spawn_weights->items[i]);
    side.traits = traits_build(&slice->game->level_table, side.rows, side.count, &skipped);
    list_free(&skipped);
    return side;
}

static void list_players(Study *study, uint32_t least_levels)
{
    const Game *game = study->slice->game;
    const FactorTable *table = &study->factors->players;
    Side *all = &study->players, *sample = &study->sample;
    *all = side_new(table->count);
    for (uint32_t p = 0; p < table->count; p++)
        if (table->observed[p] >= least_levels) {
            all->indices[all->count] = p;
            all->rows[all->count++] =
                game->player_table.column_count
                    ? names_find(&game->player_table.ids, names_get(&game->players, p))
                    : NO_ID;
        }
    *sample = side_new(TESTED_PLAYERS);
    for (size_t i = 0; i < all->count; i += all->count / TESTED_PLAYERS + 1) {
        sample->indices[sample->count] = all->indices[i];
        sample->rows[sample->count++] = all->rows[i];
    }
    sample->traits = traits_build(&game->player_table, sample->rows, sample->count, &(TextList){0});
}

/* The side's indices whose key is not NaN, the largest key first. It frees the keys. */
static uint32_t *ranked(const Side *side, double *keys, uint32_t *count)
{
    uint32_t *chosen = NEW(uint32_t, side->count);
    *count = 0;
    for (size_t i = 0; i < side->count; i++)
        if (!isnan(keys[i])) {
            keys[*count] = -keys[i];
            chosen[(*count)++] = side->indices[i];
        }
    size_t *order = NEW(size_t, *count);
    uint32_t *sorted = NEW(uint32_t, *count);
    if (*count)
        gsl_sort_index(order, keys, 1, *count);
    for (uint32_t i = 0; i < *count; i++)
        sorted[i] = chosen[order[i]];
    free(order);
    free(chosen);
    free(keys);
    return sorted;
}

/* The value from which on about the top quarter lie, however many rows tie. */
static double cut_of(Trait trait, const Side *side)
{
    double *values = NEW(double, side->count), cut = NAN, nearest = INFINITY;
    size_t count = 0;
    for (size_t i = 0; i < side->count; i++)
        count += !isnan(values[count] = trait_of_row(trait, side->rows[i]));
    gsl_sort(values, 1, count);
    for (size_t i = 1; i < count; i++)
        if (values[i] > values[i - 1] && fabs(i - MUCH * count) < nearest) {
            nearest = fabs(i - MUCH * count);
            cut = values[i];
        }
    free(values);
    return cut;
}

static bool has_trait(const FactorFinding *finding, uint32_t row)
{
    return trait_of_row(finding->association.trait, row) >= finding->cut;
}

static FactorFinding *add_finding(Study *study, FactorFinding finding)
{
    FactorFindings *findings = &study->findings;
    RESERVE(findings->items, findings->capacity, findings->count + 1);
    size_t at = findings->count++;
    for (; at > 0 && findings->items[at - 1].kind > finding.kind; at--)
        findings->items[at] = findings->items[at - 1];
    findings->items[at] = finding;
    return &findings->items[at];
}

/* By player: a factor in standard deviations of the judged players. In attempts, the weak are far
 * out in every factor, so each player's is first set against the spread of their own attempts. */
static float *standard_scores(const Study *study, int parameter, int way, bool apart_from_skill)
{
    const Factors *factors = study->factors;
    const bool relative = !factors->drift && apart_from_skill;
    float *scores = NEW(float, factors->players.count);
    double sum = 0, squares = 0;
    for (size_t i = 0; i < study->players.count; i++) {
        const uint32_t p = study->players.indices[i];
        const double skill = factors->skill[p];
        const double unit = relative ? sqrt(skill * (skill - 1) + LEAST_VARIANCE) : 1;
        scores[p] = (float)(way * (double)factors_column(&factors->players, parameter)[p] / unit);
        sum += scores[p];
        squares += (double)scores[p] * scores[p];
    }
    const double mean = stats_ratio(sum, (double)study->players.count);
    const double deviation = sqrt(squares / (double)study->players.count - mean * mean);
    for (uint32_t p = 0; p < factors->players.count; p++)
        scores[p] = deviation > 0 ? (float)((scores[p] - mean) / deviation) : 0;
    return scores;
}

static void mark_group(const Study *study, FactorFinding *finding)
{
    const Side *side = &study->players;
    float *scores =
        standard_scores(study, finding->parameter, finding->way, finding->kind == FINDING_GROUP);
    double *keys = NEW(double, side->count);
    for (size_t i = 0; i < side->count; i++)
        keys[i] = scores[side->indices[i]] >= GROUP_FROM ? scores[side->indices[i]] : NAN;
    finding->players = ranked(side, keys, &finding->player_count);
    free(scores);
}

/* With no trait, the levels that stand out from the middle one by three times their doubt. */
static void mark_levels(const Study *study, FactorFinding *finding, const double *measure)
{
    const Side *side = &study->levels;
    const double middle = stats_quantile(measure, side->count, 0.5);
    const double much = stats_quantile(measure, side->count, MUCH);
    const int way = finding->association.slope < 0 ? -1 : 1;
    double *keys = NEW(double, side->count);
    for (size_t i = 0; i < side->count; i++) {
        const double doubt =
            factors_odds_doubt(study->factors, side->indices[i], finding->parameter);
        const bool marked = finding->association.trait.column
                                ? has_trait(finding, side->rows[i])
                                : measure[i] >= much && measure[i] - middle > 3 * doubt;
        keys[i] = marked ? way * measure[i] : NAN;
    }
    finding->levels = ranked(side, keys, &finding->level_count);
}

static void measure_needs(const Study *study, FactorFinding *finding)
{
    finding->typical = factors_typical(study->factors, finding->players, finding->player_count);
    bool *marked = NEW(bool, study->slice->version_count);
    for (uint32_t i = 0; i < finding->level_count; i++)
        marked[finding->levels[i]] = true;
    for (size_t i = 0; i < study->levels.count; i++) {
        const uint32_t v = study->levels.indices[i];
        Needs *needs = marked[v] ? &finding->there : &finding->elsewhere;
        const size_t count =
            marked[v] ? finding->level_count : study->levels.count - finding->level_count;
        needs->group += factors_attempts(study->factors, v, &finding->typical) / (double)count;
        needs->average += factors_attempts(study->factors, v, &(TypicalPlayer){0}) / (double)count;
    }
    double sums[2] = {0}, counts[2] = {0};
    for (size_t i = 0; i < study->levels.count; i++) {
        const double value = trait_of_row(finding->association.trait, study->levels.rows[i]);
        sums[marked[study->levels.indices[i]]] += isnan(value) ? 0 : value;
        counts[marked[study->levels.indices[i]]] += !isnan(value);
    }
    finding->with = stats_ratio(sums[true], counts[true]);
    finding->without = stats_ratio(sums[false], counts[false]);
    free(marked);
}

static void add_level_finding(Study *study, FindingKind kind, int parameter,
                              Association association, const double *measure)
{
    FactorFinding finding = {kind, parameter, association, .cut = NAN,
                             .way = kind == FINDING_GROUP && association.slope < 0 ? -1 : 1};
    if (association.trait.column)
        finding.cut = cut_of(association.trait, &study->levels);
    mark_levels(study, &finding, measure);
    if (kind != FINDING_DIFFICULTY)
        mark_group(study, &finding);
    measure_needs(study, &finding);
    if (finding.level_count >= LEAST_MARKED &&
        (kind != FINDING_GROUP || finding.player_count > 0)) {
        add_finding(study, finding);
    } else {
        free(finding.levels);
        free(finding.players);
    }
}

/* A cubic in the level's place, and for a factor a quadratic in its difficulty: later levels have
 * more of most things, and hard levels part players more widely. */
static void write_level_controls(const Study *study, double *controls)
{
    const size_t n = study->levels.count;
    for (size_t i = 0; i < n; i++) {
        const uint32_t v = study->levels.indices[i];
        const double place =
            study->slice->ordered
                ? 1.0 * study->slice->versions[v].position / study->slice->level_count - 0.5
                : 0;
        const double w = factors_odds(study->factors, v, 0);
        const double row[LEVEL_CONTROLS] = {place, place * place, place * place * place, w, w * w};
        for (int j = 0; j < LEVEL_CONTROLS; j++)
            controls[j * n + i] = row[j];
    }
}

static bool can_be_read(const Meaning *meaning, int parameter, bool in_priors)
{
    return meaning->stands_for > STANDS_UNREADABLE &&
           (!in_priors || parameter == 0 || meaning->benefit == BENEFIT_HELPS);
}

/* Where skill matters, the weak add to a level's mean attempts. So among levels as hard, whatever
 * else makes one hard seems to make skill matter less: the link must hold among all levels too. */
static bool holds_at_any_difficulty(const Study *study, TraitTest test, Association association)
{
    Association found[ASSOCIATIONS_MOST];
    test.control_count = ORDER_CONTROLS;
    for (size_t i = traits_associate(&study->levels.traits, &test, found); i-- > 0;)
        if (found[i].trait.column == association.trait.column &&
            found[i].slope * association.slope > 0)
            return true;
    return false;
}

/* Designers give harder boards more moves, so the limit is always allowed for, and is named only
 * where more moves go with an easier level. */
static void read_levels(Study *study, const Meaning *meaning, int parameter)
{
    const bool in_priors = study->factors->kind != MODEL_FM;
    if (!can_be_read(meaning, parameter, in_priors))
        return;
    const size_t n = study->levels.count;
    double *measure = NEW(double, (1 + LEVEL_CONTROLS) * n);
    for (size_t i = 0; i < n; i++)
        measure[i] = factors_odds(study->factors, study->levels.indices[i], parameter);
    write_level_controls(study, measure + n);
    const Attribute *limit =
        parameter ? NULL : attributes_find(&study->slice->game->level_table, "move_limit");
    const TraitTest test = {measure,
                            measure + n,
                            parameter ? LEVEL_CONTROLS : ORDER_CONTROLS,
                            limit,
                            study->slice->ordered,
                            in_priors && parameter ? PRIOR_DISCOUNT : 1,
                            study->least_p,
                            LEAST_CORRELATION[OF_LEVELS]};
    Association found[ASSOCIATIONS_MOST];
    const size_t count = traits_associate(&study->levels.traits, &test, found);
    const FindingKind kind = parameter == 0                        ? FINDING_DIFFICULTY
                             : meaning->stands_for == STANDS_SKILL ? FINDING_SKILL
                                                                   : FINDING_GROUP;
    for (size_t i = 0; i < count; i++)
        if (kind == FINDING_SKILL ? holds_at_any_difficulty(study, test, found[i])
                                  : found[i].trait.column != limit || found[i].slope < 0)
            add_level_finding(study, kind, parameter, found[i], measure);
    if (count == 0 && meaning->stands_for == STANDS_KIND_OF_LEVEL &&
        meaning->benefit == BENEFIT_HELPS)
        add_level_finding(study, kind, parameter, (Association){.p_value = NAN, .correlation = NAN},
                          measure);
    free(measure);
}

/* `way` is the group's, or 0 for skill. The values are by player. */
static void add_player_finding(Study *study, int parameter, int way, const float *values,
                               Association association)
{
    const Side *side = &study->players;
    FactorFinding finding = {way ? FINDING_MEMBERS : FINDING_PLAYER_SKILL, parameter, association,
                             cut_of(association.trait, &study->sample), .way = way};
    double *keys = NEW(double, side->count), sums[2] = {0}, counts[2] = {0};
    for (size_t i = 0; i < side->count; i++) {
        const double value = values[side->indices[i]];
        const bool has = has_trait(&finding, side->rows[i]);
        keys[i] = has ? copysign(1, association.slope) * value : NAN;
        sums[has] += way ? value >= GROUP_FROM : value;
        counts[has]++;
    }
    finding.players = ranked(side, keys, &finding.player_count);
    finding.with = stats_ratio(sums[true], counts[true]);
    finding.without = stats_ratio(sums[false], counts[false]);
    add_finding(study, finding);
}

/* Parameter 0 stands for skill over the whole game. A factor is read only if it marks a group. */
static void read_players(Study *study, const Meaning *meaning, int parameter)
{
    const bool in_priors = model_needs_player_features(study->factors->kind);
    const FactorFinding *group = findings_group(&study->findings, parameter);
    if (!can_be_read(meaning, parameter, in_priors) || (parameter && !group))
        return;
    const int way = group ? group->way : 0;
    const Side *sample = &study->sample;
    float *scores = group ? standard_scores(study, parameter, way, true) : NULL;
    const float *values = group ? scores : study->factors->skill;
    double *measure = NEW(double, sample->count);
    for (size_t i = 0; i < sample->count; i++)
        measure[i] = values[sample->indices[i]];
    const TraitTest test = {measure, .discount = in_priors ? PRIOR_DISCOUNT : 1,
                            .least_p = study->least_p,
                            .least_correlation = LEAST_CORRELATION[OF_PLAYERS]};
    Association found[ASSOCIATIONS_MOST];
    const size_t count = traits_associate(&sample->traits, &test, found);
    for (size_t i = 0; i < count; i++)
        add_player_finding(study, parameter, way, values, found[i]);
    free(scores);
    free(measure);
}

/* Bonferroni's bound shares the chance of a false finding among all the tests. */
FactorFindings findings_build(const MeaningSource *source, Meanings meanings)
{
    Study study = {source->slice, source->factors, .levels = judged_levels(source)};
    list_players(&study, source->least_levels);
    const int factors = MIN(source->factors->factors, READ_FACTORS);
    FactorFindings *findings = &study.findings;
    findings->tested[OF_LEVELS] = study.levels.traits.count;
    findings->tested[OF_PLAYERS] = study.sample.traits.count;
    findings->tests = (1 + factors) * (findings->tested[OF_LEVELS] + findings->tested[OF_PLAYERS]);
    study.least_p = FALSE_FINDING / (double)MAX(findings->tests, 1);
    for (int parameter = 0; parameter <= factors; parameter++) {
        read_levels(&study, &meanings[OF_LEVELS][parameter], parameter);
        read_players(&study, &meanings[OF_PLAYERS][parameter], parameter);
    }
    side_free(&study.levels);
    side_free(&study.players);
    side_free(&study.sample);
    return study.findings;
}

void findings_free(FactorFindings *findings)
{
    for (size_t i = 0; i < findings->count; i++) {
        free(findings->items[i].levels);
        free(findings->items[i].players);
    }
    free(findings->items);
}

const FactorFinding *findings_group(const FactorFindings *findings, int parameter)
{
    for (size_t i = 0; i < findings->count; i++)
        if (findings->items[i].kind == FINDING_GROUP && findings->items[i].parameter == parameter)
            return &findings->items[i];
    return NULL;
}
