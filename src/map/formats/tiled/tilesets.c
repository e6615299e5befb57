#include <string.h>

#include "map/formats/tiled/tiled.h"

static const Tile PLAIN_TILE = {.class_name = ""};
static const Tileset PLAIN_TILESET = {.alignment = {0, 1}};

static Vec2 read_alignment(const Tiled *tiled, const Element *element) {
    const char *name = tiled_string(element, "objectalignment", "unspecified");
    if (strcmp(name, "unspecified") == 0) return vec(tiled->map->tiled.isometric ? 0.5 : 0, 1);
    return vec(string_ends_with(name, "left")    ? 0
               : string_ends_with(name, "right") ? 1
                                                 : 0.5,
               string_starts_with(name, "top")      ? 0
               : string_starts_with(name, "bottom") ? 1
                                                    : 0.5);
}

// In a collection of images each tile has its own, or a part of one.
static Vec2 read_tile_size(Tiled *tiled, const Element *element) {
    Vec2 size = tiled_pair(tiled, element_child(element, "image"), "width", "height", vec(0, 0));
    size = tiled_pair(tiled, element, "imagewidth", "imageheight", size);
    return tiled_pair(tiled, element, "width", "height", size);
}

static Tile read_tile(Tiled *tiled, const Element *element, int order) {
    Tile tile = {.id = (int)tiled_whole(tiled, element, "id", 0, TILE_NUMBER, -1), .order = order};
    tile.class_name = tiled_string(element, "type", tiled_string(element, "class", ""));
    tile.size = read_tile_size(tiled, element);
    tile.properties = tiled_read_properties(tiled, element);
    tile.solidity = tiled_solidity(tiled, tile.properties, SOLID_UNSAID);
    tile.class_solidity = tiled_class_solidity(tiled, element, tile.class_name);
    const Element *group = element_child(element, "objectgroup");
    if (!group) return tile;
    if (tiled_read_solidity(tiled, group) == SOLID_YES) tile.solidity = SOLID_YES;
    Slice shapes = tiled_read_objects(tiled, group, NULL);
    // Points alone, as for where a lamp's light comes from, leave the tile whole.
    for (int i = shapes.first; i < shapes.first + shapes.count; i++) {
        if (!tiled_has_extent(&tiled->objects.items[i])) continue;
        tile.shapes = shapes;
        tile.has_solid_shape |= tiled->objects.items[i].solidity == SOLID_YES;
    }
    return tile;
}

static int compare_ids(const void *a, const void *b) {
    return ((const Tile *)a)->id - ((const Tile *)b)->id;
}

static int compare_tiles(const void *a, const void *b) {
    int by_id = compare_ids(a, b);
    return by_id != 0 ? by_id : ((const Tile *)a)->order - ((const Tile *)b)->order;
}

// Old JSON gives a tile's properties apart from the rest of it.
static void sort_and_join_tiles(Tileset *tileset) {
    LIST_SORT(tileset->tiles, compare_tiles);
    int kept = 0;
    for (int i = 0; i < tileset->tiles.count; i++) {
        Tile tile = tileset->tiles.items[i];
        if (kept > 0 && tileset->tiles.items[kept - 1].id == tile.id) {
            Tile twin = tileset->tiles.items[--kept], described = tile.properties.count > 0 ? tile : twin;
            tile = tile.properties.count > 0 ? twin : tile;
            tile.properties = described.properties;
            tile.solidity = described.solidity;
        }
        tileset->tiles.items[kept++] = tile;
    }
    tileset->tiles.count = kept;
}

static const Tileset *read_tileset(Tiled *tiled, const Element *element) {
    Tileset *tileset = memory_new(sizeof *tileset);
    LIST_PUSH(tiled->tilesets, tileset);
    tileset->tile_size = tiled_pair(tiled, element, "tilewidth", "tileheight", vec(0, 0));
    tileset->offset = tiled_pair(tiled, element_child(element, "tileoffset"), "x", "y", vec(0, 0));
    tileset->alignment = read_alignment(tiled, element);
    tileset->fits_grid = strcmp(tiled_string(element, "tilerendersize", ""), "grid") == 0;
    tileset->keeps_aspect = strcmp(tiled_string(element, "fillmode", ""), "preserve-aspect-fit") == 0;
    tileset->solidity = tiled_read_solidity(tiled, element);
    const Element *grid = element_child(element, "grid");
    if (strcmp(tiled_string(grid, "orientation", ""), "isometric") == 0)
        tileset->grid = tiled_pair(tiled, grid, "width", "height", vec(0, 0));
    for (int i = 0; i < element->children.count && !tiled->failed; i++) {
        if (!element_is(element->children.items[i], "tile")) continue;
        Tile tile = read_tile(tiled, element->children.items[i], i);
        LIST_PUSH(tileset->tiles, tile);
    }
    sort_and_join_tiles(tileset);
    return tileset;
}

static const Tileset *find_tileset(Tiled *tiled, const Element *element) {
    const char *source = element_attribute(element, "source");
    if (!source) return read_tileset(tiled, element);
    // The tiles for automapping rules are inside Tiled itself.
    if (string_starts_with(source, ":/") || string_starts_with(source, "qrc:")) return &PLAIN_TILESET;
    TiledFile *file = tiled_file(tiled, element, source, "tileset");
    if (!file) return &PLAIN_TILESET;
    if (file->tileset) return file->tileset;
    // A tile's collision shape may come from a template that names this very tileset.
    file->tileset = &PLAIN_TILESET;
    file->tileset = read_tileset(tiled, file->root);
    return file->tileset;
}

void tiled_read_tilesets(Tiled *tiled, const Element *owner, TilesetUses *uses) {
    for (int i = 0; i < owner->children.count; i++) {
        const Element *element = owner->children.items[i];
        if (!element_is(element, "tileset")) continue;
        if (!tiled_allow(tiled, element, uses->count + 1, TILED_FILE_LIMIT, "tilesets")) return;
        TilesetUse use = {.first = (uint32_t)tiled_whole(tiled, element, "firstgid", 1, TILE_NUMBER, 1)};
        use.tileset = find_tileset(tiled, element);
        int at = LIST_PUSH(*uses, use);
        for (; at > 0 && uses->items[at - 1].first > use.first; at--)
            uses->items[at] = uses->items[at - 1];
        uses->items[at] = use;
    }
}

TileRef tiled_find_tile(const TilesetUses *uses, uint32_t number) {
    TileRef found = {&PLAIN_TILESET, &PLAIN_TILE, number & ~TILE_NUMBER};
    number &= TILE_NUMBER;
    int after = 0;
    for (int end = uses->count; after < end;) {
        int middle = (after + end) / 2;
        if (uses->items[middle].first <= number)
            after = middle + 1;
        else
            end = middle;
    }
    if (after == 0) return found;
    found.tileset = uses->items[after - 1].tileset;
    if (found.tileset->tiles.count == 0) return found;
    Tile wanted = {.id = (int)(number - uses->items[after - 1].first)};
    const Tile *tile = bsearch(&wanted, found.tileset->tiles.items, (size_t)found.tileset->tiles.count,
                               sizeof wanted, compare_ids);
    if (tile) found.tile = tile;
    return found;
}

Vec2 tiled_tile_size(const Tiled *tiled, TileRef tile) {
    const Vec2 sizes[] = {tile.tile->size, tile.tileset->tile_size};
    for (int i = 0; i < COUNT_OF(sizes); i++)
        if (sizes[i].x >= 1 && sizes[i].y >= 1) return sizes[i];
    return tiled->tile_size;
}

Solidity tiled_tile_solidity(TileRef tile) {
    if (tile.tile->solidity != SOLID_UNSAID) return tile.tile->solidity;
    return tile.tile->class_solidity != SOLID_UNSAID ? tile.tile->class_solidity : tile.tileset->solidity;
}
