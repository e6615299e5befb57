#include "map/formats/tiled/shapes.h"

#include "base/maths.h"

// A curve is cut into lines that stray no further from it than this, in metres.
static const double CURVE_ERROR = 0.005;

static bool is_isometric(const Tiled *tiled) {
    return tiled->map->tiled.isometric;
}

// Isometric objects are measured along the grid's axes, with a tile's height to a tile.
static Affine isometric_to_screen(Vec2 tile) {
    double across = tile.x / tile.y / 2;
    return (Affine){{across, 0.5}, {-across, 0.5}, {0, 0}};
}

static Affine screen_to_ground(const Tiled *tiled) {
    Vec2 scale = vec(1 / tiled->tile_size.x, 1 / tiled->tile_size.y);
    return is_isometric(tiled) ? (Affine){{scale.x, -scale.x}, {scale.y, scale.y}, {0, 0}}
                               : affine_stretch(scale.x, scale.y);
}

Placement tiled_layer_placement(const Tiled *tiled, const TiledLayer *layer) {
    return (Placement){is_isometric(tiled) ? isometric_to_screen(tiled->tile_size) : affine_stretch(1, 1),
                       affine_then(affine_shift(layer->offset), screen_to_ground(tiled))};
}

// From the screen's pixels round an object's position, as they are before it is turned, to the ground.
static Affine object_to_ground(Placement placement, const TiledObject *object) {
    Affine turned = affine_turn(vec_from_degrees(object->rotation));
    turned.origin = affine_point(placement.to_screen, object->at);
    return affine_then(turned, placement.to_ground);
}

// A tile's image, drawn at `size` about its centre. The axes are swapped before they are flipped.
static Affine image_to_centred(const Tiled *tiled, TileRef tile, Vec2 size) {
    Vec2 natural = tiled_tile_size(tiled, tile), scale = vec(size.x / natural.x, size.y / natural.y);
    if (tile.tileset->keeps_aspect) scale.x = scale.y = lesser(scale.x, scale.y);
    Affine image = affine_then(affine_shift(vec_scale(natural, -0.5)), affine_stretch(scale.x, scale.y));
    if (tile.flips & TILE_SWAP_AXES) image = affine_then(image, (Affine){{0, 1}, {1, 0}, {0, 0}});
    image = affine_then(image,
                        affine_stretch(tile.flips & TILE_FLIP_X ? -1 : 1, tile.flips & TILE_FLIP_Y ? -1 : 1));
    return affine_then(image,
                       affine_shift(vec(tile.tileset->offset.x * scale.x, tile.tileset->offset.y * scale.y)));
}

// An isometric tileset's shapes are measured on a diamond at the bottom left of the image.
static Placement shapes_placement(const Tiled *tiled, TileRef tile, Affine image_to_ground) {
    Vec2 grid = tile.tileset->grid;
    if (grid.x < 1 || grid.y < 1) return (Placement){affine_stretch(1, 1), image_to_ground};
    Vec2 top = vec(grid.x / 2, tiled_tile_size(tiled, tile).y - grid.y);
    return (Placement){isometric_to_screen(grid), affine_then(affine_shift(top), image_to_ground)};
}

// The image stands on the bottom left corner of the box round its cell.
Placement tiled_tile_placement(const Tiled *tiled, const TiledLayer *layer, int x, int y, TileRef tile) {
    Vec2 cell = tiled->tile_size, size = tile.tileset->fits_grid ? cell : tiled_tile_size(tiled, tile);
    Vec2 foot = is_isometric(tiled) ? vec((x - y - 1) * cell.x / 2, (x + y + 2) * cell.y / 2)
                                    : vec(x * cell.x, (y + 1) * cell.y);
    Vec2 drawn = tile.flips & TILE_SWAP_AXES ? vec(size.y, size.x) : size;
    Affine image = affine_then(image_to_centred(tiled, tile, size),
                               affine_shift(vec(foot.x + drawn.x / 2, foot.y - drawn.y / 2)));
    return shapes_placement(tiled, tile, affine_then(image, tiled_layer_placement(tiled, layer).to_ground));
}

static Affine tile_object_to_ground(const Tiled *tiled, Placement layer, const TiledObject *object) {
    Vec2 alignment = object->tile.tileset->alignment, size = object->size;
    Affine image = affine_then(image_to_centred(tiled, object->tile, size),
                               affine_shift(vec(size.x * (0.5 - alignment.x), size.y * (0.5 - alignment.y))));
    return affine_then(image, object_to_ground(layer, object));
}

Placement tiled_tile_object_placement(const Tiled *tiled, Placement layer, const TiledObject *object) {
    return shapes_placement(tiled, object->tile, tile_object_to_ground(tiled, layer, object));
}

static void add_point(Outline *outline, Affine to_ground, Vec2 point) {
    LIST_PUSH(outline->points, affine_point(to_ground, point));
}

static void add_rectangle(Outline *outline, Affine to_ground, Vec2 size) {
    add_point(outline, to_ground, vec(0, 0));
    add_point(outline, to_ground, vec(size.x, 0));
    add_point(outline, to_ground, size);
    add_point(outline, to_ground, vec(0, size.y));
}

// A rectangle whose corners are quarters of an ellipse with these radii.
static void add_rounded(Outline *outline, Affine to_ground, Vec2 size, Vec2 radii) {
    static const Vec2 QUARTERS[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    double metres = greater(vec_length(to_ground.x) * fabs(radii.x), vec_length(to_ground.y) * fabs(radii.y));
    int steps = (int)clamp(ceil(MATHS_PI / 2 * sqrt(metres / (8 * CURVE_ERROR))), 2, 64);
    for (int quarter = 0; quarter < COUNT_OF(QUARTERS); quarter++) {
        Vec2 centre = vec(size.x / 2 + QUARTERS[quarter].x * (size.x / 2 - radii.x),
                          size.y / 2 + QUARTERS[quarter].y * (size.y / 2 - radii.y));
        for (int step = 0; step <= steps; step++) {
            Vec2 out = vec_from_degrees(90.0 * quarter + 90.0 * step / steps);
            add_point(outline, to_ground, vec(centre.x + out.x * radii.x, centre.y + out.y * radii.y));
        }
    }
}

// An isometric image stands upright, so it takes up only the diamond at its foot.
static void add_footprint(const Tiled *tiled, Outline *outline, Placement layer, TiledObject object) {
    object.tile.flips = 0;
    Affine image = tile_object_to_ground(tiled, layer, &object);
    Vec2 size = tiled_tile_size(tiled, object.tile);
    if (is_isometric(tiled)) {
        double depth = size.x * tiled->tile_size.y / tiled->tile_size.x;
        Affine diamond = {{size.x / 2, depth / 2}, {-size.x / 2, depth / 2}, {size.x / 2, size.y - depth}};
        add_rectangle(outline, affine_then(diamond, image), vec(1, 1));
    } else {
        add_rectangle(outline, image, size);
    }
}

void tiled_object_outline(const Tiled *tiled, Placement placement, const TiledObject *object,
                          Outline *outline) {
    Affine to_ground = affine_then(placement.to_screen, object_to_ground(placement, object));
    Vec2 size = object->size, half = vec_scale(size, 0.5);
    outline->points.count = 0;
    outline->closed = object->shape != SHAPE_POLYLINE;
    switch (tiled_has_extent(object) ? object->shape : SHAPE_POINT) {
    case SHAPE_POINT: add_point(outline, to_ground, vec(0, 0)); break;
    case SHAPE_TILE: add_footprint(tiled, outline, placement, *object); break;
    case SHAPE_ELLIPSE: add_rounded(outline, to_ground, size, half); break;
    case SHAPE_CAPSULE:
        add_rounded(outline, to_ground, size, vec_scale(vec(1, 1), lesser(half.x, half.y)));
        break;
    case SHAPE_POLYGON:
    case SHAPE_POLYLINE:
        for (int i = 0; i < object->points.count; i++)
            add_point(outline, to_ground, tiled->points.items[object->points.first + i]);
        break;
    default: add_rectangle(outline, to_ground, size);
    }
}

void tiled_run_outline(const Tiled *tiled, const TiledLayer *layer, int x, int y, int length,
                       Outline *outline) {
    Vec2 corner = vec_along(affine_point(screen_to_ground(tiled), layer->offset), vec(x, y), layer->cell);
    outline->points.count = 0;
    outline->closed = true;
    add_rectangle(outline, affine_shift(corner), vec(length * layer->cell, layer->cell));
}
