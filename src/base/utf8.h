/* The characters of UTF-8 text, and which of them a terminal may be shown. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include <stdbool.h>
#include <stdint.h>

enum { TEXT_INVALID = 0xfffd };

/* The next code point, advancing past it; TEXT_INVALID for one malformed byte. */
uint32_t text_next(const char **text);

/* Writes a code point without a NUL, and returns how many bytes it took. */
int text_encode(uint32_t code, char out[4]);

/* Control characters, including C1 and the marks that reorder text. */
bool text_is_control(uint32_t code);

/* Overwrites control characters and malformed bytes with '?'. */
void text_clean(char *text);

#endif
