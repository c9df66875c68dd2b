/* A file's content as UTF-8 text, recoded if the config names another encoding. */
#ifndef INPUT_TEXT_STREAM_H
#define INPUT_TEXT_STREAM_H

#include "base/buffer.h"
#include "base/text.h"
#include "config/config.h"

typedef struct Stream Stream;

/* "-" is standard input. Messages leave naming the file to the caller. */
MUST_CHECK Stream *stream_open(const char *path, const InputConfig *config, Error *error);

/* Adds about `size` bytes to the text, or all that is left. Refuses files that are not text. */
MUST_CHECK bool stream_read(Stream *stream, Buffer *text, size_t size, Error *error);
bool stream_ended(const Stream *stream);

/* Bytes taken from the file so far, before decompression. */
uint64_t stream_position(const Stream *stream);

/* Whether a converter wrote the text, so that the config's dialect of CSV does not apply. */
bool stream_is_converted(const Stream *stream);

/* The CRC-32 and the length of the content so far. Project files store it. */
Label stream_checksum(const Stream *stream);

/* Saves that work, for a file whose checksum nothing will ask for. */
void stream_drop_checksum(Stream *stream);
void stream_close(Stream *stream);

#endif
