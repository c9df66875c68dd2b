#include "base/access.h"

#include <endian.h>
#include <errno.h>
#include <linux/limits.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <stdint.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/memory.h"

#define ACCESS_LIST "system.posix_acl_access"

_Static_assert(__BYTE_ORDER == __LITTLE_ENDIAN, "the kernel's access lists are little-endian");

/* Other attributes, such as a security label, may be beyond this user to set. */
static bool copy_attributes(int descriptor, const char *path)
{
    char *names = NEW(char, XATTR_LIST_MAX), *value = NEW(char, XATTR_SIZE_MAX);
    const ssize_t length = listxattr(path, names, XATTR_LIST_MAX);
    bool ok = true;
    fremovexattr(descriptor, ACCESS_LIST); /* the folder's default, which the old file may lack */
    for (const char *name = names; ok && name - names < length; name += strlen(name) + 1) {
        const ssize_t size = getxattr(path, name, value, XATTR_SIZE_MAX);
        ok = (size >= 0 && fsetxattr(descriptor, name, value, size, 0) == 0) ||
             strcmp(name, ACCESS_LIST) != 0;
    }
    free(names);
    free(value);
    return ok;
}

bool access_copy(int descriptor, const char *path, const struct stat *old)
{
    const bool owned = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                       fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    return (owned || errno == EPERM || errno == EINVAL) && copy_attributes(descriptor, path) &&
           fchmod(descriptor, old->st_mode & ALLPERMS) == 0;
}

bool access_same_owners(int descriptor, const struct stat *old)
{
    struct stat now;
    return fstat(descriptor, &now) == 0 && now.st_uid == old->st_uid && now.st_gid == old->st_gid;
}

typedef struct posix_acl_xattr_entry Entry;

enum { MOST_ENTRIES = 512, MOST_ADDED = 3 };

/* As the attribute holds it: the entries in order of tag, and then of id. */
typedef struct {
    struct posix_acl_xattr_header header;
    Entry entries[MOST_ENTRIES + MOST_ADDED];
    size_t count;
} AccessList;

/* Adds it, with no rights, if it is not there. */
static Entry *entry_of(AccessList *list, uint16_t tag, uint32_t id)
{
    Entry *entry = list->entries, *end = entry + list->count;
    while (entry < end && (entry->e_tag < tag || (entry->e_tag == tag && entry->e_id < id)))
        entry++;
    if (entry == end || entry->e_tag != tag || entry->e_id != id) {
        memmove(entry + 1, entry, (end - entry) * sizeof *entry);
        *entry = (Entry){.e_tag = tag, .e_id = id};
        list->count++;
    }
    return entry;
}

static Entry *sole_entry(AccessList *list, uint16_t tag)
{
    return entry_of(list, tag, ACL_UNDEFINED_ID);
}

/* A file that has none gives the list that its mode stands for, and false. */
static bool read_list(int descriptor, mode_t mode, AccessList *list)
{
    const ssize_t size = fgetxattr(descriptor, ACCESS_LIST, list,
                                   sizeof list->header + MOST_ENTRIES * sizeof(Entry));
    list->header.a_version = POSIX_ACL_XATTR_VERSION;
    list->count = size > 0 ? (size - sizeof list->header) / sizeof(Entry) : 0;
    if (size > 0)
        return true;
    sole_entry(list, ACL_USER_OBJ)->e_perm = (mode & S_IRWXU) >> 6;
    sole_entry(list, ACL_GROUP_OBJ)->e_perm = (mode & S_IRWXG) >> 3;
    sole_entry(list, ACL_MASK)->e_perm = (mode & S_IRWXG) >> 3;
    sole_entry(list, ACL_OTHER)->e_perm = mode & S_IRWXO;
    return false;
}

/* A file that is shared by its group alone needs no list: its owner is taken to be a member. */
bool access_admit_owners(int descriptor, const struct stat *old)
{
    struct stat now;
    AccessList list;
    if (fstat(descriptor, &now) != 0)
        return false;
    const bool listed = read_list(descriptor, old->st_mode, &list);
    if (now.st_gid == old->st_gid && (now.st_uid == old->st_uid || !listed))
        return true;
    const uint16_t owner = sole_entry(&list, ACL_USER_OBJ)->e_perm,
                   group = sole_entry(&list, ACL_GROUP_OBJ)->e_perm,
                   other = sole_entry(&list, ACL_OTHER)->e_perm;
    if (now.st_uid != old->st_uid)
        entry_of(&list, ACL_USER, old->st_uid)->e_perm = owner;
    if (now.st_gid != old->st_gid) {
        entry_of(&list, ACL_GROUP, old->st_gid)->e_perm |= group;
        sole_entry(&list, ACL_GROUP_OBJ)->e_perm = other;
    }
    const size_t size = sizeof list.header + list.count * sizeof(Entry);
    return fsetxattr(descriptor, ACCESS_LIST, &list, size, 0) == 0 ||
           (!listed && (group & ~other) == 0);
}
