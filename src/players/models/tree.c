#include "players/models/tree.h"

#include <stdbool.h>

#include "base/memory.h"
#include "base/stats.h"

/* A count of rows in the high half and the sum of their targets in the low: one addition a row. */
typedef uint64_t Packed;

typedef struct {
    const TreeRows *rows;
    size_t leaf;
    size_t *offsets; /* of each feature's bins in a node's tallies; the last is their total */
    uint32_t *spare; /* room to partition in */
    double *gains;
    TreeNode *nodes;
    size_t node_count;
} Grower;

typedef struct {
    int feature, bin; /* rows up to this bin go left */
    double merit;     /* sum^2 / count over both sides; the highest has the least squared error */
    Packed left;
} Cut;

static uint32_t count_of(Packed tally)
{
    return (uint32_t)(tally >> 32);
}

static double sum_of(Packed tally)
{
    return (uint32_t)tally;
}

static double merit_of(Packed tally)
{
    return sum_of(tally) * sum_of(tally) / count_of(tally);
}

static Packed tally_of(const TreeRows *rows, uint32_t row)
{
    return UINT64_C(1) << 32 | rows->targets[row];
}

static Packed *tally_bins(const Grower *grower, const uint32_t *members, size_t count)
{
    const TreeRows *rows = grower->rows;
    const int width = rows->width;
    Packed *tallies = NEW(Packed, grower->offsets[width]), *starts[TREE_FEATURES];
    for (int feature = 0; feature < width; feature++)
        starts[feature] = tallies + grower->offsets[feature];
    for (size_t i = 0; i < count; i++) {
        const uint8_t *bins = rows->bins + (size_t)members[i] * width;
        Packed tally = tally_of(rows, members[i]);
#pragma GCC unroll 8
        for (int feature = 0; feature < width; feature++)
            starts[feature][bins[feature]] += tally;
    }
    return tallies;
}

/* A cut that crosses empty bins falls midway between the two that have rows. Those are listed
 * first, without a branch, since in a small node nothing foretells which they are. */
static void try_feature(const Grower *grower, const Packed *tallies, Packed total, int feature,
                        Cut *best)
{
    const Packed *bins = tallies + grower->offsets[feature];
    const int bin_count = grower->rows->binnings[feature].count;
    uint8_t filled[TREE_BINS] = {0};
    int count = 0;
#pragma GCC unroll 4
    for (int bin = 0; bin < bin_count; bin++) {
        filled[count] = (uint8_t)bin;
        count += bins[bin] != 0;
    }
    Packed left = 0;
    for (int i = 0; i + 1 < count; i++) {
        left += bins[filled[i]];
        const double lefts = count_of(left), rights = count_of(total - left);
        const double merit = sum_of(left) * sum_of(left) * rights +
                             sum_of(total - left) * sum_of(total - left) * lefts;
        if (merit > best->merit * lefts * rights && MIN(lefts, rights) >= (double)grower->leaf)
            *best =
                (Cut){feature, (filled[i] + filled[i + 1] - 1) / 2, merit / (lefts * rights), left};
    }
}

static void partition(const Grower *grower, Cut cut, uint32_t *members, size_t count)
{
    const TreeRows *rows = grower->rows;
    size_t left = 0, right = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t row = members[i];
        bool above = rows->bins[(size_t)row * rows->width + cut.feature] > cut.bin;
        members[left] = grower->spare[right] = row;
        left += !above;
        right += above;
    }
    for (size_t i = 0; i < right; i++)
        members[left + i] = grower->spare[i];
}

/* Takes the node's tallies by bin, or NULL if it is too small to split, and frees them. Only the
 * smaller child is tallied from its rows: the larger is what remains. */
static void grow(Grower *grower, size_t node, uint32_t *members, Packed total, Packed *tallies)
{
    /* A margin above no gain at all, so that rounding never splits equal targets. */
    Cut cut = {.feature = -1, .merit = merit_of(total) * (1 + 1e-12)};
    bool divisible = tallies && count_of(total) >= 2 * grower->leaf;
    for (int f = 0; divisible && f < grower->rows->width; f++)
        try_feature(grower, tallies, total, f, &cut);
    if (cut.feature < 0) {
        grower->nodes[node].value = (float)(sum_of(total) / count_of(total) / TREE_UNIT);
        free(tallies);
        return;
    }

    size_t child = grower->node_count;
    grower->node_count += 2;
    grower->nodes[node] = (TreeNode){grower->rows->binnings[cut.feature].cuts[cut.bin],
                                     (uint16_t)cut.feature, (uint16_t)child};
    grower->gains[cut.feature] += cut.merit - merit_of(total);
    partition(grower, cut, members, count_of(total));

    Packed sides[2] = {cut.left, total - cut.left};
    uint32_t *starts[2] = {members, members + count_of(cut.left)};
    int small = count_of(sides[1]) < count_of(sides[0]), large = !small;
    Packed *part = NULL;
    if (count_of(sides[large]) >= 2 * grower->leaf) {
        part = tally_bins(grower, starts[small], count_of(sides[small]));
        const size_t bin_count = grower->offsets[grower->rows->width];
#pragma omp simd
        for (size_t bin = 0; bin < bin_count; bin++)
            tallies[bin] -= part[bin];
    }
    grow(grower, child + small, starts[small], sides[small], part);
    grow(grower, child + large, starts[large], sides[large], tallies);
}

TreeNode *tree_grow(const TreeRows *rows, size_t leaf, double *gains)
{
    Grower grower = {.rows = rows,
                     .leaf = leaf,
                     .offsets = NEW(size_t, rows->width + 1),
                     .spare = NEW(uint32_t, rows->count),
                     .nodes = NEW(TreeNode, 2 * (rows->count / leaf) + 1),
                     .node_count = 1};
    grower.gains = gains;
    for (int feature = 0; feature < rows->width; feature++)
        grower.offsets[feature + 1] = grower.offsets[feature] + rows->binnings[feature].count;

    uint32_t *members = NEW(uint32_t, rows->count);
    Packed total = 0;
    for (uint32_t row = 0; row < rows->count; row++) {
        members[row] = row;
        total += tally_of(rows, row);
    }
    grow(&grower, 0, members, total, tally_bins(&grower, members, rows->count));
    free(members);
    free(grower.offsets);
    free(grower.spare);
    return memory_resize(grower.nodes, grower.node_count, sizeof *grower.nodes);
}
