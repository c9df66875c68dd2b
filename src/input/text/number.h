/* Numbers as people and spreadsheets write them: 12, 12.0, 1.5e3, 12,5 and 1 234,5. */
#ifndef INPUT_TEXT_NUMBER_H
#define INPUT_TEXT_NUMBER_H

#include "config/config.h"
#include "input/text/cell.h"

/* What a file says of a number such as 1,234 or 1.234, which can be read in two ways. */
typedef struct {
    Decimal known;     /* stated, or shown by the file's other numbers; else DECIMAL_AUTO */
    Decimal customary; /* in files with this separator */
} Notation;

typedef enum {
    NUMBER_READ,
    NUMBER_PRESUMED,  /* read as thousands by custom, which the user should be told */
    NUMBER_AMBIGUOUS, /* not read: the user must state the decimal mark */
    NUMBER_INVALID,
} NumberStatus;

/* `whole` says that the column counts things. The value is finite, but may be any number. */
NumberStatus number_parse(FileCell cell, Notation notation, bool whole, double *value);

/* The decimal mark that a cell proves; DECIMAL_AUTO if it proves none. */
Decimal number_evidence(FileCell cell);

/* Says why the number was not read, and how to settle it. */
bool number_refuse(FileCell cell, Error *error);

/* The commonest number by far, read without a call: up to nine digits. Otherwise -1. */
static inline int number_small(FileCell cell)
{
    unsigned value = 0;
    if (cell.length == 0 || cell.length > 9)
        return -1;
    for (size_t i = 0; i < cell.length; i++) {
        const unsigned digit = (unsigned char)cell.text[i] - (unsigned)'0';
        if (digit > 9)
            return -1;
        value = 10 * value + digit;
    }
    return (int)value;
}

/* The keys that say that no booster was used. */
#define NO_ITEM "false f no n none null nil na undefined notset unused notused nobooster noboosters"

/* The members that say how many were used, in a list such as [{"name": "toss", "count": 0}]. */
#define AMOUNT_KEYS "count amount quantity qty used value"

/* How many boosters a cell names: true, magnet, magnet:1|toss:0, ["magnet","toss"]. Else -1. */
int number_of_items(FileCell cell);

#endif
