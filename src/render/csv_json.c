#include "render/csv_json.h"

#include <csv.h>
#include <json-c/json.h>
#include <string.h>

#include "base/calendar.h"

/* Whole numbers in full, and others to seven digits. */
static Label exact_number(double number, ColumnKind kind)
{
    if (kind == KIND_DATE)
        return calendar_format_date((Time)number);
    if (kind == KIND_FLAG)
        return text_label("%d", number != 0);
    const bool whole = fabs(number) >= 1e6 && fabs(number) < 1e17;
    return text_label(whole ? "%.0f" : "%.7g", number + 0.0);
}

/* A spreadsheet would run text that starts like a formula, unless an apostrophe comes first. */
static void write_csv_text(const char *text, FILE *stream)
{
    char *field = text_format("%s%s", strspn(text, "=+-@\t\r") ? "'" : "", text);
    text_clean(field);
    const size_t length = strlen(field);
    if (strpbrk(field, ",;\"") || (length > 0 && (field[0] == ' ' || field[length - 1] == ' ')))
        csv_fwrite(stream, field, length);
    else
        fputs(field, stream);
    free(field);
}

static void write_csv_row(const Listing *listing, size_t row, FILE *stream)
{
    for (size_t i = 0; i < listing->column_count; i++) {
        const ColumnKind kind = listing->table->columns[listing->columns[i]].kind;
        const Value value = table_get(listing->table, row, listing->columns[i]);
        if (i > 0)
            putc(',', stream);
        if (value_is_missing(value, kind))
            continue;
        if (kind_is_text(kind))
            write_csv_text(value.text, stream);
        else
            fputs(exact_number(value.number, kind).text, stream);
    }
    putc('\n', stream);
}

void write_csv(const Listing *listing, FILE *stream)
{
    for (size_t i = 0; i < listing->column_count; i++) {
        if (i > 0)
            putc(',', stream);
        write_csv_text(listing->table->columns[listing->columns[i]].name, stream);
    }
    putc('\n', stream);
    for (size_t position = 0; position < listing->count && !ferror(stream); position++)
        write_csv_row(listing, listing_row(listing, position), stream);
}

/* json-c would pass C1 controls and malformed bytes through. */
static json_object *json_text(const char *text)
{
    char *clean = text_copy(text);
    text_clean(clean);
    json_object *string = json_object_new_string(clean);
    free(clean);
    return string;
}

static json_object *json_value(Value value, ColumnKind kind)
{
    if (value_is_missing(value, kind))
        return NULL;
    if (kind_is_text(kind))
        return json_text(value.text);
    if (kind == KIND_FLAG)
        return json_object_new_boolean(value.number != 0);
    const Label label = exact_number(value.number, kind);
    return kind == KIND_DATE ? json_text(label.text)
                             : json_object_new_double_s(value.number, label.text);
}

static void add_member(json_object *object, const char *name, json_object *value)
{
    char *clean = text_copy(name);
    text_clean(clean);
    json_object_object_add(object, clean, value);
    free(clean);
}

static void add_cell(json_object *object, const Table *table, size_t row, size_t column)
{
    add_member(object, table->columns[column].name,
               json_value(table_get(table, row, column), table->columns[column].kind));
}

static json_object *json_row(const Listing *listing, size_t position)
{
    json_object *object = json_object_new_object();
    for (size_t i = 0; i < listing->column_count; i++)
        add_cell(object, listing->table, listing_row(listing, position), listing->columns[i]);
    return object;
}

static void write_and_release(json_object *object, int flags, FILE *stream)
{
    fputs(json_object_to_json_string_ext(object, flags | JSON_C_TO_STRING_NOSLASHESCAPE), stream);
    json_object_put(object);
}

/* A row at a time, so that memory does not grow with the table. */
void write_json(const Listing *listing, FILE *stream)
{
    putc('[', stream);
    for (size_t position = 0; position < listing->count && !ferror(stream); position++) {
        fputs(position > 0 ? ",\n  " : "\n  ", stream);
        write_and_release(json_row(listing, position), JSON_C_TO_STRING_PLAIN, stream);
    }
    fputs(listing->count > 0 ? "\n]\n" : "]\n", stream);
}

static json_object *json_rows(const Table *table, const Listing *queried)
{
    Listing whole = listing_open(table);
    const Listing *listing = queried->table == table ? queried : &whole;
    json_object *rows = json_object_new_array();
    for (size_t position = 0; position < listing->count; position++)
        json_object_array_add(rows, json_row(listing, position));
    listing_close(&whole);
    return rows;
}

static json_object *json_items(const Piece *piece)
{
    json_object *items = json_object_new_array();
    for (size_t i = 0; i < piece->item_count; i++) {
        json_object *item = json_object_new_object();
        add_member(item, "label", json_text(piece->items[i].label));
        add_member(item, "note", json_text(piece->items[i].text));
        json_object_array_add(items, item);
    }
    return items;
}

static json_object *json_section(const Section *section, const Listing *queried)
{
    json_object *object = json_object_new_object(), *notes = NULL;
    for (const Piece *piece = section->pieces; piece < section->pieces + section->count; piece++) {
        if (piece->kind == PIECE_ITEMS)
            add_member(object, "items", json_items(piece));
        if (piece->kind == PIECE_TABLE)
            add_member(object, "rows", json_rows(piece->table, queried));
        for (size_t i = 0; piece->kind == PIECE_FACTS && i < piece->table->column_count; i++)
            add_cell(object, piece->table, 0, i);
        if (piece->kind != PIECE_TEXT)
            continue;
        if (!notes)
            add_member(object, "notes", notes = json_object_new_array());
        json_object_array_add(notes, json_text(piece->text));
    }
    return object;
}

void write_json_page(const Page *page, const Listing *queried, FILE *stream)
{
    json_object *object = json_object_new_object();
    for (size_t i = 0; i < page->count; i++)
        add_member(object, page->sections[i].name, json_section(&page->sections[i], queried));
    write_and_release(object, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED, stream);
    putc('\n', stream);
}
