/* What the searches for each kind of problem share. */
#ifndef TUNING_SEARCH_H
#define TUNING_SEARCH_H

#include "base/stats.h"
#include "moves/model.h"
#include "tuning/outliers.h"
#include "tuning/problem.h"

/* Every array here has an element for each level searched. */
typedef struct {
    const MoveModel *model;
    const Slice *slice;
    const Targets *targets;
    uint32_t *versions; /* the live ones with a completion rate, in order */
    size_t count;
    double *hardness, *noise; /* log(attempts per win), and its sampling variance */
    Problems *problems;
    double **arrays;
    size_t array_count, array_capacity;
} Search;

static inline const Version *search_level(const Search *search, size_t i)
{
    return &search->slice->versions[search->versions[i]];
}

/* Lists the levels of a search whose model, slice, targets and problems are set. */
void search_open(Search *search);
void search_close(Search *search);

/* Filled with NaN, and freed with the search. */
double *search_array(Search *search);

/* One kind of problem counts as found where its chance is at most this. */
double search_threshold(const Search *search, const double *chances);

/* A tally's log odds, kept finite, and its variance given the level's correlated attempts. */
double search_log_odds(const Search *search, size_t i, Tally tally, double *variance);

/* Reports a problem of level `i`, whose `impact` is so far that for one player. */
void search_report(Search *search, size_t i, Problem problem);

void search_targets(Search *search);
void search_spikes(Search *search);
void search_reactions(Search *search);
void search_luck(Search *search);
void search_drift(Search *search);

#endif
