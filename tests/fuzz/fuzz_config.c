/* Any bytes as the config file, on through the parsers of its terms. */
#include "fuzz/fuzz.h"

#include "config/file.h"
#include "data/counts/filter.h"
#include "input/rows/layout.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Label path = fuzz_file(data, size);
    Config config;
    config_init(&config);
    ReadingRules rules = {0};
    Filter filter;
    Error error = {0};
    if (!config_load(&config, path.text, &error) || !filter_from_config(&filter, &config, &error) ||
        !rules_parse(&rules, &config.input, FILE_TELEMETRY, &error)) {
        fuzz_check_refusal(&error);
        REQUIRE(error.kind == ERROR_USAGE);
    }
    rules_free(&rules);
    config_free(&config);
    unlink(path.text);
    return 0;
}
