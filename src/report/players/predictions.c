#include "report/players/predictions.h"

typedef struct {
    const TextList *players, *levels;
    const PairPrediction *answers;
    int stuck;
} Asked;

enum { PLAYER, LEVEL, ATTEMPTS, LOW, HIGH, WIN_CHANCE, STUCK, OBSERVED, NOTE };
static const Column COLUMNS[] = {
    {"player", "player", "as asked", .kind = KIND_ID},
    {"level", "level", "as asked", .kind = KIND_ID},
    {"attempts", "attempts", "expected, up to the first win, counting at most 30",
     .kind = KIND_NUMBER},
    {"low", "low", "of a 90% interval", .kind = KIND_COUNT},
    {"high", "high", "of a 90% interval", .kind = KIND_COUNT},
    {"win_chance", "win chance", "the median chance of winning an attempt", .kind = KIND_RATE},
    {"stuck", "stuck", "the chance of needing more than --stuck attempts", .kind = KIND_RATE},
    {"observed", "levels", "levels seen of the player", .kind = KIND_COUNT},
    {"note", "note", "marks a player or a level that the model has not seen", .kind = KIND_TEXT},
};

static const char *note_of(const PairPrediction *answer)
{
    static const char *const NOTES[][2] = {
        [ORIGIN_PLAYED] = {NULL, "unknown player"},
        [ORIGIN_PREVIOUS] = {"new version", "unknown player; new version"},
        [ORIGIN_NEW] = {"new level", "unknown player; new level"},
        [ORIGIN_UNWON] = {"never won", "unknown player; never won"},
    };
    if (!answer->level_known)
        return answer->observed ? "unknown level" : "unknown player; unknown level";
    return NOTES[answer->prediction.origin][answer->observed == 0];
}

static Value read_answer(const void *source, size_t row, size_t column)
{
    const Asked *asked = source;
    const PairPrediction *answer = &asked->answers[row];
    switch (column) {
    case PLAYER:
        return value_text(asked->players->items[row]);
    case LEVEL:
        return value_text(asked->levels->items[row]);
    case ATTEMPTS:
        return value_number(answer->prediction.attempts);
    case LOW:
        return value_number(prediction_interval(answer->prediction).low);
    case HIGH:
        return value_number(prediction_interval(answer->prediction).high);
    case WIN_CHANCE:
        return value_number(prediction_win_chance(answer->prediction));
    case STUCK:
        return value_number(prediction_stuck(answer->prediction, asked->stuck));
    case OBSERVED:
        return value_number(answer->observed);
    default:
        return value_text(note_of(answer));
    }
}

Table *predictions_table(const TextList *players, const TextList *levels,
                         const PairPrediction *answers, int stuck)
{
    Asked *asked = NEW(Asked, 1);
    *asked = (Asked){players, levels, answers, stuck};
    Table *table = table_over(COLUMNS, COUNT_OF(COLUMNS), players->count, read_answer, asked);
    table_own(table, asked);
    return table;
}

const char *origin_name(ParameterOrigin origin)
{
    static const char *const NAMES[] = {[ORIGIN_PLAYED] = "played",
                                        [ORIGIN_PREVIOUS] = "previous version",
                                        [ORIGIN_NEW] = "new level",
                                        [ORIGIN_UNWON] = "never won"};
    return NAMES[origin];
}
