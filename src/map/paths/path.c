#include "map/paths/path.h"

#include <limits.h>

#include "map/paths/cache.h"
#include "map/walls.h"

static const double DIAGONAL = 1.4142135623730951;

typedef struct {
    const Map *map;
    NavGraph *nav;
    double radius;
} Walker;

static Vec2 node_position(const Walker *walker, Node node) {
    return map_to_metres(walker->map, lattice_position(&walker->nav->graph.lattice, node));
}

// Of the nodes `ring` steps from `centre`, the nearest that the disc can walk to straight from `point`.
static bool enter_by_ring(const Walker *walker, Vec2 point, Node centre, int ring, Node *entry) {
    double least = INFINITY;
    for (int y = -ring; y <= ring; y++) {
        for (int x = -ring; x <= ring; x += abs(y) == ring ? 1 : 2 * ring) {
            Node node = {centre.x + x, centre.y + y};
            if (!lattice_holds(&walker->nav->graph.lattice, node)) continue;
            Vec2 at = node_position(walker, node);
            if (vec_distance(at, point) >= least || !walls_clear(walker->map, point, at, walker->radius))
                continue;
            *entry = node;
            least = vec_distance(at, point);
        }
    }
    return least < INFINITY;
}

// A disc can be pushed further into a narrowing nook than the lattice goes.
static bool enter(const Walker *walker, Vec2 point, Node *entry) {
    const Lattice *lattice = &walker->nav->graph.lattice;
    Vec2 at = vec_sub(map_to_cells(walker->map, point), lattice_position(lattice, (Node){0, 0}));
    Node nearest = {int_floor(at.x + 0.5), int_floor(at.y + 0.5)};
    for (int ring = 0; ring <= lattice->girth + 2 * walker->map->detail; ring++)
        if (enter_by_ring(walker, point, nearest, ring, entry)) return true;
    return false;
}

// A way from node to node by corners.
typedef struct {
    const Flow *flow;
    FlowEntry entry;
} Way;

// The nodes are in one region, and something lies between them.
static Way find_way(PathFinder *finder, NavGraph *nav, Node from, Node to) {
    finder->near_start.count = 0;
    corners_near(&nav->graph, from, &finder->near_start);
    FlowStart start = {from, &finder->near_start};
    const Flow *flow = nav_graph_flow(nav, &start, to);
    return (Way){flow, flow_enter(flow, &nav->graph, &start)};
}

static bool are_joined(const NavGraph *nav, Node a, Node b) {
    return lattice_region(&nav->graph.lattice, a) == lattice_region(&nav->graph.lattice, b);
}

// Pulls a line of points straight as they come, keeping only those that cannot be cut.
typedef struct {
    const Walker *walker;
    Path *path;
    Vec2 held; // the last point offered
    int most;
} Puller;

static bool is_full(const Puller *puller) {
    return puller->path->count >= puller->most - 1;
}

static void pull_to(Puller *puller, Vec2 point) {
    const Walker *walker = puller->walker;
    if (is_full(puller)) return;
    if (!walls_clear(walker->map, LIST_LAST(*puller->path), point, walker->radius))
        LIST_PUSH(*puller->path, puller->held);
    puller->held = point;
}

static void pull_through_corners(Puller *puller, Way way) {
    const Walker *walker = puller->walker;
    for (int at = way.entry.next; at != FLOW_GOAL && !is_full(puller); at = way.flow->entries.items[at].next)
        pull_to(puller, node_position(walker, walker->nav->graph.corners.items[at].at));
}

static bool find_way_round(PathFinder *finder, Puller *puller, Vec2 to) {
    const Walker *walker = puller->walker;
    Node start = {0}, goal = {0};
    if (!enter(walker, puller->held, &start) || !enter(walker, to, &goal) ||
        !are_joined(walker->nav, start, goal))
        return false;
    puller->held = node_position(walker, start);
    if (!walls_clear(walker->map, puller->held, node_position(walker, goal), walker->radius))
        pull_through_corners(puller, find_way(finder, walker->nav, start, goal));
    pull_to(puller, node_position(walker, goal));
    pull_to(puller, to);
    return true;
}

// The nearest floor, and from there no further than a corner pushes a disc: a nook too tight for it is
// out of reach, and not another name for the nearest hall.
static bool settle(const Map *map, Vec2 *point, double radius, Vec2 towards) {
    return walls_nearest_fit(map, *point, lesser(radius, 0.5), INFINITY, towards, point) &&
           walls_nearest_fit(map, *point, radius, radius * DIAGONAL, towards, point);
}

bool path_find_start(PathFinder *finder, const Map *map, Vec2 from, Vec2 to, double radius, int most,
                     Path *path) {
    path->count = 0;
    if (!settle(map, &from, radius, to) || !settle(map, &to, radius, from)) return false;
    LIST_PUSH(*path, from);
    if (!walls_clear(map, from, to, radius)) {
        Walker walker = {map, path_cache_graph(map, lattice_girth(map, radius)), radius};
        if (!find_way_round(finder, &(Puller){&walker, path, from, most}, to)) return false;
    }
    LIST_PUSH(*path, to);
    return true;
}

bool path_find(PathFinder *finder, const Map *map, Vec2 from, Vec2 to, double radius, Path *path) {
    return path_find_start(finder, map, from, to, radius, INT_MAX, path);
}

void path_turns_near(PathFinder *finder, const Map *map, Vec2 point, double radius, Path *turns) {
    turns->count = finder->near_start.count = 0;
    if (!map) return;
    Walker walker = {map, path_cache_graph(map, lattice_girth(map, radius)), radius};
    CornerGraph *graph = &walker.nav->graph;
    Node entry = {0};
    if (!enter(&walker, point, &entry)) return;
    LIST_PUSH(*turns, node_position(&walker, entry));
    corners_near(graph, entry, &finder->near_start);
    bool is_corner = bits_get(&graph->is_corner, entry.x, entry.y);
    Slice links =
        is_corner ? corners_links(graph, finder->near_start.items[0]) : (Slice){0, finder->near_start.count};
    const int *corners = is_corner ? graph->links.items : finder->near_start.items;
    for (int i = links.first; i < links.first + links.count; i++)
        LIST_PUSH(*turns, node_position(&walker, graph->corners.items[corners[i]].at));
}

static Node node_under(const Map *map, Vec2 point) {
    Vec2 at = map_to_cells(map, point);
    return (Node){int_floor(at.x), int_floor(at.y)};
}

double path_grid_length(PathFinder *finder, const Map *map, Vec2 from, Vec2 to) {
    if (map_cell_under(map, from) != CELL_FLOOR || map_cell_under(map, to) != CELL_FLOOR) return INFINITY;
    NavGraph *nav = path_cache_graph(map, 1);
    Node start = node_under(map, from), goal = node_under(map, to);
    if (!are_joined(nav, start, goal)) return INFINITY;
    Cost cost = corners_need_none(&nav->graph, start, goal) ? octile_cost(start, goal)
                                                            : find_way(finder, nav, start, goal).entry.cost;
    return (double)cost / COST_STRAIGHT / map->detail;
}

void path_finder_free(PathFinder *finder) {
    LIST_FREE(finder->near_start);
}
