/* One field of a record. */
#ifndef INPUT_TEXT_CELL_H
#define INPUT_TEXT_CELL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Trimmed of spaces and followed by a NUL. It is valid until the next record is read. */
typedef struct {
    const char *text;
    size_t length;
} FileCell;

static inline FileCell cell_of(const char *text)
{
    return (FileCell){text, strlen(text)};
}

/* The spellings of a missing value other than the empty cell, ending with NULL. */
extern const char *const NULL_SPELLINGS[];

bool cell_spells_null(FileCell cell);

/* Inline, so that ordinary cells are told by their first byte. */
static inline bool cell_is_null(FileCell cell)
{
    const char first = cell.text[0];
    const bool suspect = first == 'N' || first == 'n' || first == '\\' || first == '#' ||
                         first == '<' || first == '(' || first == '-';
    return !first || (suspect && cell_spells_null(cell));
}

/* What programs log for want of an id, such as the advertising id of a player who opted out. Taken
 * for an id, it would make one player of many. The list ends with NULL. */
extern const char *const NOBODY_SPELLINGS[];

bool cell_spells_nobody(FileCell cell);

static inline bool cell_is_nobody(FileCell cell)
{
    const char first = cell.text[0];
    const bool suspect = first == 'N' || first == 'n' || first == 'U' || first == '(' ||
                         (first == 'u' && cell.text[1] == 'n') ||
                         (first == '0' && cell.text[1] == '0');
    return suspect && cell_spells_nobody(cell);
}

/* What a spreadsheet shows where a formula fails, in any language: #REF!, #WERT!, Err:502. */
bool cell_spells_error(FileCell cell);

static inline bool cell_is_error(FileCell cell)
{
    return (cell.text[0] == '#' || cell.text[0] == 'E') && cell_spells_error(cell);
}

bool cell_is_utf8(FileCell cell);

/* A run of code points that stand for a run of ASCII: full-width forms, other scripts' digits. */
typedef struct {
    uint32_t first;
    char ascii;
    int count; /* 0 ends the table */
    int step;  /* 0 if they all stand for the one character */
} WideForms;

extern const WideForms WIDE_FORMS[];

/* A quick test of a whole text, which is false only if no cell in it has such forms. */
bool cell_may_be_wide(const char *text, size_t length);

/* The cell in ASCII, written to `room`, if it has nothing but ASCII and such forms. Any other text
 * stays as it is. */
FileCell cell_narrow(FileCell cell, char *room);

/* A name without its case, spacing or punctuation: "User ID" and "user_id" are both "userid". */
typedef struct {
    char text[128];
} Key;

Key key_of(const char *name);

/* The key's place among words parted by spaces, from 0; or -1. */
int key_place(const Key *key, const char *words);

#endif
