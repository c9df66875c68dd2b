/* A random stream for each purpose, level and player, so that no result depends on a thread. */
#ifndef SIM_STREAMS_H
#define SIM_STREAMS_H

#include "base/random.h"

typedef enum {
    STREAM_DESIGN,
    STREAM_PLAYTEST,
    STREAM_TRUTH,
    STREAM_TRAITS,
    STREAM_FORM,
    STREAM_PLAY,
    STREAM_REPLAY,
    STREAM_BOOSTER,
} Stream;

static inline Random sim_stream(uint64_t seed, Stream purpose, int level, int player)
{
    return random_stream(seed, (uint64_t)purpose << 32 | (uint32_t)level, (uint64_t)player);
}

#endif
