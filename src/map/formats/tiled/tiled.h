// A Tiled map as its files give it, in pixels, and what the files that read one share. The first fault
// sticks: after it, reading gives harmless defaults and winds down, so that callers need not test each step.
#pragma once

#include "base/affine.h"
#include "map/formats/options.h"
#include "map/formats/tiled/element.h"
#include "map/map.h"

enum {
    TILED_LAYER_LIMIT = 1000,
    TILED_TILE_LIMIT = 4 * MAP_SIDE_LIMIT * MAP_SIDE_LIMIT, // in all layers, empty ones too
    TILED_VALUE_LIMIT = 10000,                              // that the IntGrid layers of a level define
    TILED_OBJECT_LIMIT = 100000,
    TILED_POINT_LIMIT = 1000000,
    TILED_PROPERTY_LIMIT = 1000000, // in all, inherited ones too
    TILED_OWN_PROPERTY_LIMIT = 256,
    TILED_PROPERTY_NAME_LIMIT = 256,
    TILED_MARKER_BYTES_LIMIT = 64 << 20, // of all markers' properties, which a template can multiply
    TILED_FILE_LIMIT = 1000,
    TILED_FILE_BYTES_LIMIT = 64 << 20, // of all tilesets and templates
    TILED_DEPTH_LIMIT = 20,
    TILED_REACH = 100000, // tiles from the origin
};

// No product of a few such numbers overflows.
static const double TILED_NUMBER_MOST = 1e9;

// Flags in a tile's number. A fourth is for hexagonal maps.
static const uint32_t TILE_FLIP_X = 1U << 31;
static const uint32_t TILE_FLIP_Y = 1U << 30;
static const uint32_t TILE_SWAP_AXES = 1U << 29;
static const uint32_t TILE_NUMBER = (1U << 28) - 1;

// What a `collides`, `collidable` or `solid` property says.
typedef enum { SOLID_UNSAID, SOLID_NO, SOLID_YES } Solidity;

// The nearer word wins.
static inline bool tiled_is_solid(Solidity own, bool otherwise) {
    return own == SOLID_UNSAID ? otherwise : own == SOLID_YES;
}

typedef enum {
    SHAPE_RECTANGLE,
    SHAPE_ELLIPSE,
    SHAPE_CAPSULE,
    SHAPE_POINT,
    SHAPE_POLYGON,
    SHAPE_POLYLINE,
    SHAPE_TEXT,
    SHAPE_TILE
} Shape;

// A tile that its tileset says something about.
typedef struct {
    int id, order;
    const char *class_name;
    Vec2 size;
    Slice properties;
    Slice shapes; // its collision shapes, in `objects`
    Solidity solidity, class_solidity;
    bool has_solid_shape;
} Tile;

typedef struct {
    Vec2 tile_size, offset;
    Vec2 alignment; // where a tile object's position is on its image, from 0 to 1
    Vec2 grid;      // of an isometric tileset, else zero
    bool fits_grid, keeps_aspect;
    Solidity solidity;
    LIST(Tile) tiles; // by id
} Tileset;

typedef struct {
    uint32_t first;
    const Tileset *tileset;
} TilesetUse;

typedef LIST(TilesetUse) TilesetUses;

// What a tile's number stands for.
typedef struct {
    const Tileset *tileset;
    const Tile *tile;
    uint32_t flips;
} TileRef;

typedef struct {
    const Element *element;
    const char *name, *class_name;
    const char *id; // may be NULL
    Shape shape;
    Vec2 at, size;
    double rotation;
    Slice points; // relative to `at`
    TileRef tile;
    Slice properties; // with what it inherits
    Solidity solidity;
} TiledObject;

typedef struct {
    int x, y, width, height;
    uint32_t *tiles;
} Chunk;

typedef struct {
    const Element *element;
    Vec2 offset; // on screen, with its groups'
    double cell; // the side of its tiles in metres, which only in LDtk can be other than 1
    bool is_wall;
    LIST(Chunk) chunks;
    Slice objects;
} TiledLayer;

// A tileset or a template in a file of its own.
typedef struct {
    char *path;
    Element *root;
    const Tileset *tileset;
    TiledObject template;
} TiledFile;

// A class of the Tiled project, whose members' values are the defaults of whatever has that class.
typedef struct {
    const Element *element;
    bool is_read;
    Slice members;
} TiledClass;

typedef struct {
    const char *path;
    Map *map; // takes the properties and the facts as they are read
    const MapOptions *options;
    Fault *fault;
    bool failed;
    Vec2 tile_size;
    TilesetUses uses;
    LIST(Tileset *) tilesets;
    LIST(TiledFile *) files;
    LIST(TiledLayer) layers; // as in the map's facts
    LIST(TiledObject) objects;
    LIST(Vec2) points;
    bool sought_project;
    LIST(TiledClass) classes;
    int depth; // of the templates and classes that are being read, one within another
    int layer_count, value_count, tile_count, file_bytes, traced, marker_bytes;
} Tiled;

// Each file below calls only those above it.

// tiled.c
// The root of a file in either form, or NULL. `path` must outlast it.
Element *tiled_parse(const char *path, const Text *bytes, Fault *fault);
void tiled_refuse(Tiled *tiled, const Element *element, const char *format, ...) PRINTF_LIKE(3);
// Refuses unless `count` is within `limit`, and returns whether all is still well.
bool tiled_allow(Tiled *tiled, const Element *element, int64_t count, int limit, const char *what);
const char *tiled_string(const Element *element, const char *name, const char *fallback);
double tiled_number(Tiled *tiled, const Element *element, const char *name, double fallback);
Vec2 tiled_pair(Tiled *tiled, const Element *element, const char *x, const char *y, Vec2 fallback);
// A `fallback` below `low` means that it must be there.
int64_t tiled_whole(Tiled *tiled, const Element *element, const char *name, int64_t low, int64_t high,
                    int64_t fallback);
// The file that `element` names, whose root must be a `kind`. It is read once. NULL after a fault.
TiledFile *tiled_file(Tiled *tiled, const Element *element, const char *relative, const char *kind);
// The same, by a path that is already whole.
TiledFile *tiled_file_at(Tiled *tiled, const Element *element, const char *path, const char *kind);
bool tiled_has_file(const Tiled *tiled, const char *path);
void tiled_free(Tiled *tiled);

// properties.c
Slice tiled_read_properties(Tiled *tiled, const Element *owner);
Slice tiled_override_properties(Tiled *tiled, const Element *owner, Slice inherited, Slice own);
// Counts a marker's properties towards their limit.
void tiled_weigh_properties(Tiled *tiled, const Element *owner, Slice properties);
// What `owner` has, and for what it lacks the defaults of the class of that name, if the project has one.
Slice tiled_with_defaults(Tiled *tiled, const Element *owner, const char *class_name, Slice own);
// What the properties say, or else `inherited`.
Solidity tiled_solidity(const Tiled *tiled, Slice properties, Solidity inherited);
Solidity tiled_class_solidity(Tiled *tiled, const Element *owner, const char *class_name);
// Of a layer or a tileset, by its properties and its class.
Solidity tiled_read_solidity(Tiled *tiled, const Element *owner);

// tiles.c
extern const Tileset PLAIN_TILESET;
// Puts them in the order in which they are looked up.
void tiled_sort_tiles(Tileset *tileset);
// Never has NULL in it: a tile of which nothing is known is a plain one.
TileRef tiled_find_tile(const TilesetUses *uses, uint32_t number);
// Of its image.
Vec2 tiled_tile_size(const Tiled *tiled, TileRef tile);
Solidity tiled_tile_solidity(TileRef tile);

// objects.c. `uses` is NULL for a tile's collision shapes, which cannot be tiles themselves.
// Whatever the element does not say stays as it is in `object`. What its tile gives is not yet in it.
TiledObject tiled_read_over(Tiled *tiled, const Element *element, const TilesetUses *uses,
                            TiledObject object);
// The same, with all that it inherits.
TiledObject tiled_read_object(Tiled *tiled, const Element *element, const TilesetUses *uses,
                              TiledObject template);
// Whether it is more than a point.
bool tiled_has_extent(const TiledObject *object);

// tilesets_and_templates.c
void tiled_read_tilesets(Tiled *tiled, const Element *owner, TilesetUses *uses);
// A group's objects, each over its template.
Slice tiled_read_objects(Tiled *tiled, const Element *group, const TilesetUses *uses);

// layers.c
void tiled_read_layers(Tiled *tiled, const Element *root);
// Whether the scenario lists it, by either of these.
bool tiled_is_listed(const Tiled *tiled, const char *name, const char *path);
bool tiled_is_name_for_walls(const char *name);
// Adds a layer to `layers` and to the map's facts.
void tiled_add_layer(Tiled *tiled, TiledLayer layer, const char *path, bool holds_tiles);
// Gives the chunk the tiles that `holder` has, which the caller frees. `data` says how they are encoded.
void tiled_decode_chunk(Tiled *tiled, const Element *data, const Element *holder, Chunk *chunk);

// ldtk_levels.c
typedef struct {
    const Element *project, *level;
} LdtkLevel;

// The one that the options name, or else the first, or the one that `root` is. Its level is NULL after a
// fault.
LdtkLevel ldtk_find_level(Tiled *tiled, const Element *root);

// ldtk.c
// Reads that level as the Tiled map that would be like it.
void ldtk_read_level(Tiled *tiled, const Element *root);
