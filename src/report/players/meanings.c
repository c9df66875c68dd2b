#include "report/players/meanings.h"

#include <stdio.h>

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

Label parameter_name(int parameter)
{
    return parameter ? text_label("v%d", parameter) : text_label("w");
}

MeaningSentence meaning_sentence(const Insights *insights, Subject subject, int parameter)
{
    const Meaning *meaning = &insights->meanings[subject][parameter];
    Buffer text = {0};
    buffer_printf(&text, "%s %s", parameter_name(parameter).text,
                  PHRASES[meaning->stands_for][subject]);
    if (meaning->stands_for > STANDS_UNREADABLE) {
        buffer_printf(&text, "%s (rank correlation %s with attempts",
                      meaning->benefit == BENEFIT_NONE ? "; it does not clearly improve predictions"
                                                       : "",
                      text_fixed(meaning->with_attempts, 2).text);
        if (!isnan(meaning->with_order))
            buffer_printf(&text, ", %s with %s", text_fixed(meaning->with_order, 2).text,
                          subject == OF_LEVELS ? "level order" : "level reached");
        buffer_printf(&text, ")");
    }
    MeaningSentence sentence;
    snprintf(sentence.text, sizeof sentence.text, "%s.", buffer_text(&text));
    buffer_free(&text);
    return sentence;
}
