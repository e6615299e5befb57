#include "map/paths/cache.h"

#include "base/hash.h"

// The most that one chart's shared fields take, unless a single one is larger.
enum { FIELD_BYTES = 32 << 20 };

static void destroy_chart(Chart *chart) {
    if (!chart) return;
    corners_free(&chart->graph);
    for (int i = 0; i < CHART_FIELDS; i++)
        LIST_FREE(chart->fields[i].flow.entries);
    LIST_FREE(chart->own.entries);
    LIST_FREE(chart->scratch.open);
    LIST_FREE(chart->scratch.near_goal);
    free(chart);
}

Chart *atlas_chart(const Map *map, int girth) {
    Chart **charts = map->atlas->charts;
    int at = 0;
    while (at < ATLAS_CHARTS - 1 && charts[at] && charts[at]->graph.lattice.girth != girth)
        at++;
    Chart *chart = charts[at];
    if (!chart || chart->graph.lattice.girth != girth) {
        destroy_chart(chart);
        chart = memory_new(sizeof *chart);
        chart->graph = corners_create(map, girth);
    }
    for (; at > 0; at--)
        charts[at] = charts[at - 1];
    return charts[0] = chart;
}

void atlas_free(Atlas *atlas) {
    for (int i = 0; i < ATLAS_CHARTS; i++)
        destroy_chart(atlas->charts[i]);
    *atlas = (Atlas){0};
}

static bool same_node(Node a, Node b) {
    return a.x == b.x && a.y == b.y;
}

// The goal's field, or else the one to give up for it.
static SharedField *field_for(Chart *chart, Node goal) {
    int affordable = FIELD_BYTES / (int)sizeof(FlowEntry) / int_max(chart->graph.corners.count, 1);
    SharedField *oldest = chart->fields;
    for (int i = 0; i < int_min(affordable + 1, CHART_FIELDS); i++) {
        SharedField *field = &chart->fields[i];
        if (field->last_used == 0 || same_node(field->goal, goal)) return field;
        if (field->last_used < oldest->last_used) oldest = field;
    }
    return oldest;
}

// A goal gets a whole field once its single searches have cost as much as one, so sharing never more than
// doubles the work, whatever is asked.
const Flow *chart_flow(Chart *chart, const FlowStart *start, Node goal) {
    SharedField *field = field_for(chart, goal);
    if (field->last_used == 0 || !same_node(field->goal, goal)) {
        Tally *tally = &chart->tallies[hash_int(hash_int(0, goal.x), goal.y) % CHART_TALLIES];
        if (!same_node(tally->goal, goal)) *tally = (Tally){.goal = goal};
        if (tally->work < chart->graph.corners.count) {
            tally->work += flow_spread(&chart->own, &chart->graph, goal, start, &chart->scratch);
            return &chart->own;
        }
        tally->work = 0;
        field->goal = goal;
        flow_spread(&field->flow, &chart->graph, goal, NULL, &chart->scratch);
    }
    field->last_used = ++chart->uses;
    return &field->flow;
}
