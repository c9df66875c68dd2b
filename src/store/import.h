/* Changing what a project holds. Each change is all or nothing, and waits for any other. */
#ifndef STORE_IMPORT_H
#define STORE_IMPORT_H

#include "data/counts/slice.h"
#include "input/input.h"
#include "store/manifest.h"

/* Starts as {0}; the caller frees it even after a failure. */
typedef struct {
    Manifest added; /* the new imports' holdings; empty if the project had it all already */
    InputReport input;
    int dropped_models; /* that had learnt from data which is gone */

    /* If the caller sets it, this words what the project's new counts call for. */
    void (*add_caveats)(const Slice *slice, TextList *warnings);
} ImportResult;

/* Adds the config's data, bots and tables to the project, which it creates if need be. Each of the
 * four becomes an import of its own. The project then opens at once under the filter's unit, its
 * switches and its days to churn. An `old` import other than 0 is first taken out, as if it had
 * never been made, and the config may then name nothing to add. */
MUST_CHECK bool import_replace(const char *path, uint32_t old, const InputConfig *config,
                               const Filter *filter, ImportResult *result, Progress *progress,
                               Error *error);
void import_result_free(ImportResult *result);

#endif
