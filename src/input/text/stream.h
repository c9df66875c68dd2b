/* A file's content as UTF-8: decompressed if it is gzipped, and converted if an encoding is named.
 */
#ifndef INPUT_TEXT_STREAM_H
#define INPUT_TEXT_STREAM_H

#include "base/buffer.h"
#include "base/text.h"

typedef struct Stream Stream;

/* "-" is standard input. `encoding` may be NULL. Messages leave naming the file to the caller. */
MUST_CHECK Stream *stream_open(const char *path, const char *encoding, Error *error);

/* Adds about `size` bytes to the text, or all that is left. Refuses workbooks and other files
 * that are not text, and damaged or truncated gzip. */
MUST_CHECK bool stream_read(Stream *stream, Buffer *text, size_t size, Error *error);
bool stream_ended(const Stream *stream);

/* Bytes taken from the file so far, before decompression; 0 for a pipe. */
uint64_t stream_position(const Stream *stream);

/* The CRC-32 and the length of the content so far. Project files store it. */
Label stream_checksum(const Stream *stream);
void stream_close(Stream *stream);

#endif
