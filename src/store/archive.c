#include "store/archive.h"

#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/stats.h"

enum {
    APPLICATION_ID = 0x4c765363, /* "LvSc" */
    PIECE_BYTES = 1 << 20,
    SMALL_FILE = 16 << 20, /* checking this much takes about 20 ms */
};

static const char MANIFEST[] = "manifest";

bool archive_damaged(const Archive *archive, const char *part, Error *error)
{
    return error_set(error, ERROR_DATA,
                     "%s: the project file is damaged (%s). Restore a copy, or import the "
                     "telemetry into a new one.",
                     archive->name, part);
}

static bool is_ok(int code)
{
    return code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE;
}

static bool check(const Archive *archive, int code, Error *error)
{
    if (is_ok(code))
        return true;
    if (code == SQLITE_NOTADB)
        return error_set(error, ERROR_DATA, "%s: not a levelscope project file, or a damaged one",
                         archive->name);
    if (code == SQLITE_CORRUPT || code == SQLITE_ERROR)
        return archive_damaged(archive, "in its structure", error);
    int cause = code == SQLITE_CANTOPEN ? sqlite3_system_errno(archive->database) : 0;
    if (code == SQLITE_IOERR)
        sqlite3_file_control(archive->database, "main", SQLITE_FCNTL_LAST_ERRNO, &cause);
    const char *reason = code == SQLITE_FULL ? "the disk is full" : sqlite3_errstr(code);
    return error_set(error, ERROR_DATA, "%s: %s", archive->name, cause ? strerror(cause) : reason);
}

/* No file is written while it is read, so SQLite needs no locks. An absolute path is never taken
 * for a URI. */
static bool open_database(Archive *archive, const char *path, int flags, Error *error)
{
    char *absolute = realpath(path, NULL);
    if (!absolute)
        return error_system(error, archive->name);
    const int code =
        sqlite3_open_v2(absolute, &archive->database, flags | SQLITE_OPEN_FULLMUTEX, "unix-none");
    free(absolute);
    return check(archive, code, error) &&
           check(archive,
                 sqlite3_db_config(archive->database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL), error);
}

/* A statement whose first parameter is `text`; NULL on failure. */
static sqlite3_stmt *prepare(const Archive *archive, const char *sql, const char *text,
                             Error *error)
{
    sqlite3_stmt *statement = NULL;
    if (check(archive, sqlite3_prepare_v2(archive->database, sql, -1, &statement, NULL), error) &&
        text)
        sqlite3_bind_text(statement, 1, text, -1, SQLITE_STATIC);
    return statement;
}

static bool query_number(const Archive *archive, const char *sql, int *number, Error *error)
{
    sqlite3_stmt *statement = prepare(archive, sql, NULL, error);
    const bool ok = statement && check(archive, sqlite3_step(statement), error);
    *number = ok ? sqlite3_column_int(statement, 0) : 0;
    sqlite3_finalize(statement);
    return ok;
}

static bool check_format(Archive *archive, Error *error)
{
    int application, format;
    if (!query_number(archive, "PRAGMA application_id", &application, error) ||
        !query_number(archive, "PRAGMA user_version", &format, error))
        return false;
    if (application != APPLICATION_ID || format < 1)
        return check(archive, SQLITE_NOTADB, error);
    archive->format = format;
    return format <= FORMAT_NEWEST ||
           error_set(error, ERROR_DATA,
                     "%s: a newer levelscope wrote this project file, in format %d; this one reads "
                     "format %d. Upgrade levelscope.",
                     archive->name, format, FORMAT_NEWEST);
}

static bool check_whole(const Archive *archive, Error *error)
{
    int sound;
    return query_number(archive, "SELECT integrity_check = 'ok' FROM pragma_integrity_check(1)",
                        &sound, error) &&
           check(archive, sound ? SQLITE_OK : SQLITE_CORRUPT, error) &&
           archive_copy(NULL, archive, "*", NULL, error);
}

bool archive_open(Archive *archive, const char *path, Error *error)
{
    *archive = (Archive){.name = text_copy(path)};
    if (!open_database(archive, path, SQLITE_OPEN_READONLY, error) || !check_format(archive, error))
        return false;
    int pages, page_size;
    Buffer bytes = {0};
    if (!query_number(archive, "PRAGMA page_count", &pages, error) ||
        !query_number(archive, "PRAGMA page_size", &page_size, error))
        return false;
    archive->size = (size_t)pages * page_size;
    if (!archive_get(archive, MANIFEST, &bytes, error))
        return false;
    Cursor cursor = {bytes.bytes, bytes.length, false};
    manifest_decode(&archive->manifest, &cursor);
    archive->revision = manifest_revision(&archive->manifest);
    return archive_decoded(archive, MANIFEST, &bytes, &cursor, error) &&
           (archive->size > SMALL_FILE || check_whole(archive, error));
}

static bool execute(const Archive *archive, const char *sql, Error *error)
{
    return check(archive, sqlite3_exec(archive->database, sql, NULL, NULL, NULL), error);
}

bool archive_create(Archive *archive, const char *path, const char *name, const Manifest *manifest,
                    Error *error)
{
    *archive = (Archive){
        .name = text_copy(name), .revision = manifest_revision(manifest), .format = FORMAT_FIRST};
    char *schema = text_format(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;"
        "PRAGMA application_id = %d; PRAGMA user_version = %d;"
        "CREATE TABLE parts (name TEXT NOT NULL, start INTEGER NOT NULL, size INTEGER NOT NULL,"
        " checksum INTEGER NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (name, start))",
        APPLICATION_ID, archive->format);
    const bool ok = open_database(archive, path, SQLITE_OPEN_READWRITE, error) &&
                    execute(archive, schema, error);
    free(schema);
    if (!ok)
        return false;
    Buffer bytes = {0};
    manifest_encode(manifest, &bytes);
    return archive_put_buffer(archive, MANIFEST, &bytes, error);
}

bool archive_need_format(Archive *archive, int format, Error *error)
{
    if (format <= archive->format)
        return true;
    archive->format = format;
    return execute(archive, text_label("PRAGMA user_version = %d", format).text, error);
}

bool archive_finish(Archive *archive, Error *error)
{
    return execute(archive, "COMMIT", error);
}

void archive_close(Archive *archive)
{
    sqlite3_close(archive->database);
    free(archive->name);
    manifest_free(&archive->manifest);
    *archive = (Archive){0};
}

/* A stretch of a part: one row of the table. */
typedef struct {
    const char *part;
    uint64_t start, size; /* where it starts in the part, and the whole part's size */
    const void *bytes;
    size_t length;
} Piece;

static uint32_t checksum(const Archive *archive, const Piece *piece)
{
    const uint64_t place[] = {piece->start, piece->size};
    uLong sum = strcmp(piece->part, MANIFEST) == 0 ? 0 : archive->revision;
    sum = crc32_z(sum, (const Bytef *)piece->part, strlen(piece->part));
    sum = crc32_z(sum, (const Bytef *)place, sizeof place);
    return piece->length ? crc32_z(sum, piece->bytes, piece->length) : sum;
}

#define SELECT_PIECES "SELECT name, start, size, checksum, bytes FROM parts "

/* The next row of SELECT_PIECES. After the last, `part` is NULL. */
static bool next_piece(const Archive *archive, sqlite3_stmt *statement, Piece *piece, Error *error)
{
    const int code = sqlite3_step(statement);
    *piece = (Piece){0};
    if (code != SQLITE_ROW)
        return check(archive, code, error);
    piece->part = (const char *)sqlite3_column_text(statement, 0);
    piece->start = sqlite3_column_int64(statement, 1);
    piece->size = sqlite3_column_int64(statement, 2);
    piece->bytes = sqlite3_column_blob(statement, 4);
    piece->length = sqlite3_column_bytes(statement, 4);
    if (!piece->part)
        return check(archive, SQLITE_CORRUPT, error);
    return (piece->size <= archive->size &&
            sqlite3_column_int64(statement, 3) == checksum(archive, piece)) ||
           archive_damaged(archive, piece->part, error);
}

static bool put_piece(Archive *archive, const Piece *piece, Error *error)
{
    sqlite3_stmt *statement =
        prepare(archive, "INSERT INTO parts VALUES (?, ?, ?, ?, ?)", piece->part, error);
    if (!statement)
        return false;
    sqlite3_bind_int64(statement, 2, (int64_t)piece->start);
    sqlite3_bind_int64(statement, 3, (int64_t)piece->size);
    sqlite3_bind_int64(statement, 4, checksum(archive, piece));
    sqlite3_bind_blob(statement, 5, piece->length ? piece->bytes : "", (int)piece->length,
                      SQLITE_STATIC);
    const bool ok = check(archive, sqlite3_step(statement), error);
    sqlite3_finalize(statement);
    return ok;
}

bool archive_find(const Archive *archive, const char *part, Buffer *bytes, Error *error)
{
    sqlite3_stmt *statement =
        prepare(archive, SELECT_PIECES "WHERE name = ? ORDER BY start", part, error);
    Piece piece;
    size_t size = 0;
    bool ok = statement;
    buffer_free(bytes);
    while (ok && (ok = next_piece(archive, statement, &piece, error)) && piece.part) {
        size = piece.size;
        RESERVE(bytes->bytes, bytes->capacity, size + 1);
        ok = piece.start == bytes->length || archive_damaged(archive, part, error);
        buffer_add(bytes, piece.bytes, piece.length);
    }
    sqlite3_finalize(statement);
    ok = ok && (bytes->length == size || archive_damaged(archive, part, error));
    if (!ok)
        buffer_free(bytes);
    return ok;
}

bool archive_get(const Archive *archive, const char *part, Buffer *bytes, Error *error)
{
    return archive_find(archive, part, bytes, error) &&
           (bytes->bytes || archive_damaged(archive, part, error));
}

bool archive_list(const Archive *archive, const char *pattern, TextList *parts, Error *error)
{
    sqlite3_stmt *statement =
        prepare(archive, SELECT_PIECES "WHERE name GLOB ? AND start = 0", pattern, error);
    Piece piece;
    bool ok = statement;
    while (ok && (ok = next_piece(archive, statement, &piece, error)) && piece.part)
        list_add(parts, "%s", piece.part);
    sqlite3_finalize(statement);
    return ok;
}

bool archive_put(Archive *archive, const char *part, const void *bytes, size_t length, Error *error)
{
    sqlite3_stmt *statement = prepare(archive, "DELETE FROM parts WHERE name = ?", part, error);
    bool ok = statement && check(archive, sqlite3_step(statement), error);
    sqlite3_finalize(statement);
    for (size_t start = 0; ok && (start == 0 || start < length); start += PIECE_BYTES) {
        const Piece piece = {part, start, length, length ? (const char *)bytes + start : "",
                             MIN(length - start, PIECE_BYTES)};
        ok = put_piece(archive, &piece, error);
    }
    return ok;
}

bool archive_put_buffer(Archive *archive, const char *part, Buffer *bytes, Error *error)
{
    const bool ok = archive_put(archive, part, bytes->bytes, bytes->length, error);
    buffer_free(bytes);
    return ok;
}

bool archive_copy(Archive *to, const Archive *from, const char *pattern, Progress *progress,
                  Error *error)
{
    sqlite3_stmt *statement = prepare(from, SELECT_PIECES "WHERE name GLOB ?", pattern, error);
    Piece piece;
    bool ok = statement;
    while (ok && (ok = next_piece(from, statement, &piece, error)) && piece.part) {
        progress_advance(progress, piece.length);
        ok = progress_check(progress, error) &&
             (!to || strcmp(piece.part, MANIFEST) == 0 || put_piece(to, &piece, error));
    }
    sqlite3_finalize(statement);
    return ok;
}

bool archive_decoded(const Archive *archive, const char *part, Buffer *bytes, const Cursor *cursor,
                     Error *error)
{
    buffer_free(bytes);
    return (!cursor->failed && !cursor->left) || archive_damaged(archive, part, error);
}
