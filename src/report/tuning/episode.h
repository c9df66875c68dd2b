/* An episode's limits, and its curve before and after. Row or point i is its place i. */
#ifndef REPORT_TUNING_EPISODE_H
#define REPORT_TUNING_EPISODE_H

#include "render/chart.h"
#include "tuning/episode.h"

Table *episode_table(const Episode *episode, const MoveModel *model);
Chart *episode_chart(const Episode *episode, const Slice *slice);

/* A sentence on one place, for the caller to free. */
char *episode_describe_place(const EpisodePlace *place, const MoveModel *model);

#endif
