#include "input/text/stream.h"

#include <errno.h>
#include <iconv.h>
#include <inttypes.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "input/text/content.h"

enum { UTF8_GROWTH = 4 }; /* the most bytes that one byte can become */

struct Stream {
    Content *content;
    bool recodes, ended, unchecked;
    iconv_t recoder;
    Buffer raw; /* bytes not yet recoded */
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
     "a workbook or a zip archive. Give an .xlsx workbook by its name, and save any other as CSV; "
     "unzip an archive and give the folder"},
    {0, MAGIC("\xd0\xcf\x11\xe0"), "an old Excel workbook. Save it as .xlsx or CSV"},
    {0, MAGIC("PAR1"), "a Parquet file. Give it by its name, neither piped nor compressed"},
    {0, MAGIC("Obj\1"), "an Avro file. Export the table as CSV or JSON Lines"},
    {0,
     MAGIC("\xfd"
           "7zXZ"),
     "compressed with xz. Pipe it: xz -dc FILE | levelscope -"},
    {0, MAGIC("BZh"), "compressed with bzip2. Pipe it: bzip2 -dc FILE | levelscope -"},
    {0, MAGIC("\4\x22\x4d\x18"), "compressed with lz4. Pipe it: lz4 -dc FILE | levelscope -"},
    {0, MAGIC("7z\xbc\xaf"), "a 7z archive. Unpack it and give the folder"},
    {0, MAGIC("\x1f\x8b"), "compressed twice. Decompress it once"},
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

static bool open_recoder(Stream *stream, const char *encoding, Error *error)
{
    stream->recoder = iconv_open("UTF-8", encoding);
    stream->recodes = (intptr_t)stream->recoder != -1;
    return stream->recodes ||
           error_set(error, ERROR_USAGE, "--encoding %s is not known; 'iconv -l' lists the names",
                     encoding);
}

Stream *stream_open(const char *path, const InputConfig *config, Error *error)
{
    Stream *stream = NEW(Stream, 1);
    stream->content = content_open(path, &config->converters, error);
    if (stream->content && (!config->encoding || stream_is_converted(stream) ||
                            open_recoder(stream, config->encoding, error)))
        return stream;
    stream_close(stream);
    return NULL;
}

static bool read_bytes(Stream *stream, Buffer *bytes, size_t size, Error *error)
{
    RESERVE(bytes->bytes, bytes->capacity, bytes->length + size + 1);
    char *start = bytes->bytes + bytes->length;
    size_t count;
    if (!content_read(stream->content, start, size, &count, error) ||
        (stream->length == 0 && !refuse_foreign(start, count, error)))
        return false;
    if (!stream->unchecked)
        stream->checksum = crc32_z(stream->checksum, (const Bytef *)start, count);
    stream->length += count;
    stream->ended = count < size;
    bytes->length += count;
    bytes->bytes[bytes->length] = '\0';
    return true;
}

static bool recode(Stream *stream, Buffer *text, Error *error)
{
    char *in = stream->raw.bytes;
    size_t left = stream->raw.length, room = UTF8_GROWTH * left;
    RESERVE(text->bytes, text->capacity, text->length + room + 1);
    char *out = text->bytes + text->length;
    const bool stopped = iconv(stream->recoder, &in, &left, &out, &room) == (size_t)-1;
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
    if (!stream->recodes)
        return read_bytes(stream, text, size, error);
    return read_bytes(stream, &stream->raw, size, error) && recode(stream, text, error);
}

bool stream_ended(const Stream *stream)
{
    return stream->ended;
}

uint64_t stream_position(const Stream *stream)
{
    return content_position(stream->content);
}

bool stream_is_converted(const Stream *stream)
{
    return content_is_converted(stream->content);
}

Label stream_checksum(const Stream *stream)
{
    return text_label("%08lx-%" PRIu64, stream->checksum, stream->length);
}

void stream_drop_checksum(Stream *stream)
{
    stream->unchecked = true;
}

void stream_close(Stream *stream)
{
    if (!stream)
        return;
    content_close(stream->content);
    if (stream->recodes)
        iconv_close(stream->recoder);
    buffer_free(&stream->raw);
    free(stream);
}
