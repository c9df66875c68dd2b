#include "report/page.h"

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
            free(section->blocks[j].text);
            table_free(section->blocks[j].table);
            chart_free(section->blocks[j].chart);
        }
        free(section->blocks);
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

static void add_block(Page *page, Block block)
{
    Section *section = last_section(page);
    RESERVE(section->blocks, section->capacity, section->count + 1);
    section->blocks[section->count++] = block;
}

void page_text(Page *page, Style style, const char *format, ...)
{
    Buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&buffer, format, arguments);
    va_end(arguments);
    add_block(page, (Block){BLOCK_TEXT, .text = buffer_release(&buffer), .style = style});
}

void page_fact(Page *page, Column column, Value value)
{
    const Section *section = last_section(page);
    if (section->count == 0 || section->blocks[section->count - 1].kind != BLOCK_FACTS)
        add_block(page, (Block){BLOCK_FACTS, .table = table_new(NULL, 0)});
    table_add_fact(section->blocks[section->count - 1].table, column, value);
}

void page_table(Page *page, Table *table)
{
    if (table)
        add_block(page, (Block){BLOCK_TABLE, .table = table});
}

void page_chart(Page *page, Chart *chart)
{
    if (chart)
        add_block(page, (Block){BLOCK_CHART, .chart = chart});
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

const Block *section_find(const Section *section, BlockKind kind)
{
    for (size_t i = 0; i < section->count; i++)
        if (section->blocks[i].kind == kind)
            return &section->blocks[i];
    return NULL;
}
