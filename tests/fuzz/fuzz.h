/* A fuzz target is one file that defines libFuzzer's entry point. Link it with driver.c under any
 * compiler, or build it with clang -fsanitize=fuzzer. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

/* The bytes as a file in the current folder, which the caller unlinks. */
static inline Label fuzz_file(const uint8_t *data, size_t size)
{
    Label path = text_label("fuzz-input-XXXXXX");
    const int file = mkstemp(path.text);
    REQUIRE(file >= 0 && write(file, data, size) == (ssize_t)size);
    close(file);
    return path;
}

/* A refusal says something, and nothing that a terminal would obey. */
static inline void fuzz_check_refusal(const Error *error)
{
    REQUIRE(error->kind != ERROR_NONE && error->message[0]);
    for (const char *at = error->message; *at;) {
        const uint32_t code = text_next(&at);
        REQUIRE(code == '\n' || !text_is_control(code));
    }
}

#endif
