#include "report/data/check.h"

#include <string.h>

#include "input/checks/audit.h"
#include "input/rows/layout.h"
#include "report/data/caveats.h"
#include "report/data/left_out.h"

static const Column FILE_COLUMNS[] = {
    {"file", "file", "the file's path", .kind = KIND_TEXT},
    {"syntax", "syntax", "what parts its fields", .kind = KIND_TEXT},
    {"shape", "shape", "what a row stands for", .kind = KIND_TEXT},
    {"rows", "read", "rows that were kept", .kind = KIND_COUNT},
    {"skipped", "skipped", "rows that are no attempts", .kind = KIND_COUNT},
    {"set_aside", "set aside", "rows that are impossible", .kind = KIND_COUNT},
};

static const Column ROLE_COLUMNS[] = {
    {"column", "column", "its name in the file", .kind = KIND_TEXT},
    {"role", "role", "what it was taken for", .kind = KIND_TEXT},
    {"filled", "filled", "the share of rows with a value", .kind = KIND_RATE},
    {"meaning", "read as", "what the role means", .kind = KIND_TEXT},
    {"file", "file", "the first file with these columns", .kind = KIND_TEXT, .optional = true},
};

static const Column REJECTION_COLUMNS[] = {
    {"reason", "reason", "why the rows are impossible", .kind = KIND_TEXT},
    {"rows", "rows", "how many", .kind = KIND_COUNT},
    {"first", "first at", "the file and line of the first", .kind = KIND_TEXT},
    {"value", "value", "the cell at fault there", .kind = KIND_TEXT},
};

static void add_count(Page *page, const char *name, const char *title, uint64_t count)
{
    page_fact(page, (Column){name, title, .kind = KIND_COUNT}, value_number((double)count));
}

static void add_date(Page *page, const char *name, const char *title, Time time)
{
    if (time != TIME_NONE)
        page_fact(page, (Column){name, title, .kind = KIND_DATE}, value_number((double)time));
}

static void add_summary(Page *page, const Slice *slice)
{
    page_section(page, "summary", NULL);
    if (slice->game->simulated)
        page_text(page, STYLE_PLAIN, "This data is simulated.");
    add_count(page, "attempts", "Attempts", slice->attempt_count);
    add_count(page, "levels", "Levels", slice->level_count);
    if (slice->version_count > slice->level_count)
        add_count(page, "versions", "Versions of levels", slice->version_count);
    if (slice->has.players)
        add_count(page, "players", "Players", slice->player_count);
    add_date(page, "first_day", "First day", slice->first_time);
    add_date(page, "last_day", "Last day", slice->last_time);
    left_out_facts(slice, page);
}

static void add_files(Page *page, const InputReport *report)
{
    Table *table = table_new(FILE_COLUMNS, COUNT_OF(FILE_COLUMNS));
    bool skipped = false;
    for (const Source *source = report->sources; source < report->sources + report->count;
         source++) {
        const bool understood = source->kept + source->skipped + source->set_aside > 0;
        TABLE_ADD(table, value_text(source->path), value_text(source->syntax),
                  value_text(understood ? source_shape_name(source) : NULL),
                  value_number((double)source->kept), value_number((double)source->skipped),
                  value_number((double)source->set_aside));
        skipped |= source->skipped > 0;
    }
    page_section(page, "files", "Files");
    page_table(page, table);
    if (skipped)
        page_text(page, STYLE_PLAIN,
                  "Skipped rows are no attempts: --where leaves them out, they mark a level's "
                  "start, or they count none.");
}

static bool same_columns(const Source *a, const Source *b)
{
    bool same = a->columns.count == b->columns.count;
    for (size_t i = 0; same && i < a->columns.count; i++)
        same = strcmp(a->columns.items[i], b->columns.items[i]) == 0;
    return same && memcmp(a->roles, b->roles, sizeof a->roles) == 0;
}

static double filled_share(const InputReport *report, const Source *like, Role role)
{
    double filled = 0, rows = 0;
    for (const Source *source = like; source < report->sources + report->count; source++) {
        if (same_columns(source, like)) {
            filled += (double)source->filled[role];
            rows += (double)source->kept;
        }
    }
    return rows > 0 ? fmin(1, filled / rows) : NAN;
}

static void add_column_rows(Table *table, const InputReport *report, const Source *source,
                            const TextList *features)
{
    for (size_t column = 0; column < source->columns.count; column++) {
        const char *name = source->columns.items[column];
        const Role role = role_in(source->roles, (int)column);
        if (role != ROLE_NONE) {
            const bool milliseconds = role == ROLE_SECONDS && layout_per_second(name) > 1;
            TABLE_ADD(table, value_text(name), value_text(role_name(role)),
                      value_number(filled_share(report, source, role)),
                      value_text(milliseconds ? "milliseconds played" : role_meaning(role)),
                      value_text(source->path));
        } else if (*name) {
            const bool feature = features && columns_find(features, name) != NO_COLUMN;
            TABLE_ADD(table, value_text(name), value_text(feature ? "feature" : NULL), VALUE_NONE,
                      value_text(feature ? "a number for the player models" : "not used"),
                      value_text(source->path));
        }
    }
}

/* Shards that are alike are described once. */
static void add_columns(Page *page, const InputReport *report, const TextList *features)
{
    Table *table = table_new(ROLE_COLUMNS, COUNT_OF(ROLE_COLUMNS));
    size_t layouts = 0;
    for (size_t i = 0; i < report->count; i++) {
        const Source *source = &report->sources[i], *first = report->sources;
        while (!same_columns(first, source))
            first++;
        if (first == source && source->columns.count) {
            add_column_rows(table, report, source, features);
            layouts++;
        }
    }
    table->columns[COUNT_OF(ROLE_COLUMNS) - 1].optional = layouts < 2;
    page_section(page, "columns", "Columns");
    page_table(page, table);
    page->main = "columns";
}

static void add_rejections(Page *page, const InputReport *report)
{
    Table *table = table_new(REJECTION_COLUMNS, COUNT_OF(REJECTION_COLUMNS));
    for (const Source *source = report->sources; source < report->sources + report->count;
         source++) {
        for (size_t i = 0; i < source->rejection_count; i++) {
            const Rejection *rejection = &source->rejections[i];
            char *place = text_format("%s:%ju", source->path, (uintmax_t)rejection->line);
            TABLE_ADD(table, value_text(rejection->reason), value_number((double)rejection->count),
                      value_text(place), value_text(*rejection->value ? rejection->value : NULL));
            free(place);
        }
    }
    page_section(page, "set_aside", "Rows set aside");
    if (table->row_count == 0)
        page_text(page, STYLE_PLAIN, "None.");
    page_table(page, table);
}

static void add_sentences(Page *page, const TextList *sentences)
{
    for (size_t i = 0; i < sentences->count; i++)
        page_text(page, STYLE_PLAIN, "%s", sentences->items[i]);
}

static void add_findings(Page *page, const InputReport *report, const Slice *slice)
{
    TextList findings = {0}, gaps = {0};
    caveats_add(slice, &findings);
    audit_findings(slice, &findings);
    audit_gaps(slice, &gaps);
    page_section(page, "findings", "What looks wrong");
    add_sentences(page, &report->warnings);
    add_sentences(page, &findings);
    if (report->warnings.count + findings.count == 0)
        page_text(page, STYLE_PLAIN, "Nothing.");
    if (gaps.count)
        page_section(page, "absent", "What this data cannot give");
    add_sentences(page, &gaps);
    list_free(&findings);
    list_free(&gaps);
}

static void add_attributes(Page *page, const char *name, const char *title, const Attributes *from)
{
    static const Column columns[] = {
        {"attribute", "attribute", "its name, or its role's", .kind = KIND_TEXT},
        {"kind", "kind", "number or category", .kind = KIND_TEXT},
        {"values", "distinct values", "how many it takes", .kind = KIND_COUNT},
    };
    if (!from->ids.count)
        return;
    Table *table = table_new(columns, COUNT_OF(columns));
    for (size_t i = 0; i < from->column_count; i++) {
        const Attribute *column = &from->columns[i];
        TABLE_ADD(table, value_text(column->name),
                  value_text(column->numeric ? "number" : "category"),
                  value_number(column->values.count));
    }
    page_section(page, name, title);
    add_count(page, "ids", "Rows", from->ids.count);
    page_table(page, table);
}

Page *check_page(const InputReport *report, const Slice *slice)
{
    Page *page = page_new(NULL);
    if (slice)
        add_summary(page, slice);
    if (report->count) {
        add_files(page, report);
        add_columns(page, report, slice ? &slice->game->features : NULL);
        add_rejections(page, report);
    }
    if (slice) {
        add_attributes(page, "levels_table", "The levels table", &slice->game->level_table);
        add_attributes(page, "players_table", "The players table", &slice->game->player_table);
        add_findings(page, report, slice);
    }
    return page;
}
