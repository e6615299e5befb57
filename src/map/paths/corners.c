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

static void survey_row(CornerGraph *graph, const Map *map, int y) {
    bits_copy_row(&graph->across, &graph->lattice.closed, y);
    bits_fill(&graph->is_corner, 0, map->width - 1, y, false);
    for (int x = 0; x < map->width; x++) {
        bool is_open = lattice_is_open(&graph->lattice, x, y);
        bool near_wall = map_cell_room(map, x, y) <= graph->lattice.girth / 2 + 2;
        bool is_corner = is_open && near_wall && is_at_corner(&graph->lattice, x, y);
        bits_set(&graph->down, y, x, is_corner || !is_open);
        if (!is_corner) continue;
        bits_set(&graph->is_corner, x, y, true);
        bits_set(&graph->across, x, y, true);
    }
}

static void list_corners(CornerGraph *graph) {
    int width = graph->lattice.width;
    graph->corners.count = graph->links.count = 0;
    for (int y = 0; y < graph->lattice.height; y++)
        for (int x = 0; (x = bits_find(&graph->is_corner, x, y, width, true)) < width; x++)
            LIST_PUSH(graph->corners, (Corner){{x, y}, {.first = -1}});
    bits_count(&graph->is_corner);
}

void corners_survey(CornerGraph *graph, const Map *map, Span rows) {
    int reach = graph->lattice.girth / 2 + 1;
    rows = (Span){int_max(rows.first - reach, 0), int_min(rows.end + reach, map->height)};
    lattice_survey(&graph->lattice, map, rows);
    for (int y = rows.first; y < rows.end; y++)
        survey_row(graph, map, y);
    list_corners(graph);
}

CornerGraph corners_create(const Map *map, int girth) {
    CornerGraph graph = {.lattice = lattice_create(map, girth),
                         .is_corner = bits_create(map->width, map->height, false),
                         .across = bits_create(map->width, map->height, true),
                         .down = bits_create(map->height, map->width, true)};
    corners_survey(&graph, map, (Span){0, map->height});
    return graph;
}

CornerGraph corners_copy(const CornerGraph *graph) {
    CornerGraph copy = {.lattice = lattice_copy(&graph->lattice),
                        .is_corner = bits_copy(&graph->is_corner),
                        .across = bits_copy(&graph->across),
                        .down = bits_copy(&graph->down)};
    list_corners(&copy);
    return copy;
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
