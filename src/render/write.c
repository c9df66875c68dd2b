#include "render/write.h"

#include <string.h>

#include "base/buffer.h"
#include "render/csv_json.h"
#include "render/theme.h"

enum { USUAL_WIDTH = 80, USUAL_CHART_LINES = 18 };

static bool finish(FILE *stream, Error *error)
{
    return (fflush(stream) == 0 && !ferror(stream)) || error_system(error, "cannot write");
}

bool write_listing(const Listing *listing, const OutputConfig *config, FILE *stream, Error *error)
{
    if (config->format == FORMAT_CSV)
        write_csv(listing, stream);
    else if (config->format == FORMAT_JSON)
        write_json(listing, stream);
    else
        listing_write(listing, true, config->ascii, stream);
    return finish(stream, error);
}

bool write_table(const Table *table, const OutputConfig *config, FILE *stream, Error *error)
{
    Listing listing = listing_open(table);
    const bool ok =
        listing_query(&listing, config, error) && write_listing(&listing, config, stream, error);
    listing_close(&listing);
    return ok;
}

/* A table is written in full, however wide, since a pipe or a pager can take it. */
static void write_piece(const Piece *piece, const Listing *queried, const OutputConfig *config,
                        FILE *stream)
{
    if (piece->kind == PIECE_TABLE) {
        Listing whole = listing_open(piece->table);
        listing_write(queried->table == piece->table ? queried : &whole, false, config->ascii,
                      stream);
        listing_close(&whole);
        return;
    }
    const int chart_lines = config->height ? config->height : USUAL_CHART_LINES;
    Theme theme;
    Error for_the_screen_to_report;
    const Grid ruler = {
        .width = config->width ? config->width : USUAL_WIDTH,
        .ascii = config->ascii,
        .blocks = config->blocks,
        .coloured = piece->chart && config->looks &&
                    theme_load(&theme, config->looks, &for_the_screen_to_report) &&
                    theme.most > DEPTH_MONO,
    };
    Grid grid = grid_new_like(ruler, ruler.width, piece_draw(piece, ruler, 0, chart_lines));
    piece_draw(piece, grid, 0, chart_lines);
    if (grid.coloured)
        theme_write(&theme, grid, stream);
    else
        grid_write(grid, stream);
    grid_free(&grid);
}

static void write_text(const Page *page, const Listing *queried, const OutputConfig *config,
                       FILE *stream)
{
    write_piece(&(Piece){PIECE_TEXT, .text = page->title}, queried, config, stream);
    for (size_t i = 0; i < page->count; i++) {
        const Section *section = &page->sections[i];
        if (i > 0 || (page->title && section->title))
            putc('\n', stream);
        write_piece(&(Piece){PIECE_TEXT, .text = section->title}, queried, config, stream);
        for (size_t j = 0, shown = 0; j < section->count; j++) {
            if (!piece_is_shown(&section->pieces[j]))
                continue;
            if (shown++ > 0)
                putc('\n', stream);
            write_piece(&section->pieces[j], queried, config, stream);
        }
    }
}

static Section *find_section(const Page *page, const char *name, Error *error)
{
    Buffer names = {0};
    for (size_t i = 0; i < page->count; i++)
        if (strcmp(page->sections[i].name, name) == 0)
            return &page->sections[i];
    for (size_t i = 0; i < page->count; i++)
        buffer_printf(&names, "%s%s", i > 0 ? ", " : "", page->sections[i].name);
    error_format(error, ERROR_USAGE, "no section '%s'; there are: %s", name, buffer_text(&names));
    buffer_free(&names);
    return NULL;
}

/* The piece that stands for a page in CSV: a table, or else facts, or else a chart. */
static const Piece *main_piece(const Page *page)
{
    static const PieceKind PREFERRED[] = {PIECE_TABLE, PIECE_FACTS, PIECE_CHART};
    for (int anywhere = !page->main; anywhere <= 1; anywhere++) {
        for (size_t k = 0; k < COUNT_OF(PREFERRED); k++) {
            for (size_t i = 0; i < page->count; i++) {
                const Piece *piece = section_find(&page->sections[i], PREFERRED[k]);
                if (piece && (anywhere || strcmp(page->sections[i].name, page->main) == 0))
                    return piece;
            }
        }
    }
    return NULL;
}

static void add_notes(Table *table, const Piece *piece)
{
    if (piece->text)
        TABLE_ADD(table, value_text(piece->text));
    for (size_t i = 0; i < piece->item_count; i++) {
        char *note = text_format("%s: %s", piece->items[i].label, piece->items[i].text);
        TABLE_ADD(table, value_text(note));
        free(note);
    }
}

/* What a page of words alone gives in CSV. */
static Table *notes_table(const Page *page)
{
    Table *table = table_new(&(Column){"note", .kind = KIND_TEXT}, 1);
    for (size_t i = 0; i < page->count; i++)
        for (size_t j = 0; j < page->sections[i].count; j++)
            add_notes(table, &page->sections[i].pieces[j]);
    return table;
}

bool write_page(const Page *page, const OutputConfig *config, FILE *stream, Error *error)
{
    Page part = {.count = 1};
    if (config->section) {
        part.sections = find_section(page, config->section, error);
        if (!part.sections)
            return false;
        page = &part;
    }
    const Piece *piece = main_piece(page);
    Table *made = !piece ? notes_table(page) : piece->chart ? chart_table(piece->chart) : NULL;
    Listing listing = listing_open(piece && !made ? piece->table : made);
    bool ok = listing_query(&listing, config, error);
    if (ok && config->format == FORMAT_TABLE)
        write_text(page, &listing, config, stream);
    else if (ok && config->format == FORMAT_JSON && !config->section)
        write_json_page(page, &listing, stream);
    else if (ok)
        ok = write_listing(&listing, config, stream, error);
    listing_close(&listing);
    table_free(made);
    return ok && finish(stream, error);
}
