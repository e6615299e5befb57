// What path finding keeps of a map: a chart for each size of body, with whole flow fields for the goals that
// are in demand. All of it is made when first wanted, may be dropped at any time, and never changes a result.
#pragma once

#include "map/paths/flow.h"

enum { ATLAS_CHARTS = 32, CHART_FIELDS = 64, CHART_TALLIES = 1024 };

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
    SharedField fields[CHART_FIELDS];
    Tally tallies[CHART_TALLIES];
    Flow own; // for a goal that has no shared field
    FlowScratch scratch;
    uint64_t uses;
} Chart;

// All zeros is empty.
typedef struct Atlas {
    Chart *charts[ATLAS_CHARTS]; // the last used first
} Atlas;

// Good until the next call.
Chart *atlas_chart(const Map *map, int girth);
void atlas_free(Atlas *atlas);

// A field that leads from `start` to `goal`, which are in one region. Good until the next call.
const Flow *chart_flow(Chart *chart, const FlowStart *start, Node goal);
