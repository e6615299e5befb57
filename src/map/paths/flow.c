#include "map/paths/flow.h"

static const Cost NO_WAY = INT64_MAX;

typedef struct {
    Flow *flow;
    CornerGraph *graph;
    const FlowStart *start;
    FlowScratch *scratch;
} Search;

static Node corner_at(const CornerGraph *graph, int corner) {
    return graph->corners.items[corner].at;
}

static Cost estimate_through(const Search *search, int corner) {
    Cost rest = search->start ? octile_cost(corner_at(search->graph, corner), search->start->node) : 0;
    return search->flow->entries.items[corner].cost + rest;
}

// A tie goes to the lower number, so the order of offers does not matter.
static void offer(const Search *search, int corner, Cost cost, int next) {
    FlowEntry *entry = &search->flow->entries.items[corner];
    if (entry->spread != search->flow->spread || cost < entry->cost) {
        *entry = (FlowEntry){cost, next, search->flow->spread};
        frontier_push(&search->scratch->open, (FrontierEntry){estimate_through(search, corner), corner});
    } else if (cost == entry->cost) {
        entry->next = int_min(entry->next, next);
    }
}

static void expand(const Search *search, int corner) {
    CornerGraph *graph = search->graph;
    Slice links = corners_links(graph, corner);
    Node at = corner_at(graph, corner);
    Cost cost = search->flow->entries.items[corner].cost;
    for (int i = links.first; i < links.first + links.count; i++) {
        int other = graph->links.items[i];
        offer(search, other, cost + octile_cost(at, corner_at(graph, other)), corner);
    }
}

static void begin(const Search *search, Node goal) {
    Flow *flow = search->flow;
    if (++flow->spread == 0) {
        LIST_FREE(flow->entries);
        flow->spread = 1;
    }
    LIST_RESIZE(flow->entries, search->graph->corners.count);
    IntList *near = &search->scratch->near_goal;
    search->scratch->open.count = near->count = 0;
    corners_near(search->graph, goal, near);
    for (int i = 0; i < near->count; i++)
        offer(search, near->items[i], octile_cost(goal, corner_at(search->graph, near->items[i])), FLOW_GOAL);
}

static bool is_near(const FlowStart *start, int corner) {
    for (int i = 0; start && i < start->near->count; i++)
        if (start->near->items[i] == corner) return true;
    return false;
}

// A* towards the start, or Dijkstra's method without one. It goes on through every way as short as the first
// that it finds, to break ties as the whole field would.
int flow_spread(Flow *flow, CornerGraph *graph, Node goal, const FlowStart *start, FlowScratch *scratch) {
    Search search = {flow, graph, start, scratch};
    begin(&search, goal);
    int expanded = 0;
    for (Cost shortest = NO_WAY; scratch->open.count > 0;) {
        FrontierEntry top = frontier_pop(&scratch->open);
        if (top.key > shortest) break;
        if (top.key != estimate_through(&search, top.value)) continue;
        if (shortest == NO_WAY && is_near(start, top.value)) shortest = top.key;
        expand(&search, top.value);
        expanded++;
    }
    return expanded;
}

FlowEntry flow_enter(const Flow *flow, const CornerGraph *graph, const FlowStart *start) {
    FlowEntry best = {.cost = NO_WAY, .next = FLOW_GOAL};
    for (int i = 0; i < start->near->count; i++) {
        int corner = start->near->items[i];
        if (flow->entries.items[corner].spread != flow->spread) continue;
        Cost cost = flow->entries.items[corner].cost + octile_cost(start->node, corner_at(graph, corner));
        if (cost < best.cost) best = (FlowEntry){.cost = cost, .next = corner};
    }
    return best;
}
