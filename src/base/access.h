/* Who may read and write a file, carried over to the file that replaces it. */
#ifndef BASE_ACCESS_H
#define BASE_ACCESS_H

#include <stdbool.h>
#include <sys/stat.h>

/* Gives the open file the mode, access list and other extended attributes of the one at `path`, and
 * its owner and group as far as this user may. False, with errno, on failure. */
bool access_copy(int descriptor, const char *path, const struct stat *old);

/* Only root may give a file away, and only a member may give it to a group. */
bool access_same_owners(int descriptor, const struct stat *old);

/* Where the owner or the group could not be kept, lets them in by the access list. False, with
 * errno, if that would leave the group locked out. */
bool access_admit_owners(int descriptor, const struct stat *old);

#endif
