// The named places of a Tiled map, for the panels to label. A text map's letters come in blocks, and have
// none.
#include "script/bindings/arguments.h"
#include "view/panels/api.h"

// With more than this many in sight, the names would hide the map.
enum { PLACES_LIMIT = 60 };

static bool is_in_sight(const Camera *camera, const Marker *marker) {
    return camera_sees(camera, camera_to_screen(camera, marker->at), 0);
}

void panel_push_places(lua_State *L, const Scene *scene) {
    const Map *map = scene->frame->map;
    const Camera *camera = scene->camera;
    int count = map && map->format == MAP_TILED ? map->markers.count : 0, seen = 0;
    for (int i = 0; i < count; i++)
        seen += is_in_sight(camera, &map->markers.items[i]);
    lua_newtable(L);
    for (int i = 0, listed = 0; seen <= PLACES_LIMIT && i < count; i++) {
        const Marker *marker = &map->markers.items[i];
        if (!is_in_sight(camera, marker)) continue;
        push_point(L, vec_scale(camera_to_screen(camera, marker->at), 1 / camera->scale));
        set_string(L, "name", marker->name.text);
        lua_pushboolean(L, marker->outline.count > 0);
        lua_setfield(L, -2, "zone");
        lua_rawseti(L, -2, ++listed);
    }
}
