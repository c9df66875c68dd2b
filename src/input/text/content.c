#include "input/text/content.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

#include "base/memory.h"
#include "base/stats.h"
#include "input/text/converter.h"

enum { INPUT_BYTES = 1 << 16, GZIP_WINDOW = MAX_WBITS + 16, ZSTD_WINDOW_LOG = 31 /* --long=31 */ };

/* Bytes that are yet to be taken, or room that is yet to be filled. */
typedef struct {
    char *at;
    size_t left;
} Span;

struct Content {
    int file;
    Converter *converter;
    bool (*decode)(Content *self, Span *out, Error *error);
    const char *compression; /* NULL for none */
    z_stream gzip;
    ZSTD_DStream *zstd;
    bool midway; /* within a gzip member or a zstd frame */
    bool drained;
    uint64_t position;
    Span in;
    char input[INPUT_BYTES];
};

static void advance(Span *span, size_t count)
{
    span->at += count;
    span->left -= count;
}

/* Fills the room, unless the file ends first. */
static bool fill(Content *content, Span *room, Error *error)
{
    const int from = content->converter ? converter_output(content->converter) : content->file;
    while (room->left && !content->drained) {
        const ssize_t count = read(from, room->at, room->left);
        if (count < 0 && errno != EINTR)
            return error_system(error, "cannot read it");
        content->drained = count == 0;
        content->position += MAX(count, 0);
        advance(room, MAX(count, 0));
    }
    return !content->drained || !content->converter || converter_finish(content->converter, error);
}

static bool refill(Content *content, Error *error)
{
    Span room = {content->input, INPUT_BYTES};
    const bool ok = fill(content, &room, error);
    content->in = (Span){content->input, INPUT_BYTES - room.left};
    return ok;
}

static bool decode_plain(Content *content, Span *out, Error *error)
{
    const size_t count = MIN(content->in.left, out->left);
    memcpy(out->at, content->in.at, count);
    advance(&content->in, count);
    advance(out, count);
    return fill(content, out, error);
}

/* What inflate leaves after one member must be another, or the zeros that pad a tape's block. */
static bool decode_gzip(Content *content, Span *out, Error *error)
{
    if (!content->midway && !*content->in.at) {
        advance(&content->in, 1);
        return true;
    }
    z_stream *gzip = &content->gzip;
    gzip->next_in = (Bytef *)content->in.at;
    gzip->avail_in = (uInt)content->in.left;
    gzip->next_out = (Bytef *)out->at;
    gzip->avail_out = (uInt)out->left;
    const int status = inflate(gzip, Z_NO_FLUSH);
    advance(&content->in, content->in.left - gzip->avail_in);
    advance(out, out->left - gzip->avail_out);
    content->midway = status != Z_STREAM_END;
    if (status == Z_STREAM_END)
        inflateReset(gzip);
    return status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR ||
           error_set(error, ERROR_DATA,
                     "the gzip data is damaged, fails its checksum, or is followed by something "
                     "else (%s)",
                     gzip->msg ? gzip->msg : zError(status));
}

static bool decode_zstd(Content *content, Span *out, Error *error)
{
    ZSTD_inBuffer from = {content->in.at, content->in.left, 0};
    ZSTD_outBuffer to = {out->at, out->left, 0};
    const size_t status = ZSTD_decompressStream(content->zstd, &to, &from);
    advance(&content->in, from.pos);
    advance(out, to.pos);
    content->midway = status != 0;
    return !ZSTD_isError(status) ||
           error_set(error, ERROR_DATA,
                     "the zstd data is damaged, or is followed by something else (%s)",
                     ZSTD_getErrorName(status));
}

/* pzstd starts its files with a frame that is to be skipped. */
static bool choose_decoder(Content *content)
{
    uint32_t magic = 0;
    for (size_t i = MIN(content->in.left, sizeof magic); i-- > 0;)
        magic = magic << 8 | (unsigned char)content->input[i];
    content->decode = decode_plain;
    if ((magic & 0xffff) == 0x8b1f) {
        content->decode = decode_gzip;
        content->compression = "gzip";
        return inflateInit2(&content->gzip, GZIP_WINDOW) == Z_OK;
    }
    if (magic == ZSTD_MAGICNUMBER ||
        (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START) {
        content->decode = decode_zstd;
        content->compression = "zstd";
        if (!(content->zstd = ZSTD_createDStream()))
            return false;
        ZSTD_DCtx_setParameter(content->zstd, ZSTD_d_windowLogMax, ZSTD_WINDOW_LOG);
    }
    return true;
}

/* A converter opens the file again, which a pipe does not allow. */
static bool start_converter(Content *content, const char *path, const TextList *converters,
                            Error *error)
{
    struct stat status;
    if (strcmp(path, "-") == 0 || fstat(content->file, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    TextList command = {0};
    bool ok = converter_choose(path, content->input, content->in.left, converters, &command, error);
    if (ok && command.count) {
        content->in.left = 0;
        content->drained = false;
        ok = (content->converter = converter_start(&command, error)) != NULL;
    }
    list_free(&command);
    return ok;
}

Content *content_open(const char *path, const TextList *converters, Error *error)
{
    Content *content = NEW(Content, 1);
    content->file = strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
    if ((content->file >= 0 || error_system(error, "cannot open it")) && refill(content, error) &&
        start_converter(content, path, converters, error) &&
        (choose_decoder(content) || error_set(error, ERROR_DATA, "no memory to decompress it")))
        return content;
    content_close(content);
    return NULL;
}

bool content_read(Content *content, char *bytes, size_t size, size_t *count, Error *error)
{
    Span out = {.left = size};
    out.at = bytes;
    while (out.left) {
        if (!content->in.left && !refill(content, error))
            return false;
        const bool starved = !content->in.left;
        if (starved && !content->midway)
            break;
        const size_t room = out.left;
        if (!content->decode(content, &out, error))
            return false;
        if (starved && content->midway && out.left == room)
            return error_set(error, ERROR_DATA, "the %s data is truncated", content->compression);
    }
    *count = size - out.left;
    return true;
}

bool content_is_converted(const Content *content)
{
    return content->converter;
}

uint64_t content_position(const Content *content)
{
    return content->converter ? 0 : content->position;
}

void content_close(Content *content)
{
    if (!content)
        return;
    if (content->file >= 0)
        close(content->file);
    if (content->decode == decode_gzip)
        inflateEnd(&content->gzip);
    ZSTD_freeDStream(content->zstd);
    converter_free(content->converter);
    free(content);
}
