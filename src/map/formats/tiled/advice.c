#include "map/formats/tiled/advice.h"

enum { LAYERS_NAMED = 3 };

static bool mentions(const char *name, const char *word) {
    for (; *name; name++)
        if (string_starts_with_caseless(name, word)) return true;
    return false;
}

// 0 for a layer that could not be the walls: an empty one, or one that leaves no floor.
static int likelihood(const Map *map, const MapLayer *layer) {
    static const char *const LIKELY[] = {"wall", "colli", "solid", "block", "obstac", "barrier", "bound"};
    static const char *const UNLIKELY[] = {"ground", "floor", "grass", "shadow", "spawn", "event", "entit"};
    int64_t tiles = (int64_t)map->width * map->height / map->detail / map->detail;
    if (layer->count == 0 || (layer->holds_tiles && layer->count >= tiles)) return 0;
    for (int i = 0; i < COUNT_OF(LIKELY); i++)
        if (mentions(layer->name, LIKELY[i])) return 4;
    for (int i = 0; i < COUNT_OF(UNLIKELY); i++)
        if (mentions(layer->name, UNLIKELY[i])) return 1;
    return layer->holds_tiles ? 3 : 2;
}

static void add_lua_string(Text *out, const char *string) {
    text_add(out, "\"");
    for (const char *at = string; *at; at++) {
        if (*at == '"' || *at == '\\' || (unsigned char)*at < ' ')
            text_format(out, "\\%03d", *at);
        else
            text_add_bytes(out, at, 1);
    }
    text_add(out, "\"");
}

// Those of the highest likelihood that any has.
static void add_likeliest(Text *out, const Map *map) {
    int best = 0, named = 0;
    for (int i = 0; i < map->tiled.layers.count; i++)
        best = int_max(best, likelihood(map, &map->tiled.layers.items[i]));
    for (int i = 0; best > 0 && i < map->tiled.layers.count && named < LAYERS_NAMED; i++) {
        if (likelihood(map, &map->tiled.layers.items[i]) != best) continue;
        text_add(out, named++ > 0 ? ", " : ". The likeliest line for the scenario is: walls = { ");
        add_lua_string(out, map->tiled.layers.items[i].name);
    }
    if (named > 0) text_add(out, " }");
}

static void advise_on_no_walls(Text *advice, const Map *map) {
    text_add(advice, "the map has no walls; ");
    text_add(advice,
             map_is_ldtk(map)
                 ? "paint them on an IntGrid layer"
                 : "name a layer 'walls' or 'collision', give a layer, tile or object a true 'collides' or "
                   "'solid' property");
    text_add(advice, ", or list layers in the scenario's walls");
    add_likeliest(advice, map);
}

static void advise_on_no_floor(Text *advice, const Map *map) {
    text_add(advice, "the map is all wall; ");
    text_add(advice, map_is_ldtk(map)
                         ? "name the IntGrid layer or value that is walked on 'floor', or list only the "
                           "walls in the scenario's walls"
                         : "give what is walked on a false 'collides' property");
    if (map_is_ldtk(map)) add_likeliest(advice, map);
}

void tiled_advise(Map *map) {
    Text advice = {0};
    if (map->wall_cells == 0) advise_on_no_walls(&advice, map);
    if (map->wall_cells == map->width * map->height) advise_on_no_floor(&advice, map);
    if (advice.length > 0) map->tiled.advice = map_keep_string(map, advice.bytes);
    text_free(&advice);
}
