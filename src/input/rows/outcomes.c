#include "input/rows/outcomes.h"

#include "base/text.h"
#include "data/rows/ids.h"

/* Each word may also follow "level", as the names of events do. */
static const struct {
    const char *name, *flags, *words;
} USUAL[MEANS_UNKNOWN] = {
    [MEANS_FAIL] = {"fail", "false f no n",
                    "fail failed failure lose loss lost defeat unsolved outofmoves"},
    [MEANS_WIN] = {"win", "true t yes y",
                   "win won complete completed success succeeded solved pass passed clear cleared "
                   "victory"},
    [MEANS_QUIT] = {"quit", "", "quit abandon abandoned abort aborted exit"},
    [MEANS_START] = {"start", "", "start started begin"},
};

static const char EVENT_PREFIX[] = "level";

const char *meaning_name(OutcomeMeaning meaning)
{
    return USUAL[meaning].name;
}

bool outcomes_parse(Outcomes *outcomes, const TextList *terms, Error *error)
{
    for (size_t i = 0; i < terms->count; i++) {
        const char *term = terms->items[i];
        const size_t length = strcspn(term, "=");
        const Label kind = text_label("%.*s", (int)length, term);
        OutcomeMeaning meaning = MEANS_FAIL;
        while (meaning < MEANS_START && strcmp(kind.text, USUAL[meaning].name) != 0)
            meaning++;
        if (meaning == MEANS_START || !term[length])
            return error_set(error, ERROR_USAGE,
                             "--outcome %s: expected win=VALUE, fail=VALUE or quit=VALUE", term);
        const char *value = term + length + 1;
        for (OutcomeMeaning other = MEANS_FAIL; other < MEANS_START; other++)
            for (size_t k = 0; other != meaning && k < outcomes->stated[other].count; k++)
                if (text_same(value, outcomes->stated[other].items[k]))
                    return error_set(error, ERROR_USAGE, "--outcome: '%s' is both a %s and a %s",
                                     value, USUAL[other].name, kind.text);
        list_add(&outcomes->stated[meaning], "%s", value);
    }
    return true;
}

static bool is_stated(const TextList *values, FileCell cell, size_t plain_length)
{
    for (size_t i = 0; i < values->count; i++) {
        const char *value = values->items[i];
        if (text_same(value, cell.text) ||
            (strlen(value) == plain_length && memcmp(value, cell.text, plain_length) == 0))
            return true;
    }
    return false;
}

OutcomeMeaning outcomes_meaning(const Outcomes *outcomes, FileCell cell)
{
    size_t length = cell.length;
    id_plain(cell.text, &length);
    for (OutcomeMeaning meaning = MEANS_FAIL; meaning < MEANS_START; meaning++)
        if (is_stated(&outcomes->stated[meaning], cell, length))
            return meaning;
    if (length == 1 && (cell.text[0] == '0' || cell.text[0] == '1'))
        return cell.text[0] == '1' ? MEANS_WIN : MEANS_FAIL;
    if (cell_is_null(cell))
        return MEANS_UNKNOWN;

    const Key key = key_of(cell.text);
    const size_t prefix = strlen(EVENT_PREFIX);
    const Key word = strncmp(key.text, EVENT_PREFIX, prefix) ? key : key_of(key.text + prefix);
    for (OutcomeMeaning meaning = MEANS_FAIL; meaning < MEANS_UNKNOWN; meaning++)
        if (key_place(&key, USUAL[meaning].flags) >= 0 ||
            key_place(&word, USUAL[meaning].words) >= 0)
            return meaning;
    return MEANS_UNKNOWN;
}

void outcomes_usual(OutcomeMeaning meaning, TextList *keys)
{
    list_split(keys, USUAL[meaning].flags, " ");
    const size_t first = keys->count;
    list_split(keys, USUAL[meaning].words, " ");
    for (size_t i = first, end = keys->count; i < end; i++)
        list_add(keys, "%s%s", EVENT_PREFIX, keys->items[i]);
}

void outcomes_free(Outcomes *outcomes)
{
    for (OutcomeMeaning meaning = MEANS_FAIL; meaning < MEANS_START; meaning++)
        list_free(&outcomes->stated[meaning]);
}
