#include "input/columns/reader.h"

#include "base/stats.h"
#include "input/columns/header.h"

/* Each becomes a block. Smaller ones would cut an export in order of time into a piece for almost
 * every row, and larger ones fall out of the cache while they are parsed. */
enum { CHUNK_BYTES = 1 << 20 };

static const char *reader_name_of(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static bool read_head(Reader *reader, Error *error)
{
    enum { BINARY_PROBE = 1024, HEAD_STEP = 1 << 18 };
    Buffer *head = &reader->ahead;
    while (!stream_ended(reader->stream) && head->length <= MAX_LINE_BYTES)
        if (!stream_read(reader->stream, head, HEAD_STEP, error))
            return false;
    if (memchr(head->bytes, '\0', MIN(head->length, (size_t)BINARY_PROBE)))
        return error_set(error, ERROR_DATA,
                         "this has NUL bytes: it is binary data, not UTF-8 text. If it is text in "
                         "another encoding, save it as UTF-8, or if all your files are alike, "
                         "name that: --encoding UTF-16");
    return true;
}

bool reader_open(Reader *reader, const char *path, const InputConfig *config,
                 const Mapping *mapping, Error *error)
{
    *reader = (Reader){.name = reader_name_of(path), .mapping = mapping};
    reader->stream = stream_open(path, config, error);
    if (!reader->stream || !read_head(reader, error))
        return error_prefix(error, "%s", reader->name);
    const FileStart file = {reader->name, mapping, &reader->ahead, stream_ended(reader->stream),
                            stream_is_converted(reader->stream)};
    Header header;
    const bool ok = header_read(&header, &file, config, error);
    reader->syntax = header.syntax;
    reader->columns = header.columns;
    reader->lines_read = header.lines;
    reader->lost_line = header.lost_line;
    reader->join = join_find(&reader->columns, mapping);
    return ok;
}

bool reader_next(Reader *reader, Buffer *chunk, Error *error)
{
    chunk->length = 0;
    buffer_add(chunk, reader->ahead.bytes, reader->ahead.length);
    size_t whole = 0;
    do {
        if (!stream_ended(reader->stream) &&
            !stream_read(reader->stream, chunk, CHUNK_BYTES, error))
            return error_prefix(error, "%s", reader->name);
        if (!stream_ended(reader->stream))
            whole = delimited_whole(reader->syntax, chunk->bytes, chunk->length);
    } while (!whole && !stream_ended(reader->stream) && chunk->length <= MAX_LINE_BYTES);
    if (!whole)
        whole = chunk->length;
    reader->ahead.length = 0;
    buffer_add(&reader->ahead, chunk->bytes + whole, chunk->length - whole);
    chunk->length = whole;
    chunk->bytes[whole] = '\0';
    return true;
}

bool reader_ended(const Reader *reader)
{
    return stream_ended(reader->stream) && reader->ahead.length == 0;
}

void reader_close(Reader *reader)
{
    stream_close(reader->stream);
    list_free(&reader->columns);
    buffer_free(&reader->ahead);
}
