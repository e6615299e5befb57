// Shortest ways through a maze, against a plain A* over every cell.
#include "base/platform.h"
#include "bench.h"
#include "map/formats/moving_ai.h"

#define MAZE SPAR_SHIPPED "/../shared/maps/movingai/maze512-32-9.map"

// The file lists its journeys by length, so one in this many covers every length.
enum { ONE_IN = 20 };

typedef struct {
    double estimate;
    int cell;
} Opening;

typedef struct {
    const Map *map;
    int goal_x, goal_y, search;
    LIST(Opening) heap; // from index 1
    double *costs;
    int *reached, *closed; // by which search
} Plain;

static void heap_add(Plain *plain, Opening opening) {
    int at = LIST_PUSH(plain->heap, opening);
    for (; at > 1 && plain->heap.items[at / 2].estimate > opening.estimate; at /= 2)
        plain->heap.items[at] = plain->heap.items[at / 2];
    plain->heap.items[at] = opening;
}

static int heap_take(Plain *plain) {
    Opening *heap = plain->heap.items, last = heap[--plain->heap.count];
    int first = heap[1].cell, at = 1;
    for (int child = 2; child < plain->heap.count; at = child, child *= 2) {
        child += child + 1 < plain->heap.count && heap[child + 1].estimate < heap[child].estimate;
        if (last.estimate <= heap[child].estimate) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

static void reach(Plain *plain, int x, int y, double cost) {
    int cell = y * plain->map->width + x, across = abs(x - plain->goal_x), down = abs(y - plain->goal_y);
    if (plain->reached[cell] == plain->search && plain->costs[cell] <= cost + 1e-9) return;
    plain->reached[cell] = plain->search;
    plain->costs[cell] = cost;
    heap_add(plain, (Opening){cost + int_max(across, down) + (M_SQRT2 - 1) * int_min(across, down), cell});
}

static void reach_neighbours(Plain *plain, int x, int y, double cost) {
    const Map *map = plain->map;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if ((dx || dy) && map_cell(map, x + dx, y + dy) == CELL_FLOOR &&
                map_cell(map, x + dx, y) == CELL_FLOOR && map_cell(map, x, y + dy) == CELL_FLOOR)
                reach(plain, x + dx, y + dy, cost + (dx && dy ? M_SQRT2 : 1));
}

static double plain_length(Plain *plain, Journey journey) {
    plain->search++;
    plain->goal_x = (int)journey.goal.x;
    plain->goal_y = (int)journey.goal.y;
    LIST_RESIZE(plain->heap, 1);
    reach(plain, (int)journey.start.x, (int)journey.start.y, 0);
    while (plain->heap.count > 1) {
        int cell = heap_take(plain), x = cell % plain->map->width, y = cell / plain->map->width;
        if (x == plain->goal_x && y == plain->goal_y) return plain->costs[cell];
        if (plain->closed[cell] != plain->search) reach_neighbours(plain, x, y, plain->costs[cell]);
        plain->closed[cell] = plain->search;
    }
    return INFINITY;
}

// spar's time includes making its graph of the map, on the first journey.
static void race(const Map *map, const Journeys *journeys) {
    size_t cells = (size_t)map->width * (size_t)map->height;
    Plain plain = {.map = map,
                   .costs = memory_new(cells * sizeof(double)),
                   .reached = memory_new(cells * sizeof(int)),
                   .closed = memory_new(cells * sizeof(int))};
    PathFinder finder = {0};
    double own = 0, theirs = 0;
    int count = 0, differing = 0;
    for (int i = 0; i < journeys->count; i += ONE_IN, count++) {
        double start = thread_seconds();
        double length = path_grid_length(&finder, map, journeys->items[i].start, journeys->items[i].goal);
        double between = thread_seconds();
        differing += !(fabs(plain_length(&plain, journeys->items[i]) - length) < 1e-6);
        own += between - start;
        theirs += thread_seconds() - between;
    }
    report("%d journeys: %.3f ms each, and %.2f ms by plain A*", count, own / count * 1e3,
           theirs / count * 1e3);
    report_figure("times faster", theirs / own);
    report_figure("lengths that differ", differing);
    path_finder_free(&finder);
    LIST_FREE(plain.heap);
    free(plain.costs);
    free(plain.reached);
    free(plain.closed);
}

void row_paths(const Bench *bench) {
    (void)bench;
    Text cells = {0}, rows = {0};
    if (file_read(MAZE, &cells) == 0 && file_read(MAZE ".scen", &rows) == 0) {
        Fault fault;
        Journeys journeys = {0};
        Map *map = moving_ai_read_map(MAZE, cells.bytes, (size_t)cells.length, &fault);
        if (!map || !moving_ai_read_journeys(MAZE ".scen", &rows, map, &journeys, &fault)) give_up(&fault);
        race(map, &journeys);
        map_destroy(map);
        LIST_FREE(journeys);
    } else {
        report("skipped: it needs %s and its .scen", MAZE);
    }
    text_free(&cells);
    text_free(&rows);
}
