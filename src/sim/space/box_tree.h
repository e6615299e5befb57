// Nested boxes round a grid's entries, for searches that would cross too many empty or friendly cells. Each
// box knows which teams it holds.
#pragma once

#include "sim/space/grid.h"

typedef struct {
    Box box;
    uint64_t teams;
    uint32_t from; // its first point's place on the curve
} TreeNode;

typedef struct {
    Vec2 at;
    int entry, team;
} TreePoint;

// All zeros is empty. Node 1 is the root, and the children of n are 2n and 2n + 1.
typedef struct {
    LIST(TreeNode) nodes;
    LIST(TreePoint) points;      // leaf by leaf
    LIST(uint64_t) order, spare; // a place on a curve that keeps neighbours together, above an entry
    int entries;                 // how many the grid had
    Vec2 corner;                 // of the square that the curve fills
    double steps_per_metre;
} BoxTree;

// Many teams may share a bit.
static inline uint64_t team_bit(int team) {
    return (uint64_t)1 << ((unsigned)team % 64);
}

typedef struct {
    Vec2 point;
    uint64_t teams;
    const double *within; // the square of a distance, which `visit` may lower
    void (*visit)(void *context, int entry);
    void *context;
} TreeSearch;

void box_tree_build(BoxTree *tree, const Grid *grid);
void box_tree_free(BoxTree *tree);
// Visits at least every entry of those teams that is within the distance, the nearer boxes first.
void box_tree_search(const BoxTree *tree, const TreeSearch *search);
