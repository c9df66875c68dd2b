/* What a project holds. */
#ifndef REPORT_DATA_IMPORTS_H
#define REPORT_DATA_IMPORTS_H

#include "render/table.h"
#include "store/manifest.h"

/* A row for each import. */
Table *imports_table(const Manifest *manifest);

#endif
