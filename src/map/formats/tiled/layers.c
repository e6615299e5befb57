#include <string.h>

#include "map/formats/tiled/tile_data.h"
#include "map/formats/tiled/tiled.h"

// What passes down through groups.
typedef struct {
    const char *path;
    Vec2 offset;
    bool is_wall;
} Heritage;

void tiled_decode_chunk(Tiled *tiled, const Element *data, const Element *holder, Chunk *chunk) {
    int64_t count = (int64_t)chunk->width * chunk->height;
    if (!tiled_allow(tiled, holder, tiled->tile_count + count, TILED_TILE_LIMIT, "tiles in all layers"))
        return;
    chunk->tiles = memory_new((size_t)count * sizeof *chunk->tiles);
    tiled->failed = !tile_data_decode(data, holder, chunk->tiles, (int)count, tiled->fault);
}

static void read_chunk(Tiled *tiled, const Element *data, const Element *holder, Chunk chunk) {
    tiled_decode_chunk(tiled, data, holder, &chunk);
    if (!tiled->failed) tiled->tile_count += chunk.width * chunk.height;
    LIST_PUSH(LIST_LAST(tiled->layers).chunks, chunk);
}

// With -1 for its width and height, they must be given.
static Chunk read_area(Tiled *tiled, const Element *element, int width, int height) {
    Chunk chunk = {0};
    chunk.x = (int)tiled_whole(tiled, element, "x", -TILED_REACH, TILED_REACH, 0);
    chunk.y = (int)tiled_whole(tiled, element, "y", -TILED_REACH, TILED_REACH, 0);
    chunk.width = (int)tiled_whole(tiled, element, "width", 0, TILED_REACH, width);
    chunk.height = (int)tiled_whole(tiled, element, "height", 0, TILED_REACH, height);
    return chunk;
}

static void read_tiles(Tiled *tiled, const Element *layer) {
    const TiledFacts *facts = &tiled->map->tiled;
    const Element *data = element_child(layer, "data");
    const char *text = data ? text_string(&data->text) : "";
    if (data && element_child(data, "chunk")) {
        for (int i = 0; i < data->children.count && !tiled->failed; i++) {
            const Element *chunk = data->children.items[i];
            if (element_is(chunk, "chunk")) read_chunk(tiled, data, chunk, read_area(tiled, chunk, -1, -1));
        }
    } else if (text[strspn(text, " \t\r\n")]) {
        read_chunk(tiled, data, data, read_area(tiled, layer, facts->width, facts->height));
    } else if (!facts->infinite) {
        tiled_refuse(tiled, layer, "the layer has no data");
    }
}

bool tiled_is_listed(const Tiled *tiled, const char *name, const char *path) {
    const StringList *walls = tiled->options->walls;
    return walls && (strings_have_caseless(walls, name) || strings_have_caseless(walls, path));
}

bool tiled_is_name_for_walls(const char *name) {
    return string_equal_caseless(name, "walls") || string_equal_caseless(name, "collision") ||
           string_equal_caseless(name, "collisions");
}

static bool is_wall_layer(Tiled *tiled, const Element *element, const char *name, const char *path,
                          bool in_walls) {
    Solidity own = tiled_read_solidity(tiled, element);
    return tiled_is_listed(tiled, name, path) ||
           tiled_is_solid(own, tiled_is_name_for_walls(name) || in_walls);
}

void tiled_add_layer(Tiled *tiled, TiledLayer layer, const char *path, bool holds_tiles) {
    LIST_PUSH(tiled->map->tiled.layers,
              (MapLayer){.name = map_keep_string(tiled->map, path), .holds_tiles = holds_tiles});
    LIST_PUSH(tiled->layers, layer);
}

static void add_layer(Tiled *tiled, const Element *element, Heritage own) {
    bool holds_tiles = element_is(element, "layer");
    TiledLayer layer = {.element = element, .offset = own.offset, .cell = 1, .is_wall = own.is_wall};
    tiled_add_layer(tiled, layer, own.path, holds_tiles);
    if (holds_tiles)
        read_tiles(tiled, element);
    else
        LIST_LAST(tiled->layers).objects = tiled_read_objects(tiled, element, &tiled->uses);
}

static void read_group(Tiled *tiled, const Element *group, Heritage heritage) {
    for (int i = 0; i < group->children.count && !tiled->failed; i++) {
        const Element *element = group->children.items[i];
        bool is_group = element_is(element, "group");
        if (!is_group && !element_is(element, "layer") && !element_is(element, "objectgroup")) continue;
        if (!tiled_allow(tiled, element, ++tiled->layer_count, TILED_LAYER_LIMIT, "layers")) return;
        const char *name = tiled_string(element, "name", "");
        Text path = {0};
        text_format(&path, "%s%s%.200s", heritage.path ? heritage.path : "", heritage.path ? "/" : "", name);
        strings_add(&tiled->map->tiled.names, name);
        if (heritage.path) strings_add(&tiled->map->tiled.names, text_string(&path));
        Heritage own = {.path = text_string(&path)};
        own.offset = vec_add(heritage.offset, tiled_pair(tiled, element, "offsetx", "offsety", vec(0, 0)));
        own.is_wall = is_wall_layer(tiled, element, name, own.path, heritage.is_wall);
        if (is_group)
            read_group(tiled, element, own);
        else
            add_layer(tiled, element, own);
        text_free(&path);
    }
}

void tiled_read_layers(Tiled *tiled, const Element *root) {
    read_group(tiled, root, (Heritage){0});
}
