#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/access.h"
#include "base/lock.h"
#include "base/text.h"

/* The length of the path's folder, with its slash. */
static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* Not realpath, which fails on a link to a file that is yet to be made. */
char *output_target(const char *path)
{
    enum { MOST_LINKS = 40 }; /* as Linux follows */
    char *target = text_copy(path), link[PATH_MAX];
    ssize_t length;
    for (int i = 0; i < MOST_LINKS && (length = readlink(target, link, sizeof link)) > 0; i++) {
        const int folder = *link == '/' ? 0 : folder_length(target);
        char *next = text_format("%.*s%.*s", folder, target, (int)length, link);
        free(target);
        target = next;
    }
    return target;
}

static bool create_staged(Output *output, double seconds, Progress *progress, Error *error)
{
    Lock lock;
    while (lock_take(&lock, output->staged, seconds, progress, error)) {
        if (lock.created && (output->stream = fdopen(lock.descriptor, "w")))
            return true;
        const bool swept =
            (unlink(output->staged) == 0 && !lock.created) || error_system(error, output->staged);
        lock_release(&lock);
        if (!swept)
            break;
    }
    if (error->kind == ERROR_CANCELLED)
        return false;
    return errno == ENOENT ? error_system(error, output->name)
                           : error_prefix(error, "%s cannot be written", output->name);
}

static bool inherit(Output *output, bool must_rename, Error *error)
{
    struct stat old;
    if (stat(output->target, &old) != 0)
        return errno == ENOENT || error_system(error, output->name);
    if (!S_ISREG(old.st_mode))
        return error_set(error, ERROR_DATA, "%s: not a regular file", output->name);
    output->replaces = old.st_size > 0;
    const int staged = fileno(output->stream);
    if (access(output->target, W_OK) != 0 || !access_copy(staged, output->target, &old))
        return error_system(error, output->name);
    output->in_place = !must_rename && (old.st_nlink > 1 || !access_same_owners(staged, &old));
    return output->in_place || access_admit_owners(staged, &old) ||
           error_set(error, ERROR_DATA,
                     "%s: saving it would lock out its group, which you are not in", output->name);
}

static bool stage(Output *output, const char *path, bool project, Progress *progress, Error *error)
{
    *output = (Output){.name = text_copy(path), .target = output_target(path)};
    const int folder = folder_length(output->target);
    output->staged = text_format("%.*s.%s.new", folder, output->target, output->target + folder);
    if (create_staged(output, project ? LOCK_PATIENTLY : LOCK_BRIEFLY, progress, error) &&
        inherit(output, project, error))
        return true;
    output_abandon(output);
    return false;
}

bool output_open(Output *output, const char *path, Error *error)
{
    struct stat old;
    if (stat(path, &old) != 0 || S_ISREG(old.st_mode))
        return stage(output, path, false, NULL, error);
    *output = (Output){.stream = fopen(path, "we")};
    if (!output->stream)
        return error_system(error, path);
    output->name = text_copy(path);
    return true;
}

bool output_take_turn(Output *output, const char *path, Progress *progress, Error *error)
{
    return stage(output, path, true, progress, error);
}

/* Makes a rename survive a power cut. Where a file system cannot, the old state is still whole. */
static void sync_folder(const char *path)
{
    char *folder = text_format("%.*s.", folder_length(path), path);
    const int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    free(folder);
}

/* The room is taken first, so that a full disk leaves the old bytes. */
static bool copy_over(int staged, const char *path)
{
    const int target = open(path, O_RDWR | O_CLOEXEC);
    if (target < 0)
        return false;
    const off_t size = lseek(staged, 0, SEEK_END);
    bool ok = size == 0 || (errno = posix_fallocate(target, 0, size)) == 0;
    for (off_t copied = 0; ok && copied < size;)
        ok = sendfile(target, staged, &copied, size - copied) > 0;
    ok = ok && ftruncate(target, size) == 0 && fsync(target) == 0;
    const int cause = errno;
    close(target);
    errno = cause;
    return ok;
}

static bool replace(Output *output)
{
    if (fsync(fileno(output->stream)) != 0)
        return false;
    if (output->in_place)
        return copy_over(fileno(output->stream), output->target);
    if (rename(output->staged, output->target) != 0)
        return false;
    sync_folder(output->target);
    free(output->staged); /* the name is now the next writer's */
    output->staged = NULL;
    return true;
}

bool output_commit(Output *output, Error *error)
{
    const bool ok = (fflush(output->stream) == 0 && !ferror(output->stream) &&
                     (!output->staged || replace(output))) ||
                    error_system(error, output->name);
    output_abandon(output);
    return ok;
}

void output_abandon(Output *output)
{
    if (output->stream) {
        if (output->staged)
            unlink(output->staged);
        fclose(output->stream);
    }
    free(output->name);
    free(output->target);
    free(output->staged);
    *output = (Output){0};
}
