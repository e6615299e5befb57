// What path finding keeps of a map: a navigation graph for each size of body, with whole flow fields for the
// goals that are in demand. All of it is made when first wanted, may be dropped at any time, and never
// changes a result.
#pragma once

#include "map/paths/flow.h"

enum { CACHED_GRAPHS = 32 };  // one for each girth of body
enum { SHARED_FIELDS = 64 };  // flow fields
enum { GOAL_TALLIES = 1024 }; // slots for counting the requests for each goal

typedef struct {
    Node goal;
    Flow flow;
    uint64_t last_used; // 0 while the place is free
} SharedField;

// The searching that has gone into one goal.
typedef struct {
    Node goal;
    int work;
} Tally;

typedef struct {
    CornerGraph graph;
    Span stale; // the map's rows that have changed since it was last used
    SharedField fields[SHARED_FIELDS];
    Tally tallies[GOAL_TALLIES];
    Flow own; // for a goal that has no shared field
    FlowScratch scratch;
    uint64_t uses;
} NavGraph;

// All zeros is empty.
typedef struct {
    NavGraph *graphs[CACHED_GRAPHS]; // the last used first
} PathCache;

PathCache *path_cache_of(const Map *map);
// Good until the next call.
NavGraph *path_cache_graph(const Map *map, int girth);
void path_cache_clear(PathCache *cache);
// Between two maps that have the same cells.
void path_cache_copy(PathCache *to, const PathCache *from);
void path_cache_note_change(PathCache *cache, Span rows);

// A field that leads from `start` to `goal`, which are in one region. Good until the next call.
const Flow *nav_graph_flow(NavGraph *nav, const FlowStart *start, Node goal);
