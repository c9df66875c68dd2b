#include "render/page.h"

#include "base/buffer.h"

Page *page_new(const char *title)
{
    Page *page = NEW(Page, 1);
    page->title = text_copy(title);
    return page;
}

void page_free(Page *page)
{
    if (!page)
        return;
    for (size_t i = 0; i < page->count; i++) {
        Section *section = &page->sections[i];
        for (size_t j = 0; j < section->count; j++) {
            free(section->pieces[j].text);
            table_free(section->pieces[j].table);
            chart_free(section->pieces[j].chart);
        }
        free(section->pieces);
        free(section->name);
        free(section->title);
    }
    free(page->sections);
    free(page->title);
    free(page);
}

static void add_section(Page *page, Section section)
{
    RESERVE(page->sections, page->capacity, page->count + 1);
    page->sections[page->count++] = section;
}

void page_section(Page *page, const char *name, const char *title)
{
    add_section(page, (Section){.name = text_copy(name), .title = text_copy(title)});
}

static Section *last_section(Page *page)
{
    if (page->count == 0)
        page_section(page, "summary", NULL);
    return &page->sections[page->count - 1];
}

static void add_piece(Page *page, Piece piece)
{
    Section *section = last_section(page);
    RESERVE(section->pieces, section->capacity, section->count + 1);
    section->pieces[section->count++] = piece;
}

void page_text(Page *page, Style style, const char *format, ...)
{
    Buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&buffer, format, arguments);
    va_end(arguments);
    add_piece(page, (Piece){PIECE_TEXT, .text = buffer_release(&buffer), .style = style});
}

void page_fact(Page *page, Column column, Value value)
{
    const Section *section = last_section(page);
    if (section->count == 0 || section->pieces[section->count - 1].kind != PIECE_FACTS)
        add_piece(page, (Piece){PIECE_FACTS, .table = table_new(NULL, 0)});
    table_add_fact(section->pieces[section->count - 1].table, column, value);
}

void page_term(Page *page, const char *term, const char *meaning)
{
    page_fact(page, (Column){term, term, meaning, .kind = KIND_TEXT}, VALUE_NONE);
}

void page_table(Page *page, Table *table)
{
    if (table)
        add_piece(page, (Piece){PIECE_TABLE, .table = table});
}

void page_chart(Page *page, Chart *chart)
{
    if (chart)
        add_piece(page, (Piece){PIECE_CHART, .chart = chart});
}

void page_append(Page *page, Page *other)
{
    if (!other)
        return;
    for (size_t i = 0; i < other->count; i++)
        add_section(page, other->sections[i]);
    other->count = 0;
    page_free(other);
}

const Piece *section_find(const Section *section, PieceKind kind)
{
    for (size_t i = 0; i < section->count; i++)
        if (section->pieces[i].kind == kind)
            return &section->pieces[i];
    return NULL;
}

bool piece_is_shown(const Piece *piece)
{
    return piece->kind != PIECE_TABLE || piece->table->row_count > 0;
}
