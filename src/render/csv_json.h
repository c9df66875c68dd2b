/* CSV and JSON, for write.c. They are UTF-8 in any locale. The caller checks ferror. */
#ifndef RENDER_CSV_JSON_H
#define RENDER_CSV_JSON_H

#include "render/listing.h"
#include "render/page.h"

void write_csv(const Listing *listing, FILE *stream);
void write_json(const Listing *listing, FILE *stream);

/* `queried` stands in for its own table, if the page has it. */
void write_json_page(const Page *page, const Listing *queried, FILE *stream);

#endif
