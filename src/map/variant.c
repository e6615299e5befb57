#include "map/variant.h"

#include <string.h>

#include "map/outline.h"
#include "map/paths/cache.h"

// A variant counts room only this far, so that a change reaches no further.
enum { ROOM_METRES = 16 };

typedef struct {
    Span columns, rows;
} Patch;

void variant_reset(Map *variant, const Map *base) {
    Map own = *variant;
    size_t count = (size_t)base->width * (size_t)base->height;
    if (own.width != base->width || own.height != base->height)
        map_lay_floor(&own, map_bounds(base), base->detail);
    if (!base->aloft) map_destroy(own.aloft);
    *variant = *base;
    variant->is_variant = true;
    variant->paths = own.paths;
    variant->cells = memcpy(own.cells, base->cells, count);
    variant->room = own.room;
    variant->room_most = int_min(ROOM_METRES * base->detail, UINT8_MAX);
    const uint8_t most = (uint8_t)variant->room_most, *restrict whole = base->room;
    uint8_t *restrict room = variant->room;
    for (size_t i = 0; i < count; i++)
        room[i] = whole[i] < most ? whole[i] : most;
    path_cache_copy(path_cache_of(variant), path_cache_of(base));
    if (!base->aloft) return;
    variant->aloft = own.aloft ? own.aloft : map_create(0, 0);
    variant_reset(variant->aloft, base->aloft);
}

// A small map with walls where the marker lies, drawn as a reader would draw them.
static Map *footprint_of(const Map *map, const Marker *marker) {
    Outline outline = {{map->corners.items + marker->outline.first, marker->outline.count, 0}, true};
    Box whole = map_bounds(map), bounds = box_grown(outline_bounds(&outline), 1);
    Vec2 low = box_nearest(whole, bounds.low), high = box_nearest(whole, bounds.high);
    Map *footprint = map_create(0, 0);
    map_lay_floor(footprint, (Box){{floor(low.x), floor(low.y)}, {ceil(high.x), ceil(high.y)}}, map->detail);
    Brush brush = {0};
    if (footprint->width > 0 && footprint->height > 0) outline_paint(&outline, footprint, &brush, INT64_MAX);
    LIST_FREE(brush.crossings);
    return footprint;
}

static bool set_cell(Map *map, int x, int y, Cell cell) {
    if (map_cell(map, x, y) == cell) return false;
    map->cells[y * map->width + x] = (uint8_t)cell;
    if (map->aloft) set_cell(map->aloft, x, y, cell);
    return true;
}

// Returns where cells have changed, if any have. A text map's marker is one cell.
static Patch paint(Map *map, const Marker *marker, Cell cell) {
    Map *footprint = marker->outline.count > 0 ? footprint_of(map, marker) : NULL;
    Vec2 corner = map_to_cells(map, footprint ? footprint->origin : marker->at);
    int left = int_floor(corner.x), top = int_floor(corner.y);
    int width = footprint ? footprint->width : 1, height = footprint ? footprint->height : 1;
    bool has_changed = false;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (!footprint || map_cell(footprint, x, y) == CELL_WALL)
                has_changed |= set_cell(map, left + x, top + y, cell);
    map_destroy(footprint);
    return has_changed ? (Patch){{left, left + width}, {top, top + height}} : (Patch){0};
}

static Span span_grown(Span span, int by, int size) {
    return (Span){int_max(span.first - by, 0), int_min(span.end + by, size)};
}

static void catch_up(Map *map, Patch patch) {
    if (patch.rows.first == patch.rows.end) return;
    map_measure_room(map, span_grown(patch.columns, map->room_most, map->width),
                     span_grown(patch.rows, map->room_most, map->height));
    path_cache_note_change(path_cache_of(map), patch.rows);
    if (map->aloft) catch_up(map->aloft, patch);
}

static bool are_near(Span a, Span b, int cells) {
    return a.first < b.end + cells && b.first < a.end + cells;
}

// Pieces that lie near each other are caught up with together.
static Patch add_piece(Map *map, Patch pending, const Marker *marker, Cell cell) {
    Vec2 at = map_to_cells(map, marker->at);
    int x = int_floor(at.x), y = int_floor(at.y);
    if (!are_near(pending.columns, (Span){x, x + 1}, map->room_most) ||
        !are_near(pending.rows, (Span){y, y + 1}, map->room_most)) {
        catch_up(map, pending);
        pending = (Patch){0};
    }
    Patch piece = paint(map, marker, cell);
    return (Patch){span_union(pending.columns, piece.columns), span_union(pending.rows, piece.rows)};
}

bool variant_set_solid(Map *variant, const char *zone, bool solid) {
    bool has_changed = false;
    Patch pending = {0};
    for (int i = 0; i < variant->markers.count; i++) {
        const Marker *marker = &variant->markers.items[i];
        if (!map_marker_is_in_zone(variant, marker, zone)) continue;
        pending = add_piece(variant, pending, marker, solid ? CELL_WALL : CELL_FLOOR);
        has_changed |= pending.rows.first < pending.rows.end;
    }
    catch_up(variant, pending);
    return has_changed;
}

bool variant_set_cell(Map *variant, int column, int row, bool solid) {
    if (!map_grid_holds(variant, column, row)) return false;
    Patch patch = {map_grid_span(variant, column), map_grid_span(variant, row)};
    bool has_changed = false;
    for (int y = patch.rows.first; y < patch.rows.end; y++)
        for (int x = patch.columns.first; x < patch.columns.end; x++)
            has_changed |= set_cell(variant, x, y, solid ? CELL_WALL : CELL_FLOOR);
    if (has_changed) catch_up(variant, patch);
    return has_changed;
}
