#include "map/paths/cache.h"

#include "base/hash.h"

// The most that one graph's shared fields take, unless a single one is larger.
enum { FIELD_BYTES = 32 << 20 };

static void destroy_graph(NavGraph *nav) {
    if (!nav) return;
    corners_free(&nav->graph);
    for (int i = 0; i < SHARED_FIELDS; i++)
        LIST_FREE(nav->fields[i].flow.entries);
    LIST_FREE(nav->own.entries);
    LIST_FREE(nav->scratch.open);
    LIST_FREE(nav->scratch.near_goal);
    memory_free(nav);
}

static void destroy_cache(void *cache) {
    path_cache_clear(cache);
    memory_free(cache);
}

PathCache *path_cache_of(const Map *map) {
    if (!map->paths->data) *map->paths = (MapCache){memory_new(sizeof(PathCache)), destroy_cache};
    return map->paths->data;
}

static void catch_up(NavGraph *nav, const Map *map) {
    corners_survey(&nav->graph, map, nav->stale);
    nav->stale = (Span){0};
    for (int i = 0; i < SHARED_FIELDS; i++)
        nav->fields[i].last_used = 0;
}

NavGraph *path_cache_graph(const Map *map, int girth) {
    NavGraph **graphs = path_cache_of(map)->graphs;
    int at = 0;
    while (at < CACHED_GRAPHS - 1 && graphs[at] && graphs[at]->graph.lattice.girth != girth)
        at++;
    NavGraph *nav = graphs[at];
    if (!nav || nav->graph.lattice.girth != girth) {
        destroy_graph(nav);
        nav = memory_new(sizeof *nav);
        nav->graph = corners_create(map, girth);
    }
    if (nav->stale.first < nav->stale.end) catch_up(nav, map);
    for (; at > 0; at--)
        graphs[at] = graphs[at - 1];
    return graphs[0] = nav;
}

void path_cache_clear(PathCache *cache) {
    for (int i = 0; i < CACHED_GRAPHS; i++)
        destroy_graph(cache->graphs[i]);
    *cache = (PathCache){0};
}

void path_cache_copy(PathCache *to, const PathCache *from) {
    path_cache_clear(to);
    for (int i = 0; i < CACHED_GRAPHS && from->graphs[i]; i++) {
        to->graphs[i] = memory_new(sizeof(NavGraph));
        to->graphs[i]->graph = corners_copy(&from->graphs[i]->graph);
    }
}

void path_cache_note_change(PathCache *cache, Span rows) {
    for (int i = 0; i < CACHED_GRAPHS && cache->graphs[i]; i++)
        cache->graphs[i]->stale = span_union(cache->graphs[i]->stale, rows);
}

static bool same_node(Node a, Node b) {
    return a.x == b.x && a.y == b.y;
}

// The goal's field, or else the one to give up for it.
static SharedField *field_for(NavGraph *nav, Node goal) {
    int affordable = FIELD_BYTES / (int)sizeof(FlowEntry) / int_max(nav->graph.corners.count, 1);
    SharedField *oldest = nav->fields;
    for (int i = 0; i < int_min(affordable + 1, SHARED_FIELDS); i++) {
        SharedField *field = &nav->fields[i];
        if (field->last_used == 0 || same_node(field->goal, goal)) return field;
        if (field->last_used < oldest->last_used) oldest = field;
    }
    return oldest;
}

// A goal gets a whole field once its single searches have cost as much as one, so sharing never more than
// doubles the work, whatever is asked.
const Flow *nav_graph_flow(NavGraph *nav, const FlowStart *start, Node goal) {
    SharedField *field = field_for(nav, goal);
    if (field->last_used == 0 || !same_node(field->goal, goal)) {
        Tally *tally = &nav->tallies[hash_int(hash_int(0, goal.x), goal.y) % GOAL_TALLIES];
        if (!same_node(tally->goal, goal)) *tally = (Tally){.goal = goal};
        if (tally->work < nav->graph.corners.count) {
            tally->work += flow_spread(&nav->own, &nav->graph, goal, start, &nav->scratch);
            return &nav->own;
        }
        tally->work = 0;
        field->goal = goal;
        flow_spread(&field->flow, &nav->graph, goal, NULL, &nav->scratch);
    }
    field->last_used = ++nav->uses;
    return &field->flow;
}
