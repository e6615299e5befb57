// Shapes as lines of points, in metres, and painting them into a map's cells.
#pragma once

#include "map/map.h"

typedef struct {
    LIST(Vec2) points;
    bool closed; // an area, and not a line
} Outline;

Box outline_bounds(const Outline *outline);
// The fewest cells to a metre, up to `most`, whose edges it keeps to.
int outline_detail(const Outline *outline, int most);

// Working memory. All zeros is ready for use.
typedef struct {
    LIST(double) crossings;
    int64_t work; // so far, in about the time that it takes to fill a cell
} Brush;

// Makes wall of the cells whose centres it covers. Where it is thinner than that, it takes just enough cells
// to let nothing through, and at least one. Leaves off once the brush's work is over `work_limit`.
void outline_paint(const Outline *outline, Map *map, Brush *brush, int64_t work_limit);
