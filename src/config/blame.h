/* Many of a config's values are only found wrong where they are used, far from the file. */
#ifndef CONFIG_BLAME_H
#define CONFIG_BLAME_H

#include "config/config.h"

/* If the error is about a value of the config file, puts "FILE:LINE: " before it. Always false. */
bool config_blame(const Config *config, Error *error);

#endif
