/* One self-contained HTML file: no scripts, and nothing fetched. */
#ifndef RENDER_HTML_H
#define RENDER_HTML_H

#include "render/page.h"

/* The first page is the summary, and its title is the document's. The others are chapters, listed
 * after it by their titles. The caller checks ferror. */
void html_write(Page *const *pages, size_t count, FILE *stream);

/* Writes text so that it stays text, in an element or in a quoted attribute. */
void html_write_text(const char *text, FILE *stream);

#endif
