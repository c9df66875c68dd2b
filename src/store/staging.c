#include "store/staging.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

enum { RETRY_MILLISECONDS = 50 };

/* The length of the path's folder, with its slash. */
static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

static bool is_named(int descriptor, const char *path)
{
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && lstat(path, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/* One try at the lock. Only whoever holds a staged file's lock may unlink or rename it, so the
 * holder must check that the name still leads to it. False, with errno, if no later try will do. */
static bool try_lock(Staging *staging)
{
    int descriptor = open(staging->path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    const bool created = descriptor >= 0;
    if (!created && errno != EEXIST)
        return false;
    /* NFS locks only what is open for writing; another user's leftover may only be readable. */
    if (!created && (descriptor = open(staging->path, O_RDWR | O_NOFOLLOW | O_CLOEXEC)) < 0)
        descriptor = open(staging->path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0)
        return errno == ENOENT;
    const bool locked = flock(descriptor, LOCK_EX | LOCK_NB) == 0;
    bool ok = locked || errno == EWOULDBLOCK;
    if (locked && is_named(descriptor, staging->path)) {
        if (created) {
            staging->descriptor = descriptor;
            return true;
        }
        ok = unlink(staging->path) == 0;
    }
    const int cause = errno;
    close(descriptor);
    errno = cause;
    return ok;
}

/* Only root may give a file away, and only a member may give it to a group. */
static bool copy_access(int descriptor, const struct stat *old)
{
    const bool owned = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                       fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    return (owned || errno == EPERM || errno == EINVAL) &&
           fchmod(descriptor, old->st_mode & 0777) == 0;
}

static bool wait_for_turn(Staging *staging, Progress *progress, Error *error)
{
    while (try_lock(staging)) {
        if (staging->descriptor >= 0)
            return true;
        progress_begin(progress, "Waiting for another import or training", 0);
        poll(NULL, 0, RETRY_MILLISECONDS);
        if (!progress_check(progress, error))
            return false;
    }
    return error_set(error, ERROR_DATA, "%s: cannot write %s: %s", staging->name, staging->path,
                     strerror(errno));
}

bool staging_begin(Staging *staging, const char *target, Progress *progress, Error *error)
{
    char *real = realpath(target, NULL); /* a link stays a link */
    *staging =
        (Staging){.name = target, .target = real ? real : text_copy(target), .descriptor = -1};
    const int folder = folder_length(staging->target);
    staging->path = text_format("%.*s.%s.new", folder, staging->target, staging->target + folder);
    if (!wait_for_turn(staging, progress, error))
        return false;
    struct stat old;
    if (stat(staging->target, &old) != 0)
        return errno == ENOENT || error_system(error, target);
    if (!S_ISREG(old.st_mode))
        return error_set(error, ERROR_DATA, "%s: not a regular file", target);
    staging->replaces = old.st_size > 0;
    return (access(staging->target, W_OK) == 0 && copy_access(staging->descriptor, &old)) ||
           error_system(error, target);
}

/* Makes the rename survive a power cut. Where a file system cannot, the old state is still whole.
 */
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

bool staging_commit(Staging *staging, Error *error)
{
    if (fsync(staging->descriptor) != 0 || rename(staging->path, staging->target) != 0)
        return error_system(error, staging->name);
    sync_folder(staging->target);
    return true;
}

void staging_end(Staging *staging)
{
    if (staging->descriptor >= 0) {
        if (is_named(staging->descriptor, staging->path))
            unlink(staging->path);
        close(staging->descriptor);
    }
    free(staging->target);
    free(staging->path);
    *staging = (Staging){.descriptor = -1};
}
