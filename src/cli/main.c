#include <gsl/gsl_errno.h>
#include <langinfo.h>
#include <locale.h>
#include <omp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/arguments.h"
#include "cli/complete.h"
#include "cli/unused.h"
#include "cli/usage.h"
#include "cli/wait.h"
#include "config/blame.h"

/* How long quitting waits for cancelled work. */
enum { STOP_MS = 300 };

static void fit_to_terminal(Config *config)
{
    OutputConfig *output = &config->output;
    const char *terminal = getenv("TERM");
    terminal = terminal ? terminal : "";
    struct winsize size;
    output->ascii |= strcmp(nl_langinfo(CODESET), "UTF-8") != 0;
    output->blocks |= strncmp(terminal, "linux", strlen("linux")) == 0;
    if (isatty(STDOUT_FILENO) && strstr(terminal, "256color"))
        output->looks = &config->screen;
    if (!output->width && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0)
        output->width = size.ws_col;
}

static bool run_command(const Command *command, Config *config, Engine **engine, Error *error)
{
    TextList warnings = {0};
    unused_warn(command, config, &warnings);
    cli_warn(&warnings);
    list_free(&warnings);
    if (command->adjust)
        command->adjust(config);
    return (*engine = engine_new(config, error)) && command->run(*engine, config, error);
}

static bool run(int count, char *const *arguments, Config *config, Engine **engine, Error *error)
{
    if (count > 1 && strcmp(arguments[1], "--complete") == 0) {
        complete_write(count - 2, arguments + 2, stdout);
        return true;
    }
    Invocation invocation;
    if (!arguments_parse(count, arguments, &invocation, config, error))
        return false;
    fit_to_terminal(config);
    if (config->model.threads)
        omp_set_num_threads(config->model.threads);

    if (invocation.help)
        usage_write(invocation.command, invocation.help_all, stdout);
    else if (invocation.version)
        puts("levelscope " PACKAGE_VERSION);
    else if (!run_command(invocation.command, config, engine, error))
        return config_blame(config, error);
    return (fflush(stdout) == 0 && !ferror(stdout)) || error_system(error, "standard output");
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    gsl_set_error_handler_off();
    signal(SIGPIPE, SIG_DFL); /* a closed pipe ends a command quietly, whoever started it */
    signal(SIGXFSZ, SIG_IGN); /* a file too large is a failed write */

    Config config;
    Engine *engine = NULL;
    Error error = {0};
    int status = 0;
    config_init(&config);
    if (!run(argc, argv, &config, &engine, &error)) {
        fprintf(stderr, "levelscope: %s\n", error.message);
        status = error.kind == ERROR_USAGE ? 2 : 1;
    }
    if (engine && !engine_stop(engine, STOP_MS))
        _Exit(status);
    engine_free(engine);
    config_free(&config);
    return status;
}
