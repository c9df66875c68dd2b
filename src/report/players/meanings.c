#include "report/players/meanings.h"

/* By Subject. */
static const char *const PHRASES[][2] = {
    [STANDS_UNUSED] = {"is not used: the players do not differ in it",
                       "is not used: the players do not differ in it"},
    [STANDS_UNREADABLE] = {"cannot be read: too few levels differ in their attempts",
                           "cannot be read: too few players differ in their attempts"},
    [STANDS_DIFFICULTY] = {"is how hard a level is for an average player"},
    [STANDS_ADJUSTED_DIFFICULTY] =
        {"is how hard a level is: the skill of those who played it is allowed for"},
    [STANDS_STRUGGLE] = {NULL, "is how much a player struggles on every level: lower is stronger"},
    [STANDS_SHIFT] = {NULL, "says little about skill: it shifts a player on every level alike"},
    [STANDS_LEVEL_ORDER] = {"only follows the level order: it says little about a level's design"},
    [STANDS_WORSE_LATE] = {NULL, "is a change of form: higher players do worse late in the game"},
    [STANDS_BETTER_LATE] = {NULL, "is a change of form: higher players do better late in the game"},
    [STANDS_LEVEL_REACHED] = {NULL, "only follows how far a player has got"},
    [STANDS_SKILL] = {"is how much skill matters: weak and strong players differ most where it is "
                      "high",
                      "is skill: lower players need fewer attempts, above all where skill matters"},
    [STANDS_KIND_OF_LEVEL] = {"marks levels that only some players find hard",
                              "is a weakness for one kind of level: those where it is also high"},
};

static const char *const BRIEF[][2] = {
    [STANDS_UNUSED] = {"not used", "not used"},
    [STANDS_UNREADABLE] = {"unclear", "unclear"},
    [STANDS_DIFFICULTY] = {"difficulty"},
    [STANDS_ADJUSTED_DIFFICULTY] = {"difficulty"},
    [STANDS_STRUGGLE] = {NULL, "lack of skill"},
    [STANDS_SHIFT] = {NULL, "a small shift"},
    [STANDS_LEVEL_ORDER] = {"only the order"},
    [STANDS_WORSE_LATE] = {NULL, "does worse later"},
    [STANDS_BETTER_LATE] = {NULL, "does better later"},
    [STANDS_LEVEL_REACHED] = {NULL, "only how far they got"},
    [STANDS_SKILL] = {"how much skill matters", "lack of skill"},
    [STANDS_KIND_OF_LEVEL] = {"hard for some players", "weak on some levels"},
};

/* The finding that names what a factor's levels have in common, or NULL. */
static const FactorFinding *naming(const Insights *insights, int parameter)
{
    const FactorFinding *group = findings_group(&insights->findings, parameter);
    return group && group->association.trait.column ? group : NULL;
}

static bool may_be_chance(const Meaning *meaning)
{
    return meaning->stands_for > STANDS_UNREADABLE && meaning->benefit == BENEFIT_NONE;
}

char *meaning_sentence(const Insights *insights, Subject subject, int parameter)
{
    const Meaning *meaning = &insights->meanings[subject][parameter];
    const FactorFinding *finding = naming(insights, parameter);
    const Label name = parameter_name(parameter);
    if (!finding)
        return text_format("%s %s%s.", name.text, PHRASES[meaning->stands_for][subject],
                           may_be_chance(meaning) ? "; it does not clearly improve predictions"
                                                  : "");
    char *trait = finding_trait_words(finding);
    char *sentence = text_format(subject == OF_LEVELS
                                     ? "%s is %s on levels %s, which only some players find hard."
                                     : "%s is %s in the players who struggle on levels %s.",
                                 name.text, finding->way > 0 ? "high" : "low", trait);
    free(trait);
    return sentence;
}

char *meaning_brief(const Insights *insights, Subject subject, int parameter)
{
    const Meaning *meaning = &insights->meanings[subject][parameter];
    const FactorFinding *finding = naming(insights, parameter);
    const Label name = parameter_name(parameter);
    if (!finding)
        return text_format("%s: %s", name.text,
                           may_be_chance(meaning) ? "may be chance"
                                                  : BRIEF[meaning->stands_for][subject]);
    const Trait trait = finding->association.trait;
    const char *const lead[][2] = {{"lack of ", ""}, {"strong on ", "weak on "}};
    return text_format("%s: %s%s", name.text, lead[subject][finding->way > 0],
                       trait.value ? trait.value : trait.column->name);
}
