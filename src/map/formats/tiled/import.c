#include "map/formats/tiled/import.h"

#include <string.h>

#include "base/hash.h"
#include "base/lookup.h"
#include "map/formats/tiled/advice.h"
#include "map/formats/tiled/shapes.h"
#include "map/formats/tiled/walls.h"

// Names longer than this cannot be asked for.
enum { MARKER_NAME_LIMIT = 64 };

static void refuse_world(Tiled *tiled, const Element *root) {
    const char *first = element_attribute(element_child(root, "maps"), "fileName");
    tiled_refuse(tiled, root,
                 "this is a Tiled world, and a fight takes place in one map; name one of its maps%s%.200s",
                 first ? ", such as " : "", first ? first : "");
}

static void check_kind(Tiled *tiled, const Element *root) {
    const char *orientation = tiled_string(root, "orientation", "orthogonal");
    tiled->map->tiled.isometric = strcmp(orientation, "isometric") == 0;
    if (element_is(root, "tileset") || element_is(root, "template") || element_is(root, "Tiled project"))
        tiled_refuse(tiled, root, "this is a %s, not a map", root->name);
    else if (element_is(root, "world"))
        refuse_world(tiled, root);
    else if (!element_is(root, "map"))
        tiled_refuse(tiled, root, "this is not a Tiled map or an LDtk project");
    else if (!tiled->map->tiled.isometric && strcmp(orientation, "orthogonal") != 0)
        tiled_refuse(tiled, root, "%.40s maps are not supported; only orthogonal and isometric ones are",
                     orientation);
}

static void read_facts(Tiled *tiled, const Element *root) {
    TiledFacts *facts = &tiled->map->tiled;
    const char *infinite = tiled_string(root, "infinite", "0");
    facts->infinite = strcmp(infinite, "1") == 0 || strcmp(infinite, "true") == 0;
    facts->width = (int)tiled_whole(tiled, root, "width", !facts->infinite, INT32_MAX, 0);
    facts->height = (int)tiled_whole(tiled, root, "height", !facts->infinite, INT32_MAX, 0);
    if (!facts->infinite && int_max(facts->width, facts->height) > MAP_SIDE_LIMIT)
        tiled_refuse(tiled, root, "the map is too large, at %d x %d tiles; the limit is %d a side",
                     facts->width, facts->height, MAP_SIDE_LIMIT);
    tiled->tile_size.x = (double)tiled_whole(tiled, root, "tilewidth", 1, INT16_MAX, 0);
    tiled->tile_size.y = (double)tiled_whole(tiled, root, "tileheight", 1, INT16_MAX, 0);
}

// Without the rounding of the way here, so that a point on a tile's centre is exactly on it.
static Vec2 tidied(Vec2 point) {
    static const double STEPS = 1 << 30;
    return vec(floor(point.x * STEPS + 0.5) / STEPS, floor(point.y * STEPS + 0.5) / STEPS);
}

// An area is marked at the middle of the box round it, and a line where it starts.
static void add_marker(Tiled *tiled, const TiledObject *object, const char *name, const Outline *outline) {
    Map *map = tiled->map;
    Box bounds = outline_bounds(outline);
    bool is_area = outline->closed && outline->points.count > 2;
    Marker marker = {.at =
                         tidied(is_area ? vec_lerp(bounds.low, bounds.high, 0.5) : outline->points.items[0]),
                     .properties = object->properties,
                     .outline = {map->corners.count, is_area ? outline->points.count : 0}};
    if (object->id) marker.id = map_keep_string(map, object->id);
    string_copy(marker.name.text, MARKER_NAME_LIMIT + 1, name);
    if (greater(fabs(marker.at.x), fabs(marker.at.y)) > TILED_REACH)
        tiled_refuse(tiled, object->element, "the object lies more than %d tiles from the origin",
                     TILED_REACH);
    tiled_weigh_properties(tiled, object->element, marker.properties);
    for (int i = 0; i < marker.outline.count; i++)
        LIST_PUSH(map->corners, tidied(outline->points.items[i]));
    LIST_PUSH(map->markers, marker);
}

// The ids that properties refer to, by their hashes.
static Lookup find_references(const Map *map) {
    Lookup referred = {0};
    Text id = {0};
    for (int i = 0; i < map->properties.count; i++) {
        const Property *property = &map->properties.items[i];
        if (property->type != PROPERTY_REFERENCE || property->number < 1 || property->number > UINT32_MAX)
            continue;
        text_clear(&id);
        text_add_whole(&id, (uint32_t)property->number);
        *lookup_place(&referred, hash_string(0, id.bytes)) = i;
    }
    text_free(&id);
    return referred;
}

// An object without a name is a marker only if something refers to it.
static void read_markers(Tiled *tiled, const TiledLayer *layer, const Lookup *referred, Box *content) {
    Outline outline = {0};
    for (int i = 0; i < layer->objects.count && !tiled->failed; i++) {
        const TiledObject *object = &tiled->objects.items[layer->objects.first + i];
        const char *name = *object->name ? object->name : object->class_name;
        if (!*name && !(object->id && lookup_find(referred, hash_string(0, object->id)) >= 0)) continue;
        tiled_object_outline(tiled, tiled_layer_placement(tiled, layer), object, &outline);
        tiled->traced += outline.points.count;
        if (!tiled_allow(tiled, object->element, tiled->traced, TILED_POINT_LIMIT,
                         "corners of named objects"))
            break;
        Box bounds = box_grown(outline_bounds(&outline), outline.points.count == 1 ? 0.5 : 0);
        *content = box_joined(*content, bounds);
        add_marker(tiled, object, name, &outline);
    }
    LIST_FREE(outline.points);
}

typedef struct {
    Marker marker;
    int order;
} Ranked;

static int compare_places(const void *first, const void *second) {
    const Ranked *a = first, *b = second;
    if (a->marker.at.y != b->marker.at.y) return a->marker.at.y < b->marker.at.y ? -1 : 1;
    if (a->marker.at.x != b->marker.at.x) return a->marker.at.x < b->marker.at.x ? -1 : 1;
    return a->order - b->order;
}

static void sort_markers(Map *map) {
    LIST(Ranked) ranked = {0};
    for (int i = 0; i < map->markers.count; i++)
        LIST_PUSH(ranked, (Ranked){map->markers.items[i], i});
    LIST_SORT(ranked, compare_places);
    for (int i = 0; i < ranked.count; i++)
        map->markers.items[i] = ranked.items[i].marker;
    LIST_FREE(ranked);
}

static void read_map(Tiled *tiled, const Element *root) {
    if (string_starts_with(root->name, "LDtk")) {
        ldtk_read_level(tiled, root);
    } else {
        check_kind(tiled, root);
        read_facts(tiled, root);
        tiled_read_tilesets(tiled, root, &tiled->uses);
        tiled_read_layers(tiled, root);
    }
    Box content = BOX_EMPTY;
    Lookup referred = find_references(tiled->map);
    for (int i = 0; i < tiled->layers.count; i++)
        read_markers(tiled, &tiled->layers.items[i], &referred, &content);
    lookup_free(&referred);
    if (tiled->failed) return;
    sort_markers(tiled->map);
    tiled_build_walls(tiled, root, content);
}

Map *tiled_map_read(const char *path, const Text *bytes, const MapOptions *options, Fault *fault) {
    Element *root = tiled_parse(path, bytes, fault);
    if (!root) return NULL;
    Tiled tiled = {.path = path, .map = map_create(0, 0), .options = options, .fault = fault};
    tiled.map->format = MAP_TILED;
    read_map(&tiled, root);
    tiled_free(&tiled);
    element_destroy(root);
    if (tiled.failed) {
        map_destroy(tiled.map);
        return NULL;
    }
    map_finish(tiled.map);
    tiled_advise(tiled.map);
    return tiled.map;
}
