#include "map/paths/corners.h"

// Diagonally next to a closed node, with both nodes between them open.
static bool is_at_corner(const Lattice *lattice, int x, int y) {
    for (int dy = -1; dy <= 1; dy += 2)
        for (int dx = -1; dx <= 1; dx += 2)
            if (!lattice_is_open(lattice, x + dx, y + dy) && lattice_is_open(lattice, x + dx, y) &&
                lattice_is_open(lattice, x, y + dy))
                return true;
    return false;
}

static void add_corner(CornerGraph *graph, int x, int y) {
    LIST_PUSH(graph->corners, (Corner){{x, y}, {.first = -1}});
    bits_fill(&graph->is_corner, x, x, y, true);
    bits_fill(&graph->across, x, x, y, true);
}

CornerGraph corners_create(const Map *map, int girth) {
    CornerGraph graph = {.lattice = lattice_create(map, girth),
                         .is_corner = bits_create(map->width, map->height, false),
                         .down = bits_create(map->height, map->width, true)};
    graph.across = bits_copy(&graph.lattice.closed);
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            if (!lattice_is_open(&graph.lattice, x, y)) continue;
            bool near_wall = map_cell_room(map, x, y) <= girth / 2 + 2;
            if (near_wall && is_at_corner(&graph.lattice, x, y))
                add_corner(&graph, x, y);
            else
                bits_clear(&graph.down, y, x);
        }
    }
    bits_count(&graph.is_corner);
    return graph;
}

void corners_free(CornerGraph *graph) {
    lattice_free(&graph->lattice);
    bits_free(&graph->is_corner);
    bits_free(&graph->across);
    bits_free(&graph->down);
    LIST_FREE(graph->corners);
    LIST_FREE(graph->links);
}

static bool add_if_corner(const CornerGraph *graph, int x, int y, IntList *found) {
    if (!bits_get(&graph->is_corner, x, y)) return false;
    LIST_PUSH(*found, bits_rank(&graph->is_corner, x, y) - 1);
    return true;
}

// Looks along a row or a column, and adds the corner that ends the view, if it is within `reach` steps.
// Returns how many steps are free, up to `reach`.
static int scan(const CornerGraph *graph, Node from, int dx, int dy, int reach, IntList *found) {
    if (reach == 0) return 0;
    int steps = dx != 0 ? bits_steps_to_next(&graph->across, from.x, from.y, dx)
                        : bits_steps_to_next(&graph->down, from.y, from.x, dy);
    if (steps > reach) return reach;
    add_if_corner(graph, from.x + steps * dx, from.y + steps * dy, found);
    return steps - 1;
}

// Walks a diagonal, scanning to both sides. No scan looks further than the one before it saw.
static void scan_quadrant(const CornerGraph *graph, Node at, int dx, int dy, Node reach, IntList *found) {
    while (lattice_can_step(&graph->lattice, at, dx, dy)) {
        at = (Node){at.x + dx, at.y + dy};
        if (bits_get(&graph->across, at.x, at.y) && add_if_corner(graph, at.x, at.y, found)) return;
        reach.x = scan(graph, at, dx, 0, reach.x, found);
        reach.y = scan(graph, at, 0, dy, reach.y, found);
    }
}

static void scan_round(const CornerGraph *graph, Node node, IntList *found) {
    int across[2], down[2];
    for (int side = 0; side < 2; side++) {
        across[side] = scan(graph, node, 2 * side - 1, 0, MAP_CELL_SIDE_LIMIT, found);
        down[side] = scan(graph, node, 0, 2 * side - 1, MAP_CELL_SIDE_LIMIT, found);
    }
    for (int y = 0; y < 2; y++)
        for (int x = 0; x < 2; x++)
            scan_quadrant(graph, node, 2 * x - 1, 2 * y - 1, (Node){across[x], down[y]}, found);
}

void corners_near(const CornerGraph *graph, Node node, IntList *found) {
    if (!add_if_corner(graph, node.x, node.y, found)) scan_round(graph, node, found);
}

Slice corners_links(CornerGraph *graph, int corner) {
    Corner *from = &graph->corners.items[corner];
    if (from->links.first < 0) {
        from->links.first = graph->links.count;
        scan_round(graph, from->at, &graph->links);
        from->links.count = graph->links.count - from->links.first;
    }
    return from->links;
}

bool corners_need_none(const CornerGraph *graph, Node from, Node to) {
    while (from.x != to.x || from.y != to.y) {
        int dx = (to.x > from.x) - (to.x < from.x), dy = (to.y > from.y) - (to.y < from.y);
        if (!lattice_can_step(&graph->lattice, from, dx, dy)) return false;
        from = (Node){from.x + dx, from.y + dy};
    }
    return true;
}
