// An arena: a grid of square cells, and the places that it names. A finished map never changes, though a
// variant of it can (variant.h).
// Wherever a function takes a map, NULL means open ground without bounds.
#pragma once

#include "base/fault.h"
#include "base/list.h"
#include "base/vec.h"

enum { MAP_SIDE_LIMIT = 2048 };      // metres
enum { MAP_CELL_SIDE_LIMIT = 4096 }; // cells
enum { MAP_DETAIL_MOST = 32 };       // cells to a metre
enum { MAP_MARKER_LIMIT = 100000 };

// Walls stop bodies, sight and blows. The void stops only bodies.
typedef enum { CELL_FLOOR, CELL_WALL, CELL_VOID } Cell;

typedef enum { MAP_TEXT, MAP_MOVING_AI, MAP_TILED } MapFormat;

// Consecutive items of one of the map's lists.
typedef struct {
    int first, count;
} Slice;

typedef enum {
    PROPERTY_TEXT,
    PROPERTY_NUMBER,
    PROPERTY_REFERENCE, // a number that is the id of a Tiled object
    PROPERTY_FLAG,
    PROPERTY_EMPTY, // a slot of a list
    PROPERTY_RECORD,
    PROPERTY_LIST
} PropertyType;

typedef struct {
    const char *name, *text;
    PropertyType type;
    double number; // a flag's is 0 or 1
    Slice members; // of a record or a list
} Property;

typedef struct {
    Name name;
    const char *id; // as its editor gave it, or NULL
    Vec2 at;
    Slice properties;
    Slice outline; // in `corners`; empty unless it stands for an area
} Marker;

typedef struct {
    const char *name; // "group/child"
    bool holds_tiles; // or else objects
    int count, walls; // its tiles or objects, and how many of them are or hold walls
} MapLayer;

// What a Tiled or LDtk file says of itself. An infinite map's content may lie outside its size.
typedef struct {
    int width, height;
    bool isometric, infinite;
    LIST(MapLayer) layers;
    StringList names;   // of every layer and group, with and without its groups' before it
    StringList levels;  // of an LDtk project; empty for a Tiled map
    int level;          // which of those this is
    const char *advice; // on marking walls, if it has none or nothing else
} TiledFacts;

// What path finding has worked out from a map so far, which goes when the map does. It never changes a
// result.
typedef struct {
    void *data;
    void (*destroy)(void *data);
} MapCache;

typedef struct Map {
    int width, height; // in cells
    int detail;        // cells to a metre: a power of two
    Vec2 origin;       // the top left corner, in whole metres
    uint8_t *cells;
    uint8_t *room; // per cell, how many king's moves away the nearest cell without floor is
    int room_most; // beyond which that is not counted
    int wall_cells;
    double grid_cell;            // the side of a text map's own cells, in metres; 0 for any other map
    int grid_columns, grid_rows; // and how many it has
    LIST(Marker) markers;        // in reading order
    LIST(Vec2) corners;
    LIST(Property) properties;
    StringList strings; // what properties and layers point to
    MapFormat format;
    TiledFacts tiled;
    struct Map *aloft; // as it is to someone in the air, with floor for void; NULL if it has no void
    MapCache *paths;
    bool is_variant; // its markers and all that describes them are another map's
    uint64_t hash;
} Map;

// All floor, in one-metre cells from (0, 0). A reader fills in the rest, then calls map_finish.
Map *map_create(int width, int height);
// Replaces the cells with floor that covers `bounds`, which are whole metres.
void map_lay_floor(Map *map, Box bounds, int detail);
// A copy that lasts as long as the map.
const char *map_keep_string(Map *map, const char *string);
void map_finish(Map *map);
void map_destroy(Map *map);
// Works out `room` again for these cells. That of the cells round them must be right.
void map_measure_room(Map *map, Span columns, Span rows);

// From metres to cells, in which the map's corner is (0, 0), and back.
static inline Vec2 map_to_cells(const Map *map, Vec2 point) {
    return vec_scale(vec_sub(point, map->origin), map->detail);
}

static inline Vec2 map_to_metres(const Map *map, Vec2 cells) {
    return vec_along(map->origin, cells, 1.0 / map->detail);
}

static inline Box map_bounds(const Map *map) {
    return (Box){map->origin, map_to_metres(map, vec(map->width, map->height))};
}

static inline bool map_holds(const Map *map, int x, int y) {
    return x >= 0 && y >= 0 && x < map->width && y < map->height;
}

// Beyond the edge is wall.
static inline Cell map_cell(const Map *map, int x, int y) {
    return map_holds(map, x, y) ? (Cell)map->cells[y * map->width + x] : CELL_WALL;
}

static inline Cell map_cell_under(const Map *map, Vec2 point) {
    Vec2 at = map_to_cells(map, point);
    return map_cell(map, int_floor(at.x), int_floor(at.y));
}

// The cells that stand for one column, or one row, of a text map's own.
static inline Span map_grid_span(const Map *map, int index) {
    double cells = map->grid_cell * map->detail;
    return (Span){int_floor(index * cells + 0.5), int_floor((index + 1) * cells + 0.5)};
}

static inline bool map_grid_holds(const Map *map, double column, double row) {
    return map && column >= 0 && row >= 0 && column < map->grid_columns && row < map->grid_rows;
}

static inline Cell map_grid_cell(const Map *map, int column, int row) {
    return map_cell(map, map_grid_span(map, column).first, map_grid_span(map, row).first);
}

// Whether it is part of a zone.
static inline bool map_marker_is_area(const Map *map, const Marker *marker) {
    return marker->outline.count > 0 || map->format == MAP_TEXT;
}

// A zone is all the areas of one name, or for "#" and an id, the area of that one marker.
bool map_marker_is_in_zone(const Map *map, const Marker *marker, const char *zone);

static inline bool map_is_ldtk(const Map *map) {
    return map->tiled.levels.count > 0;
}

// In cells.
static inline Box map_cell_box(int x, int y) {
    return (Box){{x, y}, {x + 1, y + 1}};
}

static inline int map_cell_room(const Map *map, int x, int y) {
    return map_holds(map, x, y) ? map->room[y * map->width + x] : 0;
}

// A distance within which there is nothing but floor round `point`; quick, and on the low side.
static inline double map_room(const Map *map, Vec2 point) {
    static const double CELL_SIZES[] = {
        [1] = 1, [2] = 0.5, [4] = 0.25, [8] = 0.125, [16] = 0.0625, [32] = 0.03125};
    if (!map) return INFINITY;
    Vec2 at = map_to_cells(map, point);
    return (map_cell_room(map, int_floor(at.x), int_floor(at.y)) - 1) * CELL_SIZES[map->detail];
}
