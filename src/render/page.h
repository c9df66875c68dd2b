/* A result of several parts, which a command prints, the screen shows and the HTML report holds.
 *
 *     Page *page = page_new("Accuracy");
 *     page_section(page, "summary", NULL);
 *     page_text(page, STYLE_PLAIN, "We checked %d cases.", count);
 *     page_fact(page, (Column){"coverage", "Intervals that held", .kind = KIND_RATE}, value);
 *     page_section(page, "errors", "Error by size");
 *     page_table(page, table);
 *     page_chart(page, chart);
 *
 * The page copies its text, and owns its tables and charts. */
#ifndef RENDER_PAGE_H
#define RENDER_PAGE_H

#include "render/chart.h"
#include "render/table.h"

typedef enum { PIECE_TEXT, PIECE_FACTS, PIECE_TABLE, PIECE_CHART, PIECE_ITEMS } PieceKind;

/* Where an item leads, in the terms of whoever made the page. A kind of 0 leads nowhere. */
typedef struct {
    int kind;
    uint32_t id;
    int value;
} Anchor;

/* A short label, with a paragraph beside it. */
typedef struct {
    char *label, *text;
    Style style; /* of the text */
    Anchor anchor;
    Style sequel; /* of what follows its first newline, if that is to differ */
} PageItem;

typedef struct {
    PieceKind kind;
    char *text;
    Style style;
    Table *table; /* facts are a table of one row */
    Chart *chart;
    PageItem *items;
    size_t item_count;
} Piece;

typedef struct {
    char *name;  /* for --section and as the key in JSON: never changes once released */
    char *title; /* may be NULL */
    Piece *pieces;
    size_t count, capacity;
} Section;

typedef struct {
    char *title;      /* may be NULL */
    const char *main; /* the section that CSV gives; if NULL, the first with a table */
    Section *sections;
    size_t count, capacity;
} Page;

Page *page_new(const char *title);
void page_free(Page *page);

/* Starts a section, which takes what is added next. It may hold one table. */
void page_section(Page *page, const char *name, const char *title);

/* A paragraph, wrapped where it is shown. */
void page_text(Page *page, Style style, const char *format, ...) PRINTF_LIKE(3, 4);

/* A line with the column's title, the value, and the column's help, if any, as a remark. */
void page_fact(Page *page, Column column, Value value);

/* Items that follow one another line up, with no blank line between them. */
void page_item(Page *page, Anchor anchor, const char *label, Style style, const char *format, ...)
    PRINTF_LIKE(5, 6);

/* Continues the item just added, on a new line and in another style. */
void page_item_continue(Page *page, Style style, const char *text);

/* Of the items that lead somewhere, the one at this place; NULL past the last. */
const PageItem *page_find_item(const Page *page, size_t place);

/* NULL adds nothing. */
void page_table(Page *page, Table *table);
void page_chart(Page *page, Chart *chart);

/* Moves the sections of `other` to the end of `page`, and frees it. */
void page_append(Page *page, Page *other);

/* The section's first piece of a kind, or NULL. */
const Piece *section_find(const Section *section, PieceKind kind);

/* A table without rows is there only for its columns in CSV and JSON: people never see it. */
bool piece_is_shown(const Piece *piece);

/* Draws a piece from line y, which may lie outside the grid, and returns how many lines it has. */
int piece_draw(const Piece *piece, Grid grid, int y, int chart_lines);

/* The part of a page that is in sight. */
typedef struct {
    int first;                /* the line at the top */
    int chart_lines;          /* charts also stand two abreast on a wide grid */
    const PageItem *selected; /* may be NULL */
} Viewport;

/* What a drawing found, in lines from the page's start. */
typedef struct {
    int lines;
    int turn; /* where the next screenful should start, so as to show whole what this one cuts */
    int selected_top, selected_end;
} PageExtent;

PageExtent page_draw(const Page *page, Grid grid, Viewport viewport);

#endif
