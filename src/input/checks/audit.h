/* What looks wrong in telemetry that could be read, beyond the slice's own warnings. */
#ifndef INPUT_CHECKS_AUDIT_H
#define INPUT_CHECKS_AUDIT_H

#include "data/counts/slice.h"

/* Adds whole sentences. */
void audit_findings(const Slice *slice, TextList *findings);

/* Adds a sentence for each role that the data lacks, saying what is absent without it. */
void audit_gaps(const Slice *slice, TextList *gaps);

#endif
