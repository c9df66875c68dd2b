/* slice_time DATA...: seconds to read the telemetry, and then to slice it. */
#include <stdio.h>

#include "data/counts/slice.h"
#include "input/input.h"

int main(int argc, char **argv)
{
    Config config;
    config_init(&config);
    for (int i = 1; i < argc; i++)
        list_add(&config.input.data, "%s", argv[i]);
    Game game = {0};
    InputReport report = {0};
    Error error;
    const double start = progress_clock();
    const bool ok = input_read(&config.input.data, &config.input, &game, &report, NULL, &error);
    const double read = progress_clock();
    Slice *slice = ok ? slice_build(&game, &FILTER_DEFAULT, NULL, &error) : NULL;
    if (slice)
        printf("%.3f %.3f\n", read - start, progress_clock() - read);
    else
        fprintf(stderr, "%s\n", error.message);
    const int status = !slice;
    slice_free(slice);
    input_report_free(&report);
    game_free(&game);
    config_free(&config);
    return status;
}
