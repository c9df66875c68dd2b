/* One regression tree of the forest, grown on features that are already cut into bins. */
#ifndef PLAYERS_MODELS_TREE_H
#define PLAYERS_MODELS_TREE_H

#include <stddef.h>
#include <stdint.h>

enum {
    TREE_BINS = 256,
    TREE_FEATURES = 128, /* the most */
    TREE_UNIT = 1024,    /* targets are whole numbers of 1/1024 attempts, so that sums are exact */
};

/* cuts[b] parts bin b, whose values are at most that, from bin b + 1. */
typedef struct {
    float cuts[TREE_BINS - 1];
    int count; /* of bins */
} Binning;

/* The sum of the targets must fit in 32 bits. */
typedef struct {
    size_t count;
    int width;
    const Binning *binnings; /* one for each feature */
    uint8_t *bins;           /* `width` for each row */
    uint32_t *targets;
} TreeRows;

typedef struct {
    float value;      /* the cut; in a leaf, the mean attempts */
    uint16_t feature; /* rows above the cut go to the node after `left` */
    uint16_t left;    /* 0 in a leaf */
} TreeNode;

/* The nodes, root first, for the caller to free. No leaf has fewer than `leaf` rows, and there
 * must be room for at most 32,768 leaves. Adds each feature's fall in squared error to `gains`. */
TreeNode *tree_grow(const TreeRows *rows, size_t leaf, double *gains);

#endif
