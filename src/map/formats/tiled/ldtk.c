// An LDtk level is read as the Tiled map that would be like it. Each value of an IntGrid layer becomes a tile
// layer in a group, and each entity a named rectangle.
#include <string.h>

#include "base/spelling.h"
#include "map/formats/tiled/tiled.h"

typedef LIST(const Element *) Elements;

static void add_children(const Element *parent, const char *name, Elements *found) {
    for (int i = 0; parent && i < parent->children.count; i++)
        if (element_is(parent->children.items[i], name)) LIST_PUSH(*found, parent->children.items[i]);
}

// A name that an earlier world has taken gets its own world's before it.
static void add_levels(const Element *world, Elements *levels, StringList *names) {
    int first = levels->count;
    add_children(world, "levels", levels);
    for (int i = first; i < levels->count; i++) {
        const char *own = tiled_string(levels->items[i], "identifier", "");
        Text name = {0};
        if (strings_find(names, own) >= 0) text_format(&name, "%s.", tiled_string(world, "identifier", ""));
        text_add(&name, own);
        strings_add(names, text_string(&name));
        text_free(&name);
    }
}

static Elements levels_of(const Element *root, StringList *names) {
    Elements levels = {0};
    if (element_is(root, "LDtk level")) {
        LIST_PUSH(levels, root);
        strings_add(names, tiled_string(root, "identifier", ""));
    }
    add_levels(root, &levels, names);
    for (int i = 0; i < root->children.count; i++)
        if (element_is(root->children.items[i], "worlds"))
            add_levels(root->children.items[i], &levels, names);
    return levels;
}

static void refuse_level(Tiled *tiled, const Element *root, const char *wanted) {
    const StringList *names = &tiled->map->tiled.levels;
    Spelling spelling = spelling_of(wanted);
    for (int i = 0; i < names->count; i++)
        spelling_offer(&spelling, names->items[i]);
    if (names->count == 0)
        tiled_refuse(tiled, root, "the project has no levels");
    else if (spelling_is_close(&spelling))
        tiled_refuse(tiled, root, "there is no level named '%s'; did you mean '%s'?", wanted,
                     spelling.nearest);
    else
        tiled_refuse(tiled, root, "there is no level named '%s'; spar map lists the levels", wanted);
}

// NULL after a fault.
static const Element *choose_level(Tiled *tiled, const Element *root) {
    const char *wanted = tiled->options->level ? tiled->options->level : "";
    TiledFacts *facts = &tiled->map->tiled;
    Elements levels = levels_of(root, &facts->levels);
    facts->level = *wanted ? strings_find(&facts->levels, wanted) : 0;
    const Element *level =
        facts->level >= 0 && facts->level < levels.count ? levels.items[facts->level] : NULL;
    LIST_FREE(levels);
    if (!level) refuse_level(tiled, root, wanted);
    const char *apart = level == root ? NULL : element_attribute(level, "externalRelPath");
    const TiledFile *file = apart ? tiled_file(tiled, level, apart, "LDtk level") : NULL;
    return tiled->failed ? NULL : file ? file->root : level;
}

static bool is_of_type(const Element *layer, const char *type) {
    return strcmp(tiled_string(layer, "__type", ""), type) == 0;
}

static int grid_size(Tiled *tiled, const Element *layer) {
    return (int)tiled_whole(tiled, layer, "__gridSize", 1, INT16_MAX, 0);
}

// A metre is a cell of the coarsest IntGrid layer, or in a level with none, of the coarsest layer.
static void read_size(Tiled *tiled, const Element *level, const Elements *layers) {
    int of_any = 0, of_grids = 0;
    for (int i = 0; i < layers->count; i++) {
        int size = grid_size(tiled, layers->items[i]);
        of_any = int_max(of_any, size);
        if (is_of_type(layers->items[i], "IntGrid")) of_grids = int_max(of_grids, size);
    }
    if (layers->count == 0) tiled_refuse(tiled, level, "the level has no layers");
    int metre = int_max(of_grids > 0 ? of_grids : of_any, 1);
    tiled->tile_size = vec(metre, metre);
    tiled->map->tiled.width =
        (int)((tiled_whole(tiled, level, "pxWid", 1, INT32_MAX, 0) + metre - 1) / metre);
    tiled->map->tiled.height =
        (int)((tiled_whole(tiled, level, "pxHei", 1, INT32_MAX, 0) + metre - 1) / metre);
}

static TiledLayer plain_layer(Tiled *tiled, const Element *element) {
    Vec2 offset = tiled_pair(tiled, element, "__pxTotalOffsetX", "__pxTotalOffsetY", vec(0, 0));
    return (TiledLayer){
        .element = element, .offset = offset, .cell = grid_size(tiled, element) / tiled->tile_size.x};
}

// What the project calls a value of the layer, or else its number.
static Name value_name(const Element *root, const Element *layer, uint32_t value) {
    Text number = {0};
    text_add_whole(&number, value);
    Name name = name_from(number.bytes);
    Elements definitions = {0}, values = {0};
    add_children(element_child(root, "defs"), "layers", &definitions);
    for (int i = 0; i < definitions.count; i++)
        if (strcmp(tiled_string(definitions.items[i], "uid", "?"), tiled_string(layer, "layerDefUid", "")) ==
            0)
            add_children(definitions.items[i], "intGridValues", &values);
    for (int i = 0; i < values.count; i++)
        if (strcmp(tiled_string(values.items[i], "value", ""), number.bytes) == 0)
            name = name_from(tiled_string(values.items[i], "identifier", number.bytes));
    LIST_FREE(definitions);
    LIST_FREE(values);
    text_free(&number);
    return name;
}

// A scenario that lists walls has just those. `usual` says whether the layer is wall otherwise.
static void add_value(Tiled *tiled, const Element *root, const Element *element, Chunk cells, uint32_t value,
                      bool usual) {
    const char *group = tiled_string(element, "__identifier", "");
    Name name = value_name(root, element, value);
    Text path = {0};
    text_format(&path, "%.200s/%s", group, name.text);
    bool is_floor = string_equal_caseless(name.text, "floor") || string_equal_caseless(name.text, "ground");
    bool listing = tiled->options->walls && tiled->options->walls->count > 0;
    TiledLayer layer = plain_layer(tiled, element);
    layer.is_wall = tiled_is_listed(tiled, name.text, path.bytes) ||
                    (!is_floor && (listing ? tiled_is_listed(tiled, group, group) : usual));
    size_t count = (size_t)cells.width * (size_t)cells.height;
    Chunk own = cells;
    own.tiles = memory_new(count * sizeof *own.tiles);
    for (size_t i = 0; i < count; i++)
        own.tiles[i] = cells.tiles[i] == value;
    LIST_PUSH(layer.chunks, own);
    tiled_add_layer(tiled, layer, path.bytes, true);
    strings_add(&tiled->map->tiled.names, name.text);
    strings_add(&tiled->map->tiled.names, path.bytes);
    text_free(&path);
}

// The least value in the cells that is above `last`, or 0.
static uint32_t next_value(Chunk cells, uint32_t last) {
    uint32_t next = 0;
    for (int i = 0; i < cells.width * cells.height; i++)
        if (cells.tiles[i] > last && (next == 0 || cells.tiles[i] < next)) next = cells.tiles[i];
    return next;
}

static void read_grid(Tiled *tiled, const Element *root, const Element *element, bool usual) {
    if (element->text.length == 0)
        tiled_refuse(tiled, element, "the layer has no intGridCsv; save it with LDtk 1");
    Chunk cells = {.width = (int)tiled_whole(tiled, element, "__cWid", 0, TILED_REACH, -1)};
    cells.height = (int)tiled_whole(tiled, element, "__cHei", 0, TILED_REACH, -1);
    tiled_decode_chunk(tiled, element, element, &cells);
    for (uint32_t value = 0; !tiled->failed && (value = next_value(cells, value)) != 0;) {
        tiled->tile_count += cells.width * cells.height;
        if (tiled_allow(tiled, element, tiled->tile_count, TILED_TILE_LIMIT, "tiles in all layers") &&
            tiled_allow(tiled, element, tiled->layers.count + 1, TILED_LAYER_LIMIT, "layers"))
            add_value(tiled, root, element, cells, value, usual);
    }
    memory_free(cells.tiles);
}

// LDtk gives a point as the cell `cx`, `cy` of its layer. Scripts get the middle of that cell as `x`, `y`.
static void place_points(Tiled *tiled, const TiledLayer *layer, int first) {
    for (int i = first; i < tiled->map->properties.count; i++) {
        if (tiled->map->properties.items[i].members.count != 2) continue;
        Property *pair = &tiled->map->properties.items[tiled->map->properties.items[i].members.first];
        if (strcmp(pair[0].name, "cx") != 0 || strcmp(pair[1].name, "cy") != 0) continue;
        Vec2 origin = vec_scale(layer->offset, 1 / tiled->tile_size.x);
        Vec2 at = vec_along(origin, vec(pair[0].number + 0.5, pair[1].number + 0.5), layer->cell);
        pair[0] = (Property){.name = "x", .type = PROPERTY_NUMBER, .number = at.x};
        pair[1] = (Property){.name = "y", .type = PROPERTY_NUMBER, .number = at.y};
    }
}

// An entity's position is that of its pivot, which is a share of its size.
static TiledObject read_entity(Tiled *tiled, const Element *element) {
    TiledObject entity = {
        .element = element, .name = tiled_string(element, "__identifier", ""), .class_name = ""};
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
    int first_property = tiled->map->properties.count;
    for (int i = 0; i < element->children.count; i++) {
        const Element *child = element->children.items[i];
        if (!element_is(child, "entityInstances")) continue;
        if (!tiled_allow(tiled, child, tiled->objects.count + 1, TILED_OBJECT_LIMIT, "entities")) break;
        TiledObject entity = read_entity(tiled, child);
        LIST_PUSH(tiled->objects, entity);
        layer.objects.count++;
    }
    if (!tiled->failed) place_points(tiled, &layer, first_property);
    tiled_add_layer(tiled, layer, name, false);
}

static bool is_grid_named_for_walls(const Element *layer) {
    return is_of_type(layer, "IntGrid") && tiled_is_name_for_walls(tiled_string(layer, "__identifier", ""));
}

// Every IntGrid layer is wall, unless some are named so.
void ldtk_read_level(Tiled *tiled, const Element *root) {
    const Element *level = choose_level(tiled, root);
    if (!level) return;
    Elements layers = {0};
    add_children(level, "layerInstances", &layers);
    read_size(tiled, level, &layers);
    bool some_named = false;
    for (int i = 0; i < layers.count; i++)
        some_named |= is_grid_named_for_walls(layers.items[i]);
    for (int i = 0; i < layers.count && tiled_allow(tiled, level, i + 1, TILED_LAYER_LIMIT, "layers"); i++) {
        const Element *layer = layers.items[i];
        if (is_of_type(layer, "IntGrid"))
            read_grid(tiled, root, layer, !some_named || is_grid_named_for_walls(layer));
        else if (is_of_type(layer, "Entities"))
            read_entities(tiled, layer);
        else
            continue;
        strings_add(&tiled->map->tiled.names, tiled_string(layer, "__identifier", ""));
    }
    LIST_FREE(layers);
}
