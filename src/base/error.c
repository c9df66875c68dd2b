#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"

/* Messages quote users' files, so each line is cleaned for the terminal. */
static void clean_lines(char *message)
{
    for (char *end; (end = strchr(message, '\n')); message = end + 1) {
        *end = '\0';
        text_clean(message);
        *end = '\n';
    }
    text_clean(message);
}

void error_format(Error *error, ErrorKind kind, const char *format, ...)
{
    Error made = {.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    clean_lines(made.message);
    *error = made;
}

void error_add_context(Error *error, const char *format, ...)
{
    char context[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    error_format(error, error->kind, "%s: %s", context, error->message);
}

void error_from_errno(Error *error, const char *what)
{
    error_format(error, ERROR_DATA, "%s: %s", what, strerror(errno));
}
