// Finds a tile by its number, and says what it is like.
#include "map/formats/tiled/tiled.h"

static const Tile PLAIN_TILE = {.class_name = ""};
const Tileset PLAIN_TILESET = {.alignment = {0, 1}};

static int compare_ids(const void *a, const void *b) {
    return ((const Tile *)a)->id - ((const Tile *)b)->id;
}

static int compare_tiles(const void *a, const void *b) {
    int by_id = compare_ids(a, b);
    return by_id != 0 ? by_id : ((const Tile *)a)->order - ((const Tile *)b)->order;
}

// Old JSON gives a tile's properties apart from the rest of it.
void tiled_sort_tiles(Tileset *tileset) {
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
