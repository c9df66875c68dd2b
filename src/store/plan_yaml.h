/* A plan as the text that levelscope-plan(5) describes. */
#ifndef STORE_PLAN_YAML_H
#define STORE_PLAN_YAML_H

#include <stdio.h>

#include "base/buffer.h"
#include "tuning/plan.h"

/* A plan is written in the oldest format that holds it, so that earlier releases can open it. */
enum { PLAN_FORMAT = 1, PLAN_FORMAT_SWAPS = 2 };

/* Fills an empty plan, which the caller frees even after a failure. `name` is for errors. */
MUST_CHECK bool plan_yaml_read(Plan *plan, FILE *stream, const char *name, Error *error);

/* Fills an empty buffer, likewise. */
MUST_CHECK bool plan_yaml_write(const Plan *plan, Buffer *text, const char *name, Error *error);

#endif
