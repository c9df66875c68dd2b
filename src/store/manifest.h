/* What was imported into a project, and when. */
#ifndef STORE_MANIFEST_H
#define STORE_MANIFEST_H

#include "base/buffer.h"
#include "base/calendar.h"

typedef enum { IMPORT_TELEMETRY, IMPORT_BOTS, IMPORT_LEVELS, IMPORT_PLAYERS } ImportKind;

/* One file of one import. Imports that were given the same content share its rows, which stay
 * until the last of those imports is removed. */
typedef struct {
    uint32_t import; /* from 1; never used twice */
    uint32_t file;   /* the origin of its rows */
    ImportKind kind;
    Time imported, first_time, last_time;
    uint64_t rows;
    Label fingerprint; /* of the content */
    char *path;
} Holding;

/* Starts as {0}. */
typedef struct {
    Holding *holdings; /* in order of import */
    size_t count, capacity;
    uint32_t last_import, last_file;
} Manifest;

/* Copies the path. */
void manifest_add(Manifest *manifest, Holding holding);

/* The first holding of this content, or of this file; NULL if there is none. */
const Holding *manifest_find(const Manifest *manifest, ImportKind kind, const char *fingerprint);
const Holding *manifest_find_file(const Manifest *manifest, uint32_t file);

/* False if there is no such import. */
bool manifest_remove(Manifest *manifest, uint32_t import);

/* Changes whenever the data does. */
uint32_t manifest_revision(const Manifest *manifest);

/* Whether it has all the data that it had at that revision: nothing but additions came since. */
bool manifest_holds(const Manifest *manifest, uint32_t revision);

/* "telemetry", "bots", "levels" or "players" */
const char *manifest_kind_name(ImportKind kind);

void manifest_encode(const Manifest *manifest, Buffer *out);
void manifest_decode(Manifest *manifest, Cursor *in);
void manifest_free(Manifest *manifest);

#endif
