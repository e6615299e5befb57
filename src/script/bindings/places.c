// The world's methods that ask about the map.
#include "script/bindings/places.h"

#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "sim/doors.h"

static void push_properties(lua_State *L, const Map *map, Slice slice, bool as_list) {
    luaL_checkstack(L, 3, "properties");
    lua_newtable(L);
    for (int i = 0; i < slice.count; i++) {
        const Property *property = &map->properties.items[slice.first + i];
        switch (property->type) {
        case PROPERTY_TEXT: lua_pushstring(L, property->text); break;
        case PROPERTY_REFERENCE:
        case PROPERTY_NUMBER: push_number(L, property->number); break;
        case PROPERTY_EMPTY: // false, since nil would end the list for ipairs
        case PROPERTY_FLAG: lua_pushboolean(L, property->number != 0); break;
        default: push_properties(L, map, property->members, property->type == PROPERTY_LIST);
        }
        if (as_list)
            lua_rawseti(L, -2, i + 1);
        else
            lua_setfield(L, -2, property->name);
    }
}

// Tiled's ids are numbers, as its references are.
static void push_id(lua_State *L, const Map *map, const char *id) {
    double number = 0;
    if (id && !map_is_ldtk(map) && string_to_number(id, &number))
        push_number(L, number);
    else
        lua_pushstring(L, id);
}

static void push_marker(lua_State *L, const Map *map, const Marker *marker) {
    push_point(L, marker->at);
    set_string(L, "name", marker->name.text);
    push_id(L, map, marker->id);
    lua_setfield(L, -2, "id");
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

// The id in a reference as either editor writes it, or NULL for one that is empty.
static const char *check_reference(lua_State *L, int index) {
    static const char WANTED[] = "an id, or a property that refers to an object";
    if (!lua_isnone(L, index) && !lua_toboolean(L, index)) return NULL;
    if (lua_istable(L, index) && lua_getfield(L, index, "entityIid") == LUA_TSTRING)
        return lua_tostring(L, -1);
    if (!lua_isstring(L, index)) refuse_value(L, index, "the reference", WANTED);
    if (lua_type(L, index) == LUA_TNUMBER) push_number(L, lua_tonumber(L, index));
    return lua_tostring(L, lua_type(L, index) == LUA_TNUMBER ? -1 : index);
}

static int world_marker(lua_State *L) {
    const Map *map = check_world(L)->map;
    const char *id = check_reference(L, 2);
    for (int i = 0; map && id && i < map->markers.count; i++) {
        const Marker *marker = &map->markers.items[i];
        if (!marker->id || strcmp(marker->id, id) != 0) continue;
        push_marker(L, map, marker);
        return 1;
    }
    lua_pushnil(L);
    return 1;
}

// The markers of one zone, or of any, that stand for areas. Each has its `corners`, unless it is a text map's
// cell.
static int core_areas(lua_State *L) {
    const Map *map = world_of(L)->map;
    const char *name = luaL_optstring(L, 1, NULL);
    lua_newtable(L);
    for (int i = 0, found = 0; map && i < map->markers.count; i++) {
        const Marker *marker = &map->markers.items[i];
        if (!map_marker_is_in_zone(map, marker, name ? name : marker->name.text)) continue;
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
        const Door *door = &world->doors.items[i];
        if (*door->zone.text) set_string(L, "zone", door->zone.text);
        if (door->column > 0) set_number(L, "column", door->column);
        if (door->row > 0) set_number(L, "row", door->row);
        lua_pushboolean(L, door->solid);
        lua_setfield(L, -2, "solid");
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

const luaL_Reg PLACE_FUNCTIONS[] = {{"areas", core_areas}, {"doors", core_doors}, {NULL, NULL}};

// Replaces a zone or a marker with the name of its zone.
static void name_zone(lua_State *L, int index) {
    if (!lua_istable(L, index)) return;
    if (is_marker(L, index) && lua_getfield(L, index, "id") != LUA_TNIL)
        lua_pushfstring(L, "#%s", luaL_tolstring(L, -1, NULL));
    else if (lua_getfield(L, index, "name") != LUA_TSTRING)
        return;
    lua_replace(L, index);
}

static int world_zone(lua_State *L) {
    check_world(L);
    name_zone(L, 2);
    check_name(L, 2, "the zone's name");
    push_runtime(L, "zone");
    lua_pushvalue(L, 2);
    lua_call(L, 1, 1);
    return 1;
}

static int world_set_solid(lua_State *L) {
    World *world = check_world(L);
    if (!lua_isboolean(L, 3)) refuse_value(L, 3, "whether the zone is solid", "true or false");
    world_zone(L);
    if (world->map) doors_set(world, lua_tostring(L, 2), lua_toboolean(L, 3));
    return 0;
}

const Method PLACE_METHODS[] = {{"set_solid", world_set_solid, 2},
                                {"marker", world_marker, 1},
                                {"markers", world_markers, 1},
                                {"zone", world_zone, 1},
                                {NULL, NULL, 0}};
