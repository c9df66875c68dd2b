#include "render/page.h"

#include "base/buffer.h"

Page *page_new(const char *title)
{
    Page *page = NEW(Page, 1);
    page->title = text_copy(title);
    return page;
}

static void piece_free(Piece *piece)
{
    for (size_t i = 0; i < piece->item_count; i++) {
        free(piece->items[i].label);
        free(piece->items[i].text);
    }
    free(piece->items);
    free(piece->text);
    table_free(piece->table);
    chart_free(piece->chart);
}

void page_free(Page *page)
{
    if (!page)
        return;
    for (size_t i = 0; i < page->count; i++) {
        Section *section = &page->sections[i];
        for (size_t j = 0; j < section->count; j++)
            piece_free(&section->pieces[j]);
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

/* The last piece if it is of this kind, or else a new one. */
static Piece *last_piece(Page *page, PieceKind kind)
{
    const Section *section = last_section(page);
    if (section->count == 0 || section->pieces[section->count - 1].kind != kind)
        add_piece(page, (Piece){kind, .table = kind == PIECE_FACTS ? table_new(NULL, 0) : NULL});
    return &section->pieces[section->count - 1];
}

void page_fact(Page *page, Column column, Value value)
{
    table_add_fact(last_piece(page, PIECE_FACTS)->table, column, value);
}

void page_item(Page *page, Anchor anchor, const char *label, Style style, const char *format, ...)
{
    Buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&buffer, format, arguments);
    va_end(arguments);
    Piece *piece = last_piece(page, PIECE_ITEMS);
    piece->items = memory_resize(piece->items, piece->item_count + 1, sizeof *piece->items);
    piece->items[piece->item_count++] =
        (PageItem){text_copy(label), buffer_release(&buffer), style, anchor, style};
}

void page_item_continue(Page *page, Style style, const char *text)
{
    const Piece *piece = last_piece(page, PIECE_ITEMS);
    PageItem *item = &piece->items[piece->item_count - 1];
    char *longer = text_format("%s\n%s", item->text, text);
    free(item->text);
    item->text = longer;
    item->sequel = style;
}

const PageItem *page_find_item(const Page *page, size_t place)
{
    for (const Section *section = page->sections; section < page->sections + page->count; section++)
        for (size_t i = 0; i < section->count; i++)
            for (size_t j = 0; j < section->pieces[i].item_count; j++)
                if (section->pieces[i].items[j].anchor.kind && place-- == 0)
                    return &section->pieces[i].items[j];
    return NULL;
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
