/* Dashboards dress their names up: "# of Attempts", "Total Players", "Win Rate (%)". So a name is
 * stripped to its stem, and what was stripped tells a share from a count. */
#include "input/rows/summary_names.h"

#include "base/memory.h"
#include "base/stats.h"
#include "base/text.h"

typedef enum { FORM_COUNT, FORM_SHARE, FORM_EITHER } Form;

#define WIN_STEMS "wins completes completions clears successes success victories passes "

/* Of two columns, a count wins over a share, and then the earlier stem. */
static const struct {
    Role role;
    Form form;
    const char *stems;
} MEASURES[] = {
    /* clang-format off */
    {ROLE_ATTEMPTS, FORM_COUNT, "attempts tries starts plays games gamesplayed started played"},
    {ROLE_WINS, FORM_COUNT, WIN_STEMS "completed won solved cleared"},
    {ROLE_RATE, FORM_SHARE, WIN_STEMS "pass completed won"},
    {ROLE_FAILS, FORM_EITHER, "fails failures losses loss loses defeats failed failedattempts"},
    {ROLE_QUITS, FORM_EITHER, "quits abandons abandoned aborts"},
    {ROLE_PLAYERS, FORM_COUNT,
     "players users reached playersreached usersreached playersstarted usersstarted starters "
     "startedplayers startedusers activeplayers activeusers"},
    {ROLE_PASSED, FORM_EITHER,
     "passed playerspassed userspassed passedplayers passedusers playerscompleted userscompleted "
     "completedplayers completedusers playerswon userswon completers winners"},
    {ROLE_RETAINED, FORM_EITHER,
     "retained playersretained usersretained retainedplayers retainedusers retainedtonextlevel "
     "retainednextlevel retainedtonext retainednext playersretainedtonextlevel nextlevelplayers "
     "usersretainedtonextlevel playersnextlevel continued retention retentiontonextlevel "
     "nextlevelretention"},
    {ROLE_LEFT, FORM_EITHER,
     "left playersleft usersleft leavers churned playerschurned userschurned churnedplayers "
     "churnedusers playerslost userslost dropped churn dropoffs dropouts"},
    {ROLE_PURCHASES, FORM_EITHER,
     "purchases iaps inapppurchases iappurchases purchasesmade extramovespurchases continues "
     "transactions"},
    {ROLE_BOOSTERS, FORM_EITHER,
     "boosters boostersused boosteruses boosterusage powerups powerupsused"},
    {ROLE_ATTEMPTS_PER_WIN, FORM_COUNT,
     "attemptsperwin attemptspersuccess attemptspercompletion aps avgattemptsperwin"},
    {ROLE_ATTEMPTS_PER_PLAYER, FORM_COUNT,
     "attemptsperplayer attemptsperuser avgattempts averageattempts meanattempts attemptsavg "
     "avgattemptsperplayer avgattemptsperuser"},
    /* clang-format on */
};

bool role_is_measure(Role role)
{
    for (size_t i = 0; i < COUNT_OF(MEASURES); i++)
        if (MEASURES[i].role == role)
            return true;
    return false;
}

/* Takes one of the words, parted by spaces, off either end of the key. */
static bool strip(Key *key, const char *words)
{
    const size_t length = strlen(key->text);
    for (size_t span; (span = strcspn(words, " ")); words += span + (words[span] == ' ')) {
        if (span >= length)
            continue;
        const bool at_start = strncmp(key->text, words, span) == 0;
        if (!at_start && strncmp(key->text + length - span, words, span) != 0)
            continue;
        memmove(key->text, key->text + (at_start ? span : 0), length - span);
        key->text[length - span] = '\0';
        return true;
    }
    return false;
}

Stem stem_of(const char *column)
{
    Stem stem = {.key = key_of(strncmp(column, "n_", 2) == 0 ? column + 2 : column)};
    for (bool stripped = true; stripped;) {
        const bool percent = strip(&stem.key, "% percentage percent pct");
        const bool share = strip(&stem.key, "rate ratio share");
        stem.percent |= percent;
        stem.share |= percent || share;
        stripped = percent || share || strip(&stem.key, "total sum number num count cnt unique of");
    }
    const size_t prefix = strlen("level");
    if (strncmp(stem.key.text, "level", prefix) == 0)
        memmove(stem.key.text, stem.key.text + prefix, sizeof stem.key.text - prefix);
    stem.share |= strstr(stem.key.text, "retention") != NULL;
    return stem;
}

/* The lower the better; -1 if the column is not this measure. */
static int rank_of(size_t measure, const char *column)
{
    enum { SHARE_RANK = 100 };
    const Stem stem = stem_of(column);
    const Key plural = key_of(text_label("%ss", stem.key.text).text);
    const int place = MAX(key_place(&stem.key, MEASURES[measure].stems),
                          key_place(&plural, MEASURES[measure].stems));
    if (place < 0 || MEASURES[measure].form == (stem.share ? FORM_COUNT : FORM_SHARE))
        return -1;
    return place + SHARE_RANK * stem.share;
}

static bool find_measure(size_t measure, const TextList *columns, int roles[ROLE_NONE],
                         Error *error)
{
    const Role role = MEASURES[measure].role;
    int best = NO_COLUMN, rival = NO_COLUMN, best_rank = 0;
    for (int column = 0; column < (int)columns->count; column++) {
        const int rank = rank_of(measure, columns->items[column]);
        if (rank < 0 || role_in(roles, column) != ROLE_NONE)
            continue;
        rival = best == NO_COLUMN || rank < best_rank ? NO_COLUMN
                : rank == best_rank                   ? column
                                                      : rival;
        if (best == NO_COLUMN || rank < best_rank) {
            best = column;
            best_rank = rank;
        }
    }
    roles[role] = best;
    return rival == NO_COLUMN ||
           columns_refuse_rivals(role, columns->items[best], columns->items[rival], error);
}

void measure_find(Role role, const TextList *columns, int roles[ROLE_NONE])
{
    for (size_t i = 0; i < COUNT_OF(MEASURES); i++)
        if (MEASURES[i].role == role && !find_measure(i, columns, roles, &(Error){0}))
            roles[role] = NO_COLUMN;
}

bool measures_find(const Mapping *mapping, const TextList *columns, int roles[ROLE_NONE],
                   Error *error)
{
    bool ok = true;
    for (Role role = 0; role < ROLE_NONE; role++)
        if (role_is_measure(role) && mapping->stated[role])
            roles[role] = columns_find(columns, mapping->stated[role]);
    for (size_t i = 0; i < COUNT_OF(MEASURES); i++) {
        const char *stated = mapping->stated[MEASURES[i].role];
        if (roles[MEASURES[i].role] == NO_COLUMN && (!stated || *stated))
            ok &= find_measure(i, columns, roles, error);
    }
    return ok;
}
