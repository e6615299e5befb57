// These two name each other: a tile's collision shapes may come from templates, and a template has a tileset.
#include <string.h>

#include "map/formats/tiled/tiled.h"

static const TiledObject BLANK = {.name = "", .class_name = ""};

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
    Solidity of_group = tiled_read_solidity(tiled, group);
    if (of_group != SOLID_UNSAID) tile.solidity = of_group;
    Slice shapes = tiled_read_objects(tiled, group, NULL);
    // Points alone, as for where a lamp's light comes from, leave the tile whole.
    for (int i = shapes.first; i < shapes.first + shapes.count; i++) {
        if (!tiled_has_extent(&tiled->objects.items[i])) continue;
        tile.shapes = shapes;
        tile.has_solid_shape |= tiled->objects.items[i].solidity == SOLID_YES;
    }
    return tile;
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
    tiled_sort_tiles(tileset);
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

static TiledObject template_of(Tiled *tiled, const Element *instance) {
    const char *relative = element_attribute(instance, "template");
    TiledFile *file = relative ? tiled_file(tiled, instance, relative, "template") : NULL;
    if (!file) return BLANK;
    if (file->template.element) return file->template;
    const Element *element = element_child(file->root, "object");
    if (!element) {
        tiled_refuse(tiled, file->root, "the template has no object");
        return BLANK;
    }
    // A template numbers its tiles by a tileset of its own.
    TilesetUses uses = {0};
    if (tiled_allow(tiled, instance, ++tiled->depth, TILED_DEPTH_LIMIT, "templates within each other"))
        tiled_read_tilesets(tiled, file->root, &uses);
    tiled->depth--;
    file->template = tiled_read_over(tiled, element, &uses, BLANK);
    LIST_FREE(uses);
    return file->template;
}

Slice tiled_read_objects(Tiled *tiled, const Element *group, const TilesetUses *uses) {
    // Templates first: their tilesets add objects of their own, and this group's must stay together.
    for (int i = 0; i < group->children.count && !tiled->failed; i++)
        if (element_is(group->children.items[i], "object")) template_of(tiled, group->children.items[i]);
    Slice slice = {tiled->objects.count, 0};
    for (int i = 0; i < group->children.count; i++) {
        const Element *element = group->children.items[i];
        if (!element_is(element, "object")) continue;
        if (!tiled_allow(tiled, element, tiled->objects.count + 1, TILED_OBJECT_LIMIT, "objects")) break;
        TiledObject object = tiled_read_object(tiled, element, uses, template_of(tiled, element));
        LIST_PUSH(tiled->objects, object);
        slice.count++;
    }
    return slice;
}
