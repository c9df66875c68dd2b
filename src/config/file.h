/* The YAML config file. The program never writes it. */
#ifndef CONFIG_FILE_H
#define CONFIG_FILE_H

#include <stdio.h>

#include "config/config.h"

/* ./levelscope.yaml, else levelscope/config.yaml under $XDG_CONFIG_HOME; NULL if neither exists.
 * The caller frees it. */
char *config_find(void);

/* Paths in the file are relative to it. What the file says wrongly is ERROR_USAGE. */
MUST_CHECK bool config_load(Config *config, const char *path, Error *error);
MUST_CHECK bool config_read(Config *config, FILE *stream, const char *path, Error *error);

#endif
