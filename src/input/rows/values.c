#include "input/rows/values.h"

#include <math.h>

#include "data/rows/ids.h"
#include "input/rows/outcomes.h"
#include "input/text/bounds.h"

const RoleRange ROLE_RANGES[ROLE_NONE] = {
    [ROLE_COUNT] = {offsetof(Row, count), MAX_COUNT, 0},
    [ROLE_ATTEMPTS] = {offsetof(Row, count), MAX_COUNT, 0},
    [ROLE_WINS] = {offsetof(Row, wins), MAX_COUNT, 0},
    [ROLE_FAILS] = {offsetof(ReadRow, fails), MAX_COUNT, 0},
    [ROLE_QUITS] = {offsetof(ReadRow, quits), MAX_COUNT, 0},
    [ROLE_MOVES_USED] = {offsetof(Row, moves_used), MAX_MOVES, 0},
    [ROLE_MOVES_LEFT] = {offsetof(Row, moves_left), MAX_MOVES, 0},
    [ROLE_MOVES_LEFT_SHARE] = {offsetof(Row, left_share), 1, 1000000},
    [ROLE_MOVE_LIMIT] = {offsetof(Row, move_limit), MAX_MOVES, 0},
    [ROLE_BOOSTERS] = {offsetof(Row, boosters), MAX_MOVES, 0},
    [ROLE_PRE_BOOSTERS] = {offsetof(Row, pre_boosters), MAX_MOVES, 0},
    [ROLE_IN_GAME_BOOSTERS] = {offsetof(Row, in_game_boosters), MAX_MOVES, 0},
    [ROLE_EXTRA_MOVES] = {offsetof(Row, extra_moves), MAX_MOVES, 0},
    [ROLE_ATTEMPT] = {offsetof(Row, attempt), MAX_COUNT, 0},
    [ROLE_REPLAY] = {offsetof(Row, replay), 1, 0},
    [ROLE_GOAL_LEFT] = {offsetof(Row, goal_left), MAX_GOAL_LEFT, 1000},
    [ROLE_SECONDS] = {offsetof(Row, seconds), MAX_SECONDS, 1},
    [ROLE_TIME_LIMIT] = {offsetof(Row, time_limit), MAX_MOVES, 1},
};

static double read_percent(FileCell cell)
{
    Label digits = text_label("%.*s", (int)strcspn(cell.text, " %"), cell.text);
    for (char *comma; (comma = strchr(digits.text, ','));)
        *comma = '.';
    double percent;
    return text_to_number(digits.text, &percent) ? percent / 100 : NAN;
}

double value_of_words(Role role, FileCell cell)
{
    if (role == ROLE_MOVES_LEFT_SHARE && value_is_percent(cell))
        return read_percent(cell);
    if (role_is_boosters(role)) {
        const int count = number_of_items(cell);
        return count < 0 ? NAN : (double)count;
    }
    if (role != ROLE_EXTRA_MOVES && role != ROLE_REPLAY && role != ROLE_WINS && role != ROLE_FAILS)
        return NAN;
    const OutcomeMeaning meaning = outcomes_meaning(&(Outcomes){0}, cell);
    if (role == ROLE_WINS && meaning < MEANS_START)
        return meaning == MEANS_WIN;
    const Key key = key_of(cell.text);
    if (key_place(&key, "true t yes y") >= 0)
        return 1;
    return key_place(&key, "false f no n") >= 0 ? 0 : NAN;
}

bool value_is_percent(FileCell cell)
{
    return cell.length && cell.text[cell.length - 1] == '%';
}

bool value_check_id(FileCell id, Error *error)
{
    if (id.length > MAX_ID_BYTES)
        return error_set(error, ERROR_DATA, "an id is longer than %d bytes", MAX_ID_BYTES);
    return cell_is_utf8(id) ||
           error_set(error, ERROR_DATA,
                     "'%.60s' is not UTF-8: name the file's character set, as in --encoding CP1252",
                     id.text);
}

/* A spreadsheet takes a level for a number, and may write it as 1,051 or 1.051E+03. */
FileCell value_spell_id(Role role, FileCell cell, Notation notation, Label *room)
{
    if (role == ROLE_LEVEL && number_small(cell) >= 0)
        return cell;
    FileCell id = cell;
    id.text = (role == ROLE_LEVEL ? id_of_level : id_plain)(cell.text, &id.length);
    if (role != ROLE_LEVEL || id.length < cell.length || !strpbrk(cell.text, ",.+ "))
        return id;
    double value;
    const NumberStatus status = number_parse(cell, notation, true, &value);
    if (status > NUMBER_PRESUMED || value != floor(value) || value < 0 || value > MAX_COUNT)
        return id;
    *room = text_label("%d", (int)value);
    return cell_of(room->text);
}
