#include "map/formats/tiled/walls.h"

#include "map/formats/tiled/shapes.h"

enum { DETAIL_LEAST = 4 };       // cells to a tile: solid shapes are followed to within a quarter
enum { DETAIL_USUAL = 8 };       // cells to a tile; more than the least keep slanted doors open
enum { FINE_SIDE_LIMIT = 2048 }; // cells a side, up to which a map may be finer than usual
// An infinite map grows by squares of this many tiles, as it does in Tiled.
enum { GROWTH = 16 };
// Each is a few seconds' work.
enum { WALL_POINT_LIMIT = 40000000 };
static const int64_t PAINT_WORK_LIMIT = 8000000000;

// The walls are gone through twice, to measure them and then to paint them, since there may be millions.
typedef struct {
    Tiled *tiled;
    bool painting;
    Outline outline;
    Brush brush;
    Box content;
    int detail;
    int64_t points;
} Pass;

static void include_outline(Pass *pass) {
    pass->content = box_joined(pass->content, outline_bounds(&pass->outline));
}

static void take_outline(Pass *pass, const Element *element) {
    if (pass->painting) {
        outline_paint(&pass->outline, pass->tiled->map, &pass->brush, PAINT_WORK_LIMIT);
    } else {
        include_outline(pass);
        pass->detail = int_max(pass->detail, outline_detail(&pass->outline, MAP_DETAIL_MOST));
    }
    if (pass->brush.work > PAINT_WORK_LIMIT)
        tiled_refuse(pass->tiled, element, "the walls are too intricate; use fewer or smaller shapes");
}

static bool allow_points(Pass *pass, const Element *element, int count) {
    pass->points += count;
    return tiled_allow(pass->tiled, element, pass->points, WALL_POINT_LIMIT, "corners of walls");
}

// A collision shape that does not say whether it is solid is as its tile.
static void take_shapes(Pass *pass, const Element *element, Placement placement, const Tile *tile,
                        bool is_wall) {
    for (int i = 0; i < tile->shapes.count && allow_points(pass, element, 1); i++) {
        const TiledObject *shape = &pass->tiled->objects.items[tile->shapes.first + i];
        if (!tiled_has_extent(shape) || !tiled_is_solid(shape->solidity, is_wall)) continue;
        tiled_object_outline(pass->tiled, placement, shape, &pass->outline);
        if (allow_points(pass, element, pass->outline.points.count - 1)) take_outline(pass, element);
    }
}

static void take_object(Pass *pass, const TiledLayer *layer, const TiledObject *object, MapLayer *counts) {
    Tiled *tiled = pass->tiled;
    Placement placement = tiled_layer_placement(tiled, layer);
    // Text on a layer of walls is a note about them.
    bool is_wall = tiled_is_solid(object->solidity, layer->is_wall && object->shape != SHAPE_TEXT);
    const Tile *tile = object->shape == SHAPE_TILE ? object->tile.tile : NULL;
    counts->count++;
    if (tile && tile->shapes.count > 0 &&
        (is_wall || (tile->has_solid_shape && object->solidity != SOLID_NO))) {
        counts->walls++;
        take_shapes(pass, object->element, tiled_tile_object_placement(tiled, placement, object), tile,
                    is_wall);
    } else if (is_wall && tiled_has_extent(object)) {
        counts->walls++;
        tiled_object_outline(tiled, placement, object, &pass->outline);
        if (allow_points(pass, object->element, pass->outline.points.count))
            take_outline(pass, object->element);
    }
}

// `length` of the same tile, from (x, y) to the right.
static void take_run(Pass *pass, const TiledLayer *layer, int x, int y, int length, uint32_t number,
                     MapLayer *counts) {
    Tiled *tiled = pass->tiled;
    TileRef tile = tiled_find_tile(&tiled->uses, number);
    bool is_wall = tiled_is_solid(tiled_tile_solidity(tile), layer->is_wall);
    counts->count += length;
    counts->walls += is_wall || tile.tile->has_solid_shape ? length : 0;
    tiled_run_outline(tiled, layer, x, y, length, &pass->outline);
    if (!pass->painting) include_outline(pass);
    if (is_wall && tile.tile->shapes.count == 0) {
        if (allow_points(pass, layer->element, 4)) take_outline(pass, layer->element);
    } else if (is_wall || tile.tile->has_solid_shape) {
        for (int i = 0; i < length && !tiled->failed; i++)
            take_shapes(pass, layer->element, tiled_tile_placement(tiled, layer, x + i, y, tile), tile.tile,
                        is_wall);
    }
}

static void take_chunk(Pass *pass, const TiledLayer *layer, const Chunk *chunk, MapLayer *counts) {
    for (int y = 0; y < chunk->height && chunk->width > 0 && !pass->tiled->failed; y++) {
        const uint32_t *row = &chunk->tiles[(ptrdiff_t)y * chunk->width];
        for (int x = 0, end = 0; x < chunk->width; x = end) {
            while (end < chunk->width && row[end] == row[x])
                end++;
            if (row[x] & TILE_NUMBER)
                take_run(pass, layer, chunk->x + x, chunk->y + y, end - x, row[x], counts);
        }
    }
}

static void take_layers(Pass *pass) {
    Tiled *tiled = pass->tiled;
    pass->points = 0;
    for (int i = 0; i < tiled->layers.count; i++) {
        const TiledLayer *layer = &tiled->layers.items[i];
        MapLayer *counts = &tiled->map->tiled.layers.items[i];
        counts->count = counts->walls = 0;
        for (int chunk = 0; chunk < layer->chunks.count; chunk++)
            take_chunk(pass, layer, &layer->chunks.items[chunk], counts);
        for (int object = 0; object < layer->objects.count && !tiled->failed; object++)
            take_object(pass, layer, &tiled->objects.items[layer->objects.first + object], counts);
    }
}

static double longer_side(Box box) {
    return greater(box.high.x - box.low.x, box.high.y - box.low.y);
}

// An infinite map covers its content, and the size that it states too unless that lies far away.
static Box choose_bounds(const TiledFacts *facts, Box content, int side_limit) {
    Box stated = {{0, 0}, {int_max(facts->width, 1), int_max(facts->height, 1)}};
    if (!facts->infinite || content.low.x > content.high.x) return stated;
    content = box_grown(content, -1e-6);
    Box grown = {{floor(content.low.x / GROWTH) * GROWTH, floor(content.low.y / GROWTH) * GROWTH},
                 {ceil(content.high.x / GROWTH) * GROWTH, ceil(content.high.y / GROWTH) * GROWTH}};
    grown = box_including(grown, vec_add(grown.low, vec(GROWTH, GROWTH)));
    Box both = box_joined(grown, stated);
    return longer_side(both) <= side_limit ? both : grown;
}

static int affordable(int detail, double side) {
    while (detail * side > (detail > DETAIL_USUAL ? FINE_SIDE_LIMIT : MAP_CELL_SIDE_LIMIT))
        detail /= 2;
    return detail;
}

static void lay_floor(Pass *pass, const Element *root) {
    Tiled *tiled = pass->tiled;
    int least = int_min(pass->detail, DETAIL_LEAST);
    int side_limit = int_min(MAP_SIDE_LIMIT, MAP_CELL_SIDE_LIMIT / least);
    Box bounds = choose_bounds(&tiled->map->tiled, pass->content, side_limit);
    if (longer_side(bounds) > side_limit)
        tiled_refuse(tiled, root, "the map is too large, at %.0f x %.0f tiles; the limit is %d a side%s",
                     bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y, side_limit,
                     side_limit < MAP_SIDE_LIMIT ? " for walls that do not keep to half tiles" : "");
    else if (greater(fabs(bounds.low.x), fabs(bounds.low.y)) > TILED_REACH)
        tiled_refuse(tiled, root, "the map lies more than %d tiles from the origin", TILED_REACH);
    else
        map_lay_floor(tiled->map, bounds, affordable(pass->detail, longer_side(bounds)));
}

void tiled_build_walls(Tiled *tiled, const Element *root, Box content) {
    Pass pass = {.tiled = tiled, .content = content, .detail = 1};
    take_layers(&pass);
    if (!tiled->failed) lay_floor(&pass, root);
    pass.painting = true;
    if (!tiled->failed) take_layers(&pass);
    LIST_FREE(pass.outline.points);
    LIST_FREE(pass.brush.crossings);
}
