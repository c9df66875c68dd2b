/* Errors travel up as values. A function that can fail returns false or NULL and fills in the
 * caller's Error; only src/cli and src/tui show it. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdbool.h>

#define MUST_CHECK __attribute__((warn_unused_result))
#define PRINTF_LIKE(format_at, first) __attribute__((format(printf, format_at, first)))

typedef enum {
    ERROR_NONE,
    ERROR_DATA,  /* bad input, or a failed read or write: exit status 1 */
    ERROR_USAGE, /* bad flags or config: exit status 2 */
    ERROR_CANCELLED,
} ErrorKind;

typedef struct {
    ErrorKind kind;
    char message[2048]; /* safe to print: no control characters but newlines */
} Error;

void error_format(Error *error, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3, 4);

/* Fills in the error and is false, so that a caller can `return error_set(...)`. */
#define error_set(...) (error_format(__VA_ARGS__), error_false())

/* Puts "CONTEXT: " before the message, and is false. */
#define error_prefix(...) (error_add_context(__VA_ARGS__), error_false())
void error_add_context(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Says "WHAT: " and errno's text, and is false. */
#define error_system(error, what) (error_from_errno(error, what), error_false())
void error_from_errno(Error *error, const char *what);

/* Inline, so that compilers and analysers can see that a failure is false. */
static inline bool error_false(void)
{
    return false;
}

#endif
