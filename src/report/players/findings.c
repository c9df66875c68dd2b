#include "report/players/findings.h"

#include <gsl/gsl_sort_double.h>
#include <string.h>

#include "players/explain/surroundings.h"

enum { NAMED_LEVELS = 8 };

/* A group that needs within a tenth of the usual attempts elsewhere is otherwise average. */
static const double ABOUT_AVERAGE = 0.1;

Label parameter_name(int parameter)
{
    return parameter ? text_label("v%d", parameter) : text_label("w");
}

static size_t number_of(const Insights *insights, const FactorFinding *finding)
{
    return (size_t)(finding - insights->findings.items) + 1;
}

/* A count of 0 or 1, or any count whose top quarter starts at 1, is there or is not. */
static bool is_presence(const FactorFinding *finding)
{
    return finding->cut == 1 && finding->level_count && finding->without == 0;
}

/* "move limit" for move_limit. */
static Label column_words(const Attribute *column)
{
    Label words = text_label("%s", column->name);
    for (char *at = words.text; (at = strchr(at, '_'));)
        *at = ' ';
    return words;
}

char *finding_trait_words(const FactorFinding *finding)
{
    const Trait trait = finding->association.trait;
    const Label words = column_words(trait.column);
    const char *name = words.text;
    const size_t length = strlen(name);
    if (trait.value)
        return text_format("whose %s is %s", name, trait.value);
    if (is_presence(finding))
        return text_format("with %s", name);
    if (!finding->level_count || !length || strspn(name, "abcdefghijklmnopqrstuvwxyz") < length)
        return text_format("with a high %s", name);
    return text_format("with %s %s", name[length - 1] == 's' ? "many" : "much", name);
}

/* A factor's later findings may be about the same players as its first. */
static const FactorFinding *same_group(const Insights *insights, const FactorFinding *finding)
{
    const FactorFinding *first = findings_group(&insights->findings, finding->parameter);
    return first && first != finding && first->way == finding->way ? first : NULL;
}

static char *group_headline(const Insights *insights, const FactorFinding *finding,
                            const char *trait)
{
    const FactorFinding *first = same_group(insights, finding);
    const double weakness = finding->elsewhere.group / finding->elsewhere.average - 1;
    if (first)
        return text_format("Levels %s are also hard for the players of finding %zu.", trait,
                           number_of(insights, first));
    return text_format("%s%s are hard for a group of players who are otherwise %s.",
                       trait ? "Levels " : "Some levels", trait ? trait : "",
                       fabs(weakness) < ABOUT_AVERAGE ? "average"
                       : weakness > 0                 ? "weak"
                                                      : "strong");
}

static char *headline_with(const Insights *insights, const FactorFinding *finding,
                           const char *trait)
{
    const bool more = finding->association.slope > 0;
    switch (finding->kind) {
    case FINDING_GROUP:
        return group_headline(insights, finding, trait);
    case FINDING_MEMBERS:
        return text_format(
            "Players %s are %s often in the group of finding %zu.", trait, more ? "more" : "less",
            number_of(insights, findings_group(&insights->findings, finding->parameter)));
    case FINDING_SKILL:
        return text_format("Skill matters %s on levels %s than on others as hard.",
                           more ? "more" : "less", trait);
    case FINDING_PLAYER_SKILL:
        return text_format("Players %s are %s than the others.", trait,
                           more ? "weaker" : "stronger");
    default:
        return text_format("Levels %s are %s for everyone.", trait, more ? "harder" : "easier");
    }
}

char *finding_headline(const Insights *insights, const FactorFinding *finding)
{
    char *trait = finding->association.trait.column ? finding_trait_words(finding) : NULL;
    char *headline = headline_with(insights, finding, trait);
    free(trait);
    return headline;
}

/* "62 levels have 8 or more" */
static void add_marked(Buffer *text, const FactorFinding *finding, uint32_t count, const char *noun)
{
    const Trait trait = finding->association.trait;
    if (trait.column && !trait.value && !is_presence(finding))
        buffer_printf(text, "%s have %g or more. ", text_counted(count, noun).text, finding->cut);
    else
        buffer_printf(text, "There are %s of them. ", text_count(count).text);
}

static void add_needs(Buffer *text, const Insights *insights, const FactorFinding *finding)
{
    if (!finding->player_count)
        return;
    buffer_printf(text,
                  "On those, %s %s (%.0f%%) need %.2f attempts to pass, where the average player "
                  "needs %.2f. On the other levels they need %.2f, against %.2f. ",
                  finding->kind == FINDING_SKILL ? "the weakest" : "the group's",
                  text_counted(finding->player_count, "player").text,
                  100.0 * finding->player_count / insights->judged_count, finding->there.group,
                  finding->there.average, finding->elsewhere.group, finding->elsewhere.average);
}

char *finding_detail(const Insights *insights, const FactorFinding *finding)
{
    const Association *association = &finding->association;
    const double change = expm1(association->slope * (finding->with - finding->without));
    Buffer text = {0};
    if (finding->level_count)
        add_marked(&text, finding, finding->level_count, "level");
    else
        add_marked(&text, finding, finding->player_count, "player");

    if (finding->kind == FINDING_MEMBERS)
        buffer_printf(&text, "%.0f%% of those are in the group, and %.0f%% of the others. ",
                      100 * finding->with, 100 * finding->without);
    else if (finding->kind == FINDING_PLAYER_SKILL)
        buffer_printf(&text, "They need %.2f attempts to pass a level, and the others %.2f. ",
                      finding->with, finding->without);
    else if (finding->kind == FINDING_DIFFICULTY)
        buffer_printf(&text,
                      "All else being equal, players fail them %.0f%% %s often before they pass. ",
                      100 * fabs(change), change > 0 ? "more" : "less");
    else
        add_needs(&text, insights, finding);

    if (association->twin.column)
        buffer_printf(&text, "The cause could as well be %s, which goes closely with %s. ",
                      column_words(association->twin.column).text,
                      column_words(association->trait.column).text);
    if (!association->trait.column && insights->findings.tested[OF_LEVELS])
        buffer_printf(&text, "No column of the levels table explains it. ");
    char *detail = buffer_release(&text);
    detail[strlen(detail) - 1] = 0;
    return detail;
}

char *finding_level_ids(const Insights *insights, const FactorFinding *finding, uint32_t most)
{
    Buffer text = {0};
    for (uint32_t i = 0; i < MIN(finding->level_count, most); i++)
        buffer_printf(&text, "%s%s", i ? ", " : "",
                      slice_level_id(insights->slice, finding->levels[i]));
    if (finding->level_count > most)
        buffer_printf(&text, " and %s more", text_count(finding->level_count - most).text);
    return buffer_release(&text);
}

static bool is_member(const FactorFinding *finding, uint32_t player)
{
    for (uint32_t i = 0; i < finding->player_count; i++)
        if (finding->players[i] == player)
            return true;
    return false;
}

char *findings_of_player(const Insights *insights, uint32_t player)
{
    Buffer text = {0};
    for (size_t i = 0; i < insights->findings.count; i++) {
        const FactorFinding *finding = &insights->findings.items[i];
        if (finding->kind != FINDING_GROUP || !is_member(finding, player))
            continue;
        char *trait = finding->association.trait.column ? finding_trait_words(finding) : NULL;
        buffer_printf(&text, "%s%s%s (finding %zu)", text.length ? ", and on " : "Struggles on ",
                      trait ? "levels " : "some levels", trait ? trait : "", i + 1);
        free(trait);
    }
    buffer_printf(&text, "%s", text.length ? "." : "");
    return buffer_release(&text);
}

char *findings_scope(const Insights *insights)
{
    const FactorFindings *findings = &insights->findings;
    const Game *game = insights->slice->game;
    Buffer text = {0};
    if (!findings->count)
        buffer_printf(&text, insights->gap_count ? "Nothing stands out from chance. "
                                                 : "No level has players enough to judge. ");
    if (findings->tests)
        buffer_printf(
            &text,
            "%s of the levels and %zu of the players were tried, and one is named only "
            "if chance would do as well in under 1 game in 100. It may not be the cause. ",
            text_counted((int64_t)findings->tested[OF_LEVELS], "attribute").text,
            findings->tested[OF_PLAYERS]);
    if (!game->level_table.column_count)
        buffer_printf(
            &text,
            "A levels table (--levels) with each level's mechanics would let them be named. ");
    if (!game->player_table.column_count)
        buffer_printf(&text, "A players table (--players) would say who the players are.");
    return buffer_release(&text);
}

char *findings_hardest(const Insights *insights)
{
    enum { HARDEST = 3 };
    const size_t count = insights->gap_count, named = MIN(HARDEST, count);
    double *attempts = NEW(double, count);
    size_t places[HARDEST];
    for (size_t i = 0; i < count; i++)
        attempts[i] = factors_attempts(insights->factors, insights->by_gap[i], &(TypicalPlayer){0});
    gsl_sort_largest_index(places, named, attempts, 1, count);
    const char *lead = model_counts_unwon(insights->factors->kind)
                           ? "The hardest levels: "
                           : "The hardest levels, for those who pass them: ";
    Buffer text = {0};
    for (size_t i = 0; i < named; i++)
        buffer_printf(&text, "%s%s (%.1f%s)%s", i ? ", " : lead,
                      slice_level_id(insights->slice, insights->by_gap[places[i]]),
                      attempts[places[i]], i ? "" : " attempts to pass", i + 1 == named ? "." : "");
    free(attempts);
    return buffer_release(&text);
}

static Table *findings_table(const Insights *insights)
{
    static const char *const KINDS[] = {[FINDING_GROUP] = "group",
                                        [FINDING_MEMBERS] = "members",
                                        [FINDING_SKILL] = "skill",
                                        [FINDING_PLAYER_SKILL] = "player skill",
                                        [FINDING_DIFFICULTY] = "difficulty"};
    static const Column COLUMNS[] = {
        {"finding", "finding", "its number, for --finding", .kind = KIND_COUNT},
        {"kind", "about", "what was found", .kind = KIND_TEXT},
        {"parameter", "from", "w, or a factor", .kind = KIND_TEXT},
        {"attribute", "attribute", "a column of the levels table or the players table",
         .kind = KIND_TEXT},
        {"value", "value", "its text, or the number from which it counts", .kind = KIND_ID},
        {"levels", "levels", "that it marks", .kind = KIND_COUNT},
        {"players", "players", "that it marks", .kind = KIND_COUNT},
        {"correlation", "link",
         "their correlation, allowing for difficulty, order and other findings",
         .kind = KIND_NUMBER},
        {"p_value", "chance", "that any of the tests would do as well by luck", KIND_NUMBER,
         .decimals = 4},
        {"text", "text", "the finding in a sentence", KIND_TEXT, .optional = true},
    };
    const FactorFindings *findings = &insights->findings;
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (const FactorFinding *finding = findings->items;
         finding < findings->items + findings->count; finding++) {
        const Association *found = &finding->association;
        const Attribute *column = found->trait.column;
        const Label cut = text_label("%g", finding->cut), name = parameter_name(finding->parameter);
        char *headline = finding_headline(insights, finding);
        TABLE_ADD(table, value_number((double)number_of(insights, finding)),
                  value_text(KINDS[finding->kind]),
                  value_text(finding->kind == FINDING_PLAYER_SKILL ? NULL : name.text),
                  value_text(column ? column->name : NULL),
                  value_text(column && !found->trait.value ? cut.text : found->trait.value),
                  value_number(finding->level_count), value_number(finding->player_count),
                  value_number(found->correlation),
                  value_number(found->p_value * (double)findings->tests), value_text(headline));
        free(headline);
    }
    return table;
}

void findings_add(Page *page, const Insights *insights)
{
    page_section(page, "findings", "Findings");
    for (size_t i = 0; i < insights->findings.count; i++) {
        const FactorFinding *finding = &insights->findings.items[i];
        char *headline = finding_headline(insights, finding),
             *detail = finding_detail(insights, finding);
        char *ids = finding_level_ids(insights, finding, NAMED_LEVELS);
        page_text(page, STYLE_PLAIN, "%zu. %s\n%s%s%s", i + 1, headline, detail,
                  *ids ? "\nLevels " : "", ids);
        free(headline);
        free(detail);
        free(ids);
    }
    page_table(page, findings_table(insights));
    char *scope = findings_scope(insights);
    page_text(page, STYLE_DIM, "%s", scope);
    free(scope);
}

/* "ice is 12, against 3.1 around it" */
static void add_cause(Buffer *text, Cause cause)
{
    const Trait trait = cause.finding->association.trait;
    if (trait.value)
        buffer_printf(text, "%s is %s%s", column_words(trait.column).text,
                      cause.own != 0 ? "" : "not ", trait.value);
    else
        buffer_printf(text, "%s is %g, against %g around it", column_words(trait.column).text,
                      cause.own,
                      fabs(cause.around) < 1 ? round(100 * cause.around) / 100
                                             : round(10 * cause.around) / 10);
}

static void add_difficulty(Buffer *text, const Insights *insights, const Surroundings *around)
{
    buffer_printf(
        text,
        "%s the levels around it: the average player needs %.1f attempts to pass, against %.1f.",
        around->harder > 0   ? "harder than"
        : around->harder < 0 ? "easier than"
                             : "about as hard as",
        around->attempts, around->around);
    for (size_t i = 0; i < around->cause_count; i++) {
        buffer_printf(text, "%s",
                      i                          ? "; "
                      : around->explained >= 0.6 ? " Most of that may be because "
                                                 : " Part of that may be because ");
        add_cause(text, around->causes[i]);
    }
    if (around->cause_count)
        buffer_printf(text, ".");
    else if (around->harder && insights->findings.tested[OF_LEVELS])
        buffer_printf(text, " Its attributes do not explain that.");
}

static void add_parting(Buffer *text, const Insights *insights, uint32_t version,
                        const Parting *parting)
{
    if (parting->group)
        buffer_printf(text, " It is %s the players of finding %zu, who need %.1f",
                      parting->more ? "hard on" : "kind to", number_of(insights, parting->group),
                      parting->attempts);
    else
        buffer_printf(text, " Skill matters %s here: weak players need %.1f, strong ones %.1f",
                      parting->more ? "more" : "less", insights->levels[version].weak,
                      insights->levels[version].strong);
    if (parting->cause.finding) {
        buffer_printf(text, " (");
        add_cause(text, parting->cause);
    }
    buffer_printf(text, "%s", parting->cause.finding ? ")." : ".");
}

char *surroundings_words(const Insights *insights, uint32_t version)
{
    const Surroundings around = surroundings_of(insights, version);
    const Sureness sureness = insights_sureness(insights, version);
    const Label players = text_counted(insights->factors->levels.observed[version], "player");
    Buffer text = {0};
    buffer_printf(&text, "Level %s ", slice_level_id(insights->slice, version));
    if (sureness == SURE_GUESS) {
        buffer_printf(&text, "has %s: too few to tell its factors from chance.", players.text);
    } else if (!around.count) {
        buffer_printf(&text, "has too few well-played levels around it to compare with.");
    } else {
        buffer_printf(&text, "is ");
        add_difficulty(&text, insights, &around);
    }
    for (size_t i = 0; i < around.parting_count; i++)
        add_parting(&text, insights, version, &around.partings[i]);
    if (sureness == SURE_ROUGH)
        buffer_printf(&text, " With %s, this is rough.", players.text);
    return buffer_release(&text);
}
