// A flow field: for each corner of a graph, how far one goal is and which corner comes next. It is spread
// from the goal, either everywhere or only as far as one start needs. Of equal ways both pick the same, so a
// walker cannot tell whether its field is shared.
#pragma once

#include "base/frontier.h"
#include "map/paths/corners.h"

enum { FLOW_GOAL = -1 };

typedef struct {
    Cost cost;
    int next;        // a corner, or FLOW_GOAL
    uint32_t spread; // the entry is stale unless this is the field's
} FlowEntry;

// All zeros is ready for use.
typedef struct {
    LIST(FlowEntry) entries;
    uint32_t spread;
} Flow;

// Working memory. All zeros is ready for use.
typedef struct {
    Frontier open; // corners, by the estimate of a way through them
    IntList near_goal;
} FlowScratch;

// Where a walker stands, and the corners that it is linked to.
typedef struct {
    Node node;
    const IntList *near;
} FlowStart;

// With `start` NULL, fills the goal's whole region. Returns the number of corners that it went through.
int flow_spread(Flow *flow, CornerGraph *graph, Node goal, const FlowStart *start, FlowScratch *scratch);
// The cost from a start that the field has reached, and its first corner.
FlowEntry flow_enter(const Flow *flow, const CornerGraph *graph, const FlowStart *start);
