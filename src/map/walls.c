// The public functions speak metres. Everything else here is in cells.
#include "map/walls.h"

// An overlap this small is rounding, so a disc exactly as wide as a corridor passes it.
static const double TOUCH = 1e-7;

typedef struct {
    double depth; // INFINITY when the centre itself has no floor
    Vec2 away;
} Overlap;

static inline int room_round(const Map *map, Vec2 point) {
    return map_cell_room(map, int_floor(point.x), int_floor(point.y)) - 1;
}

// The first cell without floor from `x` on in a row, or one beyond `last`.
static inline int next_blocked(const Map *map, int x, int y, int last) {
    for (int room = 0; x <= last && (room = map_cell_room(map, x, y)) > 0;)
        x += room;
    return x;
}

static inline Overlap deepest_overlap(const Map *map, Vec2 centre, double radius) {
    int room = room_round(map, centre);
    if (room >= radius) return (Overlap){0};
    if (room < 0) return (Overlap){.depth = INFINITY};
    int first = int_floor(centre.x - radius), last = int_floor(centre.x + radius);
    Vec2 nearest = vec(radius, radius);
    for (int y = int_floor(centre.y - radius); y <= int_floor(centre.y + radius); y++) {
        for (int x = first; (x = next_blocked(map, x, y, last)) <= last; x++) {
            Vec2 offset = vec_sub(centre, box_nearest(map_cell_box(x, y), centre));
            if (vec_dot(offset, offset) < vec_dot(nearest, nearest)) nearest = offset;
            if (x >= centre.x) break;
        }
    }
    if (vec_dot(nearest, nearest) >= radius * radius) return (Overlap){0};
    double depth = radius - vec_length(nearest);
    return depth > 0 ? (Overlap){depth, vec_unit(nearest, vec(0, 0))} : (Overlap){0};
}

// Deepest first, so that the seams between a wall's cells do not snag. Returns the overlap that is left.
static double push_out(const Map *map, Vec2 *centre, double radius) {
    Overlap overlap = deepest_overlap(map, *centre, radius);
    for (int round = 0; round < 6 && overlap.depth > TOUCH && overlap.depth < radius; round++) {
        *centre = vec_along(*centre, overlap.away, overlap.depth);
        overlap = deepest_overlap(map, *centre, radius);
    }
    return overlap.depth;
}

bool walls_fit(const Map *map, Vec2 centre, double radius) {
    return !map || deepest_overlap(map, map_to_cells(map, centre), radius * map->detail).depth <= TOUCH;
}

Vec2 walls_slide_closely(const Map *map, Vec2 from, Vec2 to, double radius) {
    // In strides of half a radius the centre never gets as far as a wall's face.
    int strides = 1 + (int)(vec_distance(from, to) / lesser(radius / 2, 0.25));
    Vec2 stride = vec_scale(vec_sub(to, from), (double)map->detail / strides);
    Vec2 at = map_to_cells(map, from);
    for (int i = 0; i < strides; i++) {
        Vec2 next = vec_add(at, stride);
        if (push_out(map, &next, radius * map->detail) > TOUCH) break;
        at = next;
    }
    at = map_to_metres(map, at);
    return vec_distance(at, to) < 1e-12 ? to : at;
}

// The ground that a disc passes over.
typedef struct {
    Vec2 from, to, heading;
    double radius;
} Sweep;

// The ends of the sweep are tested by the caller.
static bool brushes_cell(const Sweep *sweep, int x, int y) {
    double aside = fabs(vec_cross(sweep->heading, vec_sub(vec(x + 0.5, y + 0.5), sweep->from))) -
                   (fabs(sweep->heading.x) + fabs(sweep->heading.y)) / 2;
    if (aside >= sweep->radius - TOUCH) return false;
    Box span = box_including(box_around(sweep->from, 0), sweep->to);
    if (aside <= 0 && span.high.x >= x && span.low.x <= x + 1 && span.high.y >= y && span.low.y <= y + 1)
        return true;
    for (int corner = 0; corner < 4; corner++) {
        Vec2 at = vec(x + (corner & 1), y + (corner >> 1));
        if (segment_distance(at, sweep->from, sweep->to) < sweep->radius - TOUCH) return true;
    }
    return false;
}

static bool brushes_any(const Map *map, const Sweep *sweep, Box cells) {
    int first = int_floor(cells.low.x), last = int_floor(cells.high.x);
    for (int y = int_floor(cells.low.y); y <= int_floor(cells.high.y); y++)
        for (int x = first; (x = next_blocked(map, x, y, last)) <= last; x++)
            if (brushes_cell(sweep, x, y)) return true;
    return false;
}

// Leaps over open floor, and looks at cells only along the stretches that pass near a wall.
bool walls_clear(const Map *map, Vec2 from, Vec2 to, double radius) {
    if (map_room(map, from) >= radius + vec_distance(from, to)) return true;
    if (!walls_fit(map, from, radius) || !walls_fit(map, to, radius)) return false;
    Sweep sweep = {map_to_cells(map, from), map_to_cells(map, to), vec_unit(vec_sub(to, from), vec(1, 0)),
                   radius * map->detail};
    double length = vec_distance(sweep.from, sweep.to), done = 0;
    while (done < length) {
        Vec2 at = vec_along(sweep.from, sweep.heading, done);
        double leap = room_round(map, at) - sweep.radius;
        done = lesser(done + (leap >= 1 ? leap : 3 + sweep.radius), length);
        if (leap >= 1) continue;
        Box stretch = box_including(box_around(at, 0), vec_along(sweep.from, sweep.heading, done));
        if (brushes_any(map, &sweep, box_grown(stretch, sweep.radius))) return false;
    }
    return true;
}

typedef struct {
    const Map *map;
    Vec2 point, towards, best;
    double radius, distance;
    bool found;
} FitSearch;

static void try_cell(FitSearch *search, int x, int y) {
    // No point of a cell is further from a wall than the diagonal of its room.
    int room = map_cell_room(search->map, x, y);
    if (room < search->map->room_most && room * 1.5 < search->radius) return;
    Vec2 place = box_nearest(box_grown(map_cell_box(x, y), -1e-4), search->point);
    if (vec_distance(place, search->point) > search->distance + 1) return;
    if (push_out(search->map, &place, search->radius) > TOUCH) return;
    double distance = vec_distance(place, search->point);
    bool equal = search->found && fabs(distance - search->distance) < TOUCH;
    if (equal ? vec_distance(place, search->towards) >= vec_distance(search->best, search->towards)
              : distance > search->distance)
        return;
    search->best = place;
    search->distance = distance;
    search->found = true;
}

static void try_ring(FitSearch *search, int centre_x, int centre_y, int ring) {
    for (int y = -ring; y <= ring; y++) {
        int stride = abs(y) == ring ? 1 : 2 * ring;
        for (int x = -ring; x <= ring; x += stride)
            try_cell(search, centre_x + x, centre_y + y);
    }
}

bool walls_nearest_fit(const Map *map, Vec2 point, double radius, double limit, Vec2 towards, Vec2 *found) {
    *found = point;
    if (walls_fit(map, point, radius)) return true;
    FitSearch search = {.map = map,
                        .point = map_to_cells(map, point),
                        .towards = map_to_cells(map, towards),
                        .radius = radius * map->detail,
                        .distance = limit * map->detail};
    if (2 * search.radius > int_min(map->width, map->height) + TOUCH) return false;
    Vec2 inside = box_nearest((Box){{0, 0}, {map->width, map->height}}, search.point);
    double outside = vec_distance(inside, search.point);
    for (int ring = 0; ring <= int_max(map->width, map->height); ring++) {
        if (vec_length(vec(outside, int_max(ring - 1, 0))) > search.distance) break;
        try_ring(&search, int_floor(inside.x), int_floor(inside.y), ring);
    }
    if (search.found) *found = map_to_metres(map, search.best);
    return search.found;
}

// The share of the way at which a ray leaves `cell` along one axis.
static double share_at_edge(double start, double span, int cell) {
    return span == 0 ? INFINITY : (cell + (span > 0) - start) / span;
}

double walls_raycast(const Map *map, Vec2 from, Vec2 to) {
    if (map_room(map, from) > vec_distance(to, from)) return INFINITY;
    Vec2 start = map_to_cells(map, from), span = vec_scale(vec_sub(to, from), map->detail);
    int x = int_floor(start.x), y = int_floor(start.y);
    int step_x = span.x > 0 ? 1 : -1, step_y = span.y > 0 ? 1 : -1;
    double share = 0;
    while (map_cell(map, x, y) != CELL_WALL) {
        double across = share_at_edge(start.x, span.x, x), down = share_at_edge(start.y, span.y, y);
        share = lesser(across, down);
        if (share >= 1) return INFINITY;
        // Exactly through a corner: one wall is grazed, but two that meet there seal it.
        if (across == down && map_cell(map, x + step_x, y) == CELL_WALL &&
            map_cell(map, x, y + step_y) == CELL_WALL)
            break;
        if (across <= down) x += step_x;
        if (down <= across) y += step_y;
    }
    return share;
}
