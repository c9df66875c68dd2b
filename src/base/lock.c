#include "base/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RETRY_MILLISECONDS = 5 };

static bool is_named(int descriptor, const char *path)
{
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && lstat(path, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/* One try. A lock that is won on a file which its last holder has meanwhile replaced is worth
 * nothing. False, with errno, if no later try will do. */
static bool try_lock(Lock *lock, const char *path)
{
    int descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    lock->created = descriptor >= 0;
    if (!lock->created && errno != EEXIST)
        return false;
    /* NFS locks only what is open for writing; another user's file may only be readable. */
    if (!lock->created && (descriptor = open(path, O_RDWR | O_NOFOLLOW | O_CLOEXEC)) < 0)
        descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0)
        return errno == ENOENT;
    const bool locked = flock(descriptor, LOCK_EX | LOCK_NB) == 0;
    const int cause = errno;
    if (locked && is_named(descriptor, path))
        lock->descriptor = descriptor;
    else
        close(descriptor);
    errno = cause;
    return locked || cause == EWOULDBLOCK;
}

bool lock_take(Lock *lock, const char *path, double seconds, Progress *progress, Error *error)
{
    const double deadline = progress_clock() + seconds;
    lock->descriptor = -1;
    while (try_lock(lock, path)) {
        if (lock->descriptor >= 0)
            return true;
        if (progress_clock() > deadline)
            return error_set(error, ERROR_DATA, "%s: another process keeps it locked", path);
        progress_begin(progress, "Waiting for another import or training", 0);
        poll(NULL, 0, RETRY_MILLISECONDS);
        if (!progress_check(progress, error))
            return false;
    }
    return error_system(error, path);
}

void lock_release(Lock *lock)
{
    if (lock->descriptor >= 0)
        close(lock->descriptor);
    lock->descriptor = -1;
}
