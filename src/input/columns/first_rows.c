#include "input/columns/first_rows.h"

FirstRows first_rows_open(const Reader *reader, size_t size)
{
    const bool whole = stream_ended(reader->stream);
    FirstRows rows = {delimited_sample(reader->syntax, &reader->ahead, size, whole),
                      records_new(reader)};
    records_start(rows.records, &rows.text);
    return rows;
}

const FileCell *first_rows_next(FirstRows *rows)
{
    Error ignored;
    RecordStatus status;
    do
        status = records_next(rows->records, &ignored);
    while (status == RECORD_SHORT || status == RECORD_MALFORMED);
    return status == RECORD_READ ? rows->records->cells : NULL;
}

void first_rows_close(FirstRows *rows)
{
    records_free(rows->records);
    buffer_free(&rows->text);
}
