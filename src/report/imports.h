/* What a project holds. */
#ifndef REPORT_IMPORTS_H
#define REPORT_IMPORTS_H

#include "report/table.h"
#include "store/manifest.h"

/* A row for each import. */
Table *imports_table(const Manifest *manifest);

#endif
