// An LDtk level is read as the Tiled map that would be like it. Each value of an IntGrid layer becomes a tile
// layer in a group, and each entity a named rectangle.
#include <string.h>

#include "map/formats/tiled/tiled.h"

enum { USUAL_GRID_SIZE = 16 }; // pixels, in a new project

// An IntGrid layer.
typedef struct {
    const Element *element;
    const char *name;
    Elements values;     // as the project defines them
    bool is_passed_over; // another layer is named for walls, and this one is not
} Grid;

static bool is_of_type(const Element *layer, const char *type) {
    return strcmp(tiled_string(layer, "__type", ""), type) == 0;
}

static int grid_size(Tiled *tiled, const Element *layer) {
    return (int)tiled_whole(tiled, layer, "__gridSize", 1, INT16_MAX, 0);
}

static TiledLayer plain_layer(Tiled *tiled, const Element *element) {
    Vec2 offset = tiled_pair(tiled, element, "__pxTotalOffsetX", "__pxTotalOffsetY", vec(0, 0));
    return (TiledLayer){.element = element, .offset = offset};
}

static Elements defined_values(const Element *project, const Element *layer) {
    Elements definitions = {0}, values = {0};
    element_find_children(element_child(project, "defs"), "layers", &definitions);
    const char *wanted = tiled_string(layer, "layerDefUid", "");
    for (int i = 0; i < definitions.count; i++)
        if (strcmp(tiled_string(definitions.items[i], "uid", "?"), wanted) == 0)
            element_find_children(definitions.items[i], "intGridValues", &values);
    LIST_FREE(definitions);
    return values;
}

// What the project calls a value, or else its number.
static Name value_name(const Grid *grid, uint32_t value) {
    Text number = {0};
    text_add_whole(&number, value);
    Name name = name_from(number.bytes);
    for (int i = 0; i < grid->values.count; i++)
        if (strcmp(tiled_string(grid->values.items[i], "value", ""), number.bytes) == 0)
            name = name_from(tiled_string(grid->values.items[i], "identifier", number.bytes));
    text_free(&number);
    return name;
}

// Lets a scenario list the value, and returns its path, which lasts as long as the map.
static const char *offer_value(Tiled *tiled, const Grid *grid, const char *name) {
    Text path = {0};
    text_format(&path, "%.200s/%.100s", grid->name, name);
    strings_add(&tiled->map->tiled.names, name);
    LIST_PUSH(tiled->map->tiled.names, path.bytes);
    return path.bytes;
}

static bool is_name_for_floor(const char *name) {
    return string_equal_caseless(name, "floor") || string_equal_caseless(name, "floors") ||
           string_equal_caseless(name, "ground");
}

// A scenario that lists walls has just those. Otherwise a value's name counts before its layer's.
static bool is_wall(const Tiled *tiled, const Grid *grid, const char *name, const char *path) {
    if (tiled_is_listed(tiled, name, path)) return true;
    if (is_name_for_floor(name)) return false;
    if (tiled->options->walls && tiled->options->walls->count > 0)
        return tiled_is_listed(tiled, grid->name, grid->name);
    bool says_wall = tiled_is_name_for_walls(name) || string_equal_caseless(name, "wall");
    return !grid->is_passed_over && (says_wall || !is_name_for_floor(grid->name));
}

static void add_value(Tiled *tiled, const Grid *grid, Chunk cells, uint32_t value) {
    Name name = value_name(grid, value);
    const char *path = offer_value(tiled, grid, name.text);
    TiledLayer layer = plain_layer(tiled, grid->element);
    layer.is_wall = is_wall(tiled, grid, name.text, path);
    size_t count = (size_t)cells.width * (size_t)cells.height;
    Chunk own = cells;
    own.tiles = memory_new(count * sizeof *own.tiles);
    for (size_t i = 0; i < count; i++)
        own.tiles[i] = cells.tiles[i] == value;
    LIST_PUSH(layer.chunks, own);
    tiled_add_layer(tiled, layer, path, true);
}

// The least value in the cells that is above `last`, or 0.
static uint32_t next_value(Chunk cells, uint32_t last) {
    uint32_t next = 0;
    for (int i = 0; i < cells.width * cells.height; i++)
        if (cells.tiles[i] > last && (next == 0 || cells.tiles[i] < next)) next = cells.tiles[i];
    return next;
}

static void read_cells(Tiled *tiled, const Grid *grid) {
    const Element *element = grid->element;
    if (element->text.length == 0)
        tiled_refuse(tiled, element, "the layer has no intGridCsv; save it with LDtk 1");
    Chunk cells = {.width = (int)tiled_whole(tiled, element, "__cWid", 0, TILED_REACH, -1)};
    cells.height = (int)tiled_whole(tiled, element, "__cHei", 0, TILED_REACH, -1);
    tiled_decode_chunk(tiled, element, element, &cells);
    for (uint32_t value = 0; !tiled->failed && (value = next_value(cells, value)) != 0;) {
        tiled->tile_count += cells.width * cells.height;
        if (tiled_allow(tiled, element, tiled->tile_count, TILED_TILE_LIMIT, "tiles in all layers") &&
            tiled_allow(tiled, element, tiled->layers.count + 1, TILED_LAYER_LIMIT, "layers"))
            add_value(tiled, grid, cells, value);
    }
    memory_free(cells.tiles);
}

// One list of walls serves every level, so it may name values of which this one has no cell.
static void read_grid(Tiled *tiled, const Element *project, const Element *element, bool is_passed_over) {
    Grid grid = {element, tiled_string(element, "__identifier", ""), defined_values(project, element),
                 is_passed_over};
    tiled->value_count += grid.values.count;
    tiled_allow(tiled, element, tiled->value_count, TILED_VALUE_LIMIT, "IntGrid values");
    for (int i = 0; i < grid.values.count && !tiled->failed; i++) {
        const Element *value = grid.values.items[i];
        offer_value(tiled, &grid, tiled_string(value, "identifier", tiled_string(value, "value", "")));
    }
    read_cells(tiled, &grid);
    LIST_FREE(grid.values);
}

// An entity's position is that of its pivot, which is a share of its size.
static TiledObject read_entity(Tiled *tiled, const Element *element) {
    TiledObject entity = {.element = element,
                          .name = tiled_string(element, "__identifier", ""),
                          .class_name = "",
                          .id = element_attribute(element, "iid")};
    if (!element_child(element, "px")) tiled_refuse(tiled, element, "this entity has no px");
    entity.size = tiled_pair(tiled, element, "width", "height", vec(0, 0));
    Vec2 at = tiled_pair(tiled, element_child(element, "px"), "x", "y", vec(0, 0));
    Vec2 pivot = tiled_pair(tiled, element_child(element, "__pivot"), "x", "y", vec(0, 0));
    entity.at = vec(at.x - pivot.x * entity.size.x, at.y - pivot.y * entity.size.y);
    entity.properties = tiled_read_properties(tiled, element);
    entity.solidity = tiled_solidity(tiled, entity.properties, SOLID_UNSAID);
    return entity;
}

static void read_entities(Tiled *tiled, const Element *element) {
    const char *name = tiled_string(element, "__identifier", "");
    TiledLayer layer = plain_layer(tiled, element);
    layer.is_wall = tiled_is_listed(tiled, name, name);
    layer.objects.first = tiled->objects.count;
    for (int i = 0; i < element->children.count; i++) {
        const Element *child = element->children.items[i];
        if (!element_is(child, "entityInstances")) continue;
        if (!tiled_allow(tiled, child, tiled->objects.count + 1, TILED_OBJECT_LIMIT, "entities")) break;
        TiledObject entity = read_entity(tiled, child);
        LIST_PUSH(tiled->objects, entity);
        layer.objects.count++;
    }
    tiled_add_layer(tiled, layer, name, false);
}

static bool is_grid_named_for_walls(const Element *layer) {
    return is_of_type(layer, "IntGrid") && tiled_is_name_for_walls(tiled_string(layer, "__identifier", ""));
}

static void read_layers(Tiled *tiled, LdtkLevel found, const Elements *layers) {
    bool some_named = false;
    for (int i = 0; i < layers->count; i++)
        some_named |= is_grid_named_for_walls(layers->items[i]);
    for (int i = 0; i < layers->count && tiled_allow(tiled, found.level, i + 1, TILED_LAYER_LIMIT, "layers");
         i++) {
        const Element *layer = layers->items[i];
        if (is_of_type(layer, "IntGrid"))
            read_grid(tiled, found.project, layer, some_named && !is_grid_named_for_walls(layer));
        else if (is_of_type(layer, "Entities"))
            read_entities(tiled, layer);
        else
            continue;
        strings_add(&tiled->map->tiled.names, tiled_string(layer, "__identifier", ""));
    }
}

static bool holds_walls(const Tiled *tiled, const Element *element) {
    for (int i = 0; i < tiled->layers.count; i++) {
        const TiledLayer *layer = &tiled->layers.items[i];
        if (layer->element == element && layer->is_wall && layer->chunks.count > 0) return true;
    }
    return false;
}

// In pixels. A coarse layer that is there for something else, such as music, must not shrink the level. The
// project's own grid counts even where it is empty, so that a level without those walls keeps its scale.
static int choose_metre(Tiled *tiled, const Element *project, const Elements *layers) {
    int usual = (int)tiled_whole(tiled, project, "defaultGridSize", 1, INT16_MAX, USUAL_GRID_SIZE);
    int coarsest = 0, finest = INT16_MAX;
    bool has_grids = false;
    for (int i = 0; i < layers->count; i++)
        has_grids |= is_of_type(layers->items[i], "IntGrid");
    for (int i = 0; i < layers->count && !tiled->failed; i++) {
        if (has_grids && !is_of_type(layers->items[i], "IntGrid")) continue;
        int size = grid_size(tiled, layers->items[i]);
        finest = int_min(finest, size);
        if (size == usual || holds_walls(tiled, layers->items[i])) coarsest = int_max(coarsest, size);
    }
    return coarsest > 0 ? coarsest : finest;
}

// LDtk gives a point as the cell `cx`, `cy` of its layer. Scripts get the middle of that cell as `x`, `y`.
static void place_points(Tiled *tiled, const TiledLayer *layer, Slice properties) {
    for (int i = properties.first; i < properties.first + properties.count; i++) {
        Slice members = tiled->map->properties.items[i].members;
        place_points(tiled, layer, members);
        if (members.count != 2) continue;
        Property *pair = &tiled->map->properties.items[members.first];
        if (strcmp(pair[0].name, "cx") != 0 || strcmp(pair[1].name, "cy") != 0) continue;
        Vec2 origin = vec_scale(layer->offset, 1 / tiled->tile_size.x);
        Vec2 at = vec_along(origin, vec(pair[0].number + 0.5, pair[1].number + 0.5), layer->cell);
        pair[0] = (Property){.name = "x", .type = PROPERTY_NUMBER, .number = at.x};
        pair[1] = (Property){.name = "y", .type = PROPERTY_NUMBER, .number = at.y};
    }
}

static void set_scale(Tiled *tiled, const Element *level, int metre) {
    tiled->tile_size = vec(metre, metre);
    tiled->map->tiled.width =
        (int)((tiled_whole(tiled, level, "pxWid", 1, INT32_MAX, 0) + metre - 1) / metre);
    tiled->map->tiled.height =
        (int)((tiled_whole(tiled, level, "pxHei", 1, INT32_MAX, 0) + metre - 1) / metre);
    for (int i = 0; i < tiled->layers.count && !tiled->failed; i++) {
        TiledLayer *layer = &tiled->layers.items[i];
        layer->cell = (double)grid_size(tiled, layer->element) / metre;
        for (int entity = 0; entity < layer->objects.count; entity++)
            place_points(tiled, layer, tiled->objects.items[layer->objects.first + entity].properties);
    }
}

void ldtk_read_level(Tiled *tiled, const Element *root) {
    LdtkLevel found = ldtk_find_level(tiled, root);
    if (!found.level) return;
    Elements layers = {0};
    element_find_children(found.level, "layerInstances", &layers);
    if (layers.count == 0) tiled_refuse(tiled, found.level, "the level has no layers");
    read_layers(tiled, found, &layers);
    set_scale(tiled, found.level, choose_metre(tiled, found.project, &layers));
    LIST_FREE(layers);
}
