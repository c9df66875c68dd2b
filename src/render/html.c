#include "render/html.h"

/* Okabe and Ito's colours, which stay apart under colour blindness, on light and on dark. */
static const char STYLE_SHEET[] =
    ":root{color-scheme:light dark;--ink:#1d2330;--dim:#667085;--frame:#d5dae3;--paper:#fff;"
    "--data:#3f87bd;--fit:#c77f00;--good:#00875f;--bad:#c9480c;--plan:#b0508a}\n"
    "@media screen and "
    "(prefers-color-scheme:dark){:root{--ink:#e4e7ee;--dim:#98a2b3;--frame:#394150;"
    "--paper:#14171f;--data:#56b4e9;--fit:#e69f00;--good:#2fbf94;--bad:#f07b45;--plan:#d98db8}}\n"
    "body{font:15px/1.5 system-ui,sans-serif;color:var(--ink);background:var(--paper);"
    "max-width:60rem;margin:2rem auto;padding:0 1rem;overflow-wrap:anywhere}\n"
    "h1{margin-bottom:.5rem}h3{margin:1.8rem 0 .4rem}p{max-width:46rem;white-space:pre-line}\n"
    "h2{margin-top:3rem;padding-bottom:.3rem;border-bottom:2px solid var(--frame)}\n"
    "nav{display:flex;flex-wrap:wrap;gap:.2rem 1.2rem}a{color:var(--data)}\n"
    ".rows{overflow-x:auto;margin:1rem 0}\n"
    "table{border-collapse:collapse;font-variant-numeric:tabular-nums;overflow-wrap:normal}\n"
    "th,td{padding:.25rem 1rem .25rem 0;text-align:right;vertical-align:baseline}\n"
    ".rows th{border-bottom:2px solid var(--frame)}\n"
    ".rows td{border-bottom:1px solid var(--frame)}.words{text-align:left}\n"
    "dl{display:flex;flex-wrap:wrap;gap:.6rem 1.8rem}dd{margin:0}dl .dim{font-size:13px}\n"
    ".items{display:grid;grid-template-columns:max-content 1fr;gap:.3rem 1rem;max-width:46rem}\n"
    ".items dd{white-space:pre-line}\n"
    "figure{margin:1.2rem 0;break-inside:avoid}figcaption,.strong,.title{font-weight:600}\n"
    "svg{fill:currentColor}figure>svg{display:block;width:100%;font-size:13px}\n"
    ".legend{display:flex;flex-wrap:wrap;gap:0 1.2rem;font-size:13px}\n"
    ".legend svg{width:26px;height:14px;margin-right:.3rem;vertical-align:-2px}\n"
    ".dim,.other{color:var(--dim)}.frame{color:var(--frame)}.data,.accent{color:var(--data)}\n"
    ".fit{color:var(--ink)}.warning{color:var(--fit)}.band{color:var(--dim)}.good,.target{color:"
    "var(--good)}.bad{color:var(--bad)}\n"
    ".plan{color:var(--plan)}p.warning{color:inherit;border-left:4px solid var(--fit);"
    "padding-left:.8rem}\n"
    "figure>.narrow{display:none}header h3{margin-top:1.2rem}header p{margin:.4rem 0}\n"
    "header dl{margin:.4rem 0}header dl div .strong{font-size:1.5rem;line-height:1.2}\n"
    "header .items{max-width:none}nav{margin-top:1.5rem}\n"
    "@media screen and (max-width:40rem){body{margin:1rem auto}h1{font-size:1.5rem}"
    "figure>.wide{display:none}figure>.narrow{display:block}.items{display:block}"
    ".items dd{margin-bottom:.5rem}table{font-size:12px}th,td{padding-right:.4rem}}\n"
    "@media print{nav{display:none}body{font-size:11px;margin:0;max-width:none}"
    "h2,h3,h2+p,thead{break-after:avoid}tr,dl{break-inside:avoid}.rows{overflow:visible}}\n";

void html_write_text(const char *text, FILE *stream)
{
    while (*text) {
        char bytes[4];
        const uint32_t code = text_next(&text);
        if (code == '<' || code == '>' || code == '&' || code == '"' || code == '\'')
            fprintf(stream, "&#%u;", code);
        else if (text_is_control(code) && code != '\n')
            putc('?', stream);
        else
            fwrite(bytes, 1, text_encode(code, bytes), stream);
    }
}

/* `attributes` is our own markup. No text writes no element. */
static void write_element(const char *tag, const char *attributes, const char *text, FILE *stream)
{
    if (!text)
        return;
    fprintf(stream, "<%s%s>", tag, attributes);
    html_write_text(text, stream);
    fprintf(stream, "</%s>\n", tag);
}

static void write_facts(const Table *facts, FILE *stream)
{
    fputs("<dl>\n", stream);
    for (size_t i = 0; i < facts->column_count; i++) {
        const Column *column = &facts->columns[i];
        Label room;
        fputs("<div>", stream);
        write_element("dt", " class=dim", column_title(column), stream);
        write_element("dd", " class=strong", value_format(table_get(facts, 0, i), column, &room),
                      stream);
        write_element("dd", " class=dim", column->help, stream);
        fputs("</div>\n", stream);
    }
    fputs("</dl>\n", stream);
}

static void write_items(const Piece *piece, FILE *stream)
{
    fputs("<dl class=items>\n", stream);
    for (const PageItem *item = piece->items; item < piece->items + piece->item_count; item++) {
        write_element("dt", " class=strong", item->label, stream);
        write_element("dd", text_label(" class=%s", style_name(item->style)).text, item->text,
                      stream);
    }
    fputs("</dl>\n", stream);
}

static const char *alignment(const Column *column)
{
    return column->kind == KIND_TEXT ? " class=words" : "";
}

static void write_rows(const Table *table, FILE *stream)
{
    fputs("<div class=rows><table>\n<thead><tr>", stream);
    for (size_t i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        if (column->optional)
            continue;
        fprintf(stream, "<th%s title=\"", alignment(column));
        html_write_text(column->help ? column->help : "", stream);
        fputs("\">", stream);
        html_write_text(column_title(column), stream);
    }
    fputs("</thead>", stream);
    for (size_t row = 0; row < table->row_count; row++) {
        fputs("\n<tr>", stream);
        for (size_t i = 0; i < table->column_count; i++) {
            const Column *column = &table->columns[i];
            Label room;
            if (column->optional)
                continue;
            fprintf(stream, "<td%s>", alignment(column));
            html_write_text(value_format(table_get(table, row, i), column, &room), stream);
        }
    }
    fputs("\n</table></div>\n", stream);
}

static void write_piece(const Piece *piece, FILE *stream)
{
    switch (piece->kind) {
    case PIECE_TEXT:
        write_element("p", text_label(" class=%s", style_name(piece->style)).text, piece->text,
                      stream);
        break;
    case PIECE_FACTS:
        write_facts(piece->table, stream);
        break;
    case PIECE_ITEMS:
        write_items(piece, stream);
        break;
    case PIECE_TABLE:
        write_rows(piece->table, stream);
        break;
    case PIECE_CHART:
        fputs("<figure>\n", stream);
        write_element("figcaption", "", piece->chart->title, stream);
        chart_write_svg(piece->chart, stream);
        fputs("</figure>\n", stream);
    }
}

static void write_sections(const Page *page, FILE *stream)
{
    for (size_t i = 0; i < page->count; i++) {
        write_element("h3", "", page->sections[i].title, stream);
        for (size_t j = 0; j < page->sections[i].count; j++)
            if (piece_is_shown(&page->sections[i].pieces[j]))
                write_piece(&page->sections[i].pieces[j], stream);
    }
}

void html_write(Page *const *pages, size_t count, FILE *stream)
{
    fputs("<!DOCTYPE html>\n<html lang=en>\n<head>\n<meta charset=utf-8>\n"
          "<meta name=viewport content=\"width=device-width,initial-scale=1\">\n"
          "<meta http-equiv=Content-Security-Policy "
          "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n",
          stream);
    write_element("title", "", pages[0]->title, stream);
    fprintf(stream, "<style>\n%s</style>\n</head>\n<body>\n", STYLE_SHEET);
    fputs("<header>\n", stream);
    write_element("h1", "", pages[0]->title, stream);
    write_sections(pages[0], stream);
    fputs("</header>\n<nav>\n", stream);
    for (size_t i = 1; i < count; i++)
        write_element("a", text_label(" href=\"#part-%zu\"", i).text, pages[i]->title, stream);
    fputs("</nav>\n", stream);
    for (size_t i = 1; i < count; i++) {
        write_element("h2", text_label(" id=part-%zu", i).text, pages[i]->title, stream);
        write_sections(pages[i], stream);
    }
    fputs("</body>\n</html>\n", stream);
}
