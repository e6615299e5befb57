#include "sim/space/box_tree.h"

#include <stddef.h>

enum { LEAF = 8, DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

// With a zero between each two bits.
static uint64_t spread_bits(double coordinate) {
    uint64_t bits = (uint64_t)clamp(coordinate, 0, UINT16_MAX);
    bits = (bits | bits << 8U) & 0x00ff00ffU;
    bits = (bits | bits << 4U) & 0x0f0f0f0fU;
    bits = (bits | bits << 2U) & 0x33333333U;
    return (bits | bits << 1U) & 0x55555555U;
}

// Along the Z-order curve.
static uint32_t place_on_curve(const BoxTree *tree, Vec2 point) {
    Vec2 at = vec_scale(vec_sub(point, tree->corner), tree->steps_per_metre);
    return (uint32_t)(spread_bits(at.x) | spread_bits(at.y) << 1U);
}

static void sort_by_digit(BoxTree *tree, unsigned shift) {
    int starts[DIGITS + 1] = {0};
    for (int i = 0; i < tree->order.count; i++)
        starts[(tree->order.items[i] >> shift) % DIGITS + 1]++;
    for (int digit = 1; digit < DIGITS; digit++)
        starts[digit] += starts[digit - 1];
    LIST_RESIZE(tree->spare, tree->order.count);
    for (int i = 0; i < tree->order.count; i++)
        tree->spare.items[starts[(tree->order.items[i] >> shift) % DIGITS]++] = tree->order.items[i];
    LIST_COPY(tree->order, tree->spare);
}

static void sort_entries(BoxTree *tree, const Grid *grid) {
    Vec2 extent = vec_sub(grid->bounds.high, grid->bounds.low);
    tree->corner = grid->bounds.low;
    tree->steps_per_metre = UINT16_MAX / (greater(extent.x, extent.y) + 1);
    tree->order.count = 0;
    for (int entry = 0; entry < grid->entries.count; entry++) {
        Vec2 at = grid->places.items[entry];
        if (!isnan(at.x)) LIST_PUSH(tree->order, (uint64_t)place_on_curve(tree, at) << 32U | (uint32_t)entry);
    }
    for (unsigned shift = 32; shift < 64; shift += DIGIT_BITS)
        sort_by_digit(tree, shift);
}

static TreeNode leaf_from(const BoxTree *tree, int first) {
    TreeNode node = {BOX_EMPTY, 0, UINT32_MAX};
    if (first < tree->order.count) node.from = (uint32_t)(tree->order.items[first] >> 32U);
    for (int i = first; i < int_min(first + LEAF, tree->order.count); i++) {
        node.box = box_including(node.box, tree->points.items[i].at);
        node.teams |= team_bit(tree->points.items[i].team);
    }
    return node;
}

void box_tree_build(BoxTree *tree, const Grid *grid) {
    sort_entries(tree, grid);
    LIST_RESIZE(tree->points, tree->order.count);
    for (int i = 0; i < tree->order.count; i++) {
        int entry = (int)(uint32_t)tree->order.items[i];
        tree->points.items[i] =
            (TreePoint){grid->places.items[entry], entry, grid->entries.items[entry].team};
    }
    int leaves = 1;
    while (leaves * LEAF < tree->order.count)
        leaves *= 2;
    LIST_RESIZE(tree->nodes, 2 * leaves);
    TreeNode *nodes = tree->nodes.items;
    for (int leaf = 0; leaf < leaves; leaf++)
        nodes[leaves + leaf] = leaf_from(tree, leaf * LEAF);
    for (ptrdiff_t at = leaves - 1; at >= 1; at--)
        nodes[at] = (TreeNode){box_joined(nodes[2 * at].box, nodes[2 * at + 1].box),
                               nodes[2 * at].teams | nodes[2 * at + 1].teams, nodes[2 * at].from};
    tree->entries = grid->entries.count;
}

void box_tree_free(BoxTree *tree) {
    LIST_FREE(tree->nodes);
    LIST_FREE(tree->points);
    LIST_FREE(tree->order);
    LIST_FREE(tree->spare);
}

// NAN, which is within no distance, if it holds none of the teams.
static inline double squared_gap(const TreeNode *node, const TreeSearch *search) {
    if (!(node->teams & search->teams)) return NAN;
    return vec_distance_squared(box_nearest(node->box, search->point), search->point);
}

static void search_leaf(const BoxTree *tree, const TreeSearch *search, int leaf) {
    for (int i = leaf * LEAF; i < int_min((leaf + 1) * LEAF, tree->points.count); i++) {
        const TreePoint *point = &tree->points.items[i];
        if (vec_distance_squared(point->at, search->point) <= *search->within &&
            search->teams & team_bit(point->team))
            search->visit(search->context, point->entry);
    }
}

static void descend(const BoxTree *tree, const TreeSearch *search, uint32_t place, int node) {
    int leaves = tree->nodes.count / 2;
    if (node >= leaves) {
        search_leaf(tree, search, node - leaves);
        return;
    }
    int left = 2 * node;
    const double gaps[] = {squared_gap(&tree->nodes.items[left], search),
                           squared_gap(&tree->nodes.items[left + 1], search)};
    // Boxes overlap. Of two that both hold the point, its neighbours are in the one with its part of the
    // curve.
    int nearer = gaps[1] == gaps[0] ? place >= tree->nodes.items[left + 1].from : gaps[1] < gaps[0];
    if (gaps[nearer] <= *search->within) descend(tree, search, place, left + nearer);
    if (gaps[!nearer] <= *search->within) descend(tree, search, place, left + !nearer);
}

void box_tree_search(const BoxTree *tree, const TreeSearch *search) {
    descend(tree, search, place_on_curve(tree, search->point), 1);
}
