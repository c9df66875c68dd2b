/* Runs a fuzz target on seeded mutations of some files: TARGET RUNS SEED FILE...
 * The input that fails is left in ./last-input; with RUNS 0 the files are only replayed. */
#include "fuzz/fuzz.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/stats.h"

enum { MOST_EDITS = 6, LONGEST_SPAN = 40 };

/* What means something to the readers. */
static const char *const TOKENS[] = {
    ",",     ";",   "\t",    "|",     "\"",  "\"\"",         "\n",         "\r",
    "\r\n",  "{",   "}",     "[",     "]",   ": ",           "- ",         "&a ",
    "\\N",   "NaN", "null",  "-1",    "0",   "1e308",        "1,234",      "1.234",
    "10000", "\\",  "\033[", "\xff",  "#",   "\xef\xbb\xbf", "2147483647", "18446744073709551616",
    "level", "win", "count", "moves", "0.5", "attempts",     "01/02/2026", "9999-12-31",
};

static Buffer read_file(const char *path)
{
    Buffer bytes = {0};
    FILE *stream = fopen(path, "rb");
    REQUIRE(stream);
    char block[4096];
    for (size_t count = sizeof block; count == sizeof block; buffer_add(&bytes, block, count))
        count = fread(block, 1, sizeof block, stream);
    fclose(stream);
    return bytes;
}

/* Replaces a span, often an empty one, with a token, a byte, part of a seed, or nothing. */
static Buffer edit(const Buffer *input, const Buffer *donor, Random *random)
{
    const size_t start = random_below(random, input->length + 1);
    const size_t span = random_below(random, 2) * random_below(random, LONGEST_SPAN / 4);
    const size_t end = random_below(random, 50) ? MIN(start + span, input->length) : input->length;
    const char *token = TOKENS[random_below(random, COUNT_OF(TOKENS))];
    const char byte = (char)random_below(random, 256);
    const size_t from = random_below(random, donor->length + 1);
    const size_t borrowed = random_below(random, LONGEST_SPAN);

    Buffer edited = {0};
    buffer_add(&edited, input->bytes, start);
    const uint32_t kind = random_below(random, 8);
    if (kind < 3)
        buffer_add(&edited, token, strlen(token));
    else if (kind < 6)
        buffer_add(&edited, donor->bytes + from, MIN(borrowed, donor->length - from));
    else if (kind < 7)
        buffer_add(&edited, &byte, 1);
    buffer_add(&edited, input->bytes + end, input->length - end);
    return edited;
}

static void try_input(const Buffer *input)
{
    FILE *record = fopen("last-input", "wb");
    REQUIRE(record && fwrite(input->bytes, 1, input->length, record) == input->length);
    fclose(record);
    uint8_t *exact = COPY(uint8_t, input->bytes, input->length); /* for ASan to see overreads */
    LLVMFuzzerTestOneInput(exact, input->length);
    free(exact);
}

static void try_mutation(const Buffer *seeds, uint32_t count, Random random)
{
    const Buffer *seed = &seeds[random_below(&random, count)];
    Buffer input = edit(seed, seed, &random);
    for (uint32_t left = random_below(&random, MOST_EDITS); left > 0; left--) {
        const Buffer next = edit(&input, &seeds[random_below(&random, count)], &random);
        buffer_free(&input);
        input = next;
    }
    try_input(&input);
    buffer_free(&input);
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        fprintf(stderr, "usage: %s RUNS SEED FILE...\n", argv[0]);
        return 2;
    }
    const uint64_t runs = strtoull(argv[1], NULL, 10), seed = strtoull(argv[2], NULL, 10);
    const uint32_t count = argc - 3;
    Buffer *seeds = NEW(Buffer, count);
    for (uint32_t i = 0; i < count; i++) {
        seeds[i] = read_file(argv[3 + i]);
        try_input(&seeds[i]);
    }
    for (uint64_t run = 0; run < runs; run++)
        try_mutation(seeds, count, random_stream(seed, 0, run));
    for (uint32_t i = 0; i < count; i++)
        buffer_free(&seeds[i]);
    free(seeds);
    return unlink("last-input");
}
