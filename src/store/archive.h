/* The container of a project: an SQLite file of named parts, each under a checksum. */
#ifndef STORE_ARCHIVE_H
#define STORE_ARCHIVE_H

#include <sqlite3.h>

#include "base/buffer.h"
#include "base/list.h"
#include "base/progress.h"
#include "store/manifest.h"

/* A file has the lowest format that can hold it, so that older releases open all that they can. */
enum {
    FORMAT_FIRST = 1,
    FORMAT_WIDER_ROWS = 2, /* summaries, and rows with more fields than the first format's */
    FORMAT_NEWEST = FORMAT_WIDER_ROWS,
};

/* Starts as {0}. Any threads may read an open one. */
typedef struct {
    sqlite3 *database;
    char *name; /* for messages */
    Manifest manifest;
    uint32_t revision; /* the manifest's; in every checksum, so no part fits another state */
    size_t size;       /* of the file, which bounds any part */
    int format;
} Archive;

/* Opens for reading. A small file is checked whole, a large one as its parts are read. The archive
 * is to be closed even after a failure. */
MUST_CHECK bool archive_open(Archive *archive, const char *path, Error *error);

/* Begins an archive in an empty file, and stores the manifest. */
MUST_CHECK bool archive_create(Archive *archive, const char *path, const char *name,
                               const Manifest *manifest, Error *error);

MUST_CHECK bool archive_need_format(Archive *archive, int format, Error *error);

/* Ends a created archive. It does not sync the file. */
MUST_CHECK bool archive_finish(Archive *archive, Error *error);
void archive_close(Archive *archive);

/* Replaces what the buffer holds. A missing part is damage. */
MUST_CHECK bool archive_get(const Archive *archive, const char *part, Buffer *bytes, Error *error);

/* The same, but a missing part leaves the buffer empty. */
MUST_CHECK bool archive_find(const Archive *archive, const char *part, Buffer *bytes, Error *error);

/* Adds the names of the parts that match a GLOB pattern. */
MUST_CHECK bool archive_list(const Archive *archive, const char *pattern, TextList *parts,
                             Error *error);

/* Adds or replaces a part. */
MUST_CHECK bool archive_put(Archive *archive, const char *part, const void *bytes, size_t length,
                            Error *error);

/* The same for a buffer, which it frees. */
MUST_CHECK bool archive_put_buffer(Archive *archive, const char *part, Buffer *bytes, Error *error);

/* Copies the parts whose names match a GLOB pattern, except the manifest. With `to` NULL it only
 * checks them. Counts progress in bytes. */
MUST_CHECK bool archive_copy(Archive *to, const Archive *from, const char *pattern,
                             Progress *progress, Error *error);

/* Says that the file is damaged in that part, and is false. */
bool archive_damaged(const Archive *archive, const char *part, Error *error);

/* Frees the bytes of a part; damage unless the cursor has read them all and no more. */
MUST_CHECK bool archive_decoded(const Archive *archive, const char *part, Buffer *bytes,
                                const Cursor *cursor, Error *error);

#endif
