#include <string.h>

#include "map/formats/tiled/tiled.h"

// "x,y x,y ..."
static Slice read_points(Tiled *tiled, const Element *element) {
    static const char BLANKS[] = " \t\r\n";
    Slice slice = {tiled->points.count, 0};
    const char *at = tiled_string(element, "points", "");
    for (at += strspn(at, BLANKS); *at; at += strspn(at, BLANKS), slice.count++) {
        char *comma = NULL, *end = NULL;
        Vec2 point = {strtod(at, &comma), NAN};
        if (comma != at && *comma == ',') point.y = strtod(comma + 1, &end);
        if (!end || end == comma + 1 || !(fabs(point.x) + fabs(point.y) <= TILED_NUMBER_MOST)) {
            tiled_refuse(tiled, element, "point %d of the %s is not a pair of numbers: '%.*s'",
                         slice.count + 1, element->name, int_min((int)strcspn(at, BLANKS), 40), at);
            break;
        }
        if (!tiled_allow(tiled, element, tiled->points.count + 1, TILED_POINT_LIMIT, "points")) break;
        LIST_PUSH(tiled->points, point);
        at = end;
    }
    return slice;
}

static void read_shape(Tiled *tiled, const Element *element, TiledObject *object) {
    static const char *const NAMES[] = {
        [SHAPE_ELLIPSE] = "ellipse", [SHAPE_CAPSULE] = "capsule",   [SHAPE_POINT] = "point",
        [SHAPE_POLYGON] = "polygon", [SHAPE_POLYLINE] = "polyline", [SHAPE_TEXT] = "text"};
    for (int shape = SHAPE_ELLIPSE; shape <= SHAPE_TEXT; shape++) {
        const Element *child = element_child(element, NAMES[shape]);
        if (!child) continue;
        object->shape = (Shape)shape;
        object->points = read_points(tiled, child);
    }
}

TiledObject tiled_read_over(Tiled *tiled, const Element *element, const TilesetUses *uses,
                            TiledObject object) {
    object.element = element;
    object.id = element_attribute(element, "id");
    object.name = tiled_string(element, "name", object.name);
    const char *class_name = tiled_string(element, "type", tiled_string(element, "class", ""));
    if (*class_name) object.class_name = class_name;
    object.at = tiled_pair(tiled, element, "x", "y", vec(0, 0));
    object.size = tiled_pair(tiled, element, "width", "height", object.size);
    object.rotation = tiled_number(tiled, element, "rotation", object.rotation);
    read_shape(tiled, element, &object);
    uint32_t number = (uint32_t)tiled_whole(tiled, element, "gid", INT32_MIN, UINT32_MAX, 0);
    if (uses && (number & TILE_NUMBER) != 0) {
        object.shape = SHAPE_TILE;
        object.tile = tiled_find_tile(uses, number);
    }
    Slice own = tiled_read_properties(tiled, element);
    object.properties = tiled_override_properties(tiled, element, object.properties, own);
    object.solidity = tiled_solidity(tiled, own, object.solidity);
    return object;
}

static void inherit_from_tile(Tiled *tiled, TiledObject *object) {
    const Tile *tile = object->tile.tile;
    Vec2 natural = tiled_tile_size(tiled, object->tile);
    if (object->size.x == 0) object->size.x = natural.x;
    if (object->size.y == 0) object->size.y = natural.y;
    if (!*object->class_name) object->class_name = tile->class_name;
    if (object->solidity == SOLID_UNSAID) object->solidity = tile->solidity;
    object->properties =
        tiled_override_properties(tiled, object->element, tile->properties, object->properties);
}

// As in Tiled, an object's own word counts first, then its template's, its tile's and its class's.
TiledObject tiled_read_object(Tiled *tiled, const Element *element, const TilesetUses *uses,
                              TiledObject template) {
    TiledObject object = tiled_read_over(tiled, element, uses, template);
    bool is_tile = object.shape == SHAPE_TILE;
    if (is_tile) inherit_from_tile(tiled, &object);
    object.properties = tiled_with_defaults(tiled, element, object.class_name, object.properties);
    if (object.solidity == SOLID_UNSAID)
        object.solidity = tiled_class_solidity(tiled, element, object.class_name);
    if (object.solidity == SOLID_UNSAID && is_tile) object.solidity = object.tile.tileset->solidity;
    return object;
}

bool tiled_has_extent(const TiledObject *object) {
    if (object->shape == SHAPE_POLYGON || object->shape == SHAPE_POLYLINE) return object->points.count > 1;
    return object->shape != SHAPE_POINT && (object->size.x != 0 || object->size.y != 0);
}
