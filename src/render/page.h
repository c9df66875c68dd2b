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

typedef enum { PIECE_TEXT, PIECE_FACTS, PIECE_TABLE, PIECE_CHART } PieceKind;

typedef struct {
    PieceKind kind;
    char *text;
    Style style;
    Table *table; /* facts are a table of one row */
    Chart *chart;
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

/* A term with its meaning beside it. */
void page_term(Page *page, const char *term, const char *meaning);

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

/* Draws the page from its line `first` on, and returns how many lines it has in all. Charts take
 * `chart_lines` lines, and stand two abreast on a wide grid. */
int page_draw(const Page *page, Grid grid, int first, int chart_lines);

/* Where the next screenful should start, so as to show whole what this one cuts. It draws nothing.
 */
int page_turn(const Page *page, Grid grid, int first, int chart_lines);

#endif
