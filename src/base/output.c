#include "base/output.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/progress.h"
#include "base/text.h"

bool output_open(Output *output, const char *path, Error *error)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    char *target = realpath(path, NULL); /* a link stays a link */
    *output = (Output){.path = target ? target : text_copy(path)};
    if (exists && !S_ISREG(old.st_mode)) {
        output->stream = fopen(path, "w");
    } else if (!exists || access(path, W_OK) == 0) {
        output->temporary =
            text_format("%s.%ld-%.0f.tmp", output->path, (long)getpid(), progress_clock() * 1e6);
        output->stream = fopen(output->temporary, "wx");
    }
    if (output->stream && exists && output->temporary)
        fchmod(fileno(output->stream), old.st_mode & 0777);
    if (output->stream)
        return true;
    error_from_errno(error, path);
    output_abandon(output);
    return false;
}

bool output_commit(Output *output, Error *error)
{
    FILE *stream = output->stream;
    bool ok = fflush(stream) == 0 && !ferror(stream);
    if (ok && output->temporary)
        ok = fsync(fileno(stream)) == 0 && rename(output->temporary, output->path) == 0;
    if (!ok)
        error_from_errno(error, output->path);
    output_abandon(output);
    return ok;
}

void output_abandon(Output *output)
{
    if (output->stream) {
        fclose(output->stream);
        if (output->temporary)
            unlink(output->temporary);
    }
    free(output->path);
    free(output->temporary);
    *output = (Output){0};
}
