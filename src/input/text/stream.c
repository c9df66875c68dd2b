#include "input/text/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "base/memory.h"

enum { GZIP_BUFFER = 1 << 16, UTF8_GROWTH = 4 /* the most bytes that one byte can become */ };

struct Stream {
    gzFile file;
    int descriptor; /* the file owns it */
    bool converts, ended;
    iconv_t converter;
    Buffer raw; /* bytes not yet converted */
    uLong checksum;
    uint64_t length;
};

#define MAGIC(bytes) bytes, sizeof(bytes) - 1

static const struct {
    size_t offset;
    const char *magic;
    size_t length;
    const char *advice;
} FOREIGN[] = {
    {0, MAGIC("PK\3\4"),
     "a workbook or a zip archive. Save a workbook's sheet as CSV; unzip an archive and give the "
     "folder, or pipe it: unzip -p FILE | levelscope -"},
    {0, MAGIC("\xd0\xcf\x11\xe0"), "an Excel workbook. Save the sheet as CSV"},
    {0, MAGIC("PAR1"),
     "a Parquet file. Convert it to CSV, or pipe it: duckdb -csv -c \"FROM 'FILE'\" | "
     "levelscope -"},
    {0, MAGIC("Obj\1"), "an Avro file. Export the table as CSV or JSON Lines"},
    {0, MAGIC("\x28\xb5\x2f\xfd"), "compressed with zstd. Pipe it: zstd -dc FILE | levelscope -"},
    {0,
     MAGIC("\xfd"
           "7zXZ"),
     "compressed with xz. Pipe it: xz -dc FILE | levelscope -"},
    {0, MAGIC("BZh"), "compressed with bzip2. Pipe it: bzip2 -dc FILE | levelscope -"},
    {0, MAGIC("\4\x22\x4d\x18"), "compressed with lz4. Pipe it: lz4 -dc FILE | levelscope -"},
    {0, MAGIC("7z\xbc\xaf"), "a 7z archive. Unpack it and give the folder"},
    {0, MAGIC("\x1f\x8b"), "gzipped twice. Pipe it: gzip -dc FILE | levelscope -"},
    {0, MAGIC("SQLite format 3"),
     "a database. Give a project file on its own; export any other database's table as CSV"},
    {257, MAGIC("ustar"), "a tar archive. Unpack it with tar -xf FILE and give the folder"},
};

static bool refuse_foreign(const char *bytes, size_t length, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(FOREIGN); i++)
        if (length >= FOREIGN[i].offset + FOREIGN[i].length &&
            memcmp(bytes + FOREIGN[i].offset, FOREIGN[i].magic, FOREIGN[i].length) == 0)
            return error_set(error, ERROR_DATA, "this is %s", FOREIGN[i].advice);
    return true;
}

static bool open_file(Stream *stream, const char *path, Error *error)
{
    const int descriptor = strcmp(path, "-") ? open(path, O_RDONLY) : dup(STDIN_FILENO);
    if (descriptor < 0)
        return error_system(error, "cannot open it");
    stream->file = gzdopen(descriptor, "rb");
    if (!stream->file) {
        close(descriptor);
        return error_system(error, "cannot open it");
    }
    stream->descriptor = descriptor;
    gzbuffer(stream->file, GZIP_BUFFER);
    return true;
}

static bool open_converter(Stream *stream, const char *encoding, Error *error)
{
    stream->converter = iconv_open("UTF-8", encoding);
    stream->converts = (intptr_t)stream->converter != -1;
    return stream->converts ||
           error_set(error, ERROR_USAGE, "--encoding %s is not known; 'iconv -l' lists the names",
                     encoding);
}

Stream *stream_open(const char *path, const char *encoding, Error *error)
{
    Stream *stream = NEW(Stream, 1);
    if ((!encoding || open_converter(stream, encoding, error)) && open_file(stream, path, error))
        return stream;
    stream_close(stream);
    return NULL;
}

static bool read_bytes(Stream *stream, Buffer *bytes, size_t size, Error *error)
{
    RESERVE(bytes->bytes, bytes->capacity, bytes->length + size + 1);
    char *start = bytes->bytes + bytes->length;
    const int count = gzread(stream->file, start, (unsigned)size);
    int status;
    gzerror(stream->file, &status);
    if (status == Z_ERRNO)
        return error_system(error, "cannot read it");
    if (status == Z_BUF_ERROR)
        return error_set(error, ERROR_DATA, "the gzip data is truncated");
    if (count < 0 || status != Z_OK)
        return error_set(error, ERROR_DATA, "the gzip data is damaged or fails its checksum");
    if (stream->length == 0 && !refuse_foreign(start, count, error))
        return false;
    stream->checksum = crc32(stream->checksum, (const Bytef *)start, count);
    stream->length += count;
    stream->ended = (size_t)count < size;
    /* zlib stops in silence at a member whose header is damaged. */
    if (stream->ended && !gzdirect(stream->file) && read(stream->descriptor, (char[1]){0}, 1) > 0)
        return error_set(error, ERROR_DATA, "the gzip data is followed by something else");
    bytes->length += count;
    bytes->bytes[bytes->length] = '\0';
    return true;
}

static bool convert(Stream *stream, Buffer *text, Error *error)
{
    char *in = stream->raw.bytes;
    size_t left = stream->raw.length, room = UTF8_GROWTH * left;
    RESERVE(text->bytes, text->capacity, text->length + room + 1);
    char *out = text->bytes + text->length;
    const bool stopped = iconv(stream->converter, &in, &left, &out, &room) == (size_t)-1;
    if (stopped && (errno != EINVAL || stream->ended)) /* EINVAL: the read split a character */
        return error_set(error, ERROR_DATA, "byte %" PRIu64 " is not in the stated encoding",
                         stream->length - left + 1);
    *out = '\0';
    text->length = out - text->bytes;
    memmove(stream->raw.bytes, in, left);
    stream->raw.length = left;
    return true;
}

bool stream_read(Stream *stream, Buffer *text, size_t size, Error *error)
{
    if (!stream->converts)
        return read_bytes(stream, text, size, error);
    return read_bytes(stream, &stream->raw, size, error) && convert(stream, text, error);
}

bool stream_ended(const Stream *stream)
{
    return stream->ended;
}

uint64_t stream_position(const Stream *stream)
{
    const z_off_t offset = gzoffset(stream->file);
    return offset < 0 ? 0 : (uint64_t)offset;
}

Label stream_checksum(const Stream *stream)
{
    return text_label("%08lx-%" PRIu64, stream->checksum, stream->length);
}

void stream_close(Stream *stream)
{
    if (!stream)
        return;
    if (stream->file)
        gzclose(stream->file);
    if (stream->converts)
        iconv_close(stream->converter);
    buffer_free(&stream->raw);
    free(stream);
}
