/* A first config file, written from the way that some files were understood. */
#ifndef INPUT_STARTER_H
#define INPUT_STARTER_H

#include "input/input.h"

/* YAML with comments, for the caller to free. `failure` is why the files could not be read, or
 * NULL. Paths are absolute, so that the text can be saved anywhere. */
char *starter_config(const InputConfig *config, const InputReport *report, const Error *failure);

#endif
