/* Writes results as an OutputConfig asks: its format, filter, sort, columns and section. A failed
 * write is an error, and a query that is wrong is refused before anything is written. */
#ifndef RENDER_WRITE_H
#define RENDER_WRITE_H

#include "config/config.h"
#include "render/listing.h"
#include "render/page.h"

/* In JSON, an array with an object for each row. */
MUST_CHECK bool write_table(const Table *table, const OutputConfig *config, FILE *stream,
                            Error *error);

/* The same for a listing whose rows and columns are already chosen. */
MUST_CHECK bool write_listing(const Listing *listing, const OutputConfig *config, FILE *stream,
                              Error *error);

/* As text, every section, `config->width` cells wide (80 if it is 0). In CSV, the main section's
 * table. In JSON, an object with a member for each section, which holds its facts by name, its
 * table as "rows" and its paragraphs as "notes". With a section named, CSV and JSON give just its
 * table, or else its facts, or else its chart's numbers. The query applies to the main section. */
MUST_CHECK bool write_page(const Page *page, const OutputConfig *config, FILE *stream,
                           Error *error);

#endif
