/* Trained models as parts of an archive. Each ends in the revision of the data that it learnt
 * from, and is kept only for as long as the project holds all of that data. */
#ifndef STORE_STORED_MODELS_H
#define STORE_STORED_MODELS_H

#include "data/counts/filter.h"
#include "store/archive.h"

typedef struct {
    const char *name;
    Buffer bytes; /* empty if there is none */
    bool stale;   /* more has been imported since it was trained */
} StoredModel;

/* Fills in the model of that name, if one was trained under this filter. The caller frees the
 * bytes. */
MUST_CHECK bool stored_model_read(const Archive *archive, const Filter *filter, StoredModel *model,
                                  Error *error);
MUST_CHECK bool stored_model_write(Archive *archive, const Filter *filter, const StoredModel *model,
                                   uint32_t revision, Error *error);

/* Copies the models whose data is all in the manifest, and counts those that it leaves behind. */
MUST_CHECK bool stored_models_carry(Archive *to, const Archive *from, const Manifest *manifest,
                                    int *dropped, Error *error);

#endif
