// The world's methods that ask about the map.
#include "script/bindings/places.h"

#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "sim/doors.h"

static int world_path(lua_State *L) {
    static const double BODY_RADIUS = 0.4;
    World *world = check_world(L);
    Vec2 from = check_point(L, 2), to = check_point(L, 4);
    double radius = greater(optional_number(L, 6, "the radius", 0, RADIUS_MOST, BODY_RADIUS), RADIUS_LEAST);
    Path *path = &world->scratch.path;
    if (!path_find(&world->scratch.finder, world->map, from, to, radius, path)) {
        lua_pushnil(L);
        return 1;
    }
    lua_createtable(L, path->count, 0);
    for (int i = 0; i < path->count; i++) {
        push_point(L, path->items[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static void push_properties(lua_State *L, const Map *map, Slice slice, bool as_list) {
    luaL_checkstack(L, 3, "properties");
    lua_newtable(L);
    for (int i = 0; i < slice.count; i++) {
        const Property *property = &map->properties.items[slice.first + i];
        switch (property->type) {
        case PROPERTY_TEXT: lua_pushstring(L, property->text); break;
        case PROPERTY_NUMBER: push_number(L, property->number); break;
        case PROPERTY_FLAG: lua_pushboolean(L, property->number != 0); break;
        default: push_properties(L, map, property->members, property->type == PROPERTY_LIST);
        }
        if (as_list)
            lua_rawseti(L, -2, i + 1);
        else
            lua_setfield(L, -2, property->name);
    }
}

static void push_marker(lua_State *L, const Map *map, const Marker *marker) {
    push_point(L, marker->at);
    set_string(L, "name", marker->name.text);
    push_properties(L, map, marker->properties, false);
    lua_setfield(L, -2, "properties");
}

static int world_markers(lua_State *L) {
    const Map *map = check_world(L)->map;
    const char *name = lua_isnoneornil(L, 2) ? NULL : check_name(L, 2, "the marker's name");
    lua_newtable(L);
    for (int i = 0, found = 0; map && i < map->markers.count; i++) {
        if (name && strcmp(map->markers.items[i].name.text, name) != 0) continue;
        push_marker(L, map, &map->markers.items[i]);
        lua_rawseti(L, -2, ++found);
    }
    return 1;
}

// The markers of one name, or of any, that stand for areas. Each has its `corners`, unless it is a text map's
// cell.
static int core_areas(lua_State *L) {
    const Map *map = world_of(L)->map;
    const char *name = luaL_optstring(L, 1, NULL);
    lua_newtable(L);
    for (int i = 0, found = 0; map && i < map->markers.count; i++) {
        const Marker *marker = &map->markers.items[i];
        if (name && strcmp(marker->name.text, name) != 0) continue;
        if (!map_marker_is_area(map, marker)) continue;
        push_marker(L, map, marker);
        if (marker->outline.count > 0) {
            lua_createtable(L, marker->outline.count, 0);
            for (int corner = 0; corner < marker->outline.count; corner++) {
                push_point(L, map->corners.items[marker->outline.first + corner]);
                lua_rawseti(L, -2, corner + 1);
            }
            lua_setfield(L, -2, "corners");
        }
        lua_rawseti(L, -2, ++found);
    }
    return 1;
}

static int core_doors(lua_State *L) {
    const World *world = world_of(L);
    lua_newtable(L);
    for (int i = 0; i < world->doors.count; i++) {
        lua_createtable(L, 0, 2);
        set_string(L, "zone", world->doors.items[i].zone.text);
        lua_pushboolean(L, world->doors.items[i].solid);
        lua_setfield(L, -2, "solid");
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

const luaL_Reg PLACE_FUNCTIONS[] = {{"areas", core_areas}, {"doors", core_doors}, {NULL, NULL}};

static int world_zone(lua_State *L) {
    check_world(L);
    check_name(L, 2, "the zone's name");
    push_runtime(L, "zone");
    lua_pushvalue(L, 2);
    lua_call(L, 1, 1);
    return 1;
}

static int world_set_solid(lua_State *L) {
    World *world = check_world(L);
    if (!lua_isboolean(L, 3)) refuse_value(L, 3, "whether the zone is solid", "true or false");
    if (lua_istable(L, 2) && lua_getfield(L, 2, "name") == LUA_TSTRING) lua_replace(L, 2);
    world_zone(L);
    if (world->map) doors_set(world, lua_tostring(L, 2), lua_toboolean(L, 3));
    return 0;
}

const Method PLACE_METHODS[] = {{"set_solid", world_set_solid, 2},
                                {"path", world_path, 5},
                                {"markers", world_markers, 1},
                                {"zone", world_zone, 1},
                                {NULL, NULL, 0}};
