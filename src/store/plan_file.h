/* A plan on disk, as levelscope-plan(5) describes it. Several designers may have it open at once.
 */
#ifndef STORE_PLAN_FILE_H
#define STORE_PLAN_FILE_H

#include "base/buffer.h"
#include "base/list.h"
#include "tuning/plan.h"

#define PLAN_DEFAULT_PATH "levelscope-plan.yaml"

typedef struct {
    char *path;
    Plan plan;    /* to read and edit */
    Plan seen;    /* the file as it was last read or written */
    Buffer saved; /* its text, if it was last written */
} PlanFile;

/* A file that does not exist is an empty plan, and is not created. A damaged file, or one from a
 * newer release, is refused and never written to. Close the file even after a failure. */
MUST_CHECK bool plan_file_open(PlanFile *file, const char *path, Error *error);

/* Brings the plan and the file into step, under a lock: call it after every edit. Others' changes
 * to other levels join the plan. Where both changed a level, theirs stays and `clashes` gains a
 * sentence that says so; making the edit again then replaces theirs. With no edits to save it only
 * reads. After a failure the edits are still in the plan, for the next call. */
MUST_CHECK bool plan_file_sync(PlanFile *file, TextList *clashes, Error *error);
void plan_file_close(PlanFile *file);

#endif
