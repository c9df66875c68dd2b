#include "input/rows/summary_cell.h"

#include <math.h>

FileCell measure_digits(FileCell cell, Label *room)
{
    const char *sign = strchr(cell.text, '%');
    if (!sign || cell.length >= sizeof room->text || (sign != cell.text && sign[1]))
        return cell;
    size_t length = cell.length - 1;
    const char *digits = cell.text + (sign == cell.text); /* Turkish writes %7 */
    while (length && (digits[length - 1] == ' ' || (unsigned char)digits[length - 1] >= 0x80))
        length--;
    *room = text_label("%.*s", (int)length, digits);
    return cell_of(room->text);
}

double measure_number(FileCell cell, Notation notation, bool count)
{
    Label room;
    double value;
    const NumberStatus status = number_parse(measure_digits(cell, &room), notation, count, &value);
    return status < NUMBER_AMBIGUOUS ? value : NAN;
}
