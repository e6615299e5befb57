// A shortest way over a lattice need turn only at the outer corners of walls. This is the graph of those
// corners, each linked to the ones that it reaches with nothing in between: a simple subgoal graph, after
// Uras, Koenig and Hernández. It gives the lattice's own lengths from a small share of its nodes.
#pragma once

#include "map/paths/lattice.h"

// Lengths are whole numbers, so that equal ways tie exactly. The ratio is the root of 2, to 12 digits.
typedef int64_t Cost;
enum { COST_STRAIGHT = 470832 }; // of a step along an axis
enum { COST_DIAGONAL = 665857 }; // of a diagonal step

typedef struct {
    Node at;
    Slice links; // in the graph's; `first` is -1 until they are wanted
} Corner;

typedef struct {
    Lattice lattice;
    Bits is_corner;
    Bits across, down; // where a scan stops: closed nodes and corners. `down` has x and y swapped
    LIST(Corner) corners;
    IntList links;
} CornerGraph;

CornerGraph corners_create(const Map *map, int girth);
CornerGraph corners_copy(const CornerGraph *graph);
// After cells in these rows have changed. The corners are numbered anew.
void corners_survey(CornerGraph *graph, const Map *map, Span rows);
void corners_free(CornerGraph *graph);

// Adds the corners that an open node is linked to, or the node itself if it is one.
void corners_near(const CornerGraph *graph, Node node, IntList *found);
// A corner's links, in `graph->links`, which this may move.
Slice corners_links(CornerGraph *graph, int corner);
// Whether the way that takes all its diagonal steps first is open. If not, a shortest way runs by corners.
bool corners_need_none(const CornerGraph *graph, Node from, Node to);

// The length of a shortest way with nothing in it.
static inline Cost octile_cost(Node a, Node b) {
    Cost dx = abs(a.x - b.x), dy = abs(a.y - b.y);
    return (dx > dy ? dx : dy) * COST_STRAIGHT + (dx > dy ? dy : dx) * (COST_DIAGONAL - COST_STRAIGHT);
}
