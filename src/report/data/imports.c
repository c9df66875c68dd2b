#include "report/data/imports.h"

#include "data/rows/batch.h"

static const Column COLUMNS[] = {
    {"import", "import", "its number, for --remove", .kind = KIND_ID},
    {"imported", "imported", "when it was made", .kind = KIND_DATE},
    {"kind", "kind", "telemetry, bots, levels or players", .kind = KIND_TEXT},
    {"files", "files", "how many files it was given", .kind = KIND_COUNT},
    {"rows", "rows", "the rows that were kept from them", .kind = KIND_COUNT},
    {"first", "first", "the date of its earliest row", .kind = KIND_DATE},
    {"last", "last", "the date of its latest row", .kind = KIND_DATE},
    {"source", "source", "its first file", .kind = KIND_TEXT},
};

static Value value_date(Time time)
{
    return time == TIME_NONE ? VALUE_NONE : value_number((double)time);
}

Table *imports_table(const Manifest *manifest)
{
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    const Holding *holdings = manifest->holdings;
    for (size_t first = 0, end; first < manifest->count; first = end) {
        Holding all = holdings[first];
        for (end = first + 1; end < manifest->count && holdings[end].import == all.import; end++) {
            all.rows += holdings[end].rows;
            all.first_time = time_earlier(all.first_time, holdings[end].first_time);
            all.last_time = time_later(all.last_time, holdings[end].last_time);
        }
        TABLE_ADD(table, value_text(text_label("%u", all.import).text), value_date(all.imported),
                  value_text(manifest_kind_name(all.kind)), value_number((double)(end - first)),
                  value_number((double)all.rows), value_date(all.first_time),
                  value_date(all.last_time), value_text(all.path));
    }
    return table;
}
