/* CSV and JSON, for write.c. They are UTF-8 in any locale. The caller checks ferror. */
#ifndef REPORT_MACHINE_H
#define REPORT_MACHINE_H

#include "report/listing.h"
#include "report/page.h"

void machine_write_csv(const Listing *listing, FILE *stream);
void machine_write_json(const Listing *listing, FILE *stream);

/* `queried` stands in for its own table, if the page has it. */
void machine_write_json_page(const Page *page, const Listing *queried, FILE *stream);

#endif
