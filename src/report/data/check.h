/* How the files were understood, and what looks wrong in them. */
#ifndef REPORT_DATA_CHECK_H
#define REPORT_DATA_CHECK_H

#include "data/counts/slice.h"
#include "input/input.h"
#include "render/page.h"

/* The report is empty for a project file, and the slice is NULL if the files were refused. */
Page *check_page(const InputReport *report, const Slice *slice);

#endif
